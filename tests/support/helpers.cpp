#include "tests/support/helpers.h"

#include <QDir>
#include <QProcess>
#include <QSettings>
#include <QStandardPaths>
#include <QTemporaryDir>

#include "app/files.h"
#include "scenarios/reader.h"

namespace faultline::test {

Scenario make(const std::string& lab, const std::vector<std::string>& settings, const std::string& faults) {
  Diagnostics errors;
  std::optional<Scenario> scenario = readScenario("lab = '" + lab + "'\nfault = [" + faults + "]", "test", errors);
  if (scenario) scenario = withOverrides(*scenario, settings, "test", errors);
  if (!scenario) qFatal("%s", qUtf8Printable(describeAll(errors)));
  return *scenario;
}

Scenario loaded(const QString& pathOrName) {
  Diagnostics errors;
  const std::optional<FileContent> content = load(pathOrName, errors);
  if (!content) qFatal("%s", qUtf8Printable(describeAll(errors)));
  return content->scenario;
}

QStringList caseFiles(const QString& group) {
  QStringList paths;
  for (const QFileInfo& file : QDir(SOURCE_DIR "/tests/cases/" + group).entryInfoList({"*.toml"}))
    paths << file.filePath();
  if (paths.isEmpty()) qFatal("no cases in %s", qUtf8Printable(group));
  return paths;
}

double metric(const Scenario& scenario, const Outcome& outcome, std::string_view key) {
  return std::get<double>(outcome.metrics.at(scenario.lab->metricIndex(key).value()));
}

std::size_t propertyIndex(const Lab& lab, std::string_view key) { return lab.propertyIndex(key).value(); }

std::string verdict(const Scenario& scenario, const Outcome& outcome, std::string_view key) {
  return nameOf(outcome.findings.at(propertyIndex(*scenario.lab, key)).verdict);
}

QByteArray contentOf(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void put(const QString& path, const QByteArray& content) {
  if (writeFile(path, content)) qFatal("cannot write %s", qUtf8Printable(path));
}

Finished execute(const QString& program, const QStringList& arguments, const QStringList& environment) {
  QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM"}) variables.remove(name);
  for (const QString& each : environment) variables.insert(each.section('=', 0, 0), each.section('=', 1));
  QProcess process;
  process.setProcessEnvironment(variables);
  process.start(program == "faultline" ? BUILD_DIR "/faultline" : program, arguments);
  const bool exited = process.waitForFinished(240'000) && process.exitStatus() == QProcess::NormalExit;
  return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

namespace {

/// Windows has no variables that move a program's settings and data.
void isolateOnWindows(const QString& home) {
  QDir::setCurrent(home);
  QSettings::setDefaultFormat(QSettings::IniFormat);
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home);
  QStandardPaths::setTestModeEnabled(true);
  qputenv("QT_QPA_FONTDIR", home.toUtf8());
  qputenv("QT_FORCE_STDERR_LOGGING", "1");  // or the results would go to a debugger
}

}  // namespace

void isolate() {
  static const QTemporaryDir home;
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) qputenv(name, home.path().toUtf8());
  // The default screen is too small for the stage.
  put(home.filePath("screen.json"),
      R"({"screens": [{"name": "test", "width": 3840, "height": 2160, "logicalDpi": 96, "logicalBaseDpi": 96, "dpr": 1}]})");
  // Without a drive's letter, since Qt would take its colon for the end of the option.
  qputenv("QT_QPA_PLATFORM", "offscreen:configfile=" + home.filePath("screen.json").section(':', -1).toUtf8());
  if (!isOnLinux()) isolateOnWindows(home.path());
  if (qEnvironmentVariableIsEmpty("RC_PARAMS")) qputenv("RC_PARAMS", "seed=1 max_success=1500 max_size=40");
  QCoreApplication::setOrganizationName("Faultline");
  QCoreApplication::setApplicationName("Faultline");
}

}  // namespace faultline::test
