#pragma once

#include <QRectF>

#include "model/scenario/scenario.h"

namespace faultline {

/// Where each lane, and each row of state beside it, lies. It depends on no run, so it holds still under a drag.
class Lanes {
 public:
  /// One for each value of Row.
  static constexpr std::size_t kRowCount = 4;

  struct Lane {
    NodeId node;
    double y = 0;  // of its line
    /// These take in its ruler and its rows.
    double top = 0;
    double bottom = 0;
    bool hasRuler = false;
    int nodesDrawn = 1;
    QRectF ruler;
    std::array<QRectF, kRowCount> rows;

    /// Null where there is no such row.
    const QRectF& row(Row which) const { return rows[static_cast<std::size_t>(which)]; }
    void setRow(Row which, const QRectF& rect) { rows[static_cast<std::size_t>(which)] = rect; }
  };

  /// With a `viewpoint`, only that node's lane. Rows that do not fit between `area`'s top and bottom are left out.
  Lanes(const Scenario& scenario, std::vector<NodeSpec> nodes, std::span<const Handle> handles, NodeId viewpoint,
        const QRectF& area);

  const std::vector<NodeSpec>& nodes() const { return nodes_; }
  const std::vector<Lane>& all() const { return lanes_; }
  /// The lane that a node is drawn on, or null.
  const Lane* of(NodeId node) const;
  const Lane& nearest(double y) const;
  /// How far what sits on a lane, such as a fault's bar, reaches above and below its line.
  double halfHeight() const { return halfHeight_; }

 private:
  std::vector<NodeSpec> nodes_;
  std::vector<Lane> lanes_;  // from the top
  double halfHeight_ = 0;
};

}  // namespace faultline
