#pragma once

#include "views/theme.h"

namespace faultline {

inline constexpr double kLeastZoom = 0.75;
inline constexpr double kMostZoom = 2;

/// Restyles the whole application, and remembers the choice.
void setAppearance(Appearance chosen);
void restoreAppearance();
/// Loads `faultline_LANGUAGE.qm` from the installed `share/faultline/translations`, if there is one.
void installTranslations();

}  // namespace faultline
