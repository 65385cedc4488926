#pragma once

#include <limits>

#include "model/trace/trace.h"

namespace faultline {

/// How far the learner has played or stepped through a run.
struct Playhead {
  TrueTime at;
  /// Where several events share that instant, the last of the first run's that has happened.
  StepId step = std::numeric_limits<StepId>::max();
  bool operator==(const Playhead&) const = default;
};

/// The events that have happened by then.
inline std::span<const Step> stepsUpTo(const Trace& trace, Playhead playhead) {
  const auto hasHappened = [&](const Step& step) { return step.at <= playhead.at && step.id <= playhead.step; };
  return {trace.steps.begin(), std::ranges::partition_point(trace.steps, hasHappened)};
}

}  // namespace faultline
