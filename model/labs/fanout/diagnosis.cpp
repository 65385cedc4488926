// What the monitor saw, in words. Each sentence is said only where the facts that it states were recorded.
#include "model/labs/fanout/monitor.h"

#include <numeric>

namespace faultline::fanout {

void Monitor::claimRetries(Conclusion& conclusion) const {
  std::vector<Text> factors;
  std::vector<Text> retryingLayers;
  double product = 1;
  for (NodeId layer = 0; layer < config_.layers; ++layer) {
    factors.push_back(text("{}", config_.attempts[layer]));
    product *= config_.attempts[layer];
    if (retries_[layer] > 0) retryingLayers.push_back(world_.mention(layer));
  }
  if (retryingLayers.empty()) {
    if (shed == 0 && pastDeadline == 0) conclusion.claim("no_retry", "No layer retried.");
  } else if (copies_ > 0 || amplification() != product) {
    const std::int64_t retries = std::accumulate(retries_.begin(), retries_.end(), std::int64_t{0});
    conclusion.claim("some_retries",
                     text("{} made {} in all.", listed(retryingLayers), plural(retries, "{} retry", "{} retries")));
  } else if (retryingLayers.size() == 1) {
    return conclusion.claim("one_layer_retries", text("Only {} retries, so nothing multiplies: {}.",
                                                      retryingLayers.front(), joined(factors, " × ")));
  } else {
    return conclusion.claim("retries_multiply",
                            text("Each attempt above repeats every attempt below: {}.", joined(factors, " × ")));
  }
  if (shed > 0) conclusion.claim("shed", text("The budget refused {}.", plural(shed, "{} retry", "{} retries")));
  if (pastDeadline > 0)
    conclusion.claim(
        "past_deadline",
        text("A layer gave up {} because, by its own clock, the deadline that it had inherited left no time.",
             plural(pastDeadline, "once", "{} times")));
  if (copies_ == 0 && product > 1)
    conclusion.claim("worst_case", text("If every layer used all its attempts, one call would become {}.", product));
}

Conclusion Monitor::conclude() const {
  const Text reached = plural(downstreamCalls(), "{} call", "{} calls");
  const Mention database = world_.mention(config_.database());
  Conclusion conclusion{config_.calls == 1
                            ? text("One call became {} to {}", reached, database)
                            : text("{} calls became {} to {}: {}×", config_.calls, reached, database, amplification())};
  if (copies_ > 0) {
    conclusion.claim("copied",
                     plural(copies_, "The network delivered one call twice, and the copy was handled like a new call.",
                            "The network delivered {} extra copies of calls, and each was handled like a new call."));
  }
  claimRetries(conclusion);
  return conclusion;
}

Conclusion Monitor::explainOverload() const {
  Conclusion conclusion = conclude();
  conclusion.claim("over_limit", text("The limit for the whole run is {}.", mostCallsAllowed()));
  return conclusion;
}

}  // namespace faultline::fanout
