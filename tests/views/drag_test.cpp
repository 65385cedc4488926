// Each gesture, with real mouse and key events. Verdicts are asserted before the button is released.
#include <QContextMenuEvent>
#include <QSlider>
#include <QTabWidget>

#include "app/window/sweep_pane.h"
#include "tests/support/driver.h"
#include "views/charts/exhibit_view.h"

using namespace faultline;
using namespace faultline::test;
using Kind = Target::Kind;

class DragTest : public QObject {
  Q_OBJECT

  static void openMenu(Driver& driver, QPoint at) {
    QContextMenuEvent event(QContextMenuEvent::Mouse, at, driver.timeline().mapToGlobal(at));
    QApplication::sendEvent(&driver.timeline(), &event);
  }

 private slots:
  void leasePauseFlipsTheVerdictUnderTheHand() {
    Driver driver("lease-pause");
    const Interval axis = driver.timeline().range();
    const QPoint edge = driver.on(Kind::FaultEnd);
    driver.press(driver.timeline(), edge);
    driver.moveBy(-driver.pixelsFor(6s));
    QVERIFY(driver.scenario().faults[0].length == 17s);
    QCOMPARE(driver.verdict("no_stale_write"), "holds");
    driver.moveBy(driver.pixelsFor(400ms));
    QCOMPARE(driver.verdict("no_stale_write"), "violated");
    QVERIFY(Driver::shows(driver.find<SceneView>("verdict"), "Stale write"));
    driver.moveTo(edge + QPoint(400, 0));
    QVERIFY(driver.timeline().range() == axis);
    driver.release();
    QVERIFY(driver.timeline().range().to > axis.to);
    QCOMPARE(driver.window.document().undoStack().count(), 1);

    driver.click("fence=writes");
    QCOMPARE(driver.metric("rejected_writes"), 1);
    QVERIFY(Driver::shows(driver.timeline(), "7 < 8"));
  }

