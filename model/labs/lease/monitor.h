#pragma once

#include "model/check/properties.h"
#include "model/labs/lease/facts.h"
#include "model/parts/op_set.h"

namespace faultline::lease {

/// Judges writes by the true order of grants, whatever their tokens say.
class Monitor {
 public:
  Monitor(World& world, const Config& config);

  // What a lock reports.
  GrantId granted(NodeId lock, NodeId holder, TokenNumber token, MonoTime until);
  void extended(GrantId grant, MonoTime until);
  // What a holder reports.
  void believes(NodeId holder, MonoTime until);
  void stoppedBelieving(NodeId holder) { believesUntil_[slotOf(holder)] = world_.now(); }
  void checked(NodeId holder, int op);
  void worked(NodeId holder) { lastCheck_[slotOf(holder)].thenPaused = world_.presentHasWaited(); }
  void acknowledged(NodeId holder, int op);
  void grantIgnored(NodeId holder);
  void stands(NodeId holder, Standing standing);
  // What the store reports, of the message that it is handling.
  void fenceRaised(TokenNumber token, GrantId madeUnder);
  void arrived(const Write& write) { staleArrivals += isStale(write) ? 1 : 0; }
  void rejected(const Write& write, TokenNumber fence);
  void deduplicated(const Write& write);
  void applied(const Write& write);

  // Ground truth, for a lab.
  NodeId lastHolder() const { return grants_.empty() ? kA : grants_.back().holder; }
  /// When the last lease that `holder` was granted ends at its lock.
  TrueTime leaseEnd(NodeId holder) const;
  std::int64_t lostUpdates() const { return config_.increments ? std::max<std::int64_t>(0, distinct_ - counter_) : 0; }
  const std::optional<Rejection>& mainRejection() const { return rejection_; }
  Finding progress() const;

  /// Draws what is known only afterwards. It is in closing_marks.cpp.
  void addClosingMarks() const;

  // These are in diagnosis.cpp.
  Conclusion explainStaleWrite() const;
  Conclusion explainLostUpdate() const;
  Conclusion explainDuplicate() const;
  Conclusion explainMissedDeadline() const;
  Conclusion explainRejection(const Rejection& rejection) const;
  Conclusion conclude() const;

  std::int64_t appliedWrites = 0, staleWrites = 0, lateWrites = 0, rejectedWrites = 0, staleArrivals = 0;
  std::int64_t deduplications = 0, duplicates = 0, overlaps = 0;
  NodeId finalWriter = kNoNode;
  Safety noStaleWrite, noLostUpdate, atMostOnce;
  StaleWrite firstStale;

 private:
  /// How far B had got when its deadline came.
  struct Progress {
    int acknowledged = 0;
    TrueTime lastAcknowledgedAt{};
    /// When the next write was acknowledged, too late.
    TrueTime nextAcknowledgedAt = kNever;
    Standing standing = Standing::NotAsked;
    TrueTime since{};
    StepId lastStep = 0;
    /// They came after B had stopped waiting for them.
    int grantsIgnored = 0;
    /// The lease that B was last told to wait for.
    std::size_t grantAhead = 0;
    std::optional<Rejection> rejection;
    FaultsInTheWay faultsInTheWay;
  };

  const Lease& leaseOf(const Write& write) const { return grants_[static_cast<std::size_t>(write.madeUnder)]; }
  bool isStale(const Write& write) const {
    return newest_.holder != kNoNode && write.madeUnder < newest_.write.madeUnder;
  }
  Arrival arrivalOf(const Write& write) const;
  Rejection::Kind kindOfRejection(const Arrival& arrival) const;
  Gap gapThatLetIn(const Write& write) const;
  void crashed(NodeId node, bool loseDisk);
  void storeCrashed(bool loseDisk);
  void judgeRepeat(const Arrival& arrival);
  void judgeStale(const Arrival& arrival);
  void judgeLate(const Arrival& arrival, bool isRepeat);
  void judgeLostUpdate(const LostUpdate& lost);
  void drawOpenFence(const Lease& lease, const std::vector<Interval>& storeIsDown) const;
  Claim describeGap(Gap gap, const Arrival& arrival, const Arrival& other) const;
  Claim describeTwoLeases(const Arrival& arrival, const Arrival& other) const;
  Claim describeStanding() const;
  Conclusion explainLateWrite() const;

  World& world_;
  const Config& config_;
  TrueTime deadline_;
  std::vector<Lease> grants_;
  std::vector<std::pair<TrueTime, TokenNumber>> fenceLevels_;
  std::array<TrueTime, 2> believesUntil_{};
  std::array<Check, 2> lastCheck_{};
  std::array<OpSet, 2> appliedOps_;
  /// Of each holder's latest operation.
  std::array<Arrival, 2> firstApplication_;
  Arrival newest_;  // the last write under the latest grant that has written
  Arrival last_;
  Arrival fenceRaiser_;
  std::int64_t begun_ = 0;
  std::int64_t distinct_ = 0;
  std::int64_t counter_ = 0;
  /// The last crash in which the store forgot its fence, and the writes that it had seen.
  StepId guardsWipedIn_ = 0;
  Progress progress_;

  // What the diagnosis may be about.
  Arrival firstLate_, firstLateRepeat_, firstDuplicate_;
  LostUpdate firstLostUpdate_;
  /// The first, but one that mattered is preferred to that of a repeat.
  std::optional<Rejection> rejection_;
};

/// What the nodes of one run share.
struct Shared {
  Shared(World& world, const Config& chosen) : config(chosen), monitor(world, config) {}

  const Config config;
  Monitor monitor;
  int sharedWritesStarted = 0;
};

}  // namespace faultline::lease
