#pragma once

#include "model/check/series.h"
#include "model/parts/backoff.h"
#include "model/parts/budget.h"

namespace faultline::storm {

inline constexpr NodeId kClients = 0, kServer = 1;

struct Config {
  double rate, capacity;
  Duration latency, timeout;
  TrueTime horizon;
  int attempts;
  std::size_t queueLimit;
  bool dropsExpired;
  Backoff backoff;
  Duration service = fromSeconds(1 / capacity);
};

/// Keeps per-second series of a run that is too big to keep whole.
class Monitor {
 public:
  Monitor(World& world, const Config& config)
      : world_(world), config_(config), lastSixthFrom_(config.horizon - config.horizon.time_since_epoch() / 6) {
    world.onCrash = [this](NodeId node, bool) {
      if (node == kServer) queued(0);
    };
  }

  void sent() {
    ++attemptsSent;
    offered_.add(world_.now());
    // Requests pile up in front of a paused server too.
    if (world_.waitingAt(kServer) > 0) queued(backlog_);
  }
  /// The server is handling a request.
  void reached() {
    if (world_.now() < lastSixthFrom_) return;
    if (world_.present().isCopy) {
      ++lateCopies_;
    } else if (world_.present().name.attempt == 1) {
      ++lateFirstAttempts_;
    } else {
      ++lateRetries_;
    }
  }
  void succeeded() {
    ++successes;
    goodput_.add(world_.now());
    lateSuccesses_ += world_.now() >= lastSixthFrom_ ? 1 : 0;
  }
  void failed() {
    lastFailure_ = world_.now();
    lastFailureIn_ = world_.step();
  }
  void queued(std::size_t backlog) {
    backlog_ = backlog;

    const auto waiting = static_cast<double>(backlog + world_.waitingAt(kServer));
    peakQueue = std::max(peakQueue, static_cast<std::int64_t>(waiting));
    queue_.add(world_.now(), waiting);
    world_.pen().level(kServer, waiting);
  }

  double finalGoodput() const { return finalRateOf(lateSuccesses_); }
  double amplification() const {
    return requests == 0 ? 0 : static_cast<double>(attemptsSent) / static_cast<double>(requests);
  }
  Finding recovers() const;
  // These two are in diagnosis.cpp.
  Conclusion explainNoRecovery() const;
  Conclusion conclude() const;

  std::vector<Exhibit> exhibits() const;

  std::int64_t requests = 0, attemptsSent = 0, successes = 0, shed = 0, peakQueue = 0;

 private:
  static constexpr std::int64_t kMostBins = 8192;

  Series offeredLoad(TrueTime end) const;
  double finalRateOf(std::int64_t count) const {
    return static_cast<double>(count) / toSeconds(config_.horizon - lastSixthFrom_);
  }
  Claim describeFinalLoad() const;

  World& world_;
  const Config& config_;
  TrueTime lastSixthFrom_;
  TrueTime lastFailure_ = kNever;
  StepId lastFailureIn_ = 0;
  // In the last sixth of the run.
  std::int64_t lateSuccesses_ = 0, lateFirstAttempts_ = 0, lateRetries_ = 0, lateCopies_ = 0;
  std::size_t backlog_ = 0;
  Histogram offered_{1s, Histogram::Keeps::Sum, {}, kMostBins};
  Histogram goodput_ = offered_;
  Histogram queue_{1s, Histogram::Keeps::Peak, {}, kMostBins};
};

/// What the nodes of one run share.
struct Shared {
  Shared(World& world, const Config& chosen, const Budget& full)
      : config(chosen), fullBudget(full), monitor(world, config) {}

  const Config config;
  const Budget fullBudget;
  Monitor monitor;
};

}  // namespace faultline::storm
