#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QTemporaryDir>

#include "app/window/lesson_pane.h"
#include "scenarios/builtins.h"
#include "tests/support/driver.h"
#include "views/panels/prose.h"

using namespace faultline;
using namespace faultline::test;

class CourseTest : public QObject {
  Q_OBJECT

  static QList<AnswerButton*> answers(const Driver& driver) {
    QList<AnswerButton*> buttons = driver.window.findChildren<AnswerButton*>();
    buttons.removeIf([](QWidget* button) { return !button->isVisible(); });
    return buttons;
  }
  static QString pageOf(const LessonPane& pane) {
    QString words;
    for (const QLabel* label : pane.findChildren<QLabel*>()) words += label->isVisible() ? label->text() : QString();
    return words;
  }
  static bool tabTo(Driver& driver, const std::function<bool(QWidget*)>& isIt) {
    for (int presses = 0; presses < 100; ++presses) {
      if (driver.window.focusWidget() && isIt(driver.window.focusWidget())) return true;
      driver.key(Qt::Key_Tab);
    }
    return false;
  }
  static bool tabTo(Driver& driver, const QString& name) {
    return tabTo(driver, [&](QWidget* widget) { return widget->objectName() == name; });
  }
  static bool isSolved(Driver& driver) {
    driver.settle();

    return driver.find<QLabel>("task status").text().contains("Solved");
  }

 private slots:
  void init() { QSettings().clear(); }

  void nothingGivesAHiddenOutcomeAway() {
    Driver driver(SOURCE_DIR "/tests/cases/sentences/prediction-leaks.toml");
    driver.settle();
    QVERIFY(!Driver::shows(driver.timeline(), "still accepted"));
    QTest::mouseClick(answers(driver).first(), Qt::LeftButton);
    const auto isAccepted = [](const Target& target) { return target.tip.contains("token 33 is still accepted"); };
    QVERIFY(std::ranges::any_of(driver.timeline().scene().targets, isAccepted));

    driver.click("next step");
    const QWidget* chart = driver.window.findChild<QWidget*>("chart");
    QVERIFY(!isSolved(driver) && !chart->isVisible());
    driver.click("hint");
    driver.click("hint");
    QVERIFY(isSolved(driver) && chart->isVisible());
  }

  void aSolvedTaskTellsWhatHappenedInTheLearnersOwnRun() {
    Driver driver;
    driver.click("lesson-retry");
    driver.click("next step");
    Scenario attempt = driver.scenario();
    attempt.faults = {{.kind = FaultKind::Duplicate, .by = 50ms, .message = "request"}};
    driver.window.document().apply(0, attempt);
    QVERIFY(isSolved(driver));
    QVERIFY(driver.find<QLabel>("what happened").text().contains("The network delivered one request twice"));
  }

  void aChangedBuiltInLosesItsTitle() {
    Driver driver("lease-pause");
    QVERIFY(driver.window.windowTitle().contains("A pause outlives the lease"));
    driver.window.document().apply(0, with(driver.scenario(), {{"fault.1.for", 1s}}));
    QVERIFY(!driver.window.windowTitle().contains("outlives"));
    const auto marksItsText = [](const QLabel* label) { return label->text().contains("BEFORE YOUR CHANGES"); };
    QVERIFY(std::ranges::any_of(driver.window.findChildren<QLabel*>(), marksItsText));
  }

