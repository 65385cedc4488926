#pragma once

#include "model/analysis/why.h"
#include "views/editor.h"
#include "views/playhead.h"
#include "views/scene/scene_view.h"
#include "views/timeline/buttons.h"
#include "views/timeline/gestures.h"
#include "views/timeline/layout.h"

class QMenu;

namespace faultline {

/// The timeline on screen: what is in view and selected, and the mouse and keys that edit through it.
///
/// A drag never moves a shape. SceneView reports it to `dragBegan`, which makes a Drag of the Target under the pointer.
/// At each move, the Drag gives an edited scenario to the Editor, which runs it and hands the result to `setRunSet`.
/// `compose` then lays that out with `layOutTimeline`, and SceneView paints what has changed.
class TimelineView : public SceneView {
  Q_OBJECT

 public:
  explicit TimelineView(Editor& editor, QWidget* parent = nullptr);

  /// With `holdStill`, the axis stays as it is, as it must under a drag.
  void setRunSet(std::shared_ptr<const RunSet> runSet, bool holdStill);
  void setPlayhead(std::optional<Playhead> playhead, bool hidesFuture);
  void setExplanation(std::shared_ptr<const Explanation> explanation);
  void setHint(bool shown);
  void select(const Selection& selection);

  void fit();
  void setRange(Interval range);
  void zoomBy(double factor);
  void zoomToMoment(TrueTime moment) { setRange(closeUp(*runSet_, moment)); }

  Interval range() const { return options_.range; }
  bool isZoomed() const { return isZoomed_; }
  const Selection& selection() const { return options_.selection; }
  const TimeScale& timeScale() const;
  /// The menu for what is at a point, as a right click or the Menu key opens it.
  QMenu* menuFor(const Target& target, QPointF at);

 signals:
  void rangeChanged();
  void selectionChanged();
  void playheadMoved(faultline::TrueTime at);
  void whyAsked();
  void viewpointChosen(faultline::NodeId node);

 protected:
  Scene compose(const QRectF& room) const override;
  QString tipFor(const Target& target, QPointF at) const override;
  void clicked(const Target& target, QPointF at) override;
  void dragBegan(const Target& target, const Pointer& pointer) override;
  void dragged(const Pointer& pointer) override;
  void dragEnded(bool cancelled) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  const Run& runOf(const Target& target) const { return runSet_->runs[target.runIndex]; }
  /// Fits the view to a new set of runs, unless the learner has chosen the view or it should hold still.
  void followRunSet();
  void press(TimelineButton button);
  void stepCounter(const Target& counter, QPointF at);
  /// What a drag that starts at this point takes hold of.
  Target targetToDragAt(QPointF point) const;
  /// The scenario as the present drag has made it.
  Edit editFor(const Pointer& pointer) const;
  void selectTarget(const Target& target);
  void apply(int runIndex, Edit edit) { editor_.apply(runIndex, std::move(edit.scenario), edit.key); }
  const Arrow* selectedArrow() const;
  void toggleDrop();
  void removeSelectedFault();
  /// `direction` is 1 or -1.
  void moveKeyFocus(int direction);
  /// What the arrow keys drag, or null.
  const Target* targetToNudge() const;
  void nudge(int direction, Qt::KeyboardModifiers keys);
  /// A round length that is easy to see at this zoom.
  Duration newFaultLength() const;
  void addEditActions(QMenu& menu, const Target& target, QPointF at);
  void addLaneActions(QMenu& menu, const Target& target, TrueTime at);
  void addArrowActions(QMenu& menu, int runIndex, const Arrow& arrow);

  Editor& editor_;
  std::shared_ptr<const RunSet> runSet_;
  std::shared_ptr<const Explanation> explanation_;
  TimelineOptions options_{.interactive = true};
  bool isZoomed_ = false;
  bool wasHeldStill_ = false;  // since the last run that was final
  // These two are from the last layout.
  mutable TimeScale scale_;
  mutable std::vector<Lanes> lanes_;
  Target grabbed_;            // by the present drag
  Target keyFocus_;           // what the Up and Down keys have reached
  std::optional<Drag> drag_;  // only while the drag edits, and does not pan or move the playhead
  Interval rangeAtPress_;
};

}  // namespace faultline
