#pragma once

namespace faultline {

class Window;

/// The window is one picture to the browser. This lets a script, such as the page's tests, ask what is where in it and
/// what the run's results are. It can change nothing.
void allowInspection(Window& window);

}  // namespace faultline
