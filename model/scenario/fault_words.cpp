#include "model/scenario/fault_words.h"

#include <cmath>

namespace faultline {
namespace {

/// A dormant fault may name a node that the scenario does not have.
Text labelOf(const std::string& name, std::span<const NodeSpec> nodes) {
  const NodeId node = findNode(nodes, name);
  return node == kNoNode ? verbatim(name) : nodes[node].label;
}

Text mentionOf(const std::string& name, std::span<const NodeSpec> nodes) {
  const NodeId node = findNode(nodes, name);
  return node == kNoNode ? verbatim(name) : nodes[node].mention();
}

/// "“write” to the store (operation 1, attempt 2)".
Text describeTarget(const Fault& fault, std::span<const NodeSpec> nodes) {
  Text target = text("“{}”", fault.message);
  if (!fault.node.empty()) target = text("{} from {}", target, mentionOf(fault.node, nodes));
  if (!fault.peer.empty()) target = text("{} to {}", target, mentionOf(fault.peer, nodes));
  std::vector<Text> details;
  if (fault.name.op != 0) details.push_back(text("operation {}", fault.name.op));
  if (fault.name.path.depth() > 0) {
    details.push_back(text("attempt {}", describePath(fault.name.path)));
  } else if (fault.name.attempt != 0) {
    details.push_back(text("attempt {}", fault.name.attempt));
  }
  if (fault.copy != 0) details.push_back(text("copy {}", fault.copy));
  return details.empty() ? target : text("{} ({})", target, joined(details));
}

Text describeSkew(const Fault& fault, const Text& node) {
  const Duration size = std::chrono::abs(fault.by);
  if (fault.at > TrueTime{})
    return text(fault.by < 0s ? "{}'s simulated clock steps back {}" : "{}'s simulated clock steps forward {}", node,
                size);
  return text(fault.by < 0s ? "{}'s simulated clock is {} behind" : "{}'s simulated clock is {} ahead", node, size);
}

/// Without its capital letter.
Text whatHappens(const Fault& fault, std::span<const NodeSpec> nodes) {
  const Text node = mentionOf(fault.node, nodes);
  const Text length = fault.length >= kForever ? text("for ever") : text("for {}", fault.length);
  switch (fault.kind) {
    case FaultKind::Pause: return text("{} is paused {}", node, length);
    case FaultKind::Suspend: return text("{} is suspended {}", node, length);
    case FaultKind::Crash:
      return text(fault.loseDisk ? "{} is down {}, and loses its disk" : "{} is down {}", node, length);
    case FaultKind::Partition: return text("{} and {} are cut off {}", node, mentionOf(fault.peer, nodes), length);
    case FaultKind::Skew: return describeSkew(fault, node);
    case FaultKind::Drift:
      return text(fault.ppm < 0 ? "{}'s simulated clocks run {} ppm slow" : "{}'s simulated clocks run {} ppm fast",
                  node, std::abs(fault.ppm));
    case FaultKind::Drop: return text("the {} is lost", describeTarget(fault, nodes));
    case FaultKind::Delay: return text("the {} is delayed by {}", describeTarget(fault, nodes), fault.by);
    case FaultKind::Duplicate: break;
  }
  return text("the {} arrives again {} later", describeTarget(fault, nodes), fault.by);
}

}  // namespace

Text describePath(Path path) {
  Text attempts = text("{}", path[0]);
  for (int layer = 1; layer < path.depth(); ++layer) attempts = text("{}, then {}", attempts, path[layer]);
  return attempts;
}

Text nameFault(const Fault& fault, std::span<const NodeSpec> nodes) {
  const FaultKindSpec& spec = specOf(fault.kind);
  const Text kind = text(spec.label);
  if (spec.shape == FaultShape::Message) return text("{}: {}", kind, describeTarget(fault, nodes));
  if (spec.has("between")) return text("{}: {}, {}", kind, labelOf(fault.node, nodes), labelOf(fault.peer, nodes));
  return text(spec.shape == FaultShape::Instant ? "{}: {} (simulated)" : "{}: {}", kind, labelOf(fault.node, nodes));
}

Text describeFault(const Fault& fault, std::span<const NodeSpec> nodes) {
  return capitalised(whatHappens(fault, nodes));
}

Text describeFaultFully(const Fault& fault, std::span<const NodeSpec> nodes) {
  const bool isTimed = specOf(fault.kind).shape == FaultShape::Interval || fault.at > TrueTime{};
  return isTimed ? text("At {}, {}", fault.at, whatHappens(fault, nodes)) : describeFault(fault, nodes);
}

Text mentionFault(const Fault& fault, std::span<const NodeSpec> nodes) {
  const Text node = mentionOf(fault.node, nodes);
  switch (fault.kind) {
    case FaultKind::Pause: return text("{}'s pause at {}", node, fault.at);
    case FaultKind::Suspend: return text("{}'s suspend at {}", node, fault.at);
    case FaultKind::Crash:
      return text(fault.loseDisk ? "{}'s crash and loss of its disk at {}" : "{}'s crash at {}", node, fault.at);
    case FaultKind::Partition:
      return text("the partition between {} and {} at {}", node, mentionOf(fault.peer, nodes), fault.at);
    case FaultKind::Skew:
      if (fault.at > TrueTime{}) return text("the simulated skew of {}'s clock at {}", node, fault.at);
      return text("the simulated skew of {}'s clock", node);
    case FaultKind::Drift: return text("the simulated drift of {}'s clocks", node);
    case FaultKind::Drop: return text("the dropped {}", describeTarget(fault, nodes));
    case FaultKind::Delay: return text("the delayed {}", describeTarget(fault, nodes));
    case FaultKind::Duplicate: break;
  }
  return text("the duplicated {}", describeTarget(fault, nodes));
}

}  // namespace faultline
