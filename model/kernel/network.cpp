#include "model/kernel/network.h"

#include <algorithm>

namespace faultline {
namespace {

enum Given : unsigned { kFrom = 1, kTo = 2, kOp = 4, kAttempt = 8, kPath = 16 };

unsigned patternOf(const Address& target) {
  unsigned pattern = 0;
  if (target.from != kNoNode) pattern |= kFrom;
  if (target.to != kNoNode) pattern |= kTo;
  if (target.name.op != 0) pattern |= kOp;
  if (target.name.attempt != 0) pattern |= kAttempt;
  if (target.name.path.depth() > 0) pattern |= kPath;
  return pattern;
}

Address masked(Address message, unsigned pattern) {
  if (!(pattern & kFrom)) message.from = kNoNode;
  if (!(pattern & kTo)) message.to = kNoNode;
  if (!(pattern & kOp)) message.name.op = 0;
  if (!(pattern & kAttempt)) message.name.attempt = 0;
  if (!(pattern & kPath)) message.name.path = {};
  return message;
}

}  // namespace

Network::Network(std::span<const Machine> nodes, const MessageKinds& messages, std::span<const Fault> faults)
    : faults_(faults), firstHits_(faults.size(), kNever) {
  std::vector<Cut> cuts;
  for (int i = 0; i < std::ssize(faults); ++i) {
    const Fault& fault = faults[i];
    if (fault.kind != FaultKind::Partition && fault.message.empty()) continue;
    const NodeId from = findNode(nodes, fault.node);
    const NodeId to = findNode(nodes, fault.peer);
    if ((from == kNoNode && !fault.node.empty()) || (to == kNoNode && !fault.peer.empty())) continue;
    if (fault.kind == FaultKind::Partition) {
      cuts.push_back({std::minmax(from, to), fault.during(), i});
      firstHits_[i] = fault.at;
      continue;
    }
    const auto kind = std::ranges::find_if(messages, [&](const auto& each) { return fault.message == each->name; });
    if (kind == messages.end()) continue;
    rules_.push_back({{kind->get(), from, to, fault.name}, i});
    const unsigned pattern = patternOf(rules_.back().target);
    if (std::ranges::find(patterns_, pattern) == patterns_.end()) patterns_.push_back(pattern);
  }
  std::ranges::sort(rules_, {}, [](const Rule& rule) { return std::tie(rule.target, rule.fault); });
  std::ranges::sort(cuts, {}, [](const Cut& cut) { return std::tie(cut.between, cut.during.from, cut.fault); });
  for (Cut cut : cuts) {
    if (!cuts_.empty() && cuts_.back().between == cut.between) {
      cut.during.from = std::max(cut.during.from, cuts_.back().during.to);
    }
    if (cut.during.from < cut.during.to) cuts_.push_back(cut);
  }
}

int Network::partitionAt(const Address& message, TrueTime now) const {
  const std::pair<NodeId, NodeId> between = std::minmax(message.from, message.to);
  const auto cut = std::ranges::upper_bound(cuts_, std::pair(between, now), {},
                                            [](const Cut& each) { return std::pair(each.between, each.during.to); });
  return cut != cuts_.end() && cut->between == between && cut->during.contains(now) ? cut->fault : -1;
}

Passage Network::pass(const Address& message, TrueTime now) {
  Passage passage{.lostBy = partitionAt(message, now)};
  int copy = 0;
  for (const unsigned pattern : patterns_) {
    for (const Rule& rule : std::ranges::equal_range(rules_, masked(message, pattern), {}, &Rule::target)) {
      const Fault& fault = faults_[rule.fault];
      if (fault.copy != 0 && copy == 0) copy = ++copies_[message];
      if (fault.copy != 0 && fault.copy != copy) continue;
      firstHits_[rule.fault] = std::min(firstHits_[rule.fault], now);
      if (fault.kind == FaultKind::Drop) passage.lostBy = rule.fault;
      if (fault.kind == FaultKind::Duplicate) passage.duplicatedBy.push_back(rule.fault);
      if (fault.kind == FaultKind::Delay) {
        passage.delay = std::min(passage.delay + fault.by, kEndOfTime.time_since_epoch());
        passage.delayedBy = rule.fault;
      }
    }
  }
  return passage;
}

}  // namespace faultline
