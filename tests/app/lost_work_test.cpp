// Nothing that a person did in the window is lost.
#include <QLabel>
#include <QLineEdit>
#include <QScreen>
#include <QSettings>
#include <QStandardPaths>
#include <QTemporaryDir>

#include "app/kept_experiment.h"
#include "app/platform/storage.h"
#include "app/window/detail_pane.h"
#include "app/window/lesson_pane.h"
#include "app/window/notice.h"
#include "model/scenario/edits.h"
#include "tests/support/driver.h"
#include "views/panels/field_control.h"
#include "views/panels/prose.h"

using namespace faultline;
using namespace faultline::test;

namespace {

QLineEdit& typeInto(Driver& driver, const QString& key, const QString& words) {
  QLineEdit& field = *driver.find<FieldControl>(key).findChild<QLineEdit*>();
  field.setFocus();
  field.selectAll();
  QTest::keyClicks(&field, words);
  return field;
}

QByteArray recoveryCopy() {
  const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved");
  const QStringList copies = folder.entryList({"*.toml"});
  return copies.isEmpty() ? QByteArray() : contentOf(folder.filePath(copies.first()));
}

}  // namespace

class LostWorkTest : public QObject {
  Q_OBJECT

 private slots:
  void init() { QSettings().clear(); }

  void aStepKeepsItsSolutionAndItsAnswer() {
    {
      Driver driver("lesson-lease");
      QTest::mouseClick(&driver.find<AnswerButton>(), Qt::LeftButton);
      driver.window.workspace().lesson().goTo(3);
      driver.settle();
      driver.click("fence=writes");
      driver.click("next step");
      driver.window.workspace().lesson().goTo(3);
      QVERIFY(valueAt(driver.scenario(), "fence") == Value("writes"));
      driver.click("play freely");
      driver.click("fence=strict");
      driver.click("resume button");
      QVERIFY(valueAt(driver.scenario(), "fence") == Value("writes"));
    }
    Driver restarted("lesson-lease");
    restarted.settle();
    QVERIFY(valueAt(restarted.scenario(), "fence") == Value("writes"));
    restarted.key(Qt::Key_Z, Qt::ControlModifier);
    QVERIFY(valueAt(restarted.scenario(), "fence") == Value("none"));

    restarted.window.workspace().lesson().goTo(0);
    QVERIFY(!restarted.window.session().concealedAfter());
    restarted.key(Qt::Key_R);
    QVERIFY(restarted.window.session().concealedAfter());
  }

  void aChangedStepOfABigLabStillHasItsOwnNumbers() {
    Driver driver("lesson-day");
    LessonPane& lesson = driver.window.workspace().lesson();
    lesson.goTo(2);
    driver.window.document().apply(0, with(driver.scenario(), {{"writes", 1000}}));
    lesson.goTo(3);
    lesson.goTo(2);
    driver.settle();
    QVERIFY2(lesson.plainText().contains("6 times in 240,000 writes"), qPrintable(lesson.plainText()));
  }

  void aLinkInTheMatrixLeavesAWayBack() {
    Driver driver("lesson-queue");
    driver.window.workspace().lesson().goTo(2);
    driver.settle();
    emit driver.window.workspace().details().scenarioChosen("queue-both");
    QVERIFY(!driver.window.workspace().lesson().step());
    driver.click("offer");
    QVERIFY(driver.window.workspace().lesson().step() && driver.window.workspace().lesson().index() == 2);
  }

  void savingInOnesOwnTalkSavesItsSteps() {
    const QString talk = folder_.filePath("talk.toml");
    put(talk, "lesson = 'Mine'\n[[step]]\ntitle = 'One'\nscenario = 'lease-pause'\n[[step]]\ntitle = 'Two'\n");
    Driver driver(talk);
    driver.click("fence=writes");
    driver.click("next step");
    QVERIFY(valueAt(driver.scenario(), "fence") == Value("none"));
    driver.key(Qt::Key_S, Qt::ControlModifier);
    QVERIFY(valueAt(loaded(talk), "fence") == Value("writes"));
    QVERIFY(driver.window.workspace().lesson().index() == 1 && valueAt(driver.scenario(), "fence") == Value("none"));
  }

  void savingAsksBeforeItReplacesWhatAnotherProgramWrote() {
    const QString path = folder_.filePath("shared.toml");
    put(path, "lab = 'lease'\n");
    Driver driver(path);
    driver.click("fence=writes");
    put(path, "lab = 'lease'\nparams.ops_b = 3\n");
    driver.key(Qt::Key_S, Qt::ControlModifier);
    driver.answer(QMessageBox::Cancel);
    QVERIFY(valueAt(loaded(path), "ops_b") == Value(3));
    driver.key(Qt::Key_S, Qt::ControlModifier);
    driver.answer(QMessageBox::Yes);
    QVERIFY(loaded(path) == driver.scenario());
  }

