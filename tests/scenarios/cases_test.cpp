#include "app/files.h"
#include "model/analysis/expectations.h"
#include "model/analysis/sweep.h"
#include "model/labs/catalogue.h"
#include "scenarios/builtins.h"
#include "tests/support/helpers.h"

using namespace faultline;
using namespace faultline::test;

class CasesTest : public QObject {
  Q_OBJECT
 private slots:
  void givesItsExpectedResult_data() {
    QTest::addColumn<QString>("input");
    QStringList inputs = caseFiles("core") + caseFiles("guards") + caseFiles("load");
    for (const Builtin& each : builtins()) inputs << QString::fromStdString(each.name);
    for (const EmbeddedFile& lesson : embeddedLessons()) inputs << lesson.name;
    // Files of format 1, which must always open.
    for (const char* name : {"scenario.toml", "lesson.toml", "figure.svg", "figure.png"})
      inputs << SOURCE_DIR "/tests/format1/" + QString(name);
    for (const QString& input : inputs) QTest::newRow(qPrintable(input.section('/', -2))) << input;
  }
  void givesItsExpectedResult() {
    QFETCH(QString, input);
    Diagnostics errors;
    const std::optional<FileContent> loaded = load(input, errors);
    QVERIFY2(loaded, qPrintable(describeAll(errors)));
    const Scenario& scenario = loaded->scenario;
    QVERIFY(loaded->lesson || !scenario.expect.empty());
    Job job{.threads = 2};
    QCOMPARE(joined(loaded->lesson ? allAtOnce(verify(*loaded->lesson, job))
                                   : unmet(*scenario.lab, scenario.expect, allAtOnce(runAllSeeds(scenario, job))))
                 .str(),
             "");
  }

  void everyGuardChoiceHasABuiltInScenario() {
    for (const SharedLab& lab : labs()) {
      // The big labs share their options with the small ones.
      if (run(Scenario(lab), {.mostEvents = 2000}).ending == Ending::TooManyEvents) continue;
      for (const Field& field : lab->params) {
        for (const Choice& choice : field.key == "jitter" ? std::vector<Choice>{} : field.choices) {
          const auto uses = [&](const Builtin& each) {
            return each.scenario.lab == lab && valueAt(each.scenario, field.key) == Value(choice.name);
          };
          QVERIFY2(std::ranges::any_of(builtins(), uses), (field.key + "=" + choice.name).c_str());
        }
      }
    }
  }

  void aFalseLessonIsCaught() {
    Lesson lesson = *builtinContent("lesson-fanout")->lesson;
    lesson.steps.resize(2);
    Job job;
    assign(lesson.steps[0].scenario, "layers", 2);
    std::swap(lesson.steps[1].scenario, lesson.steps[1].task->solution);
    const std::string report = joined(allAtOnce(verify(lesson, job))).str();
    for (const char* words :
         {"right answer is false", "wrong answer \"9\" is true", "solved at the start", "does not solve"})
      QVERIFY2(report.find(words) != std::string::npos, words);
  }

  void aTaskAllowsOnlyItsOwnChanges() {
    const LessonStep step = builtinContent("lesson-retry")->lesson->steps[1];
    Job job;
    QVERIFY(!allAtOnce(shortfall(step, step.task->solution, job)));
    QVERIFY(allAtOnce(shortfall(step, with(step.scenario, {{"timeout", 300ms}}), job)));
  }

  void theLabReferenceIsCurrent() {
    const QString page = contentOf(SOURCE_DIR "/docs/labs.md");
    for (const SharedLab& lab : labs())
      QVERIFY2(page.contains(execute("faultline", {"describe", lab->name.c_str()}).out), "run ./dev docs");
  }
};

FAULTLINE_TEST_MAIN(CasesTest)
#include "cases_test.moc"
