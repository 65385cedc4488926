// Spans on a lane: work, and the timers above it.
#include "views/scene/geometry.h"
#include "views/timeline/measures.h"
#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

using namespace measures;

/// When pauses and suspends held the work up, in order. A pause does so only if the work falls due during it.
std::vector<Interval> holdUps(const RunDrawing& drawing, const Span& span) {
  std::vector<Interval> held;
  const std::vector<Fault>& faults = drawing.run.scenario.faults;
  if (span.due == kNever) return held;
  if (span.due < span.to) held.push_back({span.due, span.to});
  if (drawing.hasViewpoint() || faults.size() > work::kMostFaultsSearched) return held;
  for (const Fault& fault : faults) {
    const bool delays =
        fault.kind == FaultKind::Suspend || (fault.kind == FaultKind::Pause && fault.during().contains(span.due));
    if (delays && fault.at >= span.from && fault.node == drawing.lanes.nodes()[span.node].name)
      held.push_back(fault.during());
  }
  for (const LabPause& labPause : drawing.trace->labPauses) {
    if (labPause.node == span.node && labPause.during.contains(span.due)) held.push_back(labPause.during);
  }
  return merged(std::move(held));
}

QRectF workBar(const RunDrawing& drawing, Interval during, double y) {
  return drawing.rectOver(during, y - work::kHalfHeight, y + work::kHalfHeight);
}

/// A stretch in which the node was working: solid, and hollow from when nobody waits for the result.
void drawWorking(RunDrawing& drawing, const Span& span, Interval during, double y, double opacity) {
  if (span.abandonedAt > during.from) {
    const Box wanted{.rect = workBar(drawing, {during.from, std::min(during.to, span.abandonedAt)}, y),
                     .fill = {drawing.inkOfNode(span.node)},
                     .radius = drawing.showsDensity() ? 0 : work::kRadius};
    drawing.scene.add(wanted, opacity, {during.from});
  }
  const TrueTime abandonedFrom = std::max(during.from, span.abandonedAt);
  if (abandonedFrom < during.to) {
    const Box abandoned{.rect = workBar(drawing, {abandonedFrom, during.to}, y),
                        .fill = {Ink::Paper},
                        .stroke = {.ink = Ink::Muted, .style = Qt::DotLine},
                        .radius = work::kRadius};
    drawing.scene.add(abandoned, opacity, {abandonedFrom});
  }
}

/// A bar, with a dotted line wherever the work was held up.
void drawWork(RunDrawing& drawing, const Span& span, double y) {
  double opacity = drawing.eventOpacity;
  if (drawing.hasSelectedCall() && !drawing.leadsToSelectedCall(span.name)) opacity *= opacity::kOutsideSelectedCall;
  const Stroke dotted{drawing.inkOfNode(span.node), work::kHeldUpLineWidth, Qt::DotLine};
  const TrueTime end = std::min(span.to, drawing.knownUntil());
  TrueTime resumed = span.from;
  for (const Interval held : holdUps(drawing, span)) {
    if (held.from >= end) break;
    const TrueTime stopped = std::max(resumed, held.from);
    drawWorking(drawing, span, {resumed, stopped}, y, opacity);
    resumed = std::min(held.to, end);
    drawing.scene.add(Line{{drawing.scale.clampedX(stopped), y, drawing.scale.clampedX(resumed), y}, dotted}, opacity,
                      {stopped});
  }
  if (resumed < end) drawWorking(drawing, span, {resumed, end}, y, opacity);
}

void labelWork(RunDrawing& drawing, const Span& span, const QRectF& bar) {
  const double clearOfLane = drawing.lanes.halfHeight() + lane::kLabelClearance;
  const QPointF underEnd = bar.bottomRight() + QPointF(0, clearOfLane - work::kHalfHeight);
  drawing.labels.request({.words = translated(span.label),
                          .style = work::kText,
                          .ink = drawing.inkOfNode(span.node),
                          .priority = priority::kWork,
                          .spots = {LabelSpot::below(bar.center(), work::kLabelDistance),
                                    LabelSpot::above(bar.center(), work::kLabelDistance),
                                    LabelSpot::below(bar.center(), clearOfLane), LabelSpot::leftOf(underEnd)},
                          .onset = {drawing.scale.time(bar.center().x())},
                          .opacity = drawing.eventOpacity});
}

/// `line` is a rectangle of no height.
void labelTimer(RunDrawing& drawing, const Span& span, const QRectF& line, Ink ink) {
  drawing.labels.request({.words = translated(span.label),
                          .style = {.pixels = timer::kTextPixels, .bold = span.ranOut},
                          .ink = ink,
                          .priority = span.ranOut ? priority::kTimerThatRanOut : priority::kTimer,
                          .spots = {LabelSpot::centredOn(line.center())},
                          .onset = {span.from},
                          .opacity = drawing.eventOpacity,
                          .within = grown(line, -timer::kLabelPadding, timer::kLabelHalfHeight),
                          .background = {Ink::Paper}});
}

