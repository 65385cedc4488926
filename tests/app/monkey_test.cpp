// Seeded random input to the real window. FAULTLINE_MONKEY_EVENTS makes it longer, and FAULTLINE_MONKEY_SEED different.
#include <malloc.h>

#include <QAbstractButton>
#include <QClipboard>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPixmapCache>
#include <QScrollBar>
#include <QSlider>
#include <QTabBar>
#include <QTemporaryDir>
#include <QThreadPool>

#include "app/window/export_dialog.h"
#include "scenarios/builtins.h"
#include "tests/support/driver.h"
#include "tests/support/random_scenario.h"
#include "views/panels/gallery.h"

#ifdef __SANITIZE_ADDRESS__
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();  // GCC ships no header for it
#endif

using namespace faultline;
using namespace faultline::test;

namespace {

/// What the program has allocated and not freed. Resident memory would also count what the allocator keeps for later.
std::size_t bytesInUse() {
#ifdef __SANITIZE_ADDRESS__
  return __sanitizer_get_current_allocated_bytes();
#elif defined(_WIN32)
  std::size_t used = 0;
  for (_HEAPINFO block{}; _heapwalk(&block) == _HEAPOK;) used += block._useflag == _USEDENTRY ? block._size : 0;
  return used;
#else
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#endif
}

class Monkey {
 public:
  Monkey(Driver& driver, std::uint64_t seed) : driver_(driver), draw_(seed) {}

  void act() {
    const double choice = draw_.uniform();
    if (choice < 0.42) {
      useScene();
    } else if (choice < 0.70) {
      pressKey();
    } else if (choice < 0.93) {
      useControl();
    } else if (choice < 0.97) {
      driver_.window.fileActions().open(draw_.uniform() < 0.15 ? anyOf(draw_, embeddedLessons()).name
                                                               : anyOf(draw_, embeddedScenarios()).name);
    } else if (choice < 0.995) {
      driver_.window.resize(300 + some(1340), 260 + some(660));
    } else {
      exportSomething();
    }
    ++events;
    tidyUp();
  }

  int events = 0;

 private:
  int some(int most) { return static_cast<int>(below(draw_, most)); }

  template <class T>
  T* anyVisible() {
    QList<T*> all = driver_.window.findChildren<T*>();
    all.removeIf([](T* each) { return !each->isVisible() || !each->isEnabled() || each->size().isEmpty(); });
    return all.isEmpty() ? nullptr : all[some(static_cast<int>(all.size()))];
  }

  void drag(QWidget& widget, QPoint from) {
    driver_.press(widget, from, draw_.uniform() < 0.2 ? Qt::ShiftModifier : Qt::NoModifier);
    for (int moves = some(5); moves > 0; --moves, ++events)
      driver_.moveTo(from + QPoint(some(500) - 250, some(160) - 80));
    if (draw_.uniform() < 0.1 && driver_.window.document().isDragging()) driver_.key(Qt::Key_Escape);
    driver_.release();
    ++events;
  }

  void useScene() {
    SceneView* view =
        draw_.uniform() < 0.7 && driver_.timeline().isVisible() ? &driver_.timeline() : anyVisible<SceneView>();
    if (!view || !view->isEnabled()) return;
    const std::vector<Target>& targets = view->scene().targets;
    const QPoint at = targets.empty() || draw_.uniform() < 0.2
                          ? QPoint(some(view->width()), some(view->height()))
                          : (anyOf(draw_, targets).rect.center() * view->scale()).toPoint();
    QWheelEvent wheel(at, at, {}, {0, some(1600) - 600}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QContextMenuEvent menu(QContextMenuEvent::Mouse, at, view->mapToGlobal(at));
    QHelpEvent tip(QEvent::ToolTip, at, view->mapToGlobal(at));
    const int gesture = some(10);
    if (gesture < 3) QApplication::sendEvent(view, std::array<QEvent*, 3>{&wheel, &menu, &tip}[gesture]);
    if (gesture == 3) QTest::mouseDClick(view, Qt::LeftButton, {}, at);
    if (gesture > 3) drag(*view, at);
  }

  void pressKey() {
    using namespace Qt;
    constexpr std::array kPlain{Key_Up,     Key_Down,     Key_Down,   Key_Left,  Key_Right,  Key_Return, Key_Delete,
                                Key_Escape, Key_Tab,      Key_D,      Key_C,     Key_W,      Key_E,      Key_R,
                                Key_P,      Key_H,        Key_B,      Key_Comma, Key_Period, Key_0,      Key_Plus,
                                Key_Minus,  Key_PageDown, Key_PageUp, Key_F5,    Key_5};
    constexpr std::array kWithControl{Key_Z, Key_Z, Key_Z, Key_Y, Key_B, Key_C, Key_L, Key_T, Key_G};
    draw_.uniform() < 0.8 ? driver_.key(anyOf(draw_, kPlain))
                          : driver_.key(anyOf(draw_, kWithControl), ControlModifier);
  }

  void useControl() {
    const int kind = some(6);
    if (auto* slider = kind < 2 ? anyVisible<QSlider>() : nullptr) return drag(*slider, {some(slider->width()), 8});
    if (auto* tabs = kind == 2 ? anyVisible<QTabBar>() : nullptr)
      return QTest::mouseClick(tabs, Qt::LeftButton, {}, {1 + some(tabs->width()), 8});
    if (auto* field = kind == 3 && some(2) == 0 ? anyVisible<QLineEdit>() : nullptr) {
      constexpr std::array kTyped{"0",     "3",       "1,5 s",  "250MS", "-1s",  "nan",
                                  "1e308", "forever", "[1, 2]", "<b>",   "2min", ""};
      field->selectAll();
      QTest::keyClicks(field, anyOf(draw_, kTyped));
      return QTest::keyClick(field, Qt::Key_Return);
    }
    if (auto* button = anyVisible<QAbstractButton>()) QTest::mouseClick(button, Qt::LeftButton);
  }

  void exportSomething() {
    driver_.key(Qt::Key_E, Qt::ControlModifier);
    auto* dialog = anyVisible<ExportDialog>();
    if (!dialog) return;
    for (QComboBox* box : dialog->findChildren<QComboBox*>())
      box->setCurrentIndex(some(std::min(box->count(), box->objectName() == "View" ? 7 : 3)));
    dialog->exportTo(folder_.filePath("figure"));
    QTest::qWait(some(60));  // often not long enough, so that it is closed in mid-job
  }

  void tidyUp() {
    for (int depth = 0; auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget()); ++depth) {
      if (depth > 1 || menu->isEmpty()) {
        menu->close();
        continue;
      }
      menu->setActiveAction(menu->actions()[some(static_cast<int>(menu->actions().size()))]);
      driver_.key(Qt::Key_Return);
      ++events;
    }
    for (QDialog* dialog : driver_.window.findChildren<QDialog*>()) dialog->close();
    driver_.window.show();  // it may have chosen Quit
    driver_.window.activateWindow();
    QApplication::processEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }

