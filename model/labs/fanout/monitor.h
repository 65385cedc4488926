#pragma once

#include <unordered_map>

#include "model/check/properties.h"
#include "model/labs/fanout/protocol.h"
#include "model/parts/budget.h"

namespace faultline::fanout {

/// Counts the calls that reach each level, and knows which work nobody waits for any more.
class Monitor {
 public:
  Monitor(World& world, const Config& config) : world_(world), config_(config) {}

  void reached(NodeId node);
  void awaiting(std::int64_t attempts) { peakInFlight = std::max(peakInFlight, attempts); }
  void began(NodeId layer, TaskId task, TaskId parent, Name call);
  void called(NodeId layer, TaskId task, int attempt);
  void gaveUp(TaskId task, int attempt);
  void finished(TaskId task);

  std::int64_t downstreamCalls() const { return reaching_[config_.database()]; }
  double amplification() const { return static_cast<double>(downstreamCalls()) / config_.calls; }
  // These two are in diagnosis.cpp.
  Conclusion explainOverload() const;
  Conclusion conclude() const;

  std::vector<Exhibit> exhibits() const;
  /// Writes under each layer how many of its calls reached the next.
  void captionLanes() const;

  std::int64_t successes = 0, shed = 0, peakInFlight = 0, pastDeadline = 0;
  Safety boundedLoad;

 private:
  /// Kept only for tasks that are drawn.
  struct Drawn {
    int span;
    int parentAttempt;
    bool abandoned = false;
    int givenUpThrough = 0;
    std::vector<TaskId> children;
  };

  void abandon(TaskId task);
  void claimRetries(Conclusion& conclusion) const;
  double mostCallsAllowed() const { return config_.mostAmplification * config_.calls; }

  World& world_;
  const Config& config_;
  std::array<std::int64_t, Path::kDeepest + 1> reaching_{};
  std::array<std::int64_t, Path::kDeepest> retries_{};
  std::int64_t copies_ = 0;
  std::unordered_map<TaskId, Drawn> drawn_;
};

/// What the nodes of one run share.
struct Shared {
  Shared(World& world, const Config& chosen, const Budget& full)
      : config(chosen), fullBudget(full), sharedBudget(full), monitor(world, config) {}

  const Config config;
  const Budget fullBudget;
  Budget sharedBudget;
  Monitor monitor;
  TaskId tasksMade = 0;
};

}  // namespace faultline::fanout
