#pragma once

#include "model/check/properties.h"
#include "model/labs/lww/protocol.h"

namespace faultline::lww {

/// Starts each write when it is due, and knows the true order in which writes began and were acknowledged.
class Monitor {
 public:
  Monitor(World& world, const Config& config);

  void began(int op);
  void stamped(int op, const Stamp& stamp);
  void sent(int op);
  void arrived(int op) { of(op).hasArrived = true; }
  void acknowledged(int op);
  void stored(int op) { of(op).storedIn = world_.step(); }
  void discarded(int op, int inFavourOf);
  void holds(std::vector<int> ops) { held_ = std::move(ops); }

  std::string finalValue() const;
  std::int64_t conflicts() const { return std::max<std::int64_t>(0, std::ssize(held_) - 1); }
  std::optional<Duration> wallStamp(int op) const;
  bool anyStored() const { return std::ranges::any_of(writes_, &Fact::storedIn); }
  // These two are in diagnosis.cpp.
  Conclusion explainLostWrite() const;
  Conclusion conclude() const;

  std::vector<Exhibit> exhibits() const { return {{"Writes", trueOrder()}}; }

  std::int64_t lostWrites = 0;
  Duration longestWait{};
  Safety noLostWrite;

 private:
  struct Fact {
    TrueTime began = kNever, stampedAt = kNever, sentAt = kNever, acknowledged = kNever;
    Stamp stamp;
    StepId storedIn = 0;
    bool hasArrived = false;
    bool lost = false;
    /// The stamps that its writer had made and then lost with its disk, merged into one.
    Stamp forgotten;
  };
  /// One write that the store threw away, and the one that it kept instead.
  struct Choice {
    int loser = 0;
    int winner = 0;
  };

  Fact& of(int op) { return writes_[static_cast<std::size_t>(op - 1)]; }
  const Fact& of(int op) const { return writes_[static_cast<std::size_t>(op - 1)]; }
  void release(int op);
  void crashed(NodeId node, bool loseDisk);
  Mention writerOf(int op) const { return world_.mention(config_.write(op).writer); }
  /// How far the clock of a write's writer was ahead of true time.
  Duration clockError(int op, TrueTime at) const;
  void claimWallClocks(Conclusion& conclusion) const;
  void claimLogicalClocks(Conclusion& conclusion) const;
  void claimBrokenBound(Conclusion& conclusion) const;
  std::optional<Conclusion> concludeFromMissingWrite() const;
  void claimCommitWait(Conclusion& conclusion) const;
  Table trueOrder() const;

  World& world_;
  const Config& config_;
  std::vector<Fact> writes_;
  std::vector<int> held_;
  /// For each writer: all its stamps so far, and those that it has lost with a disk.
  std::array<Stamp, 3> stampsMade_, stampsForgotten_;
  bool anyDiskWasLost_ = false;
  Choice loss_;
  /// The first in which the later write gave way, without that counting as a loss.
  Choice overlap_;
  /// The first write that went with the store's disk.
  int wiped_ = 0;
};

/// What the nodes of one run share.
struct Shared {
  Shared(World& world, Config chosen) : config(std::move(chosen)), monitor(world, config) {}

  const Config config;
  Monitor monitor;
};

}  // namespace faultline::lww
