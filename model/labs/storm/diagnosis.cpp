// What the monitor saw, in words. Each sentence is said only where the facts that it states were recorded.
#include "model/labs/storm/monitor.h"

#include <algorithm>
#include <cmath>

namespace faultline::storm {
namespace {

/// A rate reads best as a whole number, unless that would hide most of it.
double roundedRate(double perSecond) { return perSecond >= 10 ? std::round(perSecond) : perSecond; }

}  // namespace

Claim Monitor::describeFinalLoad() const {
  const Mention server = world_.mention(kServer);
  const auto reachesTheEnd = [&](const Fault& fault) {
    return fault.length > 0s && fault.at < config_.horizon && fault.during().to > lastSixthFrom_;
  };
  if (std::ranges::any_of(world_.faults(), reachesTheEnd))
    return {"outage_at_end",
            "An outage reaches into the last sixth of the run, so this says nothing about what follows it."};
  if (lastFailure_ == kNever)
    return {"nothing_failed",
            "No attempt failed. Too few requests happened to arrive and finish in the last sixth of the run."};

  const double firstAttempts = finalRateOf(lateFirstAttempts_);
  const double load = finalRateOf(lateFirstAttempts_ + lateRetries_ + lateCopies_);
  if (lateCopies_ > 0) {
    return {"copies_in_load", text("At the end, {} attempts a second reach {}, which can serve {}. The network's extra "
                                   "copies make up {} of those.",
                                   roundedRate(load), server, config_.capacity, roundedRate(finalRateOf(lateCopies_)))};
  }
  if (firstAttempts > config_.capacity) {
    return {"over_capacity", text("Even without retries, {} requests a second reach {}, and it can serve only {}.",
                                  roundedRate(firstAttempts), server, config_.capacity)};
  }
  if (load > config_.capacity) {
    return {"retries_sustain", text("Retries hold the load at {} a second, and {} can serve only {}.",
                                    roundedRate(load), server, config_.capacity)};
  }
  return {"final_load", text("At the end, {} attempts a second reach {}, which can serve {}, and {} waiting there.",
                             roundedRate(load), server, config_.capacity, plural(backlog_, "{} is", "{} are"))};
}

Conclusion Monitor::explainNoRecovery() const {
  return {text("No recovery: {} of {} requests a second succeed at the end", roundedRate(finalGoodput()), config_.rate),
          {describeFinalLoad()}};
}

Conclusion Monitor::conclude() const {
  const double goodput = roundedRate(finalGoodput());
  if (lastFailure_ == kNever) {
    return {text("Calm: {} requests a second succeed", goodput),
            {{"calm", "No attempt timed out or was refused, so nothing was retried."}}};
  }
  return {
      text("It recovers: {} requests a second succeed at the end", goodput),
      {{"last_failure", text("The last failed attempt was at {}, and at most {} waited at {} at once.", lastFailure_,
                             plural(peakQueue, "{} request", "{} requests"), world_.mention(kServer))}}};
}

}  // namespace faultline::storm
