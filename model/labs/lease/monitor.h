#pragma once

#include "model/check/properties.h"
#include "model/labs/lease/protocol.h"
#include "model/parts/op_set.h"

namespace faultline::lease {

/// Judges writes by the true order of grants, whatever their tokens say.
class Monitor {
 public:
  Monitor(World& world, const Config& config);

  // What nodes report.
  GrantId granted(NodeId lock, NodeId holder, Epoch epoch, MonoTime until);
  void extended(GrantId grant, MonoTime until);
  void believes(NodeId holder, MonoTime until);
  void stoppedBelieving(NodeId holder) { believesUntil_[slotOf(holder)] = world_.now(); }
  void checked(NodeId holder, int op);
  void acknowledged(NodeId holder, int op);
  void stalled(NodeId holder);
  void fenceRaised(Epoch highest);
  void arrived(const Write& write) { staleArrivals += isStale(write) ? 1 : 0; }
  void rejected(NodeId holder, const Write& write, Epoch highest);
  void deduplicated() { ++deduplications; }
  void applied(NodeId holder, int op, const Write& write);

  // Ground truth, for a lab.
  NodeId lastHolder() const { return grants_.empty() ? kA : grants_.back().holder; }
  /// When the last lease that `holder` was granted ends at its lock.
  TrueTime leaseEnd(NodeId holder) const;
  /// Draws what is known only afterwards.
  void addClosingMarks() const;
  Finding progress() const;
  Conclusion conclude() const;

  std::int64_t appliedWrites = 0, staleWrites = 0, lateWrites = 0, rejectedWrites = 0, staleArrivals = 0;
  std::int64_t deduplications = 0, duplicates = 0, overlaps = 0;
  NodeId finalWriter = kNoNode;
  Safety noStaleWrite, noLostUpdate, atMostOnce;
  std::int64_t lostUpdates() const { return config_.increments ? std::max<std::int64_t>(0, distinct_ - counter_) : 0; }

 private:
  struct Lease {
    NodeId lock;
    NodeId holder;
    Epoch epoch;
    TrueTime ends;
    bool forgotten = false;
  };
  struct Landed {
    NodeId holder = kNoNode;
    Write write{};
    TrueTime at{};
    StepId step = 0;
  };
  struct Check {
    int op = 0;
    TrueTime at{};
  };

  const Lease& leaseOf(const Write& write) const { return grants_[static_cast<std::size_t>(write.madeUnder)]; }
  bool isStale(const Write& write) const {
    return newest_.holder != kNoNode && write.madeUnder < newest_.write.madeUnder;
  }
  void crashed(NodeId node, bool loseDisk);
  void judgeStale(NodeId holder, int op, const Write& write);
  void judgeIncrement(NodeId holder, const Write& write, const Landed& before);
  Text whyItPassed(const Write& write) const;
  void drawOpenFence(const Lease& lease, const std::vector<Interval>& storeIsDown) const;

  World& world_;
  const Config& config_;
  std::vector<Lease> grants_;
  std::vector<std::pair<TrueTime, Epoch>> fenceLevels_;
  std::array<TrueTime, 2> believesUntil_{};
  std::array<Check, 2> lastCheck_{};
  std::array<OpSet, 2> appliedOps_;
  Landed newest_;  // the last write under the latest grant that has written
  Landed last_;
  Landed firstLate_;
  std::int64_t begun_ = 0;
  std::int64_t distinct_ = 0;
  std::int64_t counter_ = 0;
  TrueTime bDoneAt_;
  StepId bLastActed_ = 0;
  StepId storeCrash_ = 0;
  bool firstRejectionWasRight_ = false;
  Text staleCause_, lostCause_, firstRejection_, rejectionCause_;
};

/// What the nodes of one run share.
struct Shared {
  Shared(World& world, const Config& chosen) : config(chosen), monitor(world, config) {}

  const Config config;
  Monitor monitor;
  int sharedWritesStarted = 0;
};

}  // namespace faultline::lease
