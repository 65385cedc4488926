#pragma once

#include "model/compare/run_set.h"

namespace faultline {

/// True time against x.
struct TimeScale {
  Interval range;
  double left = 0;
  double right = 1;

  double width() const { return right - left; }
  double secondsPerPixel() const { return toSeconds(range.length()) / width(); }
  double x(TrueTime time) const { return left + toSeconds(time - range.from) / secondsPerPixel(); }
  double clampedX(TrueTime time) const { return std::clamp(x(time), left, right); }
  TrueTime time(double x) const { return range.from + fromSeconds((x - left) * secondsPerPixel()); }
  bool shows(TrueTime time) const { return range.touches(time, time); }
};

/// From the first thing that happens to the last, faults included.
Interval extentOf(const RunSet& runSet);
/// The extent, with room around it.
Interval fitted(const RunSet& runSet);
/// `factor` times as long, with `fixed` staying where it is.
Interval zoomed(Interval range, TrueTime fixed, double factor);
Interval panned(Interval range, Duration by);
/// A stretch around a moment of a big run that is short enough to show its messages one by one.
Interval closeUp(const RunSet& runSet, TrueTime moment);

}  // namespace faultline
