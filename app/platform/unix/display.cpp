#include "app/platform/display.h"

#include <QByteArray>

namespace faultline::platform {

void prepareForWindow() {}

void prepareForFigures() {
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_NO_GLIB", "1");  // no event loop will run
}

}  // namespace faultline::platform
