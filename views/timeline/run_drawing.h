#pragma once

#include "views/scene/labels.h"
#include "views/timeline/layout.h"

namespace faultline {

/// One panel of a timeline while it is being laid out: what the `draw…` functions share.
struct RunDrawing {
  int index;
  const Run& run;
  const Trace* trace;  // null while it does not fit the scenario's lanes
  const TimelineOptions& options;
  const TimeScale& scale;
  const Lanes& lanes;
  std::span<const Handle> handles;
  NodeId viewpoint;
  QRectF room;
  LabelPlacer labels;
  Scene scene;
  /// How strongly single messages are drawn: 1 for a few, down to 0 where density stands for them.
  double detail = 1;

  bool canEdit() const { return options.interactive && run.editable && viewpoint == kNoNode; }
  /// Registers a target, and says whether the pointer is on it.
  bool offer(Target target) {
    target.runIndex = index;
    if (!options.interactive) return false;
    scene.targets.push_back(std::move(target));
    return scene.targets.back().is(options.hovered);
  }
  Ink inkOfNode(NodeId node) const { return inkOf(lanes.nodes()[node].tone); }
  /// The part of a stretch of time that is in view, from `top` to `bottom`.
  QRectF stretch(Interval during, double top, double bottom) const {
    return {QPointF(scale.clampedX(during.from), top), QPointF(scale.clampedX(during.to), bottom)};
  }
  /// While a run is under way or a learner predicts, not even the end of what has begun may show.
  TrueTime knownUntil() const {
    const TrueTime reached = trace ? trace->reached : kNever;
    return options.interactive && options.hidesFuture ? std::min(reached, options.playhead->at) : reached;
  }
  Interval soFar(Interval during) const {
    return {std::min(during.from, knownUntil()), std::min(during.to, knownUntil())};
  }
  const Arrow* selectedArrow() const;
  /// Whether the selected call is this one, or descends from it.
  bool isAncestor(Name name) const {
    const auto& selected = options.selection.message;
    return selected && name.op == selected->name.op && name.path.depth() > 0 && name.path.leadsTo(selected->name.path);
  }
  bool showsAncestry() const {
    return options.selection.runIndex == index && options.selection.message &&
           options.selection.message->name.path.depth() > 0;
  }
  void callOut(QPointF at, const QString& words, Ink ink, int importance, Onset onset);
};

// In the order in which they are drawn.
void drawTraffic(RunDrawing& drawing);
void drawLanes(RunDrawing& drawing);
void drawState(RunDrawing& drawing);
void drawFaults(RunDrawing& drawing);
void drawRulers(RunDrawing& drawing);
void drawSpans(RunDrawing& drawing);
void drawArrows(RunDrawing& drawing);
void drawHandles(RunDrawing& drawing);
void drawNotes(RunDrawing& drawing);

// Parts of `drawHandles`.
void drawGrips(RunDrawing& drawing);
void drawClockStep(RunDrawing& drawing, const Fault& fault, int index);

/// In a narrow room a counter gives only its number, to leave the width to time.
inline constexpr double kFullCounterWidth = 112;
inline double counterWidth(const QRectF& room) { return room.width() < 520 ? 44 : kFullCounterWidth; }
/// The width that lane names and counters need.
double gutterFor(std::span<const NodeSpec> nodes, std::span<const Handle> handles, const QRectF& room);
/// A fault's bar with its grips, which the charts of big runs draw too.
void addFaultGrips(Scene& scene, const Fault& fault, int index, const QRectF& bar, const TimeScale& scale,
                   const Target& hovered, int runIndex);
Ink inkOfFault(FaultKind kind);

}  // namespace faultline
