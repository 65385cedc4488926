#pragma once

#include <atomic>

#include "model/base/resumable.h"
#include "model/world/world.h"

namespace faultline {

/// What a piece of long work may use, and how far it has got.
struct Job {
  /// No result depends on it.
  unsigned threads = 1;
  /// In any one run.
  std::int64_t mostEvents = kDefaultMostEvents;

  std::atomic<std::int64_t> done = 0;
  std::atomic<std::int64_t> total = 0;
  /// Whether a sweep has met a run that is over a limit.
  std::atomic<bool> anyRefused = false;

  /// Set by the work once it has delivered its main result, and what is left may be dropped without waiting.
  std::atomic<bool> isDispensable = false;

  RunOptions numbersOnly() const { return {.explain = false, .mostEvents = mostEvents}; }
  RunOptions verdictsOnly() const { return {.explain = false, .wantsMetrics = false, .mostEvents = mostEvents}; }
  RunOptions withSentences() const { return {.explain = true, .mostEvents = mostEvents}; }
  RunOptions withTrace(const Recording& recording) const { return {.recording = recording, .mostEvents = mostEvents}; }

  void beginCounting(std::int64_t parts) {
    done = 0;
    total = parts;
  }
};

/// For work that has thrown.
inline Text describeFailure(const std::exception& problem) {
  if (dynamic_cast<const std::bad_alloc*>(&problem))
    return "There is not enough memory to finish this. Try something smaller.";
  return text("This could not be finished, because of an error inside Faultline: {}", problem.what());
}

}  // namespace faultline
