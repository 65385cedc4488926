#include <QMenu>
#include <QScrollBar>

#include "tests/support/driver.h"
#include "views/panels/gallery.h"

using namespace faultline;
using namespace faultline::test;

namespace {

/// One finger on the window. Its places are in the pixels of the widget that it was made for.
class Finger {
 public:
  Finger(QWidget& widget, QPoint at) : window_(*widget.window()), at_(widget.mapTo(widget.window(), at)) {
    touch().press(0, at_, window_.windowHandle());
  }

  void slide(QPoint by) {
    constexpr int kMoves = 10;
    for (int i = 1; i <= kMoves; ++i) touch().move(0, at_ + by * i / kMoves, window_.windowHandle());
    at_ += by;
  }

  void lift() { touch().release(0, at_, window_.windowHandle()); }

 private:
  QTest::QTouchEventSequence touch() const {
    static QPointingDevice* const screen = QTest::createTouchDevice();
    return QTest::touchEvent(window_.windowHandle(), screen);
  }

  QWidget& window_;
  QPoint at_;
};

}  // namespace

class TouchTest : public QObject {
  Q_OBJECT

 private slots:
  void aTapOpensACardAndASwipeOnlyScrolls() {
    Driver driver;
    QWidget& card = driver.find("lesson-herd");
    Finger swipe(card, card.rect().center());
    swipe.slide({0, -60});
    swipe.lift();
    QCOMPARE(driver.find<Gallery>().verticalScrollBar()->value(), 60);
    QVERIFY(!driver.window.isWorking());
    Finger(card, card.rect().center()).lift();
    QVERIFY(driver.window.isWorking());
  }

  void aFingerNearAHandleDragsIt() {
    Driver driver("lease-pause");
    const Fault before = driver.scenario().faults.front();
    Finger finger(driver.timeline(), driver.on(Target::Kind::FaultEnd) + QPoint(12, 0));
    finger.slide({driver.pixelsFor(-10s), 0});
    finger.lift();
    QCOMPARE(driver.scenario().faults.size(), 1);
    const Fault after = driver.scenario().faults.front();
    QVERIFY(after.at == before.at && std::chrono::abs(after.length - (before.length - 10s)) < 300ms);
  }

  void holdingStillOpensTheMenu() {
    Driver driver("lease-pause");
    Finger finger(driver.timeline(), driver.on(Target::Kind::FaultBody));
    QTRY_VERIFY(QApplication::activePopupWidget());
    finger.lift();
    driver.choose("Delete this fault");
    QVERIFY(driver.scenario().faults.empty());
  }

  void theStageCanBeWalkedAndLeft() {
    Driver driver("lease-pause");
    driver.window.stage().setOn(true);
    driver.settle();
    const auto tap = [&](const char* name) { Finger(driver.find(name), driver.find(name).rect().center()).lift(); };
    tap("stage next");
    QVERIFY(driver.window.playback().playhead());
    tap("leave stage");
    QVERIFY(!driver.window.workspace().isOnStage());
  }

  void onAPhoneThePanelGoesUnderThePicture() {
    const QSize phone(360, 700);
    Driver driver("lesson-lease", phone);
    QCOMPARE(driver.window.size(), phone);
    for (const char* name : {"menu button", "verdict", "next step"}) {
      const QWidget& part = driver.find(name);
      QVERIFY2(part.visibleRegion() == part.rect() && part.width() >= part.minimumSizeHint().width(), name);
    }
    QVERIFY(driver.timeline().width() > 330);
  }
};

FAULTLINE_TEST_MAIN(TouchTest)
#include "touch_test.moc"
