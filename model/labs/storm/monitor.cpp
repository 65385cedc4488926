#include "model/labs/storm/monitor.h"

namespace faultline::storm {

Finding Monitor::recovers() const {
  const bool recovered = finalGoodput() >= 0.9 * config_.rate;
  return {recovered ? Verdict::Holds : Verdict::Violated,
          text(recovered ? "Over the last sixth of the run, {} requests a second succeed: at least 90% of {}"
                         : "Over the last sixth of the run, {} requests a second succeed: still waiting for 90% of {}",
               finalGoodput(), config_.rate),
          lastFailureIn_, std::min(lastFailure_, config_.horizon)};
}

Series Monitor::offeredLoad(TrueTime end) const {
  return seriesOf({.key = "offered_load", .name = "offered load", .tone = Tone::Bad}, offered_, end, true);
}

std::vector<Exhibit> Monitor::exhibits() const {
  const TrueTime end = world_.ending() == Ending::UnderWay ? world_.now() : config_.horizon;
  const Series goodput = seriesOf({.key = "goodput", .name = "goodput", .tone = Tone::First}, goodput_, end, true);
  const Series capacity{.key = "capacity",
                        .name = "capacity",
                        .tone = Tone::Neutral,
                        .dashed = true,
                        .points = {{0, config_.capacity}, {toSeconds(config_.horizon), config_.capacity}}};
  const Series queue =
      seriesOf({.key = "queue_length", .name = "queue length", .tone = Tone::Second}, queue_, end, false);
  return {{"Load", Plot{"Requests a second", {offeredLoad(end), goodput, capacity}}},
          {"Queue", Plot{"Requests waiting at the server", {queue}}}};
}

Conclusion Monitor::conclude() const {
  const TrueTime end = config_.horizon;
  const Series offered = offeredLoad(end);
  const double goodput = std::round(finalGoodput());
  if (recovers().verdict == Verdict::Holds) {
    if (lastFailure_ == kNever)
      return {text("Calm: {} requests a second succeed", goodput),
              text("No attempt timed out, so nothing was retried.")};
    return {text("It recovers: {} requests a second succeed at the end", goodput),
            text("The last failed attempt was at {}, and the queue peaked at {}.",
                 std::chrono::round<std::chrono::seconds>(lastFailure_.time_since_epoch()), peakQueue)};
  }
  const auto reachesTheEnd = [&](const Fault& fault) {
    return fault.length > 0s && fault.at < end && fault.during().to > lastSixthFrom_;
  };
  if (std::ranges::any_of(world_.faults(), reachesTheEnd)) {
    return {text("Not recovered: {} of {} requests a second succeed at the end", goodput, config_.rate),
            text("An outage reaches into the last sixth of the run, so this says nothing about what follows it.")};
  }
  double lateLoad = 0;
  const std::size_t lateBins = std::max<std::size_t>(1, offered.points.size() / 6);
  for (std::size_t i = 1; i <= lateBins; ++i)
    lateLoad += offered.points[offered.points.size() - i].second / static_cast<double>(lateBins);
  const char* cause =
      config_.rate > config_.capacity
          ? "The load ends at {} a second. Even without retries it is over the capacity of {}."
      : lateLoad > config_.capacity
          ? "Retries hold the load at {} a second, over the capacity of {}, so the queue cannot drain."
          : "The load ends at {} a second against a capacity of {}, and goodput is not back by the end of the run.";
  return {text("No recovery: {} of {} requests a second succeed at the end", goodput, config_.rate),
          text(cause, std::round(lateLoad), config_.capacity)};
}

}  // namespace faultline::storm
