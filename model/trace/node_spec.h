#pragma once

#include <span>
#include <string>

#include "model/base/text.h"
#include "model/kernel/event.h"

namespace faultline {

/// What a colour stands for. The first three tell actors apart.
enum class Tone : std::uint8_t { First, Second, Third, Neutral, Good, Bad, Warning };

/// The places beside a lane where state is shown.
enum class Row : std::uint8_t { Above, Below, SecondBelow, Gauge };

struct NodeSpec {
  std::string name;
  Text label;
  Tone tone = Tone::Neutral;
  /// Declared ahead, so that lanes hold still whatever a run puts in them.
  std::vector<Row> rows;
  /// Where its monotonic clock starts.
  Duration uptime{};
  /// The earlier node whose clocks it shares, as a second container on one host does.
  NodeId hostedBy = kNoNode;
  /// The earlier node on whose lane it is drawn, where there are too many for a lane each.
  NodeId drawnWith = kNoNode;
  /// Lanes are drawn from the top by this, and then in their order.
  int rank = 0;
};

inline NodeId findNode(std::span<const NodeSpec> nodes, std::string_view name) {
  const auto found = std::ranges::find(nodes, name, &NodeSpec::name);
  return found == nodes.end() ? kNoNode : static_cast<NodeId>(found - nodes.begin());
}

inline NodeId hostOf(std::span<const NodeSpec> nodes, NodeId node) {
  return node == kNoNode || nodes[node].hostedBy == kNoNode ? node : nodes[node].hostedBy;
}

inline NodeId laneOf(std::span<const NodeSpec> nodes, NodeId node) {
  return node == kNoNode || nodes[node].drawnWith == kNoNode ? node : nodes[node].drawnWith;
}

}  // namespace faultline
