#include "model/labs/clocks/monitor.h"

namespace faultline::clocks {

void Monitor::stamped(int number) { truths_.try_emplace(number, trueOffset()); }

void Monitor::sampled(int number, const ClockSample& sample, bool kept) {
  samples_.push_back({number, sample, truths_.at(number)});
  if (!kept) return;
  best = samples_.back();
  if (sample.admits(best->truth)) {
    interval_ = Safety().finding(true);
    return;
  }
  const Text sentence = text("The estimate {} ± {} misses the true offset of {} (MOCK)", sample.offset(),
                             sample.uncertainty(), best->truth);
  interval_ = {Verdict::Violated, sentence, world_.step(), world_.now()};
  world_.pen().judge(kA, Fate::Violating, phrase("The interval misses the truth"), sentence);
}

void Monitor::used(Duration uncertainty) {
  aged = {uncertainty, trueOffset()};
  const Duration offset = best->sample.offset();
  if (interval_.verdict == Verdict::Violated || std::chrono::abs(aged->truth - offset) <= uncertainty + 1ns) return;
  const Text sentence = text("When it is used, the estimate {} ± {} misses the true offset of {} (MOCK)", offset,
                             uncertainty, aged->truth);
  interval_ = {Verdict::Violated, sentence, world_.step(), world_.now()};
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
  durationIsTrue.violate(world_, sentence);
  world_.pen().judge(kA, Fate::Violating, phrase("Timed as {}; in truth {}", timed, trueDuration_), sentence);
}

void Monitor::ttlFired() { ttlFiredAfter = world_.now() - jobBeganAt_; }

Finding Monitor::intervalHoldsTruth() const { return best ? interval_ : Safety().finding(false); }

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
  Ranges ranges{text("B's offset: the estimate, and the truth (MOCK)")};
  for (const Judged& each : samples_) {
    const bool kept = each.number == best->number;
    if (!kept && ranges.ranges.size() + 1 >= kMostShown) continue;
    ranges.ranges.push_back({text(kept && samples_.size() > 1 ? "Sample {}, kept" : "Sample {}", each.number),
                             each.sample.offset(), each.sample.uncertainty(), each.truth});
  }
  if (aged)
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

Conclusion Monitor::conclude() const {
  const Text ttl =
      ttlFiredAfter ? text("The TTL of {} fired after {}.", config_.ttl, *ttlFiredAfter) : text("The TTL never fired.");

  if (durationIsTrue.violated()) {
    return {durationIsTrue.reason(),
            text(config_.timesOnWall
                     ? "The wall clock did not follow true time (MOCK). {}"
                     : "A monotonic clock never steps, but it drifts, and on many systems it stops in a suspend. {}",
                 ttl)};
  }
  if (interval_.verdict == Verdict::Violated)
    return {interval_.reason, text(best->sample.admits(best->truth)
                                       ? "Since the sample, the clocks have moved apart by more than A allowed for."
                                       : "A clock moved during the sample. The arithmetic assumes that none does.")};
  if (clocksDisagree()) {
    return {text(config_.timesOnWall ? "The wall clock times the job truly: {}"
                                     : "The monotonic clock times the job truly: {}",
                 trueDuration_),
            text("The other clock says {} (MOCK). {}", config_.timesOnWall ? *monotonicDuration : *wallDuration, ttl)};
  }
  if (!best) return {text("No sample came back, so A knows nothing of B's clock"), ttl};
  const Duration offset = best->sample.offset();
  const Duration radius = aged ? aged->uncertainty : best->sample.uncertainty();
  if (config_.oneHost) {
    return {text("Two containers measure {} ± {}: they share one clock", offset, radius),
            text("This shows nothing about skew between hosts.")};
  }
  const Text headline =
      text("B's offset is {} ± {}: anywhere from {} to {}", offset, radius, offset - radius, offset + radius);
  if (aged) {
    return {headline, text("It allows {} ppm of drift for {}, on top of the sample's ± {}. The truth is now {} (MOCK).",
                           config_.mostDriftPpm, config_.useAfter, best->sample.uncertainty(), aged->truth)};
  }
  return {headline, offset == best->truth
                        ? text("The truth is {} (MOCK). A cannot know that it hit the middle.", best->truth)
                        : text("The truth is {} (MOCK): the estimate is {} off, and A cannot tell.", best->truth,
                               std::chrono::abs(offset - best->truth))};
}

}  // namespace faultline::clocks
