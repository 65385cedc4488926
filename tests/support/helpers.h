#pragma once

#include <QApplication>
#include <QStringList>
#include <QTest>

#include "model/run/simulation.h"
#include "model/scenario/keys.h"

namespace faultline::test {

/// A lab with `KEY=VALUE` settings, and faults as TOML inline tables. It aborts on an error.
Scenario make(const std::string& lab, const std::vector<std::string>& settings = {}, const std::string& faults = {});
Scenario loaded(const QString& pathOrName);
QStringList caseFiles(const QString& group);

inline Outcome record(const Scenario& scenario, const Recording& recording = {}) {
  return run(scenario, {.recording = recording});
}

double metric(const Scenario& scenario, const Outcome& outcome, std::string_view key);
inline double metric(const Scenario& scenario, std::string_view key) { return metric(scenario, run(scenario), key); }
std::size_t propertyIndex(const Lab& lab, std::string_view key);
std::string verdict(const Scenario& scenario, const Outcome& outcome, std::string_view key);
inline std::string verdict(const Scenario& scenario, std::string_view key) {
  return verdict(scenario, run(scenario), key);
}

QByteArray contentOf(const QString& path);
void put(const QString& path, const QByteArray& content);

inline bool isOnLinux() { return QSysInfo::kernelType() == "linux"; }

struct Finished {
  int status;
  QString out, err;
};
/// Runs a program with no display. "faultline" is the one just built.
Finished execute(const QString& program, const QStringList& arguments, const QStringList& environment = {});

/// Chooses the offscreen platform, a seed for properties, and an empty home. Call it before making the application.
void isolate();

}  // namespace faultline::test

/// Skips the rest of a test where the suite is run for Windows.
#define NEEDS_LINUX(what) \
  if (!faultline::test::isOnLinux()) QSKIP("this needs " what ", which only Linux has")

#define FAULTLINE_TEST_MAIN(Suite)              \
  int main(int argc, char** argv) {             \
    faultline::test::isolate();                 \
    const QApplication application(argc, argv); \
    Suite suite;                                \
    return QTest::qExec(&suite, argc, argv);    \
  }