  void playsToItsEnd_data() {
    QTest::addColumn<QString>("name");
    for (const EmbeddedFile& lesson : embeddedLessons()) QTest::newRow(lesson.name) << lesson.name;
  }
  void playsToItsEnd() {
    QFETCH(QString, name);
    Driver driver;
    driver.click(name);
    const LessonPane& pane = driver.window.workspace().lesson();
    while (const LessonStep* step = pane.step()) {
      QTRY_VERIFY_WITH_TIMEOUT(driver.runSet().isFinal(), 60'000);
      if (step->prediction) {
        const Outcome& outcome = *driver.runSet().main().outcome;
        QVERIFY(!Driver::shows(driver.find<SceneView>("verdict"), outcome.diagnosis.headline.str().c_str()));
        QVERIFY(!driver.window.findChild<QWidget*>("chart")->isVisible() &&
                !driver.window.findChild<QWidget*>("figures")->isVisible());
        for (const Item& item : driver.timeline().scene().items) {
          QVERIFY(item.onset.at <= step->prediction->shownUntil);
          const auto* box = item.onset.isScenery() ? nullptr : std::get_if<Box>(&item.shape);
          QVERIFY(!box || box->rect.width() < 200 ||
                  box->rect.right() <= driver.xOf(step->prediction->shownUntil.time_since_epoch()) + 1);
          const auto* line = item.onset.isScenery() ? nullptr : std::get_if<Line>(&item.shape);
          QVERIFY(!line || item.onset.step == 0 ||
                  line->line.x2() <= driver.xOf(step->prediction->shownUntil.time_since_epoch()) + 1);
        }
        QVERIFY(!driver.find("undo button").isEnabled());
        const auto& all = step->prediction->answers;
        QTest::mouseClick(answers(driver).at(std::ranges::find(all, false, &Prediction::Answer::right) - all.begin()),
                          Qt::LeftButton);
        QApplication::processEvents();
        QVERIFY(pageOf(pane).contains("Not so") && pageOf(pane).contains("The answer") &&
                !driver.window.session().concealedAfter());
      }
      if (step->task) {
        QVERIFY(!isSolved(driver));
        for (std::size_t i = 0; i <= step->task->hints.size(); ++i) driver.click("hint");
        QVERIFY(isSolved(driver));
      }
      QVERIFY(!pageOf(pane).contains("…"));
      driver.click("next step");
    }
    QCOMPARE(LessonMemory::progressOf(name), "Finished");
  }

  void oneLessonByKeyboardAlone() {
    Driver driver;
    QVERIFY(tabTo(driver, "lesson-queue"));
    driver.key(Qt::Key_Space);
    const LessonPane& pane = driver.window.workspace().lesson();
    while (const LessonStep* step = pane.step()) {
      if (step->prediction) {
        const auto& all = step->prediction->answers;
        const QWidget* right =
            answers(driver).at(std::ranges::find(all, true, &Prediction::Answer::right) - all.begin());
        QVERIFY(tabTo(driver, [right](QWidget* widget) { return widget == right; }));
        driver.key(Qt::Key_Space);
        QVERIFY(pageOf(pane).contains("Right"));
      } else if (step->task && step->task->unbreakableBy > 0) {
        QVERIFY(tabTo(driver, "dedup=durable"));
        driver.key(Qt::Key_Space);
      } else if (step->task) {
        QVERIFY(tabTo(driver, [&](QWidget* widget) { return widget == &driver.timeline(); }));
        for (int lanes = 0; lanes < 2;
             lanes += driver.timeline().accessibleDescription().contains("along the lane") ? 1 : 0)
          driver.key(Qt::Key_Down);
        driver.key(Qt::Key_Return);
        driver.choose("Crash");
        driver.key(Qt::Key_Escape);
        driver.key(Qt::Key_Down);
        for (int presses = 0; presses < 12 && driver.verdict("at_most_once") != "violated"; ++presses)
          driver.key(Qt::Key_Left, Qt::ShiftModifier);
      }
      QVERIFY(!step->task || isSolved(driver));
      QVERIFY(tabTo(driver, "next step"));
      driver.key(Qt::Key_Space);
    }
    QCOMPARE(LessonMemory::progressOf("lesson-queue"), "Finished");
  }

  void aLearnerCanLeaveAndComeBack() {
    {
      Driver driver("lesson-lease");
      driver.click("next step");
      driver.click("play freely");
      driver.click("fence=writes");
      driver.click("resume button");
      QVERIFY(driver.window.workspace().lesson().step() && valueAt(driver.scenario(), "fence") == Value("none"));
    }
    QCOMPARE(Driver("lesson-lease").window.workspace().lesson().index(), 1);
  }

  void aLecturerPreparesATalkAndGivesIt() {
    const QTemporaryDir folder;
    const QString talk = folder.filePath("talk.toml");
    Driver driver("lease-pause");
    QVERIFY(driver.window.fileActions().addStepTo(talk, "<b>Broken</b> & \"stale\""));
    driver.key(Qt::Key_C);
    QVERIFY(driver.window.fileActions().addStepTo(talk, "Fixed"));
    QVERIFY(!driver.window.fileActions().saveTo(talk));
    QVERIFY(driver.window.fileActions().open(talk));
    driver.key(Qt::Key_F5);
    driver.settle();
    QVERIFY(driver.window.isFullScreen() && Driver::shows(driver.find<SceneView>("stage caption"), "<b>Broken</b>"));

    driver.key(Qt::Key_H);
    QVERIFY(!Driver::shows(driver.timeline(), "Accepted"));
    int clicks = 0;
    for (; driver.window.session().concealedAfter(); ++clicks) driver.key(Qt::Key_PageDown);
    QVERIFY(clicks > 5 && Driver::shows(driver.timeline(), "Accepted"));

    driver.press(driver.timeline(), driver.on(Target::Kind::FaultEnd));
    driver.moveBy(-driver.pixelsFor(10s));
    QCOMPARE(driver.verdict("no_stale_write"), "holds");
    driver.release();
    driver.key(Qt::Key_R);
    QCOMPARE(driver.verdict("no_stale_write"), "violated");
    driver.click("fence=writes");
    QCOMPARE(driver.metric("rejected_writes"), 1);

    driver.key(Qt::Key_B);
    QVERIFY(driver.window.findChild<QWidget*>("blank")->isVisible());
    driver.key(Qt::Key_B);
    driver.key(Qt::Key_PageDown);
    QCOMPARE(driver.runSet().runs.size(), 2U);
    put(talk, contentOf(talk).replace("Fixed", "Fenced"));
    QTRY_VERIFY(Driver::shows(driver.find<SceneView>("stage caption"), "Fenced"));
    driver.key(Qt::Key_Escape);
    QVERIFY(!driver.window.isFullScreen());
  }

  void aStepKeepsTheComparisonThatWasOnShow() {
    const QTemporaryDir folder;
    const QString talk = folder.filePath("talk.toml");
    Driver driver("lease-pause");
    const Scenario start = driver.scenario();
    Scenario calm = start;
    calm.faults.clear();
    const std::vector<Experiment> experiments{
        {start, {{"fence", "strict"}}}, {with(start, {{"fault.1.for", 10s}}), {}, start}, {calm, {}, start}};
    for (const Experiment& each : experiments) {
      driver.window.document().change(each);
      QVERIFY(driver.window.fileActions().addStepTo(talk, "A step"));
    }
    driver.window.document().change({with(calm, {{"lease", 9s}}), {}, start});
    QVERIFY(!driver.window.fileActions().addStepTo(talk, "Too different"));
    QVERIFY(driver.window.fileActions().open(talk));
    driver.answer(QMessageBox::Discard);
    for (const Experiment& each : experiments) {
      QVERIFY(std::ranges::equal(driver.runSet().runs, runsOf(each), sameCauses, &Run::scenario, &Run::scenario));
      driver.key(Qt::Key_PageDown);
    }
  }

  void theLectureHidesEachOutcomeAndTakesAWhatIf() {
    Driver driver("lesson-lecture");
    QVERIFY(!driver.window.session().concealedAfter());
    LessonPane& pane = driver.window.workspace().lesson();
    pane.goTo(3);
    driver.key(Qt::Key_F5);
    QVERIFY(driver.window.session().concealedAfter());
    driver.key(Qt::Key_H);
    driver.key(Qt::Key_PageDown);
    driver.settle();
    QVERIFY(pane.index() == 4 && Driver::shows(driver.find<SceneView>("verdict"), "What happens next?"));
    driver.key(Qt::Key_H);
    QCOMPARE(driver.verdict("recovers"), "violated");

    auto* outage = driver.find("fault.1.for").findChild<QLineEdit*>();
    outage->setFocus();
    outage->selectAll();
    QTest::keyClicks(outage, "900 ms");
    driver.key(Qt::Key_Return);
    driver.settle();
    QCOMPARE(driver.verdict("recovers"), "holds");
    QVERIFY(Driver::shows(driver.find<SceneView>("stage caption"), "(changed since)"));
    driver.key(Qt::Key_R);
    QVERIFY(!pane.isChanged() && driver.window.session().concealedAfter());
    driver.key(Qt::Key_Escape);
    QCOMPARE(Driver("lesson-lecture").window.workspace().lesson().index(), 0);
  }

  void noTaskAcceptsAKnownBug() {
    for (const auto& [lesson, index, key, bug] : {std::tuple{"lesson-retry", 4, "request_id", "reused"},
                                                  {"lesson-day", 3, "fence", "strict"},
                                                  {"lesson-lease", 3, "fence", "strict"}}) {
      const LessonStep step = builtinContent(lesson)->lesson->steps[index];
      Job job;
      QVERIFY2(!allAtOnce(shortfall(step, step.task->solution, job)), lesson);
      QVERIFY2(allAtOnce(shortfall(step, edited(step.task->solution, key, bug), job)), lesson);
    }
  }
};

FAULTLINE_TEST_MAIN(CourseTest)
#include "course_test.moc"
