#include "views/scene/scene_view.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include "views/scene/damage.h"
#include "views/scene/painter.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr double kDragThreshold = 3;
constexpr double kFocusFrameWidth = 2;

/// A finger hides what it is on, so a handle or a button counts as touched if its middle is this near.
constexpr double kFingerReach = 16;

QPointF pointMeantBy(QPointF touched, const Scene& scene) {
  QPointF meant = touched;
  double nearest = kFingerReach;
  for (const Target& target : scene.targets) {
    // A counter's two ends do different things, and an arrow's head is seldom what is wanted beside a handle.
    const bool isHandle =
        target.edits() && target.kind != Target::Kind::Counter && target.kind != Target::Kind::ArrowHead;
    const bool isSmall = target.rect.width() < 2 * kFingerReach;
    if (!isSmall || !(isHandle || target.kind == Target::Kind::Button)) continue;
    const QPointF closest(target.rect.center().x(),
                          std::clamp(touched.y(), target.rect.top() + 1, target.rect.bottom() - 1));
    if (const double away = QLineF(touched, closest).length(); away < nearest) {
      nearest = away;
      meant = closest;
    }
  }
  return meant;
}

Qt::CursorShape cursorFor(Target::Kind kind) {
  using enum Target::Kind;
  switch (kind) {
    case None:
    case Info: return Qt::ArrowCursor;
    case Button:
    case Arrow:
    case Note: return Qt::PointingHandCursor;
    case Lane:
    case Plot: return Qt::CrossCursor;
    case FaultBody:
    case Ruler:
    case Pin: return Qt::OpenHandCursor;
    default: return Qt::SizeHorCursor;
  }
}

}  // namespace

SceneView::SceneView(QWidget* parent) : QWidget(parent) {
  setMouseTracking(true);
  setAttribute(Qt::WA_OpaquePaintEvent);
}

void SceneView::setComposer(Composer composer) {
  composer_ = std::move(composer);
  invalidate();
}

void SceneView::invalidate() {
  scene_.reset();
  if (repaintIsQueued_) return;
  repaintIsQueued_ = true;
  QMetaObject::invokeMethod(this, &SceneView::repaintChanges, Qt::QueuedConnection);
}

void SceneView::repaintAll() {
  scene_.reset();
  onScreen_.reset();
  update();
}

void SceneView::repaintChanges() {
  repaintIsQueued_ = false;
  if (!isVisible()) onScreen_.reset();
  if (!onScreen_) {
    update();
    return;
  }
  const QRectF damage = damageBetween(*onScreen_, scene());
  onScreen_ = scene_;
  update(QTransform::fromScale(scale(), scale()).mapRect(damage).toAlignedRect());
}

const Scene& SceneView::scene() const {
  if (!scene_) scene_ = std::make_shared<const Scene>(compose({0, 0, width() / scale(), height() / scale()}));
  return *scene_;
}

void SceneView::setMagnification(double factor) {
  magnification_ = factor;
  repaintAll();
}

void SceneView::clicked(const Target& target, QPointF) {
  if (target.kind == Target::Kind::Button) emit buttonClicked(QString::fromStdString(target.key));
}

bool SceneView::event(QEvent* event) {
  const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
  if (isKey && press_ == Press::Dragging) {
    // No shortcut may change the scenario under a drag.
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
      endPress(DragEnd::Cancelled);
    event->accept();
    return true;
  }
  if (event->type() == QEvent::ToolTip) {
    const auto* help = static_cast<QHelpEvent*>(event);
    const QPointF at = logical(help->pos());
    QToolTip::showText(help->globalPos(), asTooltip(tipFor(scene().targetAt(at), at)), this);
    return true;
  }
  if (event->type() == QEvent::StyleChange || event->type() == QEvent::FontChange) repaintAll();
  return QWidget::event(event);
}

void SceneView::drawFocusFrame(QPainter& painter, const Theme& theme) const {
  painter.setPen(QPen(theme.colour(Ink::First), kFocusFrameWidth));
  painter.drawRect(rect().adjusted(1, 1, -1, -1));
}

void SceneView::paintEvent(QPaintEvent* event) {
  const Theme& theme = *appearance().theme;
  QPainter painter(this);
  painter.setClipRect(event->rect());  // Qt draws thin lines directly only within a clip of the painter's own
  painter.fillRect(rect(), theme.colour(background_));
  if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) drawFocusFrame(painter, theme);
  painter.scale(scale(), scale());
  if (!onScreen_ || event->region() == rect()) {
    scene();  // lays it out, if that is due
    onScreen_ = scene_;
  }
  paintScene(painter, *onScreen_, theme, painter.clipBoundingRect());
}

void SceneView::hideEvent(QHideEvent*) {
  endPress(DragEnd::Released);
  repaintAll();
}

void SceneView::hover(const Target& target) {
  const bool changed = !target.is(hovered_);
  hovered_ = target;
  if (!changed) return;
  setCursor(cursorFor(target.kind));
  invalidate();
}

void SceneView::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || press_ == Press::Dragging) return;
  const QPointF touched = logical(event->position());
  const bool isFinger = event->deviceType() == QInputDevice::DeviceType::TouchScreen;
  pressedAt_ = isFinger ? pointMeantBy(touched, scene()) : touched;
  aim_ = pressedAt_ - touched;
  hover(scene().targetAt(pressedAt_));
  press_ = Press::Held;
}

void SceneView::mouseMoveEvent(QMouseEvent* event) {
  if (press_ == Press::None) {
    hover(scene().targetAt(logical(event->position())));
    return;
  }
  const Pointer pointer{.from = pressedAt_, .at = logical(event->position()) + aim_, .keys = event->modifiers()};
  if (press_ == Press::Held) {
    if (QLineF(pointer.from, pointer.at).length() < kDragThreshold) return;
    press_ = Press::Dragging;
    QToolTip::hideText();
    dragBegan(hovered_, pointer);
  }
  dragged(pointer);
}

void SceneView::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  const bool wasClick = press_ == Press::Held;
  endPress(DragEnd::Released);
  if (wasClick) clicked(Target(hovered_), pressedAt_);
}

void SceneView::endPress(DragEnd how) {
  const bool wasDragging = press_ == Press::Dragging;
  press_ = Press::None;
  if (wasDragging) dragEnded(how == DragEnd::Cancelled);
}

}  // namespace faultline
