#include "views/panels/touch.h"

#include <QAbstractScrollArea>
#include <QApplication>
#include <QContextMenuEvent>

namespace faultline {
namespace {

/// A finger that means to stay still moves this many pixels.
constexpr double kWobble = 8;
constexpr std::chrono::milliseconds kLongPress{600};

/// The nearest one around the widget that has somewhere to go.
QScrollBar* scrollBarFor(QWidget* widget) {
  if (qobject_cast<QScrollBar*>(widget)) return nullptr;  // it is dragged like any other handle
  for (; widget; widget = widget->parentWidget()) {
    const auto* area = qobject_cast<QAbstractScrollArea*>(widget);
    if (area && area->verticalScrollBar()->maximum() > 0) return area->verticalScrollBar();
    if (widget->isWindow()) break;
  }
  return nullptr;
}

/// Most bars count pixels, but that of a table counts rows.
double stepsPerPixel(const QScrollBar& bar) { return static_cast<double>(bar.pageStep()) / std::max(1, bar.height()); }

}  // namespace

TouchTranslator::TouchTranslator(QObject* parent) : QObject(parent) {
  holding_.setSingleShot(true);
  holding_.setInterval(kLongPress);
  connect(&holding_, &QTimer::timeout, this, &TouchTranslator::hold);
  qApp->installEventFilter(this);
}

bool TouchTranslator::eventFilter(QObject* watched, QEvent* event) {
  if (!watched->isWindowType() || !event->isSinglePointEvent() || event == press_.get()) return false;
  const auto& pointed = static_cast<const QSinglePointEvent&>(*event);
  if (pointed.deviceType() != QInputDevice::DeviceType::TouchScreen) return false;
  switch (event->type()) {
    case QEvent::MouseButtonPress: return begin(static_cast<QWindow&>(*watched), static_cast<QMouseEvent&>(*event));
    case QEvent::MouseButtonDblClick: return gesture_ != Gesture::None;  // two taps are two clicks
    case QEvent::MouseMove: return move(pointed.globalPosition());
    case QEvent::MouseButtonRelease: return end();
    default: return false;
  }
}

bool TouchTranslator::begin(QWindow& window, const QMouseEvent& press) {
  gesture_ = QApplication::activePopupWidget() ? Gesture::None : Gesture::Undecided;
  if (gesture_ == Gesture::None) return false;
  window_ = &window;
  press_ = std::make_unique<QMouseEvent>(QEvent::MouseButtonPress, press.position(), press.globalPosition(),
                                         Qt::LeftButton, Qt::LeftButton, press.modifiers(), press.pointingDevice());
  pressedAt_ = press.globalPosition();
  holding_.start();
  return true;
}

bool TouchTranslator::move(QPointF at) {
  const QPointF moved = at - pressedAt_;
  if (gesture_ == Gesture::Undecided && moved.manhattanLength() > kWobble) {
    holding_.stop();
    const bool isUpOrDown = std::abs(moved.y()) > std::abs(moved.x());
    scrolled_ = isUpOrDown ? scrollBarFor(touchedWidget()) : nullptr;
    if (scrolled_) {
      gesture_ = Gesture::Scrolling;
      scrolledFrom_ = scrolled_->value();
    } else {
      deliverPress();
    }
  }
  if (gesture_ == Gesture::Scrolling && scrolled_)
    scrolled_->setValue(scrolledFrom_ - qRound(moved.y() * stepsPerPixel(*scrolled_)));
  return gesture_ != Gesture::None;
}

bool TouchTranslator::end() {
  if (gesture_ == Gesture::Undecided) deliverPress();
  return std::exchange(gesture_, Gesture::None) != Gesture::None;
}

void TouchTranslator::deliverPress() {
  holding_.stop();
  gesture_ = Gesture::None;
  if (window_) QCoreApplication::sendEvent(window_, press_.get());
}

void TouchTranslator::hold() {
  QWidget* widget = touchedWidget();
  if (!widget) return;
  const QPoint onScreen = pressedAt_.toPoint();
  QContextMenuEvent menu(QContextMenuEvent::Mouse, widget->mapFromGlobal(onScreen), onScreen);
  QCoreApplication::sendEvent(widget, &menu);
  if (QApplication::activePopupWidget()) {
    gesture_ = Gesture::Spent;
    return;
  }
  QHelpEvent tooltip(QEvent::ToolTip, widget->mapFromGlobal(onScreen), onScreen);
  QCoreApplication::sendEvent(widget, &tooltip);
}

QWidget* TouchTranslator::touchedWidget() const {
  QWidget* top = window_ ? QWidget::find(window_->winId()) : nullptr;
  return top ? top->childAt(top->mapFromGlobal(pressedAt_.toPoint())) : nullptr;
}

}  // namespace faultline
