#include "views/timeline/layout.h"

#include "views/timeline/draw_axis.h"
#include "views/timeline/measures.h"
#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

using namespace measures;

/// What a run's lanes are made from. It is asked of the scenario once, since both the gutter and the lanes need it.
struct LaneContents {
  std::vector<NodeSpec> nodes;
  std::vector<Handle> handles;
};

std::vector<Handle> handlesOf(const Scenario& scenario, NodeId viewpoint) {
  return viewpoint == kNoNode ? scenario.handles() : std::vector<Handle>{};
}

std::vector<LaneContents> laneContentsOf(const RunSet& runSet, const TimelineOptions& options) {
  std::vector<LaneContents> contents;
  for (const Run& run : runSet.runs) {
    contents.push_back({.nodes = run.scenario.nodes()});
    if (!options.thumbnail) contents.back().handles = handlesOf(run.scenario, runSet.viewpoint);
  }
  return contents;
}

/// All runs share one scale, which starts to the right of the widest gutter.
TimeScale scaleFor(const std::vector<LaneContents>& contents, const TimelineOptions& options, const QRectF& room) {
  double gutter = 0;
  double rightMargin = 0;
  if (!options.thumbnail) {
    for (const LaneContents& each : contents) gutter = std::max(gutter, gutterFor(each.nodes, each.handles, room));
    rightMargin = frame::kRightMargin;
  }
  const double left = room.left() + gutter;
  const double right = std::max(room.right() - rightMargin, left + frame::kLeastTimeWidth);
  return {.range = options.range, .left = left, .right = right};
}

/// Until the outcome is revealed, not even the name of one of several histories may give it away.
Text captionOf(const RunSet& runSet, int runIndex, bool revealed) {
  const Run& run = runSet.runs[runIndex];
  if (revealed && run.outcome) return text("{} — {}", run.caption, run.outcome->diagnosis.headline);
  const bool isHistory = runSet.runs.size() > 2;
  if (!revealed && isHistory) return text("History {}", runIndex + 1);
  return run.caption;
}

/// Draws the strip at the top of a run's room, and returns where it ends.
double drawCaption(Scene& scene, const RunSet& runSet, const TimelineOptions& options, int runIndex,
                   const QRectF& room) {
  const bool isTall = room.height() > caption::kTallRun || room.width() < caption::kNarrowRoom;
  const QRectF strip(room.left() + caption::kSideMargin, room.top() + caption::kTopMargin,
                     room.width() - 2 * caption::kSideMargin, isTall ? caption::kTallHeight : caption::kLowHeight);
  const Outcome* outcome = runSet.runs[runIndex].outcome.get();
  const bool revealed = runSet.viewpoint == kNoNode && !options.hidesFuture;
  const bool showsVerdict = revealed && outcome && outcome->finished();
  const Ink ink = showsVerdict ? inkOf(outcome->worst()) : Ink::Neutral;
  scene.add(Box{.rect = strip, .fill = {ink, caption::kTint}, .radius = caption::kRadius});
  if (showsVerdict) {
    const QPointF centre(strip.left() + caption::kVerdictCentreX, strip.center().y());
    const double radius = std::min(caption::kLargestVerdictRadius, strip.height() / 2 - 1);
    scene.add(Glyph{centre, symbolOf(outcome->worst()), ink, radius});
  }
  const double indent = showsVerdict ? caption::kTextIndentAfterVerdict : caption::kTextIndent;
  scene.paragraph(strip.adjusted(indent, 0, -caption::kTextRightMargin, 0),
                  translated(captionOf(runSet, runIndex, revealed)), isTall ? caption::kTallText : caption::kLowText,
                  Ink::Text, Qt::AlignVCenter);
  return strip.bottom();
}

/// The part of a run's room that its lanes fill: the rest is margins, and a row for callouts if there is height.
QRectF laneAreaIn(const QRectF& room, const TimeScale& scale, const std::vector<NodeSpec>& nodes, NodeId viewpoint,
                  const TimelineOptions& options) {
  const auto laneCount = std::ranges::count(nodes, kNoNode, &NodeSpec::drawnWith);
  const double heightPerLane = room.height() / static_cast<double>(laneCount);
  double calloutRow = 0;
  if (viewpoint != kNoNode) {
    calloutRow = std::min(room.height() / callout::kViewpointRowsPerRun, callout::kViewpointRowHeight);
  } else if (heightPerLane > callout::kHeightPerLaneForRow && !options.thumbnail) {
    calloutRow = callout::kRowHeight;
  }
  const bool isRoomy = heightPerLane > frame::kHeightPerLaneForRoomyMargin;
  const double top = room.top() + (isRoomy ? frame::kRoomyTopMargin : frame::kTopMargin);
  const double bottom = room.bottom() - calloutRow - frame::kBottomMargin;
  return {QPointF(scale.left, top), QPointF(scale.right, bottom)};
}

