#include "app/window/window.h"

#include <QApplication>
#include <cstdlib>

#include "app/appearance.h"
#include "app/cli/console.h"

namespace faultline::cli {
namespace {

/// Qt aborts when it can reach no display. This says what to do instead.
void explainNoDisplay(QtMsgType type, const QMessageLogContext&, const QString&) {
  if (type != QtFatalMsg) return;
  warn(
      text("faultline: there is no display to open a window on.\n"
           "These need none:\n  faultline run lease-pause\n  faultline render lease-pause -o figure.png"));
  std::_Exit(kBadInput);
}

}  // namespace

Status window(const Options& options) {
  if (options.inputs.empty() && !options.set.empty()) return fail("--set", text("name the scenario to change"));
  std::optional<FileContent> loaded =
      options.inputs.empty() ? std::nullopt : loadInput(options.inputs.front(), options);
  if (!options.inputs.empty() && !loaded) return kBadInput;
  if (loaded && loaded->lesson && !options.set.empty())
    return fail("--set", text("it cannot change a lesson; edit its steps"));

  QtArguments arguments;
  const QtMessageHandler usual = qInstallMessageHandler(explainNoDisplay);
  const QApplication application(arguments.count, arguments.values.data());
  qInstallMessageHandler(usual);
  QApplication::setOrganizationName("Faultline");
  QApplication::setApplicationName("Faultline");
  QApplication::setDesktopFileName("faultline");
  installTranslations();
  restoreAppearance();

  Window main;
  if (loaded) main.fileActions().show(QString::fromStdString(options.inputs.front()), std::move(*loaded));
  main.show();
  QApplication::exec();
  return kDone;
}

}  // namespace faultline::cli
