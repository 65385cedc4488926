#include "app/platform/display.h"

#include <QByteArray>

namespace faultline::platform {
namespace {

/// FreeType measures and draws the built-in fonts as it does on the other platforms, and Windows's own engines do not.
constexpr const char* kWithFreeType = "windows:fontengine=freetype";

}  // namespace

void prepareForWindow() {
  if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", kWithFreeType);
}

// Qt's offscreen platform would not find the system's fonts, which supply the scripts that ours lack.
void prepareForFigures(bool /*needsSystemFonts*/) { qputenv("QT_QPA_PLATFORM", kWithFreeType); }

}  // namespace faultline::platform
