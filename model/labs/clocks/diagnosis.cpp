// What the monitor saw, in words. Each sentence is said only where the facts that it states were recorded.
#include "model/labs/clocks/monitor.h"

namespace faultline::clocks {

Claim Monitor::describeTtl() const {
  if (!ttlFiredAfter) return {"ttl", "The TTL never fired."};
  return {"ttl", text("The TTL of {} fired after {}.", config_.ttl, *ttlFiredAfter)};
}

Conclusion Monitor::explainMissedTruth() const {
  Conclusion conclusion{interval_.reason()};
  if (best->sample.admits(best->truth)) {
    conclusion.claim(
        "moved_since",
        text("Since the sample, the difference between the clocks has changed by more than {} allowed for.",
             world_.mention(kA)));
    return conclusion;
  }
  conclusion.claim(
      "moved_during",
      "A clock stepped or drifted while the sample was taken, and the arithmetic assumes that neither does.");
  if (!best->sample.isPossible())
    conclusion.claim("impossible_sample", "A real client would throw such a sample away.");
  return conclusion;
}

Conclusion Monitor::explainFalseDuration() const {
  const Mention a = world_.mention(kA);
  const Interval job{jobBeganAt_, jobBeganAt_ + trueDuration_};
  Duration stepped{};
  bool wasSuspended = false;
  for (const Fault& fault : world_.faults()) {
    const bool isOnItsHost =
        fault.message.empty() && hostOf(world_.nodes(), findNode(world_.nodes(), fault.node)) == kA;
    if (!isOnItsHost || fault.at > job.to) continue;
    if (fault.kind == FaultKind::Skew && fault.at > job.from) stepped += fault.by;
    if (fault.kind == FaultKind::Suspend && fault.length > 0s && fault.at < job.to && fault.during().to > job.from)
      wasSuspended = true;
  }

  Conclusion conclusion{durationIsTrue.reason()};
  if (config_.timesOnWall && stepped != 0s) {
    conclusion.claim("clock_stepped", text(stepped < 0s ? "{}'s wall clock stepped back by {} during the job."
                                                        : "{}'s wall clock stepped forward by {} during the job.",
                                           a, std::chrono::abs(stepped)));
  } else if (!config_.timesOnWall && wasSuspended) {
    conclusion.claim("clock_slept", text("{} was suspended during the job, and this monotonic clock stands still in a "
                                         "suspend, as Linux's CLOCK_MONOTONIC does.",
                                         a));
  } else {
    conclusion.claim("clock_drifted", text("{}'s clocks drift, which means that they run at the wrong rate.", a));
  }
  conclusion.claims.push_back(describeTtl());
  return conclusion;
}

Conclusion Monitor::describeEstimate() const {
  const Mention a = world_.mention(kA);
  const Duration offset = best->sample.offset();
  const Duration radius = aged ? aged->uncertainty : best->sample.uncertainty();
  if (config_.oneHost) {
    return {text("Two containers measure {} ± {}: they share one clock", offset, radius),
            {{"one_clock", "This shows nothing about skew between hosts."}}};
  }
  Conclusion conclusion{text("{}'s offset is {} ± {}: anywhere from {} to {}", world_.mention(kB), offset, radius,
                             offset - radius, offset + radius)};
  if (aged) {
    conclusion.claim(
        "aged",
        text("That allows for {} ppm of drift over {}, on top of the sample's ± {}. The simulated truth is now {}.",
             config_.mostDriftPpm, config_.useAfter, best->sample.uncertainty(), aged->truth));
  } else if (offset == best->truth) {
    conclusion.claim(
        "hit_the_middle",
        text("The simulated truth is {}, but {} cannot know that its estimate is exactly right.", best->truth, a));
  } else {
    conclusion.claim("off_centre", text("The simulated truth is {}, so the estimate is {} off, and {} cannot tell.",
                                        best->truth, std::chrono::abs(offset - best->truth), a));
  }
  return conclusion;
}

Conclusion Monitor::conclude() const {
  if (clocksDisagree()) {
    const Text other = config_.timesOnWall ? text("The monotonic clock says {}.", *monotonicDuration)
                                           : text("The wall clock says {}.", *wallDuration);
    return {text(config_.timesOnWall ? "The wall clock times the job truly: {}"
                                     : "The monotonic clock times the job truly: {}",
                 trueDuration_),
            {{"other_clock", other}, describeTtl()}};
  }
  if (best) return describeEstimate();
  return {text("{} completes no sample, so it knows nothing of {}'s clock", world_.mention(kA), world_.mention(kB)),
          {describeTtl()}};
}

}  // namespace faultline::clocks
