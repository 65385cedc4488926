#pragma once

namespace faultline::platform {

// Call one of these before making the application, to choose how Qt will draw.

void prepareForWindow();
/// A figure must not depend on the user's display, or on there being one.
/// Looking for the system's fonts takes a tenth of the time of a whole figure, so it can be left out.
void prepareForFigures(bool needsSystemFonts);

}  // namespace faultline::platform
