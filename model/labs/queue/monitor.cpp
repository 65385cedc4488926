#include "model/labs/queue/monitor.h"

namespace faultline::queue {

Monitor::Monitor(World& world, const Config& config) : world_(world), config_(config), messages_(config.messages) {
  world.onTampered = [this](const Event& message) {
    // Waiting for an operator is the design's doing. The network is to blame only if it hits the replay too.
    const bool counts = config_.delivery != Delivery::Manual || message.name.attempt > 1;
    if (message.signal == &Deliver::signal && counts) messages_[message.name.op - 1].tampered = true;
  };
}

void Monitor::sent(Name name) {
  Message& message = messages_[name.op - 1];
  message.published = std::min(message.published, world_.now());
  message.resent |= name.attempt > 1;
  if (world_.now() <= message.published + config_.deadline) message.lastStep = world_.step();
}

void Monitor::delivered(int op) {
  ++deliveries;
  messages_[op - 1].delivered = std::min(messages_[op - 1].delivered, world_.now());
}

void Monitor::applied(int op) {
  Message& message = messages_[op - 1];
  ++effects;
  if (message.effected == kNever) {
    message.effected = world_.now();
    message.effectedIn = world_.step();
    return;
  }
  ++duplicates;
  atMostOnce.violate(world_, phrase("m{} took effect at {} and again at {}", op, message.effected, world_.now()));
  world_.pen().because(message.effectedIn);
  world_.pen().judge(kConsumer, Fate::Violating, phrase("m{} takes effect a second time", op),
                     phrase("The consumer has no record of m{}, and applies it a second time", op));
}

std::int64_t Monitor::neverEffected() const {
  std::int64_t never = 0;
  for (int op = 1; op <= config_.messages; ++op) {
    const bool wasDue = TrueTime{config_.publishedAfter(op)} <= config_.horizon;
    never += wasDue && messages_[op - 1].effected == kNever ? 1 : 0;
  }
  return never;
}

Finding Monitor::progress() const {
  const auto deadlineOf = [&](const Message& message) {
    const int op = static_cast<int>(&message - messages_.data()) + 1;
    const TrueTime published =
        message.published != kNever ? message.published : std::max(world_.now(), TrueTime{config_.publishedAfter(op)});
    return later(published, config_.deadline);
  };
  const auto worst = std::ranges::max_element(messages_, {}, [&](const Message& each) {
    return byDeadline(world_, each.effected, deadlineOf(each), deadlineOf(each) - config_.deadline);
  });
  Finding finding =
      liveness(world_, worst->effected, deadlineOf(*worst), phrase("the effect of m{}", worst - messages_.begin() + 1),
               worst->lastStep, deadlineOf(*worst) - config_.deadline);
  if (!world_.options().explain) return finding;
  if (finding.verdict == Verdict::Holds)
    finding.reason = text("Every message took effect within {} of its publication", config_.deadline);
  if (finding.verdict != Verdict::Violated) return finding;
  if (config_.rejectsAll || config_.latency + config_.work > config_.deadline) {
    finding.reason =
        text(config_.rejectsAll ? "{}. The gate rejects everything, so the design itself is at fault"
                                : "{}. Latency and work alone take longer than that, so the promise itself is at fault",
             finding.reason);
    return finding;
  }
  const std::vector<Assumption> all = assumptions();
  const auto broken = std::ranges::find(all, false, &Assumption::holds);
  finding.reason = broken != all.end()
                       ? text("{}. Broken assumption: {}", finding.reason, broken->claim)
                       : text("{}. No assumption broke, so the design itself is at fault", finding.reason);
  return finding;
}

bool Monitor::outlasts(auto isOutage) const {
  std::vector<Interval> outages;
  for (const Fault& fault : world_.faults()) {
    if (isOutage(fault)) outages.push_back({fault.at, std::min(fault.during().to, config_.horizon)});
  }
  return std::ranges::any_of(merged(std::move(outages)),
                             [this](Interval outage) { return outage.length() > config_.healWithin; });
}

bool Monitor::networkKeptOneAway() const {
  return std::ranges::any_of(messages_, [this](const Message& message) {
    return message.resent && message.tampered &&
           std::min(message.delivered, config_.horizon) - message.published > config_.healWithin;
  });
}

std::vector<Monitor::Assumption> Monitor::assumptions() const {
  const auto stops = [](const char* node) {
    return [node](const Fault& fault) { return stopsNode(fault.kind) && fault.node == node; };
  };
  const auto claim = [this](const char* words) {
    return world_.options().explain ? text(words, config_.healWithin) : Text();
  };
  return {
      {"partition", claim("a partition heals within {}"),
       !outlasts([](const Fault& fault) { return fault.kind == FaultKind::Partition; })},
      {"consumer", claim("the consumer is back within {}"), !outlasts(stops("consumer"))},
      {"network", claim("a resent message gets through within {}"), !networkKeptOneAway()},
      {"capacity", claim("work takes no longer than the gap between messages"), config_.work <= config_.publishEvery},
      {"broker", claim("the broker is back within {}"), !outlasts(stops("broker"))},
  };
}

std::vector<Exhibit> Monitor::exhibits() const {
  Checklist promise{text("Each effect lands within {}, provided that:", config_.deadline)};
  for (Assumption& assumption : assumptions()) promise.items.push_back({std::move(assumption.claim), assumption.holds});
  return {{"Assumptions", std::move(promise)}};
}

Conclusion Monitor::conclude() const {
  const Finding live = progress();
  const Text waiting = text("{}.", live.reason);
  if (atMostOnce.violated() && live.verdict == Verdict::Violated)
    return {text("Neither safe nor live: {}", atMostOnce.reason()), waiting};
  if (atMostOnce.violated()) {
    const char* cause = config_.dedup == Dedup::None ? "The consumer keeps no record of what it has done."
                        : config_.dedup == Dedup::Memory
                            ? "The consumer's record was in memory, and the crash wiped it."
                            : "The consumer lost its disk, and its record with it.";
    return {text(live.verdict == Verdict::Holds ? "Live, but not safe: {}" : "Not safe: {}", atMostOnce.reason()),
            text(cause)};
  }
  if (live.verdict == Verdict::Pending) return {text("Too early to say: no deadline has been missed yet"), waiting};
  if (effects == 0) return {text("No duplicates, only because nothing happened at all"), waiting};
  if (live.verdict == Verdict::Violated)
    return {text("Safe, but not live: no duplicate, and a deadline missed"), waiting};
  return {text("Safe and live in this run: {}, {}", plural(deliveries, "{} delivery", "{} deliveries"),
               plural(effects, "{} effect", "{} effects")),
          text(deliveries > effects ? "A message may arrive twice. Safety is stated on effects, not on deliveries."
                                    : "Every message took effect once, and by its deadline.")};
}

}  // namespace faultline::queue
