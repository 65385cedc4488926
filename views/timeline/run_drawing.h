#pragma once

#include "views/scene/labels.h"
#include "views/timeline/layout.h"

namespace faultline {

/// One run of a timeline while it is being laid out: what the `draw…` functions share.
struct RunDrawing {
  int runIndex;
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
  /// Of single messages, spans and notes: 1 for a few, down to 0 where the density of traffic stands for them.
  double eventOpacity = kOpaque;

  bool showsDensity() const { return eventOpacity < kOpaque; }
  bool showsOnlyDensity() const { return eventOpacity == 0; }
  /// Whether it shows only what one node can know.
  bool hasViewpoint() const { return viewpoint != kNoNode; }
  bool canEdit() const { return options.interactive && run.editable && !hasViewpoint(); }

  /// Makes something open to the mouse, and returns whether the pointer is on it. A figure has no targets.
  bool addTarget(Target target) {
    target.runIndex = runIndex;
    if (!options.interactive) return false;
    scene.targets.push_back(std::move(target));
    return scene.targets.back().is(options.hovered);
  }

  Ink inkOfNode(NodeId node) const { return inkOf(lanes.nodes()[node].tone); }
  /// Null if there is no such node, or it has no lane.
  const Lanes::Lane* laneNamed(const std::string& node) const { return lanes.of(findNode(lanes.nodes(), node)); }
  /// The part of a stretch of time that is in view, from `top` to `bottom`.
  QRectF rectOver(Interval during, double top, double bottom) const {
    return {QPointF(scale.clampedX(during.from), top), QPointF(scale.clampedX(during.to), bottom)};
  }

  /// While a run is under way or a learner predicts, not even the end of what has begun may show.
  TrueTime knownUntil() const {
    const TrueTime reached = trace ? trace->reached : kNever;
    return options.interactive && options.hidesFuture ? std::min(reached, options.playhead->at) : reached;
  }
  Interval knownPartOf(Interval during) const {
    return {std::min(during.from, knownUntil()), std::min(during.to, knownUntil())};
  }

  /// Whether what is selected is in this run, and not in one that it is compared with.
  bool hasSelection() const { return options.selection.runIndex == runIndex; }
  /// Whether the selected message is one of a tree of calls. The calls that led to it then stand out.
  bool hasSelectedCall() const {
    return hasSelection() && options.selection.message && options.selection.message->name.path.depth() > 0;
  }
  /// Whether the selected call is this one, or descends from it.
  bool leadsToSelectedCall(Name name) const {
    const auto& selected = options.selection.message;
    return selected && name.op == selected->name.op && name.path.depth() > 0 && name.path.leadsTo(selected->name.path);
  }
};

/// How strongly single events can be drawn, given how many messages are in view.
double eventOpacityFor(const RunDrawing& drawing);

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
void drawDivergence(RunDrawing& drawing, const Divergence& divergence);
/// The numbers of the explanation's sentences. They are a scene apart, so that they lie on top and are never faded.
Scene explanationBadges(RunDrawing& drawing);
/// Fades or removes what lies after the playhead, and fades what the explained event does not depend on.
void fadeItems(RunDrawing& drawing);

// Parts of the above.
void drawFaultGrips(RunDrawing& drawing);
void drawClockStep(RunDrawing& drawing, const Fault& fault, int index);
void drawSelectedArrow(RunDrawing& drawing);
/// Asks for a framed label with a line to a point on a lane.
void requestCallout(RunDrawing& drawing, QPointF at, const QString& words, Ink ink, int priority, Onset onset);

/// The width that lane names and counters need.
double gutterFor(std::span<const NodeSpec> nodes, std::span<const Handle> handles, const QRectF& room);
double counterWidth(const QRectF& room);

}  // namespace faultline
