#include "views/timeline/lanes.h"

namespace faultline {

Lanes::Lanes(const Scenario& scenario, std::vector<NodeSpec> nodes, std::span<const Handle> handles, NodeId viewpoint,
             const QRectF& area)
    : nodes_(std::move(nodes)) {
  for (NodeId node = 0; node < std::ssize(nodes_); ++node) {
    if (viewpoint == kNoNode ? laneOf(nodes_, node) == node : laneOf(nodes_, viewpoint) == node)
      lanes_.push_back({node});
    if (laneOf(nodes_, node) != node && viewpoint == kNoNode) ++lanes_.back().nodesDrawn;
  }
  std::ranges::stable_sort(lanes_, {}, [this](const Lane& lane) { return nodes_[lane.node].rank; });
  for (Lane& lane : lanes_) {
    const auto onLane = [&](const Handle& handle) {
      return handle.kind == Handle::Kind::Ruler && handle.node == lane.node;
    };
    const auto onClock = [&](const Fault& fault) {
      return (fault.kind == FaultKind::Skew || fault.kind == FaultKind::Drift) && fault.node == nodes_[lane.node].name;
    };
    lane.hasRuler =
        viewpoint == kNoNode && (std::ranges::any_of(handles, onLane) || std::ranges::any_of(scenario.faults, onClock));
  }

  struct Density {
    double half, rowHeight, leastGap;
    int mostRows;
  };
  const double gaps = static_cast<double>(lanes_.size()) - 1;
  for (const Density density :
       {Density{13, 20, 16, 4}, {10, 17, 5, 4}, {9, 15, 1, 4}, {8, 15, 0, 1}, {8, 15, 0, 0}, {4, 15, -99, 0}}) {
    half_ = density.half;
    const double spare = area.height() - stack(0, 0, density.rowHeight, density.mostRows, area);
    if (spare < density.leastGap * gaps && density.leastGap >= 0) continue;
    const double gap = gaps > 0 ? std::min(spare / gaps, std::max(150.0, area.height() / 2)) : 0;
    stack(area.top() + (spare - gap * gaps) / 2, gap, density.rowHeight, density.mostRows, area);
    return;
  }
}

double Lanes::stack(double top, double gap, double rowHeight, int mostRows, const QRectF& area) {
  double y = top;
  const auto take = [&](double height) {
    y += height;
    return QRectF(area.left(), y - height + 1, area.width(), height - 2);
  };
  for (Lane& lane : lanes_) {
    const std::vector<Row>& wanted = nodes_[lane.node].rows;
    int room = mostRows;
    const auto row = [&](Row which, double height) {
      const bool isShown =
          std::ranges::count(wanted, which) > 0 && (mostRows > 1 || (which == Row::Below && room-- > 0));
      lane.rows[static_cast<std::size_t>(which)] = isShown ? take(height) : QRectF();
    };
    lane.top = y;
    lane.ruler = lane.hasRuler && half_ > 4 ? take(rowHeight + 4) : QRectF();
    row(Row::Above, rowHeight);
    // A lane with nothing above it needs room for its timers.
    if (lane.rows[0].isNull() && mostRows > 1 && nodes_[lane.node].tone != Tone::Neutral) y += rowHeight - 8;
    lane.y = std::round(y + half_) + 0.5;
    y += 2 * half_;
    row(Row::Below, rowHeight);
    row(Row::SecondBelow, rowHeight);
    row(Row::Gauge, rowHeight * 1.3);
    lane.bottom = y;
    y += gap;
  }
  return y - gap - top;
}

const Lanes::Lane* Lanes::of(NodeId node) const {
  const auto found = std::ranges::find(lanes_, laneOf(nodes_, node), &Lane::node);
  return found == lanes_.end() ? nullptr : &*found;
}

const Lanes::Lane& Lanes::nearest(double y) const {
  return *std::ranges::min_element(lanes_, {}, [y](const Lane& lane) { return std::abs(lane.y - y); });
}

}  // namespace faultline
