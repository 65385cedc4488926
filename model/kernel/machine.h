#pragma once

#include <algorithm>
#include <span>

#include "model/kernel/event.h"

namespace faultline {

/// All that the kernel knows of a node before a run: its name, and whose clocks it has.
struct Machine {
  std::string name;
  /// Where its monotonic clock starts.
  Duration uptime{};
  /// The earlier node whose clocks it shares, as a second container on one host does.
  NodeId hostedBy = kNoNode;
};

/// `nodes` is any list of things with a `name`.
NodeId findNode(const auto& nodes, std::string_view name) {
  const auto found = std::ranges::find_if(nodes, [name](const auto& node) { return node.name == name; });
  return found == nodes.end() ? kNoNode : static_cast<NodeId>(found - nodes.begin());
}

/// The node whose clocks this one reads, which is usually itself.
NodeId hostOf(const auto& nodes, NodeId node) {
  return node == kNoNode || nodes[node].hostedBy == kNoNode ? node : nodes[node].hostedBy;
}

}  // namespace faultline
