#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

#include "tests/support/helpers.h"

using namespace faultline::test;

class CliTest : public QObject {
  Q_OBJECT

  static Finished faultline(const QString& line, const QStringList& environment = {}) {
    return execute("faultline", QProcess::splitCommand(line), environment);
  }
  static QJsonObject json(const QString& line) {
    return QJsonDocument::fromJson(faultline(line + " --json").out.toUtf8()).object();
  }

  QTemporaryDir folder_;

 private slots:
  void initTestCase() { QDir::setCurrent(folder_.path()); }

  void withNoDisplayItPointsToRunAndRender() {
    NEEDS_LINUX("a way to have no display");
    const Finished result = faultline("");
    QCOMPARE(result.status, 2);
    QVERIFY(result.err.contains("faultline run") && result.err.contains("faultline render") && result.out.isEmpty());
  }

  void listsAndDescribes() {
    const QString list = faultline("list").out;
    QVERIFY(list.contains(QRegularExpression("lease-pause +scenario +A pause")) &&
            list.contains(QRegularExpression("lesson-lease +lesson ")));
    QVERIFY(faultline("describe LEASE").out.contains("default 15s"));
    QVERIFY(faultline("--help").out.contains("Examples"));
  }

  void runGivesJson() {
    put("mine.toml", "lab='retry'\nfault=[{kind='drop', message='reply', attempt=1}, {kind='drop', message='lookup'}]");
    const QJsonObject result = json("run mine.toml --set attempts=3 --set \"timeout=0,5 s\" --trace");
    QCOMPARE(result["params"]["timeout"].toString(), "500ms");
    QCOMPARE(result["metrics"]["effects"], 2);
    QCOMPARE(result["properties"]["at_most_once"]["verdict"], "violated");
    QCOMPARE(result["dormant_faults"], QJsonArray{2});
    QCOMPARE(result["why"]["needed_faults"], QJsonArray{1});
    QCOMPARE(result["trace"].toArray().size(), result["events"].toInt());
    QCOMPARE(json("run --set attempts=[1,1,2] fanout-27").value("metrics")["downstream_calls"], 2);
  }

  void theLocaleChangesNothing() {
    NEEDS_LINUX("localedef");
    put("ملف ü.toml", "lab='storm'\ntitle='ü'\nparams={rate=2.5, horizon='1.5min'}");
    // A decimal comma, a dotless i, and an encoding that is not UTF-8.
    QCOMPARE(execute("localedef", {"-i", "tr_TR", "-f", "ISO-8859-9", "./tr_TR.ISO-8859-9"}).status, 0);
    const QStringList turkish{"LOCPATH=" + folder_.path(), "LC_ALL=tr_TR.ISO-8859-9"};
    QCOMPARE(execute("locale", {"decimal_point"}, turkish).out, ",\n");
    const auto results = [](const QStringList& locale) {
      QFile::remove("ф ü.svg");
      faultline("render \"ملف ü.toml\" --set QUEUE_LIMIT=50 -o \"ф ü.svg\"", locale);
      return faultline("run \"ф ü.svg\" --json", locale).out + contentOf("ф ü.svg");
    };
    const QString plain = results({"LC_ALL=C.UTF-8"});
    QVERIFY(plain.contains("\"rate\": 2.5"));
    QCOMPARE(results({"LC_ALL=C"}), plain);
    QCOMPARE(results(turkish), plain);
  }

  void argumentsAndPathsMayBeInAnyScript() {
    QVERIFY(QDir().mkdir("درس 授業"));
    put("درس 授業/é.toml", "lab = 'retry'");
    QCOMPARE(faultline(R"(render "درس 授業/é.toml" --title "Ελληνικά فارسی" -o "درس 授業/ж.png")").status, 0);
    QCOMPARE(loaded("درس 授業/ж.png").title, "Ελληνικά فارسی");
    QVERIFY(faultline("run 授業.toml").err.startsWith("授業.toml: "));
  }

  void checkTellsDifferencesFromErrors() {
    put("empty.toml", "lab='retry'");
    QCOMPARE(faultline("check lease-pause lww-skew").status, 0);
    const Finished different = faultline("check lease-pause --set fence=writes");
    QVERIFY(different.status == 1 && different.out.contains("stale_writes: expected 1, got 0"));
    QCOMPARE(faultline("check empty.toml").status, 1);
    QCOMPARE(faultline("check lease-pause missing.toml").status, 2);
  }

