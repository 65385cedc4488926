#include "scenarios/reader.h"

#include <rapidcheck.h>

#include <QDir>

#include "app/files.h"
#include "model/labs/catalogue.h"
#include "model/scenario/parse.h"
#include "scenarios/comments.h"
#include "scenarios/writer.h"
#include "tests/support/helpers.h"
#include "tests/support/random_scenario.h"

using namespace faultline;
using namespace faultline::test;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size);

class ReaderTest : public QObject {
  Q_OBJECT

  static QString errorsIn(const std::string& content) {
    Diagnostics errors;
    return readFileContent(content, "f", errors) ? QString() : describeAll(errors);
  }

 private slots:
  void readsDurationsAsPeopleTypeThem() {
    for (const auto& [typed, meant] :
         std::initializer_list<std::pair<const char*, Duration>>{{"15s", 15s},
                                                                 {" 15 s ", 15s},
                                                                 {"15 sec", 15s},
                                                                 {"0.25s", 250ms},
                                                                 {"0,25 s", 250ms},
                                                                 {"0,250 s", 250ms},
                                                                 {"250MS", 250ms},
                                                                 {"+250ms", 250ms},
                                                                 {"−500 ms", -500ms},
                                                                 {"100us", 100us},
                                                                 {"100 µs", 100us},
                                                                 {"2min", 2min},
                                                                 {"1h", 1h},
                                                                 {"1m30s", 90s},
                                                                 {"1 h 2 min 3.5 s", 3723500ms},
                                                                 {".5s", 500ms},
                                                                 {"15\u00a0s", 15s},
                                                                 {"0", 0s},
                                                                 {"300d0.000000001s", 7200h + 1ns}}) {
      QVERIFY2(parseDuration(typed) && *parseDuration(typed) == meant, typed);
    }
  }

  void refusesWhatIsAmbiguousOrImpossible() {
    for (const auto& [typed, cause] : {std::pair{"15", "no unit"},
                                       {"1,500 ms", "ambiguous"},
                                       {"1m30", "no unit"},
                                       {"5 parsecs", "unknown unit"},
                                       {"", "not a duration"},
                                       {"nan", "not a duration"},
                                       {"1.2.3s", "not a number"},
                                       {"30s1m", "larger units first"},
                                       {"99999999999999999999h", "too long"}}) {
      QVERIFY2(!parseDuration(typed) && parseDuration(typed).error().str().find(cause) != std::string::npos, typed);
    }
  }

  void namesIgnoreCaseSpacesAndDashes() {
    Diagnostics errors;
    const auto typed = readScenario(
        "\xEF\xBB\xBFLab = ' LEASE '\r\n[Params]\r\nFence = 'Reads-And-Writes'\r\nrenew-every = '4 sec'\r\n"
        "[[fault]]\r\nkind = 'Pause'\r\nnode = ' a'\r\nat = '1S'\r\nfor = 'Forever'\r\n",
        "f", errors);
    QVERIFY(typed == make("lease", {"fence=reads_and_writes", "renew_every=4s"},
                          "{kind='pause', node='A', at='1s', for='forever'}"));
  }

  void reportsEveryErrorWithItsPlace() {
    const QStringList lines = errorsIn(
                                  "lab = 'lease'\n[params]\nfense = 'none'\nlease = 15\nops_a = -1\n[[fault]]\nkind = "
                                  "'pause'\nnode = 'stor'\nat = '1s'\n[expect]\nprogress = 'hold'\n")
                                  .split('\n');
    const QStringList expected{"f:3:1: .*did you mean \"fence\"", "f:4:9: .*no unit",
                               "f:5:9: .*out of range; use 0 to", "f:6:1: for is missing",
                               "f:8:8: .*did you mean \"store\"", "f:11:12: .*did you mean \"holds\""};
    QCOMPARE(lines.size(), expected.size());
    for (qsizetype i = 0; i < lines.size(); ++i)
      QVERIFY2(lines[i].contains(QRegularExpression("^" + expected[i])), qPrintable(lines[i]));
  }

