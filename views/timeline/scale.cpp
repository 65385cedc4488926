#include "views/timeline/scale.h"

#include "model/scenario/fault_kinds.h"
#include "views/timeline/measures.h"

namespace faultline {
namespace {

using namespace measures;

Interval withMargins(Interval stretch, Fraction before, Fraction after) {
  return {stretch.from - before.of(stretch.length()), stretch.to + after.of(stretch.length())};
}

Interval covering(Interval one, Interval other) { return {std::min(one.from, other.from), std::max(one.to, other.to)}; }

/// The same length, moved if need be so that it starts neither far before zero nor after the end of time.
Interval keptInBounds(Interval range) { return panned(range, Duration{}); }

/// Nothing, for a fault that has no place on the axis, such as a clock that is wrong from the start.
std::optional<Interval> extentOf(const Fault& fault) {
  if (specOf(fault.kind).shape != FaultShape::Interval && fault.at == TrueTime{}) return std::nullopt;
  return Interval{fault.at, fault.length >= kForever ? fault.at : fault.during().to};
}

double messagesPerSecondAt(const Trace& trace, TrueTime moment) {
  double perSecond = 0;
  for (const Traffic& traffic : trace.traffic) {
    const Histogram& sent = traffic.sent;
    const std::ptrdiff_t lastBin = std::ssize(sent.bins()) - 1;
    const auto bin = std::clamp<std::ptrdiff_t>((moment - sent.startOf(0)) / sent.binWidth(), 0, lastBin);
    perSecond += sent.bins()[bin] / toSeconds(sent.binWidth());
  }
  return perSecond;
}

/// How long a stretch around the moment can be and still have few enough messages.
Duration closeUpLength(const Trace& trace, TrueTime moment) {
  const double perSecond = messagesPerSecondAt(trace, moment);
  const Duration forFewArrows = perSecond > 0 ? fromSeconds(close_up::kArrows / perSecond) : kForever;
  return std::min(close_up::kMostOfRun.of(trace.active.length()), forFewArrows) + close_up::kLeastLength;
}

/// The short stretch of traffic, with quiet on both sides, that is within a few pixels of a moment.
std::optional<Interval> burstNear(const Trace& trace, TrueTime moment) {
  if (trace.window != Interval{}) return std::nullopt;  // its edges would pass for quiet
  std::vector<Interval> busy;
  const Duration reach = close_up::kBurstReach.of(trace.active.length());
  for (const Traffic& traffic : trace.traffic) {
    for (std::ptrdiff_t bin = 0; bin < std::ssize(traffic.sent.bins()); ++bin) {
      if (traffic.sent.bins()[bin] > 0) busy.push_back({traffic.sent.startOf(bin), traffic.sent.startOf(bin + 1)});
    }
  }
  busy = merged(std::move(busy));
  const auto distance = [moment](Interval each) { return std::max({each.from - moment, moment - each.to, 0ns}); };
  const auto nearest = std::ranges::min_element(busy, {}, distance);
  if (nearest == busy.end() || distance(*nearest) > reach) return std::nullopt;
  if (nearest->length() > close_up::kLongestBurstPerReach.of(reach)) return std::nullopt;
  return *nearest;
}

}  // namespace

Interval extentOf(const RunSet& runSet) {
  Interval extent{kNever, {}};
  for (const Run& run : runSet.runs) {
    if (const Trace* trace = run.trace()) extent = covering(extent, trace->active);
    if (runSet.viewpoint != kNoNode) continue;
    for (const Fault& fault : run.scenario.faults) {
      if (const std::optional<Interval> during = extentOf(fault)) extent = covering(extent, *during);
    }
  }
  // What follows the divergence would give away which history is which.
  const bool historiesLookAlike = runSet.viewpoint != kNoNode && runSet.runs.size() > 2;
  if (historiesLookAlike && runSet.divergence && runSet.divergence->at > extent.from)
    extent.to = extent.from + fit::kBeforeDivergence.of(runSet.divergence->at - extent.from);
  if (extent.from > extent.to) return {TrueTime{}, TrueTime{fit::kEmptyRun}};
  return {extent.from, std::max(extent.to, extent.from + fit::kShortestRun)};
}

Interval fitted(const RunSet& runSet) {
  Interval extent = extentOf(runSet);
  const bool startsNearZero = extent.from.time_since_epoch() < extent.length() / 2;
  if (startsNearZero) extent.from = {};
  if (extent.from > TrueTime{}) return withMargins(extent, fit::kMarginAroundLateRun, fit::kMarginAroundLateRun);
  return withMargins(extent, fit::kMarginBeforeZero, fit::kMarginAfter);
}

Interval panned(Interval range, Duration by) {
  const Duration furthestBack = -range.from.time_since_epoch() - pan::kMostBeforeZero.of(range.length());
  by = std::clamp(by, furthestBack, kEndOfTime - range.from);
  return {range.from + by, range.to + by};
}

Interval zoomed(Interval range, TrueTime fixed, double factor) {
  const double length = toSeconds(range.length());
  factor = std::clamp(length * factor, zoom::kLeastSeconds, toSeconds(kEndOfTime)) / length;
  const TrueTime from = fixed - fromSeconds(toSeconds(fixed - range.from) * factor);
  return keptInBounds({from, from + fromSeconds(length * factor)});
}

Interval closeUp(const RunSet& runSet, TrueTime moment) {
  const Trace* trace = runSet.main().trace();
  if (!trace) return fitted(runSet);
  const Duration length = closeUpLength(*trace, moment);
  for (const LabPause& labPause : trace->labPauses) {
    // What follows a pause makes sense only if it is shown from the pause's start.
    if (labPause.during.touches(moment - length, moment))
      return keptInBounds(withMargins(labPause.during, close_up::kMarginBeforePause, close_up::kMarginAfterPause));
  }
  if (const std::optional<Interval> burst = burstNear(*trace, moment))
    return keptInBounds(withMargins(*burst, close_up::kMarginBeforeBurst, close_up::kMarginAfterBurst));
  return keptInBounds({moment - length / 2, moment + length / 2});
}

}  // namespace faultline
