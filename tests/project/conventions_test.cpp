// Rules of the architecture that the compiler does not enforce.
#include <QDirIterator>
#include <QRegularExpression>

#include "tests/support/helpers.h"

using namespace faultline;
using namespace faultline::test;

namespace {

struct Source {
  QString path;  // from the top of the project
  QString code;  // without its comments
};

std::vector<Source> productSources() {
  static const QRegularExpression comment("(^| )//.*$", QRegularExpression::MultilineOption);
  std::vector<Source> sources;
  for (const char* layer : {"model", "scenarios", "views", "app"}) {
    QDirIterator files(SOURCE_DIR "/" + QString(layer), {"*.cpp", "*.h"}, QDir::Files, QDirIterator::Subdirectories);
    while (files.hasNext()) {
      const QString path = files.next();
      sources.push_back({QDir(SOURCE_DIR).relativeFilePath(path), QString(contentOf(path)).remove(comment)});
    }
  }
  return sources;
}

/// Each place outside the `allowed` files and folders where the pattern occurs.
QStringList usesOf(const QString& pattern, const QStringList& allowed = {}) {
  const QRegularExpression expression(pattern);
  QStringList uses;
  for (const Source& source : productSources()) {
    if (std::ranges::any_of(allowed, [&](const QString& prefix) { return source.path.startsWith(prefix); })) continue;
    for (const QRegularExpressionMatch& match : expression.globalMatch(source.code))
      uses << source.path + ": " + match.captured().simplified();
  }
  return uses;
}

}  // namespace

class ConventionsTest : public QObject {
  Q_OBJECT

 private slots:
  void foldersIncludeOnlyThoseBeforeThem() {
    const QStringList order{"model/base/",    "model/kernel/",
                            "model/trace/",   "model/world/",
                            "model/check/",   "model/scenario/",
                            "model/run/",     "model/analysis/",
                            "model/compare/", "model/parts/",
                            "model/labs/",    "scenarios/",
                            "views/",         "app/"};
    const auto placeOf = [&](const QString& path) {
      return std::ranges::find_if(order, [&](const QString& folder) { return path.startsWith(folder); }) -
             order.begin();
    };
    const QRegularExpression include("#include \"(.*)\"");
    int includes = 0;
    for (const Source& source : productSources()) {
      QVERIFY2(placeOf(source.path) < order.size(), qPrintable(source.path));
      for (const QRegularExpressionMatch& match : include.globalMatch(source.code)) {
        QVERIFY2(placeOf(match.captured(1)) <= placeOf(source.path), qPrintable(source.path + ": " + match.captured()));
        ++includes;
      }
    }
    QVERIFY(includes > 0);
  }

  void platformsDifferInOneFolder() {
    QCOMPARE(
        usesOf(
            R"(# *if|\bQ(Settings|FileDialog|FileSystemWatcher|SaveFile|LockFile|StandardPaths|Thread|ThreadPool|UdpSocket)\b)",
            {"app/platform/"}),
        QStringList());
    QCOMPARE(usesOf(R"(std::(j?thread|async|this_thread)\b)", {"app/platform/", "model/base/parallel.cpp"}),
             QStringList());
  }

  void nothingRunsANestedEventLoop() {
    QCOMPARE(usesOf(R"((\.|->)exec\(|\bsetMenu\(|QEventLoop|processEvents|\bwaitFor[A-Z]\w*\(\w)"), QStringList());
    QCOMPARE(usesOf(R"(Q\w*(Dialog::get|MessageBox::(question|warning|information|critical|about)))"), QStringList());
    // These two commands run the program's one main loop.
    QCOMPARE(usesOf(R"(::exec\()", {"app/cli/window.cpp", "app/cli/skew.cpp"}), QStringList());
  }

  // On Windows it would never be destroyed: see app/platform/windows/mingw_threads.cpp. QThreadStorage is.
  void nothingIsThreadLocal() { QCOMPARE(usesOf(R"(\bthread_local\b)"), QStringList()); }

  // See model/base/resumable.h.
  void coAwaitHasNoTemporariesThatGcc12DestroysTwice() {
    QCOMPARE(usesOf(R"(\bco_await\b[^;]*[{}?])"), QStringList());
    QCOMPARE(usesOf(R"(([(,?:&|]|\S\{)\s*co_await\b)"), QStringList());
  }
};

FAULTLINE_TEST_MAIN(ConventionsTest)
#include "conventions_test.moc"