  void leasePauseHasAStartAndABody() {
    Driver driver("lease-pause");
    driver.press(driver.timeline(), driver.on(Kind::FaultStart));
    driver.moveBy(driver.pixelsFor(3s));
    QVERIFY(driver.scenario().faults[0].during() == (Interval{TrueTime{4s}, TrueTime{24s}}));
    QCOMPARE(driver.verdict("no_stale_write"), "holds");
    driver.key(Qt::Key_Escape);
    driver.moveBy(50);
    driver.release();
    QVERIFY(!driver.window.document().isModified() && !driver.window.document().undoStack().canUndo());

    driver.press(driver.timeline(), driver.on(Kind::FaultBody));
    driver.moveBy(driver.pixelsFor(3s));
    QVERIFY(driver.scenario().faults[0].length == 23s);
    QCOMPARE(driver.verdict("no_stale_write"), "holds");
    driver.release();
    driver.key(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(driver.verdict("no_stale_write"), "violated");
    driver.click("redo button");
    QCOMPARE(driver.verdict("no_stale_write"), "holds");
    driver.click("reset button");
    QVERIFY(!driver.window.document().isModified());
  }

  void lwwRulerAndWrites() {
    Driver driver("lww-skew");
    QVERIFY(Driver::shows(driver.timeline(), "simulated") && Driver::shows(driver.timeline(), "1.1 s < 1.25 s"));
    driver.press(driver.timeline(), driver.on(Kind::Ruler, 0));
    driver.moveBy(driver.pixelsFor(160ms));
    QCOMPARE(driver.verdict("no_lost_write"), "holds");
    driver.moveBy(-driver.pixelsFor(20ms));
    QCOMPARE(driver.verdict("no_lost_write"), "violated");
    driver.release();
    driver.press(driver.timeline(), driver.on(Kind::Pin, 1));
    driver.moveBy(driver.pixelsFor(30ms));
    QCOMPARE(driver.verdict("no_lost_write"), "holds");
    driver.release();

    openMenu(driver, driver.on(Kind::Lane, 1));
    driver.choose("Add a write here");
    QCOMPARE(valueAt(driver.scenario(), "writes").as<Value::List>().size(), 3U);
    openMenu(driver, driver.on(Kind::Pin, 0));
    driver.choose("Delete");
    QCOMPARE(valueAt(driver.scenario(), "writes").as<Value::List>().size(), 2U);
  }

  void retryDropsTimeoutAndAttempts() {
    Driver driver("retry-request-lost");
    driver.click("delete fault.1");
    driver.clickAt(driver.timeline(), driver.onArrow("reply"));
    driver.clickAt(driver.timeline(), Driver::centreOf(driver.timeline(), Kind::Button,
                                                       [](const Target& target) { return target.key == "drop"; }));
    QVERIFY(Driver::shows(driver.timeline(), "counter = 2"));
    driver.press(driver.timeline(), driver.on(Kind::Counter));
    driver.moveBy(-25);
    QCOMPARE(driver.metric("effects"), 1);
    driver.moveBy(25);
    QCOMPARE(driver.verdict("at_most_once"), "violated");
    driver.release();
    driver.click("request_id=per_intent");
    QCOMPARE(driver.metric("effects"), 1);

    driver.click("request_id=none");
    driver.click("delete fault.1");
    openMenu(driver, driver.onArrow("request"));
    driver.choose("Drop");
    QCOMPARE(driver.metric("attempts_sent"), 2);
    QCOMPARE(driver.verdict("at_most_once"), "holds");
    driver.press(driver.timeline(), Driver::centreOf(driver.timeline(), Kind::SpanEnd,
                                                     [](const Target& target) { return target.key == "timeout"; }));
    driver.moveBy(-driver.pixelsFor(700ms));
    QCOMPARE(driver.verdict("completes"), "violated");
    driver.release();
  }

  void anArrowsHeadDelaysIt() {
    Driver driver("retry-request-lost");
    driver.click("delete fault.1");
    driver.press(driver.timeline(), driver.onArrow("request", 0, Kind::ArrowHead));
    driver.moveBy(driver.pixelsFor(700ms));
    QCOMPARE(driver.scenario().faults.at(0).kind, FaultKind::Delay);
    QCOMPARE(driver.verdict("at_most_once"), "violated");
    driver.release();
  }

  void fanoutCountersLayersAndAncestry() {
    Driver driver("fanout-27");
    for (const char* words : {"3 calls", "9 calls", "27 calls"}) QVERIFY(Driver::shows(driver.timeline(), words));
    const std::vector<Note>& notes = driver.runSet().main().trace()->notes;
    driver.clickAt(driver.timeline(),
                   driver.on(Kind::Note,
                             static_cast<int>(std::ranges::find(notes, text("{}", 16), &Note::label) - notes.begin())));
    QVERIFY(Driver::shows(driver.timeline(), "call 16: attempt 2, then 3, then 1"));

    driver.press(driver.timeline(), Driver::centreOf(driver.timeline(), Kind::Counter,
                                                     [](const Target& target) { return target.key == "attempts.2"; }));
    driver.moveBy(20);
    QCOMPARE(driver.metric("downstream_calls"), 36);
    driver.release();
    auto* layers = driver.find("layers").findChild<QSlider*>();
    driver.press(*layers, {layers->width() * 2 / 5, 8});
    driver.moveTo({0, 8});
    QCOMPARE(driver.verdict("bounded_load"), "holds");
    driver.moveTo({layers->width(), 8});
    driver.release();
    driver.settle();
    QCOMPARE(driver.metric("downstream_calls"), 3 * 4 * 3 * 3 * 3 * 3);
    QCOMPARE(driver.window.document().undoStack().count(), 2);
  }

  void aBigRunHasNoVerdictUntilItIsDone() {
    Driver driver("fanout-27");
    driver.window.document().apply(0, with(driver.scenario(), {{"layers", 6}, {"attempts", 12}}));
    QVERIFY(driver.runSet().outOfDate && Driver::shows(driver.find<SceneView>("verdict"), "Out of date"));
    driver.window.document().apply(0, with(driver.scenario(), {{"attempts", 5}}));
    driver.settle();
    QVERIFY(driver.runSet().isFinal());
    QCOMPARE(driver.metric("downstream_calls"), 15'625);
  }

  void queueMovesThroughTheMatrix() {
    Driver driver("queue-redelivery");
    const auto& matrix = driver.find<SceneView>("matrix");
    const auto cell = [&] {
      const QPointF badge = std::get<Label>(matrix.scene().items.back().shape).rect.center();
      return QPoint(badge.x() > matrix.width() * 0.7, badge.y() > matrix.height() * 0.7);
    };
    QCOMPARE(cell(), QPoint(0, 0));
    QVERIFY(Driver::shows(driver.find<SceneView>("verdict"), "Effects: 2"));
    driver.click("dedup=memory");
    driver.press(driver.timeline(), {driver.xOf(800ms), driver.on(Kind::Lane, 1).y()}, Qt::ShiftModifier);
    driver.moveBy(driver.pixelsFor(300ms));
    QCOMPARE(driver.verdict("at_most_once"), "violated");
    QCOMPARE(cell(), QPoint(0, 1));
    driver.release();
    driver.click("gate=reject_all");
    QCOMPARE(cell(), QPoint(1, 0));
    driver.clickAt(driver.find("matrix"), Driver::centreOf(matrix, Kind::Button, [](const Target& target) {
                     return target.key == "queue-both";
                   }));
    QCOMPARE(cell(), QPoint(1, 1));
  }

  void everyKindOfFaultCanBeAddedAndDeleted() {
    Driver driver("lease-strict");
    driver.press(driver.timeline(), {driver.xOf(8s), driver.on(Kind::Lane, 2).y()});
    driver.moveTo({driver.xOf(12s), driver.on(Kind::Lane, 3).y()});
    driver.release();
    for (const char* words : {"Pause", "Suspend", "Crash", "Clock skew", "Clock drift"}) {
      openMenu(driver, {driver.xOf(1s * (5 + 3 * driver.scenario().faults.size())), driver.on(Kind::Lane, 1).y()});
      driver.choose(words);
    }
    for (const char* words : {"Delay", "Duplicate", "Drop"}) {
      openMenu(driver, driver.onArrow("write"));
      driver.choose(words);
    }
    for (const FaultKindSpec& spec : faultKinds())
      QCOMPARE(std::ranges::count(driver.scenario().faults, spec.kind, &Fault::kind), 1);
    driver.clickAt(driver.timeline(), driver.on(Kind::FaultBody, 0));
    driver.key(Qt::Key_Delete);
    QCOMPARE(std::ranges::count(driver.scenario().faults, FaultKind::Partition, &Fault::kind), 0);
  }

  void keysDoWhatADragDoes() {
    Driver driver("lease-pause");
    driver.timeline().setFocus();
    driver.key(Qt::Key_Down);
    for (int i = 0; i < 4; ++i) driver.key(Qt::Key_Right);
    QVERIFY(driver.scenario().faults[0].at > TrueTime{2600ms});
    QCOMPARE(driver.verdict("no_stale_write"), "holds");
    driver.key(Qt::Key_Delete);
    while (!driver.timeline().accessibleDescription().contains("along the lane")) driver.key(Qt::Key_Down);
    driver.key(Qt::Key_Return);
    driver.choose("Crash");
    QCOMPARE(driver.scenario().faults.at(0).kind, FaultKind::Crash);
  }

  void clockLegsAndStep() {
    Driver driver("clock-sample");
    driver.press(driver.timeline(), driver.onArrow("probe", 0, Kind::ArrowHead));
    driver.moveBy(driver.pixelsFor(30ms));
    QCOMPARE(driver.metric("offset_ms"), 265);
    QCOMPARE(driver.verdict("interval_holds_truth"), "holds");
    driver.release();
    driver.window.fileActions().open("clock-step");
    driver.press(driver.timeline(), driver.on(Kind::FaultBody, 1));
    driver.moveBy(driver.pixelsFor(100ms));
    QCOMPARE(driver.metric("wall_duration_ms"), 120);
    driver.release();
  }

  void chartAndMapMarkersDragTheirValues() {
    Driver driver("lease-pause");
    auto& chart = driver.find<SweepView>("chart");
    const auto data = chart.result().chart;
    driver.press(chart, chart.area().point(23, 0.5).toPoint());
    driver.moveTo(chart.area().point(10, 0.5).toPoint());
    QCOMPARE(driver.verdict("no_stale_write"), "holds");
    driver.release();
    QVERIFY(chart.result().chart == data);

    driver.window.workspace().sweeps().showMap(true);
    driver.settle();
    auto& map = driver.find<SweepView>("map");
    driver.press(map, map.area().point(10, 15).toPoint());
    driver.moveTo(map.area().point(20, 8).toPoint());
    QVERIFY(std::abs(*valueAt(driver.scenario(), "lease").number() - 8) < 0.5);
    QCOMPARE(driver.verdict("no_stale_write"), "violated");
    driver.release();
  }

  void stormOutageIsDraggedOnItsChartAndOpensUp() {
    Driver driver("storm-metastable");
    auto& plot = driver.find<ExhibitView>("plot");
    driver.press(plot, Driver::centreOf(plot, Kind::FaultEnd));
    driver.moveBy(-40);
    QTRY_VERIFY_WITH_TIMEOUT(driver.runSet().isFinal(), 60'000);
    QCOMPARE(driver.verdict("recovers"), "holds");
    driver.release();
    driver.clickAt(plot, plot.rect().center());
    driver.settle();
    QVERIFY(driver.runSet().main().trace()->complete && Driver::shows(driver.timeline(), "request"));
  }

  void aStaleWriteOfTheDayOpensUp() {
    Driver driver("day-no-fence");
    QCOMPARE(std::ranges::count(driver.timeline().scene().targets, Kind::Note, &Target::kind), 6);
    driver.clickAt(driver.timeline(), driver.on(Kind::Note));
    driver.settle();
    QVERIFY(Driver::shows(driver.timeline(), "is paused for") && Driver::shows(driver.timeline(), "Accepted"));
    driver.key(Qt::Key_0);
    driver.settle();
    QCOMPARE(driver.runSet().main().trace()->labPauses.size(), 90U);
  }

  void zoomPanAndFit() {
    Driver driver("lease-pause");
    const Interval whole = driver.timeline().range();
    const QPointF at(driver.xOf(10s), 60);
    QWheelEvent wheel(at, at, {}, {0, 240}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&driver.timeline(), &wheel);
    QVERIFY(std::abs(driver.timeline().range().length() / 1ms - whole.length() / 2ms) <= 1 &&
            std::abs(driver.xOf(10s) - at.x()) <= 1);
    driver.press(driver.timeline(), at.toPoint());
    driver.moveBy(-100);
    driver.release();
    QVERIFY(std::abs(driver.xOf(10s) - at.x() + 100) <= 1);
    driver.key(Qt::Key_0);
    QVERIFY(driver.timeline().range() == whole && !driver.window.document().isModified());
  }

  void aDragInEitherComparedRunMovesBoth() {
    Driver driver("lease-pause");
    driver.key(Qt::Key_C);
    QVERIFY(Driver::shows(driver.timeline(), "the runs part here, at 24.3 s"));
    driver.press(driver.timeline(), driver.on(Kind::FaultEnd, 0, 1));
    driver.moveBy(-driver.pixelsFor(13s));
    QVERIFY(driver.runSet().runs[0].scenario.faults[0].length == 10s &&
            driver.runSet().runs[1].scenario.faults[0].length == 10s);
    QVERIFY(valueAt(driver.scenario(), "fence") == Value("none") && !driver.runSet().divergence);
    driver.release();

    driver.key(Qt::Key_C, Qt::ShiftModifier);
    driver.press(driver.timeline(), driver.on(Kind::FaultEnd));
    driver.moveBy(driver.pixelsFor(10s));
    QVERIFY(driver.runSet().runs[1].scenario.faults[0].length == 10s);
    QCOMPARE(driver.verdict("no_stale_write"), "violated");
    driver.release();
  }
};

FAULTLINE_TEST_MAIN(DragTest)
#include "drag_test.moc"