/// Null if the trace is of an earlier scenario, which had other nodes.
const Trace* traceThatFits(const Run& run, const std::vector<NodeSpec>& nodes) {
  const Trace* trace = run.trace();
  const bool fits = trace && std::ranges::equal(trace->nodes, nodes, {}, &NodeSpec::name, &NodeSpec::name);
  return fits ? trace : nullptr;
}

Scene drawRun(RunDrawing drawing, const RunSet& runSet) {
  drawing.eventOpacity = eventOpacityFor(drawing);
  drawTraffic(drawing);
  drawLanes(drawing);
  drawState(drawing);
  drawFaults(drawing);
  drawRulers(drawing);
  drawSpans(drawing);
  drawArrows(drawing);
  drawHandles(drawing);
  drawNotes(drawing);
  if (runSet.divergence && runSet.runs.size() == 2 && !runSet.outOfDate) drawDivergence(drawing, *runSet.divergence);
  Scene badges = explanationBadges(drawing);
  if (!drawing.options.thumbnail) drawing.labels.placeAll(drawing.scene);
  fadeItems(drawing);
  drawing.scene.append(std::move(badges));
  return std::move(drawing.scene);
}

void layOutRun(TimelineLayout& layout, const RunSet& runSet, const TimelineOptions& options, int runIndex,
               LaneContents contents, QRectF room) {
  const Run& run = runSet.runs[runIndex];
  if (runSet.runs.size() > 1) room.setTop(drawCaption(layout.scene, runSet, options, runIndex, room));
  const QRectF laneArea = laneAreaIn(room, layout.scale, contents.nodes, runSet.viewpoint, options);
  const Lanes& lanes =
      layout.lanes.emplace_back(run.scenario, std::move(contents.nodes), contents.handles, runSet.viewpoint, laneArea);
  const QRectF labelRoom(QPointF(layout.scale.left, room.top()),
                         QPointF(room.right() - frame::kLabelRightMargin, room.bottom()));
  RunDrawing drawing{.runIndex = runIndex,
                     .run = run,
                     .trace = traceThatFits(run, lanes.nodes()),
                     .options = options,
                     .scale = layout.scale,
                     .lanes = lanes,
                     .handles = contents.handles,
                     .viewpoint = runSet.viewpoint,
                     .room = room,
                     .labels = LabelPlacer(labelRoom)};
  layout.scene.append(drawRun(std::move(drawing), runSet));
}

}  // namespace

TimelineLayout layOutTimeline(const RunSet& runSet, const TimelineOptions& options, const QRectF& room) {
  std::vector<LaneContents> contents = laneContentsOf(runSet, options);
  TimelineLayout layout{.scale = scaleFor(contents, options, room)};

  const auto runCount = static_cast<int>(runSet.runs.size());
  const double axisHeight = options.thumbnail ? 0 : axis::kHeight;
  const double runHeight = (room.height() - axisHeight) / runCount;
  for (int i = 0; i < runCount; ++i) {
    const QRectF runRoom(room.left(), room.top() + i * runHeight, room.width(), runHeight);
    layOutRun(layout, runSet, options, i, std::move(contents[i]), runRoom);
  }

  if (options.thumbnail) {
    std::erase_if(layout.scene.items, [](const Item& item) { return std::holds_alternative<Label>(item.shape); });
  } else {
    drawAxis(layout.scene, options, layout.scale, runSet.viewpoint, room);
  }
  return layout;
}

double naturalTimelineHeight(const RunSet& runSet) {
  const double captionHeight = runSet.runs.size() > 1 ? caption::kTopMargin + caption::kTallHeight : 0;
  const double aroundLanes = captionHeight + frame::kRoomyTopMargin + callout::kRowHeight + frame::kBottomMargin;
  const QRectF boundless(0, 0, 1, lane::kBoundlessHeight);
  double height = axis::kHeight;
  for (const Run& run : runSet.runs) {
    const std::vector<Handle> handles = handlesOf(run.scenario, runSet.viewpoint);
    const Lanes lanes(run.scenario, run.scenario.nodes(), handles, runSet.viewpoint, boundless);
    const bool areMany = std::max(lanes.all().size(), runSet.runs.size()) > lane::kMostWithWideGaps;
    const double gap = areMany ? lane::kNaturalNarrowGap : lane::kNaturalWideGap;
    for (const Lanes::Lane& lane : lanes.all()) height += lane.bottom - lane.top + gap;
    // No gap follows the last lane, except where the stubs of one node's messages hang there.
    const double unusedGap = runSet.viewpoint == kNoNode ? gap : 0;
    height += aroundLanes - unusedGap;
  }
  return height;
}

}  // namespace faultline
