#include "views/timeline/scale.h"

#include "model/scenario/fault_kinds.h"

namespace faultline {
namespace {

/// The short stretch of traffic, with quiet on both sides, that is within a few pixels of a moment.
std::optional<Interval> burstNear(const Trace& trace, TrueTime moment) {
  if (trace.window != Interval{}) return std::nullopt;  // its edges would pass for quiet
  std::vector<Interval> busy;
  const Duration reach = trace.active.length() / 50;
  for (const Traffic& traffic : trace.traffic) {
    for (std::ptrdiff_t bin = 0; bin < std::ssize(traffic.sent.bins()); ++bin) {
      if (traffic.sent.bins()[bin] > 0) busy.push_back({traffic.sent.startOf(bin), traffic.sent.startOf(bin + 1)});
    }
  }
  busy = merged(std::move(busy));
  const auto distance = [moment](Interval each) { return std::max({each.from - moment, moment - each.to, 0ns}); };
  const auto nearest = std::ranges::min_element(busy, {}, distance);
  if (nearest == busy.end() || distance(*nearest) > reach || nearest->length() > reach / 4) return std::nullopt;
  return *nearest;
}

}  // namespace

Interval extentOf(const RunSet& runSet) {
  Interval extent{kNever, {}};
  for (const Run& run : runSet.runs) {
    const Trace* trace = run.trace();
    if (trace) extent = {std::min(extent.from, trace->active.from), std::max(extent.to, trace->active.to)};
    if (runSet.viewpoint != kNoNode) continue;
    for (const Fault& fault : run.scenario.faults) {
      if (specOf(fault.kind).shape != FaultShape::Interval && fault.at == TrueTime{}) continue;
      extent = {std::min(extent.from, fault.at),
                std::max(extent.to, fault.length >= kForever ? fault.at : fault.during().to)};
    }
  }
  // What follows the parting would give away which history is which.
  if (runSet.viewpoint != kNoNode && runSet.divergence && runSet.runs.size() > 2 &&
      runSet.divergence->at > extent.from) {
    extent.to = extent.from + (runSet.divergence->at - extent.from) * 9 / 10;
  }
  if (extent.from > extent.to) return {{}, TrueTime{1s}};
  return {extent.from, std::max(extent.to, extent.from + 1ms)};
}

Interval fitted(const RunSet& runSet) {
  Interval extent = extentOf(runSet);
  if (extent.from.time_since_epoch() < extent.length() / 2) extent.from = {};
  const Duration length = extent.length();
  if (extent.from > TrueTime{}) return {extent.from - length / 3, extent.to + length / 3};
  return {extent.from - length / 70, extent.to + length / 12};
}

Interval panned(Interval range, Duration by) {
  by = std::clamp(by, -range.from.time_since_epoch() - range.length() / 20, kEndOfTime - range.from);
  return {range.from + by, range.to + by};
}

Interval zoomed(Interval range, TrueTime fixed, double factor) {
  const double length = toSeconds(range.length());
  factor = std::clamp(length * factor, 1e-5, toSeconds(kEndOfTime)) / length;
  const TrueTime from = fixed - fromSeconds(toSeconds(fixed - range.from) * factor);
  return panned({from, from + fromSeconds(length * factor)}, {});
}

Interval closeUp(const RunSet& runSet, TrueTime moment) {
  constexpr double kArrows = 40;  // so that a busier stretch than the mean still has few enough to be labelled
  const Trace* trace = runSet.main().trace();
  if (!trace) return fitted(runSet);
  double perSecond = 0;
  for (const Traffic& traffic : trace->traffic) {
    const auto& bins = traffic.sent.bins();
    const auto bin = std::clamp<std::ptrdiff_t>((moment - traffic.sent.startOf(0)) / traffic.sent.binWidth(), 0,
                                                std::ssize(bins) - 1);
    perSecond += bins[bin] / toSeconds(traffic.sent.binWidth());
  }
  const Duration length =
      std::min(trace->active.length() / 20, perSecond > 0 ? fromSeconds(kArrows / perSecond) : kForever) + 10us;
  for (const LabPause& labPause : trace->labPauses) {
    // What follows a pause is told from the pause's start.
    if (labPause.during.touches(moment - length, moment)) {
      return panned(
          {labPause.during.from - labPause.during.length() / 10, labPause.during.to + labPause.during.length() / 7},
          {});
    }
  }
  if (const auto burst = burstNear(*trace, moment))
    return panned({burst->from - burst->length() / 8, burst->to + burst->length() / 4}, {});
  return panned({moment - length / 2, moment + length / 2}, {});
}

}  // namespace faultline
