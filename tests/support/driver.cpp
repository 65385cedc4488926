#include "tests/support/driver.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMouseEvent>
#include <QThread>
#include <mutex>

#include "app/appearance.h"
#include "app/skew/skew_dialog.h"

namespace faultline::test {

Styled::Styled() {
  static std::once_flag styled;
  std::call_once(styled, restoreAppearance);
}

Driver::Driver(const QString& scenario, QSize size) {
  QObject::connect(&nestedLoopAlarm_, &QTimer::timeout, [] {
    if (QThread::currentThread()->loopLevel() > 0) qFatal("something has started a nested event loop");
  });
  nestedLoopAlarm_.start(1s);
  offerSkewMeasurement(window);
  if (!scenario.isEmpty() && !window.fileActions().open(scenario)) qFatal("cannot open %s", qUtf8Printable(scenario));
  window.resize(size);
  window.show();
  window.activateWindow();
  if (!QTest::qWaitForWindowActive(&window)) qFatal("the window did not become active");
  settle();
}

void Driver::click(const QString& name) {
  QTest::mouseClick(&find(name), Qt::LeftButton);
  QApplication::processEvents();
}

void Driver::key(Qt::Key key, Qt::KeyboardModifiers modifiers) {
  QWidget* target = QApplication::activePopupWidget() ? QApplication::activePopupWidget() : window.focusWidget();
  QTest::keyClick(target ? target : &window, key, modifiers);
  QApplication::processEvents();
}

void Driver::choose(const QString& words) {
  auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
  for (QAction* action : menu ? menu->actions() : QList<QAction*>()) {
    if (action->text() != words) continue;
    menu->setActiveAction(action);
    key(Qt::Key_Return);
    window.activateWindow();
    return QApplication::processEvents();
  }
  qFatal("no open menu offers %s", qUtf8Printable(words));
}

void Driver::answer(QMessageBox::StandardButton button) {
  QTest::mouseClick(find<QMessageBox>().button(button), Qt::LeftButton);
  window.activateWindow();
  QApplication::processEvents();
}

void Driver::chooseFile(const QString& path) {
  QLineEdit* name = find<QFileDialog>().findChild<QLineEdit*>("fileNameEdit");
  name->setText(path);
  QTest::keyClick(name, Qt::Key_Return);
  window.activateWindow();
  QApplication::processEvents();
}

QPoint Driver::centreOf(const SceneView& view, Target::Kind kind, const std::function<bool(const Target&)>& matches) {
  for (const Target& target : view.scene().targets) {
    if (target.kind == kind && (!matches || matches(target))) return (target.rect.center() * view.scale()).toPoint();
  }
  qFatal("no target of kind %d", static_cast<int>(kind));
}

QPoint Driver::on(Target::Kind kind, int index, int runIndex) const {
  return centreOf(timeline(), kind, [&](const Target& target) {
    return target.runIndex == runIndex && (index < 0 || target.index == index);
  });
}

QPoint Driver::onArrow(const char* message, int number, Target::Kind kind) {
  const std::vector<Arrow>& arrows = runSet().main().trace()->arrows;
  const auto found = std::ranges::find_if(arrows, [&](const Arrow& arrow) {
    return std::string_view(arrow.address.signal->name) == message && number-- == 0;
  });
  return on(kind, static_cast<int>(found - arrows.begin()));
}

int Driver::xOf(Duration time) const { return qRound(timeline().timeScale().x(TrueTime{time}) * timeline().scale()); }

void Driver::press(QWidget& widget, QPoint at, Qt::KeyboardModifiers modifiers) {
  held_ = &widget;
  at_ = at;
  modifiers_ = modifiers;
  if (widget.focusPolicy() & Qt::ClickFocus) widget.setFocus(Qt::MouseFocusReason);
  QTest::mousePress(&widget, Qt::LeftButton, modifiers, at);
}

void Driver::moveTo(QPoint at) {
  at_ = at;
  if (!held_) return;
  QMouseEvent move(QEvent::MouseMove, at, held_->mapToGlobal(at), Qt::NoButton, Qt::LeftButton, modifiers_);
  QApplication::sendEvent(held_, &move);
  QApplication::processEvents();
}

void Driver::release() {
  if (held_) QTest::mouseRelease(held_, Qt::LeftButton, modifiers_, at_);
  held_ = nullptr;
  QApplication::processEvents();
}

void Driver::clickAt(QWidget& widget, QPoint at) {
  press(widget, at);
  release();
}

void Driver::settle() {
  const auto isQuiet = [this] { return std::ranges::none_of(window.findChildren<Worker*>(), &Worker::isBusy); };
  const auto idle = [&] {
    // A result is painted some rounds after it arrives, and a repaint can ask for more work.
    const bool wasQuiet = isQuiet();
    for (int round = 0; round < 3; ++round) QApplication::processEvents();
    return wasQuiet && isQuiet();
  };
  if (!QTest::qWaitFor(idle, 240'000)) qFatal("background work did not end");
}

QStringList Driver::wordsOn(const SceneView& view) {
  QStringList words;
  for (const Item& item : view.scene().items) {
    if (const auto* label = std::get_if<Label>(&item.shape)) words << label->words;
  }
  return words;
}

}  // namespace faultline::test
