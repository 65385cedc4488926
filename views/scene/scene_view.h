#pragma once

#include <QWidget>

#include "views/scene/scene.h"

namespace faultline {

/// A widget that shows a Scene, and turns the mouse into hovers, clicks and drags on its targets.
/// After `invalidate`, it asks `compose` for a new scene, and repaints only where that differs from the one on screen.
class SceneView : public QWidget {
  Q_OBJECT

 public:
  using Composer = std::function<Scene(const QRectF& room)>;

  explicit SceneView(QWidget* parent = nullptr);

  void setComposer(Composer composer);
  /// Lays the scene out again before it is next needed, and repaints what has changed.
  void invalidate();
  const Scene& scene() const;
  /// On top of the interface's own zoom.
  void setMagnification(double factor);
  void setBackground(Ink ink) { background_ = ink; }
  double scale() const { return appearance().zoom * magnification_; }

 signals:
  void buttonClicked(const QString& key);

 protected:
  struct Pointer {
    QPointF from;  // where the button went down
    QPointF at;
    Qt::KeyboardModifiers keys;
  };

  virtual Scene compose(const QRectF& room) const { return composer_ ? composer_(room) : Scene{}; }
  virtual QString tipFor(const Target& target, QPointF /*at*/) const { return target.tip; }
  virtual void clicked(const Target& target, QPointF at);
  virtual void dragBegan(const Target& /*target*/, const Pointer& /*pointer*/) {}
  virtual void dragged(const Pointer& /*pointer*/) {}
  virtual void dragEnded(bool /*cancelled*/) {}

  const Target& hovered() const { return hovered_; }
  /// From the widget's pixels to the scene's.
  QPointF logical(QPointF position) const { return position / scale(); }

  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent*) override { repaintAll(); }
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent*) override { hover({}); }
  void hideEvent(QHideEvent*) override;

 private:
  enum class Press : std::uint8_t { None, Held, Dragging };
  enum class DragEnd : std::uint8_t { Released, Cancelled };

  void repaintAll();
  void repaintChanges();
  void drawFocusFrame(QPainter& painter, const Theme& theme) const;
  void hover(const Target& target);
  void endPress(DragEnd how);

  Composer composer_;
  mutable std::shared_ptr<const Scene> scene_;
  std::shared_ptr<const Scene> onScreen_;  // what is on the screen, or is about to be
  bool repaintIsQueued_ = false;
  double magnification_ = 1;
  Ink background_ = Ink::Paper;
  Target hovered_;
  Press press_ = Press::None;
  QPointF pressedAt_;
  /// From where a finger came down to what it was taken to mean.
  QPointF aim_;
};

}  // namespace faultline
