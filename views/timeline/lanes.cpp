#include "views/timeline/lanes.h"

#include "views/scene/geometry.h"
#include "views/timeline/measures.h"

namespace faultline {
namespace {

using namespace measures;
using Lane = Lanes::Lane;

/// From the top, and not yet placed.
std::vector<Lane> lanesFor(const std::vector<NodeSpec>& nodes, NodeId viewpoint) {
  if (viewpoint != kNoNode) return {Lane{.node = laneOf(nodes, viewpoint)}};
  std::vector<Lane> lanes;
  for (NodeId node = 0; node < std::ssize(nodes); ++node) {
    if (laneOf(nodes, node) == node) {
      lanes.push_back({.node = node});
    } else {
      ++lanes.back().nodesDrawn;
    }
  }
  std::ranges::stable_sort(lanes, {}, [&](const Lane& lane) { return nodes[lane.node].rank; });
  return lanes;
}

/// A node's wall clock is shown if the lab asks for it, or if a fault makes it wrong.
bool needsRuler(NodeId node, const std::string& name, const Scenario& scenario, std::span<const Handle> handles) {
  const auto isItsRuler = [&](const Handle& handle) {
    return handle.kind == Handle::Kind::Ruler && handle.node == node;
  };
  const auto isOnItsClock = [&](const Fault& fault) {
    return (fault.kind == FaultKind::Skew || fault.kind == FaultKind::Drift) && fault.node == name;
  };
  return std::ranges::any_of(handles, isItsRuler) || std::ranges::any_of(scenario.faults, isOnItsClock);
}

bool showsRow(const lane::Packing& packing, const NodeSpec& node, Row row) {
  if (std::ranges::count(node.rows, row) == 0) return false;
  return packing.rows == lane::RowsShown::All || (packing.rows == lane::RowsShown::OnlyBelow && row == Row::Below);
}

/// Places a lane's ruler, rows and line one under another, from `top` down.
void placeLane(Lane& lane, const NodeSpec& node, const lane::Packing& packing, const QRectF& area, double top) {
  double y = top;
  const auto nextRow = [&](double height) {
    y += height;
    return QRectF(area.left(), y - height + lane::kRowInset, area.width(), height - 2 * lane::kRowInset);
  };
  const auto placeRow = [&](Row row, double height) {
    lane.setRow(row, showsRow(packing, node, row) ? nextRow(height) : QRectF());
  };
  lane.top = top;
  lane.ruler = lane.hasRuler && packing.showsRulers ? nextRow(packing.rowHeight + lane::kRulerRowTallerBy) : QRectF();
  placeRow(Row::Above, packing.rowHeight);
  // An actor's lane with nothing above it needs room for its timers.
  if (lane.row(Row::Above).isNull() && packing.rows == lane::RowsShown::All && node.tone != Tone::Neutral)
    y += packing.rowHeight - lane::kTimerRowLowerBy;
  lane.y = pixelCentre(y + packing.halfHeight);
  y += 2 * packing.halfHeight;
  placeRow(Row::Below, packing.rowHeight);
  placeRow(Row::SecondBelow, packing.rowHeight);
  placeRow(Row::Gauge, packing.rowHeight * lane::kGaugeHeightInRows);
  lane.bottom = y;
}

/// Fits lanes into an area.
struct LaneStack {
  std::vector<Lane>& lanes;
  const std::vector<NodeSpec>& nodes;
  QRectF area;

  double gapCount() const { return static_cast<double>(lanes.size()) - 1; }

  /// Places the lanes from `top` down, and returns where the last one ends.
  double place(const lane::Packing& packing, double top, double gap) const {
    double bottom = top;
    for (Lane& lane : lanes) {
      placeLane(lane, nodes[lane.node], packing, area, top);
      bottom = lane.bottom;
      top = bottom + gap;
    }
    return bottom;
  }

  /// The height that is left over when the lanes touch. It is negative if they do not fit.
  double spareHeight(const lane::Packing& packing) const { return area.height() - place(packing, 0, 0); }

  /// Shares the spare height among the gaps, and centres the lanes in what is left of it.
  void spreadOut(const lane::Packing& packing, double spare) const {
    const double widestGap = std::max(lane::kWidestGap, area.height() / 2);
    const double gap = gapCount() > 0 ? std::min(spare / gapCount(), widestGap) : 0;
    place(packing, area.top() + (spare - gap * gapCount()) / 2, gap);
  }

  /// Places the lanes with the roomiest packing that fits, and returns that packing.
  const lane::Packing& fit() const {
    for (const lane::Packing& packing : lane::kPackings) {
      const double spare = spareHeight(packing);
      if (spare < packing.leastGap * gapCount()) continue;
      spreadOut(packing, spare);
      return packing;
    }
    spreadOut(lane::kLastResortPacking, spareHeight(lane::kLastResortPacking));
    return lane::kLastResortPacking;
  }
};

}  // namespace

Lanes::Lanes(const Scenario& scenario, std::vector<NodeSpec> nodes, std::span<const Handle> handles, NodeId viewpoint,
             const QRectF& area)
    : nodes_(std::move(nodes)), lanes_(lanesFor(nodes_, viewpoint)) {
  for (Lane& lane : lanes_)
    lane.hasRuler = viewpoint == kNoNode && needsRuler(lane.node, nodes_[lane.node].name, scenario, handles);
  const LaneStack stack{.lanes = lanes_, .nodes = nodes_, .area = area};
  halfHeight_ = stack.fit().halfHeight;
}

const Lanes::Lane* Lanes::of(NodeId node) const {
  const auto found = std::ranges::find(lanes_, laneOf(nodes_, node), &Lane::node);
  return found == lanes_.end() ? nullptr : &*found;
}

const Lanes::Lane& Lanes::nearest(double y) const {
  return *std::ranges::min_element(lanes_, {}, [y](const Lane& lane) { return std::abs(lane.y - y); });
}

}  // namespace faultline
