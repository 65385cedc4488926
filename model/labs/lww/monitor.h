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
  void sent(int op) { longestWait = std::max(longestWait, world_.now() - of(op).stampedAt); }
  void acknowledged(int op);
  void stored(int op) { of(op).storedIn = world_.step(); }
  void discarded(int op, int inFavourOf);
  void holds(std::vector<int> ops) { held_ = std::move(ops); }

  std::string finalValue() const;
  std::int64_t conflicts() const { return std::max<std::int64_t>(0, std::ssize(held_) - 1); }
  std::optional<Duration> wallStamp(int op) const;
  bool anyStored() const { return std::ranges::any_of(writes_, &Fact::storedIn); }
  Conclusion conclude() const;
  std::vector<Exhibit> exhibits() const { return {{"Writes", trueOrder()}}; }

  std::int64_t lostWrites = 0;
  Duration longestWait{};
  Safety noLostWrite;

 private:
  struct Fact {
    TrueTime began = kNever, stampedAt = kNever, acknowledged = kNever;
    Stamp stamp;
    StepId storedIn = 0;
    bool lost = false;
  };

  Fact& of(int op) { return writes_[static_cast<std::size_t>(op - 1)]; }
  const Fact& of(int op) const { return writes_[static_cast<std::size_t>(op - 1)]; }
  void release(int op);
  Text whyLost(int op, int winner) const;
  Table trueOrder() const;

  World& world_;
  const Config& config_;
  std::vector<Fact> writes_;
  std::vector<int> held_;
  Text lossCause_;
  bool boundWasFalse_ = false;
};

/// What the nodes of one run share.
struct Shared {
  Shared(World& world, Config chosen) : config(std::move(chosen)), monitor(world, config) {}

  const Config config;
  Monitor monitor;
};

}  // namespace faultline::lww