  void sweepGivesCsv() {
    const QStringList rows = faultline("sweep lease-pause --vary fault.1.for=17s:17.4s:200ms --vary fence=none,writes")
                                 .out.trimmed()
                                 .split('\n');
    QCOMPARE(rows.size(), 7);
    QVERIFY(rows[0].startsWith("fault.1.for_ms,fence,applied_writes,stale_writes,") && rows[0].endsWith(",progress"));
    QVERIFY(rows[3].startsWith("17200,none,3,0,") && rows[5].startsWith("17400,none,3,1,") &&
            rows[6].startsWith("17400,writes,2,0,"));
    const Finished odd =
        execute("faultline", {"sweep", "lww-skew", "--set", "writes.1.value==1+1,\"x\"", "--vary", "seed=1"});
    QVERIFY(odd.out.contains("1,\"'=1+1,\"\"x\"\"\",1,"));
  }

  void searchWritesAScenarioThatChecks() {
    const QJsonObject result = json("search retry-same-id --set result_log=memory -o broken.toml");
    QVERIFY(result["result"] == "found" && result["faults_added"] == 1 && result["property"] == "at_most_once");
    QCOMPARE(faultline("check broken.toml").status, 0);
    QCOMPARE(json("search retry-same-id --faults 1")["result"], "exhausted");
    QCOMPARE(json("search retry-same-id --max-runs 50")["result"], "budget_reached");
  }

  void aFigureSaysNothingThatASettingMadeFalse() {
    const auto figure = [](const QString& line) {
      faultline("render " + line + " -o words.svg");
      return contentOf("words.svg");
    };
    QVERIFY(figure("fanout-27").contains("three attempts") && faultline("check words.svg").status == 0);
    const QByteArray changed = figure("fanout-27 --set attempts=4");
    QVERIFY(changed.contains("64 calls") && !changed.contains("three attempts") && !changed.contains("[expect]"));
    QVERIFY(figure("fanout-27 --set attempts=4 --title \"4 < 5\"").contains("4 &lt; 5"));
    put("own.toml", "lab='fanout'\ntitle='Figure 3'");
    QVERIFY(figure("own.toml --set attempts=4").contains("Figure 3"));
  }

  void aFigureKeepsItsComparison() {
    QCOMPARE(faultline("render lease-pause --vs fence=strict -o both.svg").status, 0);
    QCOMPARE(faultline("render both.svg -o again.svg").status, 0);
    QVERIFY(contentOf("both.svg").contains("Strict") && contentOf("again.svg") == contentOf("both.svg"));
  }

  void badInputGetsAMessageAndStatus2_data() {
    QTest::addColumn<QString>("line");
    QTest::addColumn<QString>("cause");
    for (const auto& [line, cause] : {std::pair{"run lease-paus", "did you mean \"lease-pause\""},
                                      {"run lease-pause --set lease=15", "no unit"},
                                      {"run lease-pause --jsn", "--jsn"},
                                      {"run", "SCENARIO"},
                                      {"run . ", "folder"},
                                      {"describe leas", "did you mean"},
                                      {"run lease-pause --max-events 5", "more than 5 events"},
                                      {"run storm-metastable --set horizon=300d", "200,000,000 events"},
                                      {"sweep lease-pause --vary lease=1s:2s:0s", "non-zero"},
                                      {"sweep lease-pause --vary lease=1s:2s:1ns", "points"},
                                      {"sweep lease-pause --vary lease=1s:2s:1ms --vary work=1s:2s:1ms", "points"},
                                      {"search day-no-fence", "too big to search"},
                                      {"search lease-pause --property stale", "no_stale_write"},
                                      {"render lease-pause -o x.bmp", "unknown type"},
                                      {"render lease-pause -o nowhere/x.png", "cannot write"},
                                      {"render lease-pause lease-fence -o x.png", "both write"},
                                      {"render lease-pause lease-pause -o out --format svg", "both write"},
                                      {"render lease-pause -o x.png --size 20000x500", "16,384"},
                                      {"render lease-pause -o x.png --scale 17", "16,384"},
                                      {"render lease-pause -o x.png --scale nan", "--scale"},
                                      {"render lww-skew -o x.png --view matrix", "no matrix"},
                                      {"render storm-metastable -o x.pdf --steps", "time range"},
                                      {"skew 127.0.0.1:99999", "port"}}) {
      QTest::newRow(line) << line << cause;
    }
  }
  void badInputGetsAMessageAndStatus2() {
    QFETCH(QString, line);
    QFETCH(QString, cause);
    const Finished result = faultline(line);
    QVERIFY2(result.status == 2 && result.out.isEmpty() && result.err.contains(cause), qPrintable(result.err));
    QVERIFY(QDir().entryList({"x.*", "out"}).isEmpty());
  }

