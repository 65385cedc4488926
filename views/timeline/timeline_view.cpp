#include "views/timeline/timeline_view.h"

#include <QMouseEvent>

#include "model/analysis/sweep.h"
#include "views/timeline/details.h"
#include "views/words.h"

namespace faultline {

using Kind = Target::Kind;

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
  held_ |= holdStill;
  if (holdStill || (runSet_->outOfDate && runSet_->main().outcome)) return;
  if (runSet_->main().isUnderWay()) {
    // The axis holds still while the picture grows along it, unless the picture would not fit.
    if (!zoomed_ && extentOf(*runSet_).to > options_.range.to) options_.range = fitted(*runSet_);
    return;
  }
  const bool afterDrag = std::exchange(held_, false);
  if (zoomed_) return;
  // After a drag the view only widens, so that what was just placed stays under the hand if it can.
  const Interval extent = extentOf(*runSet_);
  if (afterDrag && options_.range.from <= extent.from && extent.to <= options_.range.to &&
      8 * extent.length() > options_.range.length())
    return;
  options_.range = fitted(*runSet_);
}

void TimelineView::setPlayhead(std::optional<Playhead> playhead, bool hidesFuture) {
  options_.playhead = playhead;
  options_.hidesFuture = hidesFuture;
  if (playhead && zoomed_ && !options_.range.touches(playhead->at, playhead->at) && grabbed_.kind != Kind::Axis) {
    setRange(panned(options_.range, playhead->at - options_.range.from - options_.range.length() / 4));
  }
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
  zoomed_ = held_ = false;
  if (runSet_) options_.range = fitted(*runSet_);
  invalidate();
  emit rangeChanged();
}

void TimelineView::setRange(Interval range) {
  zoomed_ = true;
  options_.range = range;
  invalidate();
  emit rangeChanged();
}

void TimelineView::zoomBy(double factor) {
  const bool onPlayhead = options_.playhead && options_.range.contains(options_.playhead->at);
  setRange(zoomed(options_.range,
                  onPlayhead ? options_.playhead->at : options_.range.from + options_.range.length() / 2, factor));
}

const TimeScale& TimelineView::timeScale() const {
  scene();
  return scale_;
}

Scene TimelineView::compose(const QRectF& room) const {
  if (!runSet_) return {};
  TimelineOptions options = options_;
  options.hovered = hovered().kind == Kind::None ? keyFocus_ : hovered();
  TimelineLayout layout = layOutTimeline(*runSet_, options, room);
  scale_ = layout.scale;
  lanes_ = std::move(layout.lanes);
  if (options.hidesFuture)
    std::erase_if(layout.scene.targets, [](const Target& target) {
      return target.kind == Kind::Arrow || target.kind == Kind::Note || target.kind == Kind::ArrowHead ||
             target.kind == Kind::Info;
    });
  return std::move(layout.scene);
}

QString TimelineView::tipFor(const Target& target, QPointF) const {
  return runSet_ ? describeTarget(runOf(target), target, runSet_->viewpoint) : QString();
}

void TimelineView::pick(const Target& target) {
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
    selection.fault = std::max({arrow->duplicatedBy, arrow->lostBy, arrow->delayedBy});
  }
  select(selection);
}

void TimelineView::clicked(const Target& target, QPointF at) {
  // The pointer may have come down before a new run arrived, so ask the present scene what is there.
  const Target here = scene().targetAt(at);
  if (!runSet_ || here.kind != target.kind) return;
  keyFocus_ = {};
  if (here.kind == Kind::Axis) return emit playheadMoved(scale_.time(at.x()));
  if (here.kind == Kind::Counter) {
    const double side = (at.x() - here.rect.center().x()) / here.rect.width();
    if (std::abs(side) > 0.2)
      apply(here.runIndex, Drag(runOf(here), here, scale_).moved(std::copysign(kPixelsPerCount, side)));
  } else if (here.kind == Kind::Note && !runOf(here).trace()->complete) {
    zoomToMoment(here.at);
  } else if (here.kind != Kind::Button) {
    pick(here);
  } else if (here.key == "drop") {
    toggleDrop();
  } else {
    here.key == "fit" ? fit() : zoomBy(here.key == "in" ? 0.5 : 2);
  }
}