void drawTimer(RunDrawing& drawing, const Span& span, double y) {
  const bool hasTimedOut = span.role == SignalRole::Timeout && span.ranOut && span.to <= drawing.knownUntil();
  const Ink ink = hasTimedOut ? Ink::Warning : Ink::Muted;
  const Stroke stroke{.ink = ink,
                      .width = span.ranOut ? timer::kRanOutLineWidth : 1,
                      .style = span.role == SignalRole::Wait ? Qt::DotLine : Qt::SolidLine};
  const QRectF line = drawing.rectOver(drawing.knownPartOf({span.from, span.to}), y, y);
  const double opacity = drawing.eventOpacity;
  drawing.scene.add(Line{{line.topLeft(), line.topRight()}, stroke}, opacity, {span.from});
  if (drawing.scale.shows(span.from))
    drawing.scene.add(Glyph{line.topLeft(), Symbol::Tick, ink, timer::kStartTickRadius}, opacity, {span.from});
  if (span.ranOut && drawing.scale.shows(span.to))
    drawing.scene.add(Glyph{line.topRight(), Symbol::Tick, ink, timer::kEndTickRadius}, opacity, {span.to});
  if (line.width() >= timer::kLeastWidthForLabel) labelTimer(drawing, span, line, ink);
}

bool canDragEnd(const RunDrawing& drawing, const Span& span, TrueTime end) {
  return drawing.canEdit() && !drawing.options.hidesFuture && !span.handle.empty() && drawing.scale.shows(end);
}

/// Returns whether the pointer is on it.
bool addGripTarget(RunDrawing& drawing, int spanIndex, TrueTime end, QPointF grip, double halfHeight) {
  const QRectF rect(grip - QPointF(span_grip::kTargetLeft, halfHeight),
                    QSizeF(span_grip::kTargetWidth, 2 * halfHeight));
  return drawing.addTarget({.kind = Target::Kind::SpanEnd,
                            .index = spanIndex,
                            .key = drawing.trace->spans[spanIndex].handle,
                            .at = end,
                            .rect = rect});
}

Box gripBox(QPointF grip, double height, Ink ink) {
  return {.rect = rectAround(grip, {span_grip::kWidth, height}), .fill = {ink}, .radius = span_grip::kRadius};
}

/// Only work that ended when it was due has one, and it shows only under the pointer.
void drawWorkGrip(RunDrawing& drawing, const Span& span, int spanIndex, double y) {
  if (span.to != span.due || !canDragEnd(drawing, span, span.due)) return;
  const QPointF grip(drawing.scale.x(span.due) - span_grip::kBeforeEndOfWork, y);
  const bool hovered = addGripTarget(drawing, spanIndex, span.due, grip, work::kHalfHeight);
  if (hovered)
    drawing.scene.add(gripBox(grip, span_grip::kHoveredHeight, drawing.inkOfNode(span.node)), kOpaque, {span.from});
}

void drawTimerGrip(RunDrawing& drawing, const Span& span, int spanIndex, double y) {
  const TrueTime end = span.ranOut ? std::min(span.due, span.to) : span.due;
  if (!canDragEnd(drawing, span, end)) return;
  const QPointF grip(drawing.scale.x(end), y);
  if (!span.ranOut) {
    // A timeout that was answered in time shows, faintly, how long it had left.
    const QPointF answered(drawing.scale.clampedX(span.to), y);
    drawing.scene.add(Line{{answered, grip}, {.ink = Ink::Line, .style = Qt::DotLine}}, kOpaque, {span.from});
  }
  const bool hovered = addGripTarget(drawing, spanIndex, end, grip, span_grip::kTimerTargetHalfHeight);
  const double height = hovered ? span_grip::kHoveredHeight : span_grip::kHeight;
  drawing.scene.add(gripBox(grip, height, span.ranOut ? Ink::Warning : Ink::Line), kOpaque, {span.from});
}

}  // namespace

void drawSpans(RunDrawing& drawing) {
  if (!drawing.trace || drawing.showsOnlyDensity()) return;
  const std::vector<Span>& spans = drawing.trace->spans;
  bool labelsWork = true;
  for (int i = 0; i < std::ssize(spans); ++i) {
    const Span& span = spans[i];
    const Lanes::Lane* lane = drawing.lanes.of(span.node);
    if (!lane || !drawing.scale.range.touches(span.from, span.to)) continue;
    if (span.role == SignalRole::Work) {
      drawWork(drawing, span, lane->y);
      drawWorkGrip(drawing, span, i, lane->y);
      const QRectF bar = workBar(drawing, {span.from, std::min(span.to, span.due)}, lane->y);
      drawing.labels.avoid(bar);
      if (!labelsWork || bar.width() < work::kLeastWidthForLabel || span.label.empty()) continue;
      labelWork(drawing, span, bar);
      labelsWork = spans.size() <= work::kMostSpansAllLabelled;
    } else if (lane->nodesDrawn == 1) {
      const double y = lane->y - drawing.lanes.halfHeight() - timer::kAboveLane;
      drawTimer(drawing, span, y);
      drawTimerGrip(drawing, span, i, y);
    }
  }
}

}  // namespace faultline
