#pragma once

#include <map>
#include <span>
#include <vector>

#include "model/kernel/fault.h"
#include "model/kernel/machine.h"

namespace faultline {

/// All that names a message, but for its copy number.
struct Address {
  const Signal* signal = nullptr;
  NodeId from = kNoNode;
  NodeId to = kNoNode;
  Name name;

  auto operator<=>(const Address&) const = default;
};

inline Address addressOf(const Event& event) { return {event.signal, event.from, event.to, event.name}; }

/// What the faults do to one message. Faults are given by their index, or −1.
struct Passage {
  int lostBy = -1;
  int delayedBy = -1;
  Duration delay{};
  std::vector<int> duplicatedBy;
};

/// Applies partitions and message faults.
class Network {
 public:
  Network(std::span<const Machine> nodes, const MessageKinds& messages, std::span<const Fault> faults);

  bool faultless() const { return rules_.empty() && cuts_.empty(); }
  Passage pass(const Address& message, TrueTime now);
  const std::map<Address, int>& copiesCounted() const { return copies_; }
  /// kNever for a fault that has had nothing to act on.
  TrueTime firstHitAt(int fault) const { return firstHits_[fault]; }

 private:
  struct Rule {
    Address target;
    int fault;
  };
  struct Cut {
    std::pair<NodeId, NodeId> between;
    Interval during;
    int fault;
  };

  int partitionAt(const Address& message, TrueTime now) const;

  std::span<const Fault> faults_;
  std::vector<Rule> rules_;         // sorted by target
  std::vector<unsigned> patterns_;  // the combinations of fields that the targets give
  std::vector<Cut> cuts_;           // sorted, and disjoint for each pair
  std::map<Address, int> copies_;   // counted only where a target asks
  std::vector<TrueTime> firstHits_;
};

}  // namespace faultline
