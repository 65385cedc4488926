// Files, names and sizes that are not what the program hopes for.
#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

#include "app/files.h"
#include "model/scenario/edits.h"

#include "tests/support/helpers.h"

using namespace faultline;
using namespace faultline::test;

namespace {

QString caseFile(const QString& name) { return SOURCE_DIR "/tests/cases/files/" + name + ".toml"; }

Finished command(const QString& line, const QStringList& environment = {}) {
  return execute("faultline", QProcess::splitCommand(line), environment);
}

/// With no more than 1 GB to allocate, where that can be arranged.
Finished commandInAGigabyte(const QString& line) {
  if (!isOnLinux()) return command(line);
  return execute("sh", {"-c", "ulimit -d 1048576; exec '" BUILD_DIR "/faultline' " + line});
}

}  // namespace

class UnhappyFilesTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { QDir::setCurrent(folder_.path()); }

  void aMessageNamesTheCause() {
    for (const auto& [name, cause] : {std::pair{"utf16", "UTF-16"},
                                      {"curly-quote", "curly"},
                                      {"decimal-comma", "decimal point"},
                                      {"persian-digits", "another script"},
                                      {"direction-mark", "invisible"}}) {
      const Finished result = execute("faultline", {"run", caseFile(name)});
      QVERIFY2(result.status == 2 && result.err.contains(cause), qPrintable(result.err));
    }
    QVERIFY(command("run lease-pause --set fence=wri\u200etes").err.contains("invisible"));
  }

  void aMessageNamesWhatIsWrongWithTheSystem() {
    NEEDS_LINUX("names that are not Unicode, and plugins");
    QVERIFY(execute("sh", {"-c", "'" BUILD_DIR "/faultline' run \"$(printf 'caf\\351.toml')\""})
                .err.contains("name is not UTF-8"));
    const QString noPlugin = command("", {"QT_QPA_PLATFORM=absent"}).err;
    QVERIFY2(noPlugin.contains("plugin") && noPlugin.contains("absent") && !noPlugin.contains("no display"),
             qPrintable(noPlugin));
  }

  void aRunFitsInAGigabyteOrIsRefused_data() {
    QTest::addColumn<QString>("line");
    put("copies.toml",
        "lab='storm'\nparams={horizon='3h', rate=1000, capacity=2000}\nfault=[{kind='drop', message='request', "
        "copy=2}]");
    QTest::newRow("leases") << "run day-no-fence --set lease=1us";
    QTest::newRow("copies") << "run copies.toml";
    QTest::newRow("backlog") << "run storm-metastable --set rate=1e5 --set capacity=1 --set timeout=10ms";
    QTest::newRow("inbox") << "run queue-redelivery --set redeliver_after=1us --set work=1h";
  }
  void aRunFitsInAGigabyteOrIsRefused() {
    QFETCH(QString, line);
    const Finished result = commandInAGigabyte(line);
    QVERIFY2(result.status == 2 && result.err.contains("must fit in 1 GB"), qPrintable(result.err));
  }

  void whatCannotBeDoneIsRefused() {
    for (const auto& [line, cause] : std::initializer_list<std::pair<QString, const char*>>{
             {"sweep \"" + caseFile("sweep-drift") + "\" --vary fault.2.ppm=-500000,0", "add up to more than"},
             {"search queue-redelivery --set messages=1000000", "too big"},
             {"render lease-pause --size 16384x16384 -o huge.gif", "4096 by 4096"},
             {"search retry-request-lost -o found.png", "could not be opened again"},
             {"render lease-pause -o long.svg --title " + QString(12'500, 'x'), "could not be opened again"}}) {
      const Finished result = command(line);
      QVERIFY2(result.status == 2 && result.err.contains(cause), qPrintable(result.err));
    }
    QVERIFY(QDir().entryList({"huge.gif", "found.png", "long.svg"}).isEmpty());
  }

  void aTitleThatXmlCannotHoldStillGivesAnSvgThatOpens() {
    QCOMPARE(execute("faultline", {"render", caseFile("noncharacter-title"), "-o", "odd.svg"}).status, 0);
    QCOMPARE(loaded("odd.svg").title, loaded(caseFile("noncharacter-title")).title);
  }

  void aPipeIsNeverReplacedByAFile() {
    NEEDS_LINUX("named pipes among its files");
    for (const auto& [line, pipe] : {std::pair{"render lease-pause -o pipe.svg", "pipe.svg"},
                                     {"search retry-request-lost -o pipe.toml", "pipe.toml"}}) {
      QCOMPARE(execute("mkfifo", {pipe}).status, 0);
      QVERIFY(command(line).err.contains("not an ordinary file"));
      QVERIFY(QFileInfo::exists(pipe) && !QFileInfo(pipe).isFile());
    }
  }

  void stepsReplaceAllOfAnEarlierExportAndNothingElse() {
    QVERIFY(QDir().mkdir("frames"));
    put("frames/f-90.svg", "<svg>Somebody's own drawing</svg>");
    QCOMPARE(command("render lease-pause --steps -o frames/f.svg").status, 0);
    const qsizetype many = QDir("frames").entryList({"f-*"}).size();
    QCOMPARE(command("render retry-reply-lost --steps -o frames/f.svg").status, 0);
    QStringList left = QDir("frames").entryList({"f-*"});
    QVERIFY(left.removeOne("f-90.svg") && left.size() < many - 1);
    for (const QString& frame : left) QCOMPARE(loaded("frames/" + frame).lab->name, "retry");
  }

  void searchingOntoTheInputKeepsItsHistoriesAndView() {
    put("mine.toml", contentOf(caseFile("histories-and-view")));
    const Scenario before = loaded("mine.toml");
    QCOMPARE(command("search mine.toml -o ./mine.toml").status, 0);
    const Scenario after = loaded("mine.toml");
    QVERIFY(!after.faults.empty() && after.histories == before.histories && after.view == before.view);
  }

  void commentsFollowTheirFault() {
    put("noted.toml", contentOf(caseFile("comments")));
    Scenario scenario = withoutFault(loaded("noted.toml"), 0);
    scenario.faults[0].length = 2s;
    QVERIFY(!saveScenario("noted.toml", scenario));
    const QByteArray saved = contentOf("noted.toml");
    QVERIFY2(saved.contains("# second fault: B's crash\nkind = \"crash\"\n") &&
                 saved.contains("for = \"2s\"  # short reboot"),
             saved);
    QVERIFY2(saved.endsWith("has been removed:\n# first fault: the GC pause of A\n# 23 because of the paper\n"), saved);
  }

  void changingOneStepOfALessonLeavesTheOthersAndTheComments() {
    put("talk.toml",
        "lesson = 'Mine'\n[[step]]\ntitle = 'One' # first\nscenario = 'lease-pause'\nset = [\n  'work=1s', # quick\n]\n"
        "text = \"\"\"\n[[step]] is how a step begins.\n\"\"\"\n[[step.fault]]\nkind = 'drop'\nmessage = 'ack'\n"
        "# about the second\n[[step]]\ntitle = 'Two'\nset = ['fence=writes']");
    Diagnostics errors;
    const Lesson before = *load("talk.toml", errors)->lesson;
    const Scenario changed = with(before.steps[0].scenario, {{"lease", 5s}});
    QVERIFY(!saveLessonSteps("talk.toml", before, {{0, changed}}));
    const Lesson after = *load("talk.toml", errors)->lesson;
    QVERIFY(after.steps[0].scenario == changed && after.steps[0].markdown == before.steps[0].markdown);
    QVERIFY(after.steps[1].scenario == before.steps[1].scenario);
    for (const char* comment : {"# first", "# quick", "# about the second\n[[step]]"})
      QVERIFY2(contentOf("talk.toml").contains(comment), comment);
    QVERIFY2(saveLessonSteps("talk.toml", before, {{0, changed}}), "the file is no longer the one that was opened");
  }

  void aSweepsDurationsAreNumbersInTheUnitOfTheirHeader() {
    const QStringList rows = command("sweep lease-pause --vary fault.1.for=500ms,1.5s,2min").out.split('\n');
    QVERIFY(rows[0].startsWith("fault.1.for_ms,") && rows[1].startsWith("500,") && rows[2].startsWith("1500,") &&
            rows[3].startsWith("120000,"));
    QVERIFY(command("sweep retry-retention --vary retention=1s,forever").out.startsWith("retention,"));
  }

 private:
  QTemporaryDir folder_;
};

FAULTLINE_TEST_MAIN(UnhappyFilesTest)
#include "unhappy_files_test.moc"
