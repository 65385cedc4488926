#pragma once

#include <QTimer>

#include "app/platform/threads.h"

namespace faultline::platform {

/// Does steps on the interface's own thread, in slices that leave time for drawing and input.
class EventLoopDriver final : public StepDriver {
 public:
  EventLoopDriver();
  void start(std::function<bool()> step) override;

 private:
  void runSlice();

  std::function<bool()> step_;
  QTimer timer_;
};

}  // namespace faultline::platform
