#pragma once

#include <functional>
#include <memory>

namespace faultline::platform {

/// How many threads long work may use. It is 0 where there are none but the interface's own.
unsigned backgroundThreads();

/// Calls a function again and again, without holding up the interface: on a thread of its own or, where there are no
/// threads, a few milliseconds at a time between the interface's events.
class StepDriver {
 public:
  /// It stops after the step that is under way, if there is one.
  virtual ~StepDriver() = default;
  /// Calls `step` until it returns true. It must not be called again before then.
  virtual void start(std::function<bool()> step) = 0;
};

std::unique_ptr<StepDriver> makeStepDriver();

/// Lets go of something that is slow to free, without holding up the interface if that can be helped.
void releaseInBackground(std::shared_ptr<const void> large);

}  // namespace faultline::platform
