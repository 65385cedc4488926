#pragma once

#include <QRectF>

#include "model/scenario/scenario.h"

namespace faultline {

/// Where each lane, and each row of state beside it, lies. It depends on no run, so it holds still under a drag.
class Lanes {
 public:
  struct Lane {
    NodeId node;
    double y = 0;
    double top = 0;
    double bottom = 0;
    bool hasRuler = false;
    int nodesDrawn = 1;
    QRectF ruler;
    std::array<QRectF, 4> rows;  // by Row; null where there is none
  };

  /// With an `eye`, only that node's lane. Rows that do not fit between `area`'s top and bottom are left out.
  Lanes(const Scenario& scenario, std::vector<NodeSpec> nodes, std::span<const Handle> handles, NodeId viewpoint,
        const QRectF& area);

  const std::vector<NodeSpec>& nodes() const { return nodes_; }
  const std::vector<Lane>& all() const { return lanes_; }
  /// The lane that a node is drawn on, or null.
  const Lane* of(NodeId node) const;
  const Lane& nearest(double y) const;
  /// Half the height of what sits on a lane.
  double half() const { return half_; }

 private:
  double stack(double top, double gap, double rowHeight, int mostRows, const QRectF& area);

  std::vector<NodeSpec> nodes_;
  std::vector<Lane> lanes_;  // from the top
  double half_ = 13;
};

}  // namespace faultline
