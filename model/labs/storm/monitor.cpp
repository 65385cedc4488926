#include "model/labs/storm/monitor.h"

namespace faultline::storm {

Finding Monitor::recovers() const {
  const bool recovered = finalGoodput() >= 0.9 * config_.rate;
  return {recovered ? Verdict::Holds : Verdict::Violated,
          text(recovered ? "Over the last sixth of the run, {} requests a second succeed: at least 90% of {}"
                         : "Over the last sixth of the run, {} requests a second succeed: still waiting for 90% of {}",
               finalGoodput(), config_.rate),
          lastFailureIn_, config_.horizon};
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

}  // namespace faultline::storm
