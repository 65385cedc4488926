#include "model/labs/clocks/monitor.h"

namespace faultline::clocks {

void Monitor::sampled(int number, const ClockSample& sample, TrueOffset truth, bool kept) {
  samples_.push_back({number, sample, Duration{static_cast<std::int64_t>(truth)}});
  if (!kept) return;
  best = samples_.back();
  interval_ = {};
  if (sample.admits(best->truth)) return;
  const Text sentence = sample.isPossible() ? text("Sample {} gives {} ± {}, which misses the true offset of {}",
                                                   number, sample.offset(), sample.uncertainty(), best->truth)
                                            : text("Sample {} gives no interval, because its round trip comes to {}",
                                                   number, sample.delay());
  interval_.violate(world_, {.op = number}, sentence);
  world_.pen().judge(kA, Fate::Violating,
                     phrase(sample.isPossible() ? "The interval misses the truth" : "A round trip cannot be negative"),
                     sentence);
}

void Monitor::used(Duration uncertainty) {
  aged = {uncertainty, trueOffset()};
  const Duration offset = best->sample.offset();
  if (!best->sample.admits(best->truth) || std::chrono::abs(aged->truth - offset) <= uncertainty + 1ns) return;
  const Text sentence = text("By the time that sample {} is used, {} ± {} misses the true offset of {}", best->number,
                             offset, uncertainty, aged->truth);
  // Its use counts as a second attempt, to tell this from a sample that was wrong from the start.
  interval_.violate(world_, {.op = best->number, .attempt = 2}, sentence);
  world_.pen().judge(kA, Fate::Violating, phrase("The interval no longer holds the truth"), sentence);
}

void Monitor::jobBegan() {
  jobBeganAt_ = world_.now();
  monotonicGap = world_.clock(kA).mono(jobBeganAt_) - world_.clock(kB).mono(jobBeganAt_);
}

void Monitor::jobEnded(Duration onWall, Duration onMonotonic) {
  wallDuration = onWall;
  monotonicDuration = onMonotonic;
  trueDuration_ = world_.now() - jobBeganAt_;
  const Duration timed = config_.timesOnWall ? onWall : onMonotonic;
  if (std::chrono::abs(timed - trueDuration_) <= 1ms) return;
  const auto sentence = phrase(
      config_.timesOnWall ? "A job of {} took {} by the wall clock" : "A job of {} took {} by the monotonic clock",
      trueDuration_, timed);
  durationIsTrue.violate(world_, {}, sentence);
  world_.pen().judge(kA, Fate::Violating, phrase("Timed as {}; in truth {}", timed, trueDuration_), sentence);
}

void Monitor::ttlFired() { ttlFiredAfter = world_.now() - jobBeganAt_; }

Finding Monitor::intervalHoldsTruth() const { return interval_.finding(best.has_value()); }

Plot Monitor::readings() const {
  const Clock& clock = world_.clock(kA);
  std::vector<TrueTime> bends{TrueTime{}, world_.now()};
  for (const Fault& fault : world_.faults()) {
    for (const TrueTime at : {fault.at - 1ns, fault.at, fault.during().to}) {
      if (at > TrueTime{} && at < world_.now()) bends.push_back(at);
    }
  }
  std::ranges::sort(bends);
  Plot plot{text("A's clocks against true time"),
            {{"wall", text("wall"), Tone::Bad}, {"monotonic", text("monotonic, from its start"), Tone::Good, true}},
            true};
  for (const TrueTime at : bends) {
    plot.series[0].points.emplace_back(toSeconds(at), toSeconds(clock.wall(at).time_since_epoch()));
    plot.series[1].points.emplace_back(toSeconds(at), toSeconds(clock.mono(at) - clock.mono({})));
  }
  return plot;
}

Ranges Monitor::estimates() const {
  constexpr std::size_t kMostShown = 4;
  Ranges ranges{text("B's offset: the estimate, and the simulated truth")};
  for (const Judged& each : samples_) {
    const bool kept = each.number == best->number;
    if (!each.sample.isPossible() || (!kept && ranges.ranges.size() + 1 >= kMostShown)) continue;
    ranges.ranges.push_back({text(kept && samples_.size() > 1 ? "Sample {}, kept" : "Sample {}", each.number),
                             each.sample.offset(), each.sample.uncertainty(), each.truth});
  }
  if (aged && best->sample.isPossible())
    ranges.ranges.push_back(
        {text("{} later", config_.useAfter), best->sample.offset(), aged->uncertainty, aged->truth});
  return ranges;
}

Table Monitor::stamps() const {
  Table table{text("Readings"), {text("Reading"), text("Value")}};
  if (best) {
    const ClockSample& kept = best->sample;
    table.rows = {{text("T1 and T4, on A's wall clock"), text("{} and {}", kept.sent, kept.returned)},
                  {text("T2 and T3, on B's wall clock"), text("{} and {}", kept.received, kept.answered)}};
  }
  if (monotonicGap) {
    table.rows.push_back({text("Monotonic: A and B"),
                          text("{} and {}", world_.clock(kA).mono(jobBeganAt_), world_.clock(kB).mono(jobBeganAt_))});
    table.rows.push_back(
        {text("Their difference"), text(config_.oneHost ? "{}: one clock" : "{}: meaningless", *monotonicGap)});
  }
  return table;
}

bool Monitor::clocksDisagree() const {
  return wallDuration && std::chrono::abs(*wallDuration - *monotonicDuration) > 1ms;
}

std::vector<Exhibit> Monitor::exhibits() const {
  const Exhibit estimate{"Estimate", estimates()};
  const Exhibit clocks{"Clocks", readings()};
  const Exhibit table{"Readings", stamps()};
  if (clocksDisagree() || durationIsTrue.violated()) return {clocks, estimate, table};
  return {estimate, clocks, table};
}

}  // namespace faultline::clocks
