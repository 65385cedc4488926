#include "app/platform/display.h"

#include <QByteArray>

namespace faultline::platform {

void prepareForWindow() {}

void prepareForFigures(bool needsSystemFonts) {
  qputenv("QT_QPA_PLATFORM", "offscreen");
  // Fontconfig takes this for a folder of settings, and finds none there.
  if (!needsSystemFonts) qputenv("FONTCONFIG_FILE", "/");
  qputenv("QT_NO_GLIB", "1");  // no event loop will run
}

}  // namespace faultline::platform
