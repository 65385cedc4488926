#pragma once

#include "views/charts/chart_layout.h"
#include "views/editor.h"
#include "views/scene/scene_view.h"
#include "views/timeline/gestures.h"

namespace faultline {

/// One of a lab's own figures. On a plot over time, faults can be dragged and moments picked.
class ExhibitView : public SceneView {
  Q_OBJECT

 public:
  ExhibitView(Editor& editor, std::size_t exhibit, QWidget* parent = nullptr);

  void setRunSet(std::shared_ptr<const RunSet> runSet);
  /// The stretch that the timeline shows, if it is zoomed in.
  void setFocusRange(std::optional<Interval> range);
  /// For a plot that stands above the timeline: the scale of that, with the whole run in view.
  void alignWith(std::function<TimeScale()> scale) { alignment_ = std::move(scale); }
  TimeScale timeScale() const;

 signals:
  void momentPicked(faultline::TrueTime at);

 protected:
  Scene compose(const QRectF& room) const override;
  QString tipFor(const Target& target, QPointF at) const override;
  void clicked(const Target& target, QPointF at) override;
  void dragBegan(const Target& target, const Pointer& pointer) override;
  void dragged(const Pointer& pointer) override;
  void dragEnded(bool cancelled) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void drawFocusFrame(Scene& scene, Interval focus) const;

  Editor& editor_;
  std::size_t exhibit_;
  std::shared_ptr<const RunSet> runSet_;
  std::optional<Interval> focus_;
  std::function<TimeScale()> alignment_;
  mutable Chart chart_ = Chart::forScreen(nullptr);
  mutable PlotArea area_;
  std::optional<Drag> drag_;
};

}  // namespace faultline
