#include "app/platform/event_loop_driver.h"

#include <QDeadlineTimer>

namespace faultline::platform {
namespace {

/// A quarter of a 60 Hz frame, since a run, a chart and a lesson's check can all be under way at once.
constexpr std::chrono::milliseconds kSlice{4};

}  // namespace

void EventLoopDriver::start(std::function<bool()> step) {
  step_ = std::move(step);
  callSoon_(lifetime_, [this] { runSlice(); });
}

void EventLoopDriver::runSlice() {
  const QDeadlineTimer slice(kSlice, Qt::PreciseTimer);
  while (!step_()) {
    if (slice.hasExpired()) return callSoon_(lifetime_, [this] { runSlice(); });
  }

  step_ = {};
}

}  // namespace faultline::platform