  void eachLimitHoldsUnderAMemoryAndTimeCap_data() {
    const auto faults = [](int count) {
      QByteArray all = "lab='storm'\nparams.horizon='60s'\n";
      for (int i = 0; i < count; ++i)
        all += QString("[[fault]]\nkind='delay'\nmessage='request'\nop=%1\nby='366d'\n").arg(i % 5000 + 1).toUtf8();
      return all;
    };
    const QByteArray full = "lab='lease'\n" + QByteArray("\n").repeated((1 << 20) - 12);
    const QByteArray wide = "lab='lease'\n" + QByteArray("#").repeated(10'000);
    for (const auto& [name, content] : {std::pair{"full", full},
                                        {"overfull", full + "\n"},
                                        {"wide", wide},
                                        {"overwide", wide + "#"},
                                        {"faults", faults(10'000)},
                                        {"overfaults", faults(10'001)},
                                        {"deep", QByteArray("a.").repeated(4900) + "a = 1"}})
      put(QString(name) + ".toml", content);

    QTest::addColumn<QString>("line");
    QTest::addColumn<QString>("refusal");
    for (const auto& [line, refusal] :
         {std::pair{"run full.toml", ""},
          {"run overfull.toml", "1 MiB"},
          {"run /dev/zero", "1 MiB"},
          {"run wide.toml", ""},
          {"run overwide.toml", "10,000 characters"},
          {"run deep.toml", "unknown key"},
          {"run faults.toml", ""},
          {"run overfaults.toml", "10,000 faults"},
          {"run queue-reject-all --set redeliver_after=1us --max-events 10000000", "10,000,000 events"},
          {"run storm-metastable --set rate=300000 --set horizon=200s", "wait at once"},
          {"run lease-pause --set fault.1.for=366d", ""},
          {"run lease-pause --set fault.1.for=367d", "out of range"},
          {"sweep retry-reply-lost --vary seed=1:100000:1", ""},
          {"sweep retry-reply-lost --vary seed=1:100001:1", "100,000 points"},
          {"render lease-pause --size 16384x1000 -o wide.png", ""},
          {"render lease-pause --size 16385x1000 -o wide.png", "16,384"}}) {
      QTest::newRow(line) << line << refusal;
    }
  }
  void eachLimitHoldsUnderAMemoryAndTimeCap() {
    QFETCH(QString, line);
    QFETCH(QString, refusal);
    if (line.contains("/dev/")) NEEDS_LINUX("an endless file");
    const Finished result =
        isOnLinux() ? execute("bash", {"-c", "ulimit -v 2000000 -t 30; exec " BUILD_DIR "/faultline " + line})
                    : faultline(line);
    QVERIFY2(result.status == (refusal.isEmpty() ? 0 : 2) && result.err.contains(refusal),
             qPrintable(result.err.left(300)));
  }

  void aReadOnlyFolderLeavesTheOldFileWhole() {
    NEEDS_LINUX("permissions on folders");
    QVERIFY(QDir().mkdir("locked"));
    put("locked/old.toml", "lab = 'retry'");
    QVERIFY(QFile::setPermissions("locked", QFile::ReadOwner | QFile::ExeOwner));
    const QString program = BUILD_DIR "/faultline";
    QStringList command{program, "search", "retry-reply-lost", "-o", "locked/old.toml"};
    // Root writes anywhere, unless it gives that up.
    if (QFileInfo("locked").ownerId() == 0) command = QStringList{"setpriv", "--bounding-set=-dac_override"} + command;
    const Finished result = execute(command.front(), command.mid(1));
    QVERIFY(QFile::setPermissions("locked", QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner));
    QVERIFY2(result.status == 2 && result.err.contains("cannot write it: Permission denied"), qPrintable(result.err));
    QCOMPARE(contentOf("locked/old.toml"), "lab = 'retry'");
  }

  void aFullDiskLeavesTheOldFileWhole() {
    NEEDS_LINUX("ulimit");
    put("old.svg", "old");
    const Finished result = execute(
        "bash", {"-c", "trap '' XFSZ; ulimit -f 1; exec " BUILD_DIR "/faultline render lease-pause -o old.svg"});
    QVERIFY2(result.status == 2 && result.err.contains("cannot write"), qPrintable(result.err));
    QCOMPARE(contentOf("old.svg"), "old");
  }

  void ctrlCStopsCleanly() {
    NEEDS_LINUX("signals");
    const QString program = BUILD_DIR "/faultline";
    const Finished result = execute("timeout", {"--preserve-status", "-s", "INT", "1.5", program, "sweep",
                                                "day-no-fence", "--vary", "seed=1:5000:1"});
    QVERIFY(result.status == 130 && result.out.isEmpty() && result.err.contains("Stopped"));
  }
};

FAULTLINE_TEST_MAIN(CliTest)
#include "cli_test.moc"
