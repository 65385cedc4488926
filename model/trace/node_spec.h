#pragma once

#include <span>
#include <string>

#include "model/base/text.h"
#include "model/kernel/machine.h"

namespace faultline {

/// What a colour stands for. The first three tell actors apart.
enum class Tone : std::uint8_t { First, Second, Third, Neutral, Good, Bad, Warning };

/// The tone of the first, the second or any later actor, counted from 0.
constexpr Tone actorTone(int actor) {
  if (actor == 0) return Tone::First;
  return actor == 1 ? Tone::Second : Tone::Third;
}

/// The places beside a lane where state is shown.
enum class Row : std::uint8_t { Above, Below, SecondBelow, Gauge };

/// A node as a lab declares it: its Machine, and how it is shown.
struct NodeSpec {
  std::string name;
  Text label;
  Tone tone = Tone::Neutral;
  /// Declared ahead, so that lanes hold still whatever a run puts in them.
  std::vector<Row> rows;
  Duration uptime{};
  NodeId hostedBy = kNoNode;
  /// The earlier node on whose lane it is drawn, where there are too many for a lane each.
  NodeId drawnWith = kNoNode;
  /// Lanes are drawn from the top by this, and then in their order.
  int rank = 0;
  /// What it is called inside a sentence, such as "the server", where that is not its label.
  Text inSentence;

  const Text& mention() const { return inSentence.empty() ? label : inSentence; }
};

inline std::vector<Machine> machinesOf(std::span<const NodeSpec> nodes) {
  std::vector<Machine> machines;
  machines.reserve(nodes.size());
  for (const NodeSpec& node : nodes) {
    machines.push_back({.name = node.name, .uptime = node.uptime, .hostedBy = node.hostedBy});
  }
  return machines;
}

inline NodeId laneOf(std::span<const NodeSpec> nodes, NodeId node) {
  return node == kNoNode || nodes[node].drawnWith == kNoNode ? node : nodes[node].drawnWith;
}

}  // namespace faultline