void TimelineView::dragBegan(const Target&, const Pointer& pointer) {
  if (!runSet_) return;
  grabbed_ = scene().targetAt(pointer.from);
  // An arrow can be clicked but not dragged, so a drag takes the fault or the ruler that it crosses.
  for (const Target& under : grabbed_.kind == Kind::Arrow ? scene().targets : std::vector<Target>{}) {
    if (under.edits() && under.rect.contains(pointer.from)) grabbed_ = under;
  }
  rangeAtPress_ = options_.range;
  const bool draws = grabbed_.kind == Kind::Lane && runSet_->viewpoint == kNoNode && runOf(grabbed_).editable;
  if (grabbed_.edits() || draws) drag_.emplace(runOf(grabbed_), grabbed_, scale_);
}

void TimelineView::dragged(const Pointer& pointer) {
  if (!runSet_) return;
  if (grabbed_.kind == Kind::Axis)
    return emit playheadMoved(scale_.time(std::clamp(pointer.at.x(), scale_.left, scale_.right)));
  const double pixels = pointer.at.x() - pointer.from.x();
  if (!drag_) return setRange(panned(rangeAtPress_, fromSeconds(-pixels * scale_.secondsPerPixel())));
  const FaultKind kind = pointer.keys & Qt::ShiftModifier     ? FaultKind::Crash
                         : pointer.keys & Qt::ControlModifier ? FaultKind::Suspend
                                                              : FaultKind::Pause;
  Edit edit = grabbed_.kind == Kind::Lane ? drag_->drawn(pointer.from.x(), pointer.at.x(),
                                                         lanes_[grabbed_.runIndex].nearest(pointer.at.y()).node, kind)
                                          : drag_->moved(pixels);
  editor_.preview(drag_->runIndex(), std::move(edit.scenario), edit.key);
}

void TimelineView::dragEnded(bool cancelled) {
  grabbed_ = {};
  if (!std::exchange(drag_, std::nullopt)) return;
  cancelled ? editor_.cancel() : editor_.commit();
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* event) {
  const QPointF at = logical(event->position());
  const Target target = scene().targetAt(at);
  if (!runSet_ || target.kind == Kind::Counter || target.kind == Kind::Button) return mousePressEvent(event);
  const Interval close = closeUp(*runSet_, target.kind == Kind::Note ? target.at : scale_.time(at.x()));
  const Trace* trace = runSet_->main().trace();
  const bool isDense = trace && (!trace->complete || trace->arrows.size() > 300);
  if (isDense && close.length() < options_.range.length() / 2) return setRange(close);
  if (target.kind == Kind::Note || target.kind == Kind::Arrow) emit whyAsked();
}

void TimelineView::wheelEvent(QWheelEvent* event) {
  if (!runSet_ || drag_) return;
  const QPoint turn = event->angleDelta();
  const TimeScale scale = timeScale();
  if (std::abs(turn.x()) > std::abs(turn.y()) || event->modifiers() & Qt::ShiftModifier) {
    return setRange(panned(options_.range, fromSeconds(-(turn.x() + turn.y()) * scale.secondsPerPixel())));
  }
  const Interval next =
      zoomed(options_.range, scale.time(logical(event->position()).x()), std::exp2(-turn.y() / 240.0));
  if (turn.y() > 0 || next.length() < 4 * fitted(*runSet_).length()) setRange(next);
}

const Arrow* TimelineView::pickedArrow() const {
  const Trace* trace = runSet_->runs[options_.selection.runIndex].trace();
  if (!trace || runSet_->outOfDate || runSet_->viewpoint != kNoNode) return nullptr;
  const auto found =
      std::ranges::find_if(trace->arrows, [this](const Arrow& arrow) { return options_.selection.picks(arrow); });
  return found == trace->arrows.end() ? nullptr : &*found;
}

void TimelineView::toggleDrop() {
  const int index = options_.selection.runIndex;
  const Run& run = runSet_->runs[index];
  const Arrow* arrow = pickedArrow();
  if (!arrow) return;
  options_.selection.fault = -1;
  if (arrow->lostBy < 0)
    return apply(index, withMessageFault(run.scenario, FaultKind::Drop, *arrow, copyToName(*run.trace(), *arrow), {}));
  if (run.scenario.faults[arrow->lostBy].kind == FaultKind::Drop)
    apply(index, {withoutFault(run.scenario, arrow->lostBy)});
}

void TimelineView::removePicked() {
  const Selection picked = options_.selection;
  if (picked.fault < 0) return;
  select({});
  apply(picked.runIndex, {withoutFault(runSet_->runs[picked.runIndex].scenario, picked.fault)});
}

Duration TimelineView::handyLength() const { return fromSeconds(roundStep(toSeconds(options_.range.length()) / 12)); }

}  // namespace faultline
