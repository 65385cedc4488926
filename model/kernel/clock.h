#pragma once

#include <vector>

#include "model/base/time.h"

namespace faultline {

/// Sorts intervals, and joins those that overlap or meet.
std::vector<Interval> merged(std::vector<Interval> intervals);

/// A host's two clocks as functions of true time. Clock faults are known before the run starts.
class Clock {
 public:
  struct Step {
    TrueTime at;
    Duration by;
  };

  Clock() = default;
  Clock(Duration uptime, double driftPpm, std::vector<Step> steps, std::vector<Interval> suspensions);

  WallTime wall(TrueTime time) const { return WallTime{drifted(time.time_since_epoch()) + skewAt(time)}; }
  MonoTime mono(TrueTime time) const { return MonoTime{uptime_ + drifted(awakeUntil(time))}; }

  /// The first moment from `now` on at which the clock reads at least `reading`.
  TrueTime when(MonoTime reading, TrueTime now) const;
  TrueTime when(WallTime reading, TrueTime now) const;
  /// When a timer set at `now` falls due.
  TrueTime after(Duration wait, TrueTime now) const {
    return drift_ == 0 && sleeps_.empty() ? later(now, wait) : when(mono(now) + wait, now);
  }

 private:
  struct Sleep {
    Interval during;
    Duration awakeBefore;
  };

  Duration drifted(Duration elapsed) const {
    if (drift_ == 0) return elapsed;
    return elapsed + Duration{std::llround(static_cast<double>(elapsed.count()) * drift_)};
  }
  Duration undrifted(Duration reading) const;
  Duration skewAt(TrueTime time) const;
  Duration awakeUntil(TrueTime time) const;

  Duration uptime_{};
  double drift_ = 0;
  std::vector<Step> totals_;  // by time, each with the sum of all steps so far
  std::vector<Sleep> sleeps_;
};

}  // namespace faultline
