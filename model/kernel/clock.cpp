#include "model/kernel/clock.h"

#include <algorithm>

namespace faultline {

std::vector<Interval> merged(std::vector<Interval> intervals) {
  std::ranges::sort(intervals, {}, &Interval::from);
  std::vector<Interval> joined;
  for (const Interval& next : intervals) {
    if (!joined.empty() && next.from <= joined.back().to) {
      joined.back().to = std::max(joined.back().to, next.to);
    } else {
      joined.push_back(next);
    }
  }
  return joined;
}

Clock::Clock(Duration uptime, double driftPpm, std::vector<Step> steps, std::vector<Interval> suspensions)
    : uptime_(uptime), drift_(driftPpm / 1e6), totals_(std::move(steps)) {
  std::ranges::sort(totals_, {}, &Step::at);
  for (std::size_t i = 1; i < totals_.size(); ++i) totals_[i].by += totals_[i - 1].by;
  for (const Interval& sleep : merged(std::move(suspensions))) sleeps_.push_back({sleep, awakeUntil(sleep.from)});
}

Duration Clock::skewAt(TrueTime time) const {
  const auto next = std::ranges::upper_bound(totals_, time, {}, &Step::at);
  return next == totals_.begin() ? 0s : std::prev(next)->by;
}

Duration Clock::awakeUntil(TrueTime time) const {
  if (sleeps_.empty()) return time.time_since_epoch();
  const auto next = std::ranges::upper_bound(sleeps_, time, {}, [](const Sleep& sleep) { return sleep.during.from; });
  if (next == sleeps_.begin()) return time.time_since_epoch();
  const Sleep& last = *std::prev(next);
  return last.awakeBefore + std::max(Duration{}, time - last.during.to);
}

Duration Clock::undrifted(Duration reading) const {
  if (drift_ == 0) return std::min(reading, kForever);
  const double estimate = static_cast<double>(reading.count()) / (1 + drift_);
  if (estimate >= static_cast<double>(kForever.count())) return kForever;
  Duration elapsed{static_cast<std::int64_t>(estimate) - 1};
  while (drifted(elapsed) < reading) ++elapsed;
  return elapsed;
}

TrueTime Clock::when(MonoTime reading, TrueTime now) const {
  const Duration awake = undrifted(reading.time_since_epoch() - uptime_);
  const auto next = std::ranges::lower_bound(sleeps_, awake, {}, &Sleep::awakeBefore);
  if (next == sleeps_.begin()) return std::max(now, TrueTime{awake});
  const Sleep& last = *std::prev(next);
  return std::max(now, later(last.during.to, awake - last.awakeBefore));
}

TrueTime Clock::when(WallTime reading, TrueTime now) const {
  while (true) {
    const TrueTime reached = std::max(now, TrueTime{undrifted(reading.time_since_epoch() - skewAt(now))});
    const auto step = std::ranges::upper_bound(totals_, now, {}, &Step::at);
    if (step == totals_.end() || reached < step->at) return reached;
    now = step->at;
  }
}

}  // namespace faultline
