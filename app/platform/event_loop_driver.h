#pragma once

#include <QObject>

#include "app/platform/threads.h"

namespace faultline::platform {

/// Does steps on the interface's own thread, in slices that leave time for drawing and input.
class EventLoopDriver final : public StepDriver {
 public:
  /// Has a function called once the events that are waiting have been handled, unless `owner` is gone by then.
  using CallSoon = std::function<void(QObject& owner, std::function<void()>)>;

  explicit EventLoopDriver(CallSoon callSoon) : callSoon_(std::move(callSoon)) {}
  void start(std::function<bool()> step) override;

 private:
  void runSlice();

  CallSoon callSoon_;
  std::function<bool()> step_;
  QObject lifetime_;
};

}  // namespace faultline::platform
