#pragma once

#include "model/base/time.h"

namespace faultline {

/// The four timestamps of one NTP-style exchange. The true offset lies within `uncertainty` of `offset`,
/// provided that neither clock steps or drifts during it.
struct ClockSample {
  WallTime sent;      // T1, on our clock
  WallTime received;  // T2, on theirs
  WallTime answered;  // T3, on theirs
  WallTime returned;  // T4, on ours

  Duration delay() const { return (returned - sent) - (answered - received); }
  /// A negative delay means that a clock moved. Such a sample gives no interval.
  bool isPossible() const { return delay() >= 0s; }
  Duration offset() const { return ((received - sent) + (answered - returned)) / 2; }
  Duration uncertainty() const { return delay() / 2; }
  /// Without halving, so that rounding cannot push a truth at the very edge outside.
  bool admits(Duration trueOffset) const { return answered - returned <= trueOffset && trueOffset <= received - sent; }
};

}  // namespace faultline
