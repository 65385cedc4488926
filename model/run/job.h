#pragma once

#include <atomic>
#include <functional>

#include "model/world/world.h"

namespace faultline {

/// Shared between long work and whoever waits for it.
struct Job {
  std::atomic<bool> cancelled = false;
  std::atomic<std::int64_t> done = 0;
  std::atomic<std::int64_t> total = 0;
  /// Whether a sweep has met a run that is over a limit.
  std::atomic<bool> anyRefused = false;
  /// 0: one for each core. No result depends on it.
  unsigned threads = 0;
  std::int64_t mostEvents = kDefaultMostEvents;

  RunOptions options(bool explain) const {
    return {.explain = explain, .mostEvents = mostEvents, .cancelled = &cancelled};
  }
  void begin(std::int64_t steps) {
    done = 0;
    total = steps;
  }
};

/// Calls `work(0)` … `work(count − 1)`, handed out in that order, until the job is cancelled.
void parallelFor(std::size_t count, const Job& job, const std::function<void(std::size_t)>& work);

}  // namespace faultline
