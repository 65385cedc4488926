#include "views/timeline/timeline_view.h"

#include <QMouseEvent>

#include "model/analysis/sweep.h"
#include "views/timeline/details.h"
#include "views/timeline/measures.h"
#include "views/words.h"

namespace faultline {
namespace {

using namespace measures;
using Kind = Target::Kind;

/// Whether pointing at it could give away what has not been revealed yet.
bool revealsEvents(const Target& target) {
  return target.kind == Kind::Arrow || target.kind == Kind::Note || target.kind == Kind::ArrowHead ||
         target.kind == Kind::Info;
}

FaultKind faultDrawnWith(Qt::KeyboardModifiers keys) {
  if (keys & Qt::ShiftModifier) return FaultKind::Crash;
  if (keys & Qt::ControlModifier) return FaultKind::Suspend;
  return FaultKind::Pause;
}

bool fitsWell(Interval extent, Interval range) {
  const bool isInside = range.from <= extent.from && extent.to <= range.to;
  return isInside && fit::kMostLengthsAfterDrag * extent.length() > range.length();
}

}  // namespace

TimelineView::TimelineView(Editor& editor, QWidget* parent) : SceneView(parent), editor_(editor) {
  setFocusPolicy(Qt::StrongFocus);
  setAccessibleName(translated("Timeline"));
}

void TimelineView::setRunSet(std::shared_ptr<const RunSet> runSet, bool holdStill) {
  runSet_ = std::move(runSet);
  Selection& selection = options_.selection;
  if (selection.runIndex >= std::ssize(runSet_->runs) ||
      selection.fault >= std::ssize(runSet_->runs[selection.runIndex].scenario.faults))
    selection = {};
  invalidate();
  wasHeldStill_ |= holdStill;
  const bool showsOldOutcome = runSet_->outOfDate && runSet_->main().outcome;
  if (!holdStill && !showsOldOutcome) followRunSet();
}

void TimelineView::followRunSet() {
  if (runSet_->main().isUnderWay()) {
    // The axis holds still while the picture grows along it, unless the picture would not fit.
    if (!isZoomed_ && extentOf(*runSet_).to > options_.range.to) options_.range = fitted(*runSet_);
    return;
  }
  const bool afterDrag = wasHeldStill_;
  wasHeldStill_ = false;
  if (isZoomed_) return;
  // After a drag the view only widens, so that what was just placed stays under the hand if it can.
  if (afterDrag && fitsWell(extentOf(*runSet_), options_.range)) return;
  options_.range = fitted(*runSet_);
}

void TimelineView::setPlayhead(std::optional<Playhead> playhead, bool hidesFuture) {
  options_.playhead = playhead;
  options_.hidesFuture = hidesFuture;
  const Interval range = options_.range;
  const bool hasLeftView = playhead && !range.touches(playhead->at, playhead->at);
  if (hasLeftView && isZoomed_ && grabbed_.kind != Kind::Axis)
    setRange(panned(range, playhead->at - range.from - pan::kBeforePlayhead.of(range.length())));
  invalidate();
}

void TimelineView::setExplanation(std::shared_ptr<const Explanation> explanation) {
  if (explanation == explanation_) return;
  explanation_ = std::move(explanation);
  options_.explanation = explanation_.get();
  invalidate();
}

void TimelineView::setHint(bool shown) {
  options_.hintsAtDragging = shown;
  invalidate();
}

void TimelineView::select(const Selection& selection) {
  options_.selection = selection;
  invalidate();
  emit selectionChanged();
}

void TimelineView::fit() {
  isZoomed_ = false;
  wasHeldStill_ = false;
  if (runSet_) options_.range = fitted(*runSet_);
  invalidate();
  emit rangeChanged();
}

void TimelineView::setRange(Interval range) {
  isZoomed_ = true;
  options_.range = range;
  invalidate();
  emit rangeChanged();
}

void TimelineView::zoomBy(double factor) {
  const Interval range = options_.range;
  const bool showsPlayhead = options_.playhead && range.contains(options_.playhead->at);
  const TrueTime fixed = showsPlayhead ? options_.playhead->at : range.from + range.length() / 2;
  setRange(zoomed(range, fixed, factor));
}

const TimeScale& TimelineView::timeScale() const {
  scene();  // lays it out, if that is due
  return scale_;
}

Scene TimelineView::compose(const QRectF& room) const {
  if (!runSet_) return {};
  TimelineOptions options = options_;
  options.hovered = hovered().kind == Kind::None ? keyFocus_ : hovered();
  TimelineLayout layout = layOutTimeline(*runSet_, options, room);
  scale_ = layout.scale;
  lanes_ = std::move(layout.lanes);
  if (options.hidesFuture) std::erase_if(layout.scene.targets, revealsEvents);
  return std::move(layout.scene);
}

QString TimelineView::tipFor(const Target& target, QPointF) const {
  return runSet_ ? describeTarget(runOf(target), target, runSet_->viewpoint) : QString();
}

void TimelineView::selectTarget(const Target& target) {
  Selection selection{.runIndex = target.runIndex};
  const Trace* trace = runOf(target).trace();
  const Arrow* arrow = nullptr;
  if (target.isFault() || target.kind == Kind::Ruler) selection.fault = target.index;
  if (target.kind == Kind::Arrow || target.kind == Kind::ArrowHead) {
    arrow = &trace->arrows[target.index];
    selection.step = arrow->handledIn != 0 ? arrow->handledIn : arrow->sentIn;
  }
  if (target.kind == Kind::Note) {
    selection.step = trace->notes[target.index].step;
    const Step* step = trace->step(selection.step);
    if (step && step->arrow >= 0 && step->name.path.depth() > 0) arrow = &trace->arrows[step->arrow];
  }
  if (arrow) {
    selection.message = arrow->address;
    selection.copy = arrow->copy;
    selection.fault = faultStillOn(*arrow, std::max({arrow->duplicatedBy, arrow->lostBy, arrow->delayedBy}),
                                   runSet_->runs[selection.runIndex].scenario);
  }
  select(selection);
}

void TimelineView::clicked(const Target& target, QPointF at) {
  // The pointer may have come down before a new run arrived, so ask the present scene what is there.
  const Target here = scene().targetAt(at);
  if (!runSet_ || here.kind != target.kind) return;
  keyFocus_ = {};
  if (here.kind == Kind::Axis) {
    emit playheadMoved(scale_.time(at.x()));
  } else if (here.kind == Kind::Counter) {
    stepCounter(here, at);
  } else if (here.kind == Kind::Button) {
    press(valueNamed(kTimelineButtons, here.key));
  } else if (here.kind == Kind::Note && !runOf(here).trace()->complete) {
    zoomToMoment(here.at);
  } else {
    selectTarget(here);
  }
}

void TimelineView::press(TimelineButton button) {
  switch (button) {
    case TimelineButton::ZoomOut: return zoomBy(zoom::kOutFactor);
    case TimelineButton::ZoomIn: return zoomBy(zoom::kInFactor);
    case TimelineButton::Fit: return fit();
    case TimelineButton::Drop: return toggleDrop();
  }
}

void TimelineView::stepCounter(const Target& counter, QPointF at) {
  const double fromMiddle = (at.x() - counter.rect.center().x()) / counter.rect.width();
  if (std::abs(fromMiddle) <= counter::kDeadShare) return;
  // A click on one of its arrows does what a drag by one count that way would do.
  const Drag drag(runOf(counter), counter, scale_);
  apply(counter.runIndex, drag.moved(std::copysign(counter::kPixelsPerCount, fromMiddle)));
}

Target TimelineView::targetToDragAt(QPointF point) const {
  Target target = scene().targetAt(point);
  if (target.kind != Kind::Arrow) return target;
  // An arrow can be clicked but not dragged, so a drag takes the fault or the ruler that it crosses.
  for (const Target& under : scene().targets) {
    if (under.edits() && under.rect.contains(point)) target = under;
  }
  return target;
}

void TimelineView::dragBegan(const Target&, const Pointer& pointer) {
  if (!runSet_) return;
  grabbed_ = targetToDragAt(pointer.from);
  rangeAtPress_ = options_.range;
  const bool drawsFault = grabbed_.kind == Kind::Lane && runSet_->viewpoint == kNoNode && runOf(grabbed_).editable;
  if (grabbed_.edits() || drawsFault) drag_.emplace(runOf(grabbed_), grabbed_, scale_);
}

Edit TimelineView::editFor(const Pointer& pointer) const {
  if (grabbed_.kind != Kind::Lane) return drag_->moved(pointer.at.x() - pointer.from.x());
  const NodeId endLane = lanes_[grabbed_.runIndex].nearest(pointer.at.y()).node;
  return drag_->drawn(pointer.from.x(), pointer.at.x(), endLane, faultDrawnWith(pointer.keys));
}

void TimelineView::dragged(const Pointer& pointer) {
  if (!runSet_) return;
  if (grabbed_.kind == Kind::Axis) {
    emit playheadMoved(scale_.time(std::clamp(pointer.at.x(), scale_.left, scale_.right)));
  } else if (drag_) {
    Edit edit = editFor(pointer);
    editor_.preview(drag_->runIndex(), std::move(edit.scenario), edit.key);
  } else {
    const double pixels = pointer.at.x() - pointer.from.x();
    setRange(panned(rangeAtPress_, fromSeconds(-pixels * scale_.secondsPerPixel())));
  }
}

void TimelineView::dragEnded(bool cancelled) {
  grabbed_ = {};
  if (!drag_) return;
  drag_.reset();
  if (cancelled) {
    editor_.cancel();
  } else {
    editor_.commit();
  }
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* event) {
  const QPointF at = logical(event->position());
  const Target target = scene().targetAt(at);
  if (!runSet_ || target.kind == Kind::Counter || target.kind == Kind::Button) {
    mousePressEvent(event);  // it is just the second of two clicks
    return;
  }
  const Interval close = closeUp(*runSet_, target.kind == Kind::Note ? target.at : scale_.time(at.x()));
  const Trace* trace = runSet_->main().trace();
  const bool isDense = trace && (!trace->complete || trace->arrows.size() > close_up::kDenseRunArrows);
  if (isDense && close.length() < options_.range.length() / 2) {
    setRange(close);
  } else if (target.kind == Kind::Note || target.kind == Kind::Arrow) {
    emit whyAsked();
  }
}

void TimelineView::wheelEvent(QWheelEvent* event) {
  if (!runSet_ || drag_) return;
  const QPoint turn = event->angleDelta();
  const TimeScale scale = timeScale();
  const bool pans = std::abs(turn.x()) > std::abs(turn.y()) || event->modifiers() & Qt::ShiftModifier;
  if (pans) {
    setRange(panned(options_.range, fromSeconds(-(turn.x() + turn.y()) * scale.secondsPerPixel())));
    return;
  }
  const TrueTime underPointer = scale.time(logical(event->position()).x());
  const Interval next = zoomed(options_.range, underPointer, std::exp2(-turn.y() / zoom::kWheelTurnPerDoubling));
  const bool zoomsIn = turn.y() > 0;
  if (zoomsIn || next.length() < zoom::kMostRunLengths * fitted(*runSet_).length()) setRange(next);
}

const Arrow* TimelineView::selectedArrow() const {
  const Trace* trace = runSet_->runs[options_.selection.runIndex].trace();
  if (!trace || runSet_->outOfDate || runSet_->viewpoint != kNoNode) return nullptr;
  return options_.selection.arrowIn(*trace);
}

void TimelineView::toggleDrop() {
  const int index = options_.selection.runIndex;
  const Run& run = runSet_->runs[index];
  const Arrow* arrow = selectedArrow();
  if (!arrow) return;
  options_.selection.fault = -1;
  const int lostBy = faultStillOn(*arrow, arrow->lostBy, run.scenario);
  if (arrow->lostBy < 0) {
    const int copy = copyToName(*run.trace(), *arrow);
    apply(index, withMessageFault(run.scenario, FaultKind::Drop, *arrow, copy, Duration{}));
  } else if (lostBy >= 0 && run.scenario.faults[lostBy].kind == FaultKind::Drop) {
    apply(index, {withoutFault(run.scenario, lostBy)});
  }
}

void TimelineView::removeSelectedFault() {
  const Selection selected = options_.selection;
  const Scenario& scenario = runSet_->runs[selected.runIndex].scenario;
  if (selected.fault < 0 || selected.fault >= std::ssize(scenario.faults)) return;
  select({});
  apply(selected.runIndex, {withoutFault(scenario, selected.fault)});
}

Duration TimelineView::newFaultLength() const {
  return fromSeconds(roundStep(toSeconds(options_.range.length()) / menu_fault::kLengthsPerView));
}

}  // namespace faultline
