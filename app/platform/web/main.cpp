#include <QApplication>

#include "app/appearance.h"
#include "app/platform/web/bridge.h"
#include "app/platform/web/inspection.h"
#include "app/platform/web/kept_files.h"
#include "app/platform/web/painting.h"
#include "app/platform/web/tab.h"
#include "app/window/window.h"

// The browser runs the event loop, and calls into Qt after this has returned. So nothing here is ever destroyed.
int main(int argc, char** argv) {
  using namespace faultline;
  static int argumentCount = argc;
  new QApplication(argumentCount, argv);
  platform::askPage("adoptQtElements");
  platform::restoreKeptFiles();
  restoreAppearance();

  auto* window = new Window;
  new Tab(*window);
  allowInspection(*window);
  // Here a window is activated before its parts are shown, and so would forget which of them has the focus.
  QWidget* focused = window->focusWidget();
  window->showFullScreen();  // which, to Qt, means the whole page
  window->activateWindow();
  if (focused) focused->setFocus();
  platform::paintEfficiently(*window);
}
