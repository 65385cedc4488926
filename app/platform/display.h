#pragma once

namespace faultline::platform {

// Call one of these before making the application, to choose how Qt will draw.

void prepareForWindow();
/// A figure must not depend on the user's display, or on there being one.
void prepareForFigures();

}  // namespace faultline::platform
