// Lanes, and the words in the gutter to their left.
#include "views/scene/text_layout.h"
#include "views/timeline/measures.h"
#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

using namespace measures;

void drawLaneLine(RunDrawing& drawing, const Lanes::Lane& lane) {
  const TimeScale& scale = drawing.scale;
  const double halfHeight = drawing.lanes.halfHeight();
  const QRectF strip(scale.left, lane.y - halfHeight, scale.width(), 2 * halfHeight);
  const bool hovered = drawing.addTarget({.kind = Target::Kind::Lane, .index = lane.node, .rect = strip});
  const QLineF line(scale.left, lane.y, scale.right, lane.y);
  drawing.scene.add(Line{line, {hovered && drawing.canEdit() ? Ink::Muted : Ink::Line}});
  drawing.labels.avoid(line);
}

QString nameOf(const RunDrawing& drawing, const Lanes::Lane& lane) {
  const std::vector<NodeSpec>& nodes = drawing.lanes.nodes();
  if (drawing.hasViewpoint()) return translated(nodes[drawing.viewpoint].label);
  if (lane.nodesDrawn > 1) return translated("{} more", lane.nodesDrawn);
  return translated(nodes[lane.node].label);
}

void drawName(RunDrawing& drawing, const Lanes::Lane& lane) {
  const bool isRoomy = drawing.lanes.halfHeight() > lane::kLeastHalfHeightForWords;
  drawing.scene.write({drawing.room.left() + lane::kNameMargin, lane.y}, nameOf(drawing, lane),
                      isRoomy ? lane::kNameText : lane::kSmallNameText);
}

/// It speaks of the whole run, so it is hidden along with the future.
void drawGapCaption(RunDrawing& drawing, const Lanes::Lane& lane, const Lanes::Lane& next) {
  if (!drawing.trace || drawing.options.hidesFuture) return;
  if (next.y - lane.y < 2 * drawing.lanes.halfHeight() + gap_caption::kLeastGap) return;
  const double width = drawing.scale.left - drawing.room.left() - gap_caption::kBothMargins;
  const QString words = elided(translated(drawing.trace->captions[lane.node]), gap_caption::kText, width);
  const QPointF anchor(drawing.scale.left - gap_caption::kRightMargin, (lane.y + next.y) / 2);
  drawing.scene.write(anchor, words, gap_caption::kText, Ink::Muted, Qt::AlignRight);
}

}  // namespace

double gutterFor(std::span<const NodeSpec> nodes, std::span<const Handle> handles, const QRectF& room) {
  double widestName = lane::kLeastNameWidth;
  for (const NodeSpec& node : nodes) {
    if (node.drawnWith == kNoNode)
      widestName = std::max(widestName, measure(translated(node.label), lane::kNameText).width());
  }
  const bool hasCounters = std::ranges::count(handles, Handle::Kind::Counter, &Handle::kind) > 0;
  return lane::kNameMargin + widestName + lane::kNameMargin + (hasCounters ? counterWidth(room) : 0);
}

void drawLanes(RunDrawing& drawing) {
  const std::vector<Lanes::Lane>& lanes = drawing.lanes.all();
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    drawLaneLine(drawing, lanes[i]);
    if (drawing.lanes.halfHeight() < lane::kLeastHalfHeightForWords) continue;
    drawName(drawing, lanes[i]);
    if (i + 1 < lanes.size()) drawGapCaption(drawing, lanes[i], lanes[i + 1]);
  }
}

}  // namespace faultline