  Driver& driver_;
  RandomStream draw_;

  QTemporaryDir folder_;
};

}  // namespace

class MonkeyTest : public QObject {
  Q_OBJECT

  static constexpr int kEventsInASitting = 2500;

  static int sittings() {
    return std::max(2, qEnvironmentVariableIntValue("FAULTLINE_MONKEY_EVENTS") / kEventsInASitting);
  }

  static void sit(Driver& driver, int sitting) {
    QUndoStack& undo = driver.window.document().undoStack();
    undo.clear();
    const Experiment start = driver.window.document().experiment();
    Monkey monkey(driver, 1000 * qEnvironmentVariableIntValue("FAULTLINE_MONKEY_SEED") + sitting);
    while (monkey.events < kEventsInASitting) monkey.act();
    // Opening scenarios alone makes about 100 steps, so more shows that edits still get through.
    QVERIFY(undo.count() > 170 && !driver.window.document().isDragging());
    undo.setIndex(0);
    QVERIFY(driver.window.document().experiment() == start);
  }

  /// With the window as it began, its history and cached pictures gone, and every thumbnail drawn at one size.
  static double megabytesAtRest(Driver& driver) {
    Window& window = driver.window;
    for (Worker* worker : window.exporter().findChildren<Worker*>()) worker->cancel();
    window.stage().setOn(false);
    window.restyle({});
    window.resize(1280, 720);
    window.fileActions().open("lease-pause");
    window.document().undoStack().clear();
    window.toggleGallery();
    QScrollBar& bar = *driver.find<Gallery>().verticalScrollBar();
    for (int top = 0; top < bar.maximum() + bar.pageStep(); top += bar.pageStep()) {
      bar.setValue(top);
      driver.settle();
    }
    window.toggleGallery();
    QApplication::clipboard()->clear();
    driver.settle();
    QThreadPool::globalInstance()->waitForDone();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    QPixmapCache::clear();
    return static_cast<double>(bytesInUse()) / (1 << 20);
  }

 private slots:
  void init() {
    // The offscreen platform says which window-manager calls it lacks. Any other warning is ours.
    QTest::failOnWarning(QRegularExpression("^(?!This plugin does not support)"));
  }

  void oneWindowSurvivesAndDoesNotGrow() {
    Driver driver("lease-pause");
    double halfway = 0;
    for (int sitting = 0; sitting < sittings() && !QTest::currentTestFailed(); ++sitting) {
      if (sitting == sittings() / 2) halfway = megabytesAtRest(driver);
      sit(driver, sitting);
    }
    const double end = megabytesAtRest(driver);
    qInfo("%d events; %.1f MB in use halfway, and %.1f MB at the end", sittings() * kEventsInASitting, halfway, end);
    // Qt keeps the glyphs of each size and scale that it has drawn. There are only so many, but some come up late.
    constexpr double kForGlyphs = 6;
    QVERIFY(end < halfway + kForGlyphs);
  }

  void windowsCloseInMidJob() {
    const QTemporaryDir folder;
    for (int sitting = 0; sitting < std::max(1, sittings() / 8) && !QTest::currentTestFailed(); ++sitting) {
      Driver driver("lease-pause");
      sit(driver, 500 + sitting);
      driver.window.fileActions().open("day-no-fence");
      driver.window.exporter().write({{loaded("herd-waves")}, {}, Format::Gif}, folder.filePath("late.gif"));
      QTest::qWait(10 * sitting);
    }
  }
};

FAULTLINE_TEST_MAIN(MonkeyTest)
#include "monkey_test.moc"
