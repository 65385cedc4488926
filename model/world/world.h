#pragma once

#include "model/kernel/kernel.h"
#include "model/trace/pen.h"
#include "model/world/violation_id.h"

namespace faultline {

struct RunOptions {
  /// Build the sentences and exhibits. Sweeps and searches need only the numbers.
  bool explain = true;
  /// A search needs only the verdicts.
  bool wantsMetrics = true;
  /// If set, no other violation counts. This is how to ask whether the same thing happens under other faults.
  std::optional<ViolationId> lookFor;
  /// Keep a trace.
  std::optional<Recording> recording;
  /// Watches a run that is not recorded.
  Observer* observer = nullptr;
  /// No liveness deadline starts counting before this much time has passed.
  Duration grace{};
  std::int64_t mostEvents = kDefaultMostEvents;
};

/// The nodes of a run, worked out once for however many runs have them.
struct NodeList {
  explicit NodeList(std::vector<NodeSpec> nodes) : specs(std::move(nodes)), machines(machinesOf(specs)) {}

  std::vector<NodeSpec> specs;
  std::vector<Machine> machines;
};

/// What a lab and its monitor work with: the kernel, and a pen for leaving marks on the trace.
/// Nodes get a Context instead, which keeps true time from them.
class World : public Kernel {
 public:
  /// The nodes and the faults must outlive it.
  World(const NodeList& nodes, const MessageKinds& messages, std::span<const Fault> faults, std::uint64_t seed,
        const RunOptions& options);

  std::span<const NodeSpec> nodes() const { return nodes_; }
  const RunOptions& options() const { return options_; }
  /// What a sentence calls a node, or a kind of message.
  Mention mention(NodeId node) const { return nodes_[node].mention(); }
  Mention mention(const Signal& kind) const { return kind.label; }
  Pen pen() const { return Pen(recorder_.get()); }
  /// Null unless the run is recorded.
  Recorder* recorder() const { return recorder_.get(); }

  /// For a lab that can tell better than its horizon does how long the time axis of a growing picture should be.
  void expectEndAt(TrueTime end) { expectedEnd_ = end; }
  /// Never earlier than now.
  TrueTime expectedEnd() const;

 private:
  std::span<const NodeSpec> nodes_;
  RunOptions options_;
  std::unique_ptr<Recorder> recorder_;
  std::optional<TrueTime> expectedEnd_;
};

}  // namespace faultline
