// Views repaint only what has changed. These tests hold the screen against a picture painted afresh.
#include <QScreen>

#include "tests/support/driver.h"
#include "tests/support/random_scenario.h"

using namespace faultline;
using namespace faultline::test;

namespace {

int stalePixels(Window& window) {
  const QImage screen = window.screen()->grabWindow(window.winId()).toImage().convertToFormat(QImage::Format_RGB32);
  const QImage fresh = window.grab().toImage().convertToFormat(QImage::Format_RGB32);
  if (screen.size() != fresh.size()) return -1;
  constexpr int kRounding = 24;  // a line that is clipped is antialiased a little differently
  int stale = 0;
  for (int y = 0; y < fresh.height(); ++y) {
    const auto* shown = reinterpret_cast<const QRgb*>(screen.constScanLine(y));
    const auto* wanted = reinterpret_cast<const QRgb*>(fresh.constScanLine(y));
    for (int x = 0; x < fresh.width(); ++x)
      stale += shown[x] != wanted[x] && std::abs(qGray(shown[x]) - qGray(wanted[x])) > kRounding ? 1 : 0;
  }
  return stale;
}

}  // namespace

class RepaintTest : public QObject {
  Q_OBJECT
 private slots:
  void aDragLeavesNothingBehind_data() {
    QTest::addColumn<QString>("name");
    for (const char* name : {"lease-pause", "retry-reply-lost", "fanout-abandoned", "lww-skew", "clock-sample",
                             "queue-redelivery", "storm-metastable"})
      QTest::newRow(name) << name;
  }
  void aDragLeavesNothingBehind() {
    QFETCH(QString, name);
    for (const QSize size : {QSize(1280, 720), QSize(1920, 1080)}) {
      Driver driver(name, size);
      RandomStream draw(static_cast<std::uint64_t>(size.width()));
      for (int drag = 0; drag < 3; ++drag) {
        std::vector<Target> handles = driver.timeline().scene().targets;
        std::erase_if(handles, [](const Target& each) { return !each.edits() && each.kind != Target::Kind::Axis; });
        driver.press(driver.timeline(), (anyOf(draw, handles).rect.center() * driver.timeline().scale()).toPoint());
        for (int move = 0; move < 4; ++move) driver.moveBy(static_cast<int>(below(draw, 80)) - 40);
        driver.settle();
        QCOMPARE(stalePixels(driver.window), 0);
        driver.release();
      }
    }
  }
};

FAULTLINE_TEST_MAIN(RepaintTest)
#include "repaint_test.moc"