  void refusesWithTheCause() {
    std::string manyFaults = "lab='retry'\n";
    for (int i = 0; i <= 10'000; ++i) manyFaults += "[[fault]]\nkind='drop'\nmessage='reply'\n";
    for (const auto& [content, cause] : std::initializer_list<std::pair<std::string, const char*>>{
             {"", "lab is missing"},
             {"format = 2\nnew = 1", "format 2"},
             {"lab = lease", "in quotes"},
             {"[", "f:1:"},
             {"lab='storm'\nparams.rate=nan", "not a finite number"},
             {"lab='storm'\nparams.rate=inf", "not a finite number"},
             {"lab='retry'\nparams.timeout='0s'", "out of range"},
             {"lab='retry'\nparams.work='-1s'", "out of range"},
             {"lab='retry'\nparams.attempts=2.5", "whole number"},
             {"lab='fanout'\nparams.attempts=[1,2]", "lists 2 values"},
             {"lab='fanout'\nparams.attempts=[]", "empty"},
             {"lab='retry'\n[fault]\nkind='drop'", "double brackets"},
             {"lab='retry'\nfault=[{kind='drop', message='reply', path=[1]}]", "unknown drop field"},
             {"lab='retry'\nfault=[{kind='partition', between=['client','client'], at='0s', for='1s'}]",
              "two different"},
             {"lab='retry'\nfault=[{kind='drift', node='client', ppm=-500000}, {kind='drift', node='client', "
              "ppm=-500000}]",
              "add up"},
             {"lab='day'\nparams.pause_min='30s'", "pause_max"},
             {"lab='retry'\nseed=1\nSeed=2", "twice"},
             {"lesson='x'\n[[step]]\nscenario='fanout-27'\ntext='{downstrem_calls}'",
              "did you mean \"downstream_calls\""},
             {"lab='retry'\n#" + std::string(10'000, 'x'), "longer than 10,000"},
             {std::string(kMostScenarioBytes + 1, '\n'), "1 MiB"},
             {manyFaults, "at most 10,000 faults"}}) {
      QVERIFY2(errorsIn(content).contains(cause), qPrintable(cause + (": " + errorsIn(content))));
    }
  }

  void setReachesItemsAndFaults() {
    const Scenario scenario =
        make("fanout", {"attempts=1,2,3", "attempts.2=5", "timeouts=0,25 s", "failure_rate=50%", "Fault.1.By=2s"},
             "{kind='delay', message='ok', by='1s'}");
    QCOMPARE(spelling(valueAt(scenario, "attempts")), "[1, 5, 3]");
    QVERIFY(valueAt(scenario, "timeouts") == Value(250ms) && valueAt(scenario, "failure_rate") == Value(0.5) &&
            scenario.faults[0].by == 2s);
    for (const char* wrong :
         {"attempts", "attempts.4=1", "fault.2.by=1s", "fault.1.for=1s", "fault.0.by=1s", "seeds=0", "layers=7"})
      QVERIFY2(!readSetting(scenario, wrong), wrong);
  }

  void saveThenOpenGivesTheSameScenario() {
    QVERIFY(rc::check([](std::uint32_t seed) {
      Scenario scenario = randomScenario(seed, labs()[seed % labs().size()]);
      const auto pieces = rc::gen::element<std::string>("a", "\"", "'''", "\"\"\"", "\\", "\n", "\r\n", "#", " ", "\t",
                                                        "\x01", "é", "سلام", "[[step]]");
      for (const std::string& piece : *rc::gen::container<std::vector<std::string>>(pieces)) scenario.title += piece;
      const Scenario other = randomScenario(seed + 1, scenario.lab);
      const std::string& key = scenario.lab->params[seed / 16 % scenario.values.size()].key;
      if (const std::vector<Setting> versus{{key, valueAt(other, key)}}; conflicts(with(scenario, versus)).empty())
        scenario.view.versus = versus;
      Diagnostics errors;
      const std::string saved = writeScenario(scenario);
      RC_ASSERT(readScenario(saved, "", errors) == scenario);
      RC_ASSERT(withCommentsOf(saved, saved) == saved);
    }));
  }

  void savingKeepsComments() {
    const std::string before =
        "# Week 3\nlab = 'lease'\ntitle = 'no # comment'\n[params]\n# try both\nfence = 'writes' # the fix\nlease = "
        "'9s' # short\n"
        "[[fault]] # GC\nkind = 'pause'\nnode = 'A'\nat = '1s'\nfor = '2s'\n[expect]\nstale_writes = 0\n# the end";
    Diagnostics errors;
    const Scenario changed = with(*readScenario(before, "", errors), {{"lease", 15s}, {"fault.1.for", 3s}});
    const std::string after = withCommentsOf(before, writeScenario(changed));
    QVERIFY(readScenario(after, "", errors) == changed);
    for (const char* kept : {"# Week 3\nformat", "# try both\nfence = \"writes\"  # the fix", "# short",
                             "[[fault]]  # GC", "stale_writes = 0", "# the end"}) {
      QVERIFY2(after.find(kept) != std::string::npos, kept);
    }
  }

  void survivesTheFuzzersInputs() {
    const QFileInfoList inputs = QDir(SOURCE_DIR "/tests/fuzz/inputs").entryInfoList(QDir::Files);
    QVERIFY(!inputs.isEmpty());
    for (const QFileInfo& input : inputs) {
      const QByteArray bytes = contentOf(input.filePath());
      LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes.constData()), bytes.size());  // it asserts
    }
  }
};

FAULTLINE_TEST_MAIN(ReaderTest)
#include "reader_test.moc"