  void aFileThatIsMissingForAMomentIsStillWatched() {
    const QString path = folder_.filePath("replaced.toml");
    put(path, "lab = 'lease'\n");
    Driver driver(path);
    for (const int writes : {3, 4}) {
      QVERIFY(QFile::remove(path));
      QTest::qWait(400);
      put(path, "lab = 'lease'\nparams.ops_b = " + QByteArray::number(writes));
      QTRY_VERIFY(valueAt(driver.scenario(), "ops_b") == Value(writes));
    }
  }

  void aValueTypedWithoutEnterIsSaved() {
    const QString path = folder_.filePath("typed.toml");
    put(path, "lab = 'lease'\n");
    Driver driver(path);
    typeInto(driver, "lease", "9s");
    driver.key(Qt::Key_S, Qt::ControlModifier);
    QVERIFY(valueAt(loaded(path), "lease") == Value(9s));
  }

  void resetClearsAMistypedValueOnTheStage() {
    Driver driver("lease-pause");
    driver.key(Qt::Key_F5);
    driver.settle();
    QLineEdit& field = typeInto(driver, "fault.1.for", "soon");
    QTest::keyClick(&field, Qt::Key_Return);
    driver.key(Qt::Key_R);
    QCOMPARE(driver.find<FieldControl>("fault.1.for").findChild<QLineEdit*>()->text(), "23 s");
  }

  void anEditedBuiltInIsNotDroppedForAnotherScenario() {
    const QString path = folder_.filePath("other.toml");
    put(path, "lab = 'retry'\n");
    Driver driver("lease-pause");
    driver.click("fence=strict");
    driver.window.fileActions().open(path);
    driver.answer(QMessageBox::Cancel);
    driver.window.fileActions().open("lww-skew");
    QTest::qWait(700);  // long enough for the copy to be brought up to date
    driver.settle();
    QVERIFY(recoveryCopy().contains("strict"));
    driver.click("offer");
    QVERIFY(valueAt(driver.scenario(), "fence") == Value("strict") && driver.window.document().isModified());
  }

  void recoveryBringsBackTheComparisonAndTheFile() {
    const QString path = folder_.filePath("crashed.toml");
    put(path, "lab = 'lease'\n");
    const Experiment unsaved{.scenario = with(loaded(path), {{"lease", 9s}}), .pinned = loaded("lease-amnesia")};
    const QDir copies(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved");
    QVERIFY(copies.mkpath("."));
    put(copies.filePath("left.toml"), pack({unsaved, path}));
    Driver driver;
    driver.click("offer");
    QVERIFY(driver.window.document().experiment() == unsaved);
    driver.key(Qt::Key_S, Qt::ControlModifier);
    QVERIFY(loaded(path) == unsaved.scenario);
  }

  void quittingWaitsForAnExport() {
    Driver driver("herd-waves");
    const QString path = folder_.filePath("last.gif");
    driver.window.exporter().write({{driver.scenario()}, {}, Format::Gif}, path);
    QVERIFY(!driver.window.close());
    QTRY_VERIFY_WITH_TIMEOUT(!driver.window.isVisible(), 120'000);
    QVERIFY(contentOf(path).startsWith("GIF89a"));
  }

  void aLessonShowsNoPictureFromTheDisk() {
    const QString picture = folder_.filePath("private.png");
    QVERIFY(QImage(40, 40, QImage::Format_RGB32).save(picture));
    const std::unique_ptr<QLabel> label(makeProse("See ![mine](" + picture + ") and ![](file://" + picture + ").", {}));
    QVERIFY2(!label->text().contains("<img") && !label->text().contains("private.png"), qPrintable(label->text()));
  }

  void workThatThrowsIsReportedAndEndsNothing() {
    Driver driver("lease-pause");
    Worker& worker = *driver.window.session().findChild<Worker*>();
    worker.start([](Job&, const Worker::Deliver&) -> Resumable<> {
      co_await kEndOfStep;
      throw std::bad_alloc();
    });
    driver.settle();
    QVERIFY(driver.find<Notice>().message().contains("not enough memory"));
    driver.click("fence=writes");
    QCOMPARE(driver.metric("rejected_writes"), 1);
  }

  void anArrowOfAnOlderRunNamesNoFaultThatHasGone() {
    const Scenario scenario = make(
        "retry", {}, "{kind='pause', node='server', at='5s', for='1s'}, {kind='drop', message='reply', attempt=1}");
    const auto trace = record(scenario).trace;
    const Arrow& lost = *std::ranges::find(trace->arrows, Fate::Lost, &Arrow::fate);
    QCOMPARE(faultStillOn(lost, lost.lostBy, scenario), 1);
    QCOMPARE(faultStillOn(lost, lost.lostBy, withoutFault(scenario, 0)), -1);
    QCOMPARE(faultStillOn(lost, lost.lostBy, withFault(withoutFault(scenario, 1), scenario.faults[0]).scenario), -1);
  }

  void theFirstWindowFitsItsScreenWithAFrame() {
    const Window window;
    const QSize screen = window.screen()->availableSize();
    QVERIFY(window.width() < screen.width() && window.height() + 40 < screen.height());
  }

 private:
  QTemporaryDir folder_;
};

FAULTLINE_TEST_MAIN(LostWorkTest)
#include "lost_work_test.moc"
