#include "app/window/window.h"

#include <QApplication>
#include <cstdlib>

#include "app/appearance.h"
#include "app/cli/console.h"
#include "app/platform/display.h"
#include "app/platform/terminal.h"
#include "app/skew/skew_dialog.h"

namespace faultline::cli {
namespace {

bool namesADisplay() {
  return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                             [](const char* variable) { return !qEnvironmentVariableIsEmpty(variable); });
}

/// Qt aborts when it cannot start on a display, after warning of why. This says what to do instead.
void explainNoWindow(QtMsgType type, const QMessageLogContext&, const QString& message) {
  static QStringList warnings;
  if (type != QtFatalMsg) return warnings.append(message);
  if (namesADisplay()) {
    warn(text(
        "faultline: Qt could not open a window. Either the display cannot be reached, or Qt's plugin for it is missing "
        "(on Debian, install qt6-qpa-plugins and qt6-wayland). Qt says:\n  {}",
        warnings.join("\n  ").toStdString()));
  } else {
    warn(text("faultline: there is no display to open a window on."));
  }
  warn(text("These need none:\n  faultline run lease-pause\n  faultline render lease-pause -o figure.png"));
  std::_Exit(kBadInput);
}

}  // namespace

Status window(const Options& options) {
  if (options.inputs.empty() && !options.set.empty()) return fail("--set", text("name the scenario to change"));
  std::optional<FileContent> loaded =
      options.inputs.empty() ? std::nullopt : loadInput(options.inputs.front(), options);
  const bool isUnreadable = !options.inputs.empty() && !loaded;
  if (isUnreadable && platform::canPrintErrors()) return kBadInput;
  if (loaded && loaded->lesson && !options.set.empty())
    return fail("--set", text("it cannot change a lesson; edit its steps"));

  platform::prepareForWindow();
  QtArguments arguments;
  const QtMessageHandler usual = qInstallMessageHandler(explainNoWindow);
  const QApplication application(arguments.count, arguments.values.data());
  qInstallMessageHandler(usual);
  QApplication::setOrganizationName("Faultline");
  QApplication::setApplicationName("Faultline");
  QApplication::setDesktopFileName("faultline");
  installTranslations();
  restoreAppearance();

  Window main;
  offerSkewMeasurement(main);
  // Opening it again puts the message where it can be seen.
  if (isUnreadable) main.fileActions().open(QString::fromStdString(options.inputs.front()));
  if (loaded) main.fileActions().show(QString::fromStdString(options.inputs.front()), std::move(*loaded));
  if (loaded && !options.set.empty() && main.document().origin().isScenarioFile) {
    // The file itself does not have those values, and saving must not take that for another program's change.
    if (const std::optional<FileContent> unchanged = loadInput(options.inputs.front(), Options()))
      main.document().origin().onDisk = experimentOf(unchanged->scenario);
  }
  main.show();
  QApplication::exec();
  return kDone;
}

}  // namespace faultline::cli
