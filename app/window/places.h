#pragma once

#include <QString>

namespace faultline {

// A place is what the web page has after the "#" in its address: the gallery, a built-in, a file that the browser
// keeps, or a whole file in a link.

class Window;

inline constexpr const char* kGallery = "gallery";

QString placeOf(const Window& window);
/// Returns whether there is such a place. If not, a notice says why, and the window stays where it is.
bool goTo(Window& window, const QString& place);

}  // namespace faultline
