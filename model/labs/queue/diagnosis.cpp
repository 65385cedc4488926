// What the monitor saw, in words. Each sentence is said only where the facts that it states were recorded.
#include "model/labs/queue/monitor.h"

namespace faultline::queue {

Conclusion Monitor::explainDuplicate() const {
  const auto& [repeat, at, before] = duplicate_;
  const int op = repeat.name.op;
  const Mention broker = world_.mention(kBroker);
  const Mention consumer = world_.mention(kConsumer);
  const Finding live = progress();
  const char* standing = "Not safe: m{} took effect at {} and again at {}";
  if (live.verdict == Verdict::Holds) standing = "Live, but not safe: m{} took effect at {} and again at {}";
  if (live.verdict == Verdict::Violated) standing = "Neither safe nor live: m{} took effect at {} and again at {}";
  Conclusion conclusion{text(standing, op, before.effected, at)};

  const bool isSameAttempt = repeat.name == before.effectedBy.name;
  if (before.wasPublishedAgain) {
    conclusion.claim("published_again", text("{} had lost its disk, and published m{} afresh.", broker, op));
  } else if (isSameAttempt) {
    conclusion.claim("copied", text("The network delivered a second copy of m{}.", op));
  } else {
    conclusion.claim("resent", text("{} had no acknowledgement for m{}, so it sent the message again.", broker, op));
  }
  switch (config_.dedup) {
    case Dedup::None: conclusion.claim("no_record", text("{} keeps no record of what it has done.", consumer)); break;
    case Dedup::Memory:
      conclusion.claim("record_wiped", text("{}'s record was in memory, and a crash had wiped it.", consumer));
      break;
    case Dedup::Durable:
      conclusion.claim("record_wiped", text("{} had lost its disk, and its record with it.", consumer));
      break;
  }
  if (live.verdict == Verdict::Violated)
    conclusion.claim("also_late", text("As well as that, m{} does not take effect in time.", live.id.op));
  return conclusion;
}

Claim Monitor::describeDelay(int op) const {
  const Mention broker = world_.mention(kBroker);
  const Mention consumer = world_.mention(kConsumer);
  const Message& message = of(op);
  const TrueTime deadline = effectOf(op).deadline;
  if (message.published == kNever) return {"never_published", text("{} never publishes m{}.", broker, op)};
  if (message.delivered <= deadline) {
    return {"received_not_done", text("{} received m{} at {}, but had not applied it by the deadline of {}.", consumer,
                                      op, message.delivered, deadline)};
  }
  if (config_.delivery == Delivery::AtMostOnce) {
    return {"never_resent", text("{} never resends a message, and {} had not received m{} by the deadline of {}.",
                                 broker, consumer, op, deadline)};
  }
  return {"not_received", text("{} had sent m{} {} by the deadline of {}, but {} had not received it.", broker, op,
                               plural(message.sendsInTime, "once", "{} times"), deadline, consumer)};
}

Conclusion Monitor::explainMissedDeadline() const {
  const int op = progress().id.op;
  Conclusion conclusion{effects == 0 ? text("No duplicates, but only because nothing took effect, not even m{}", op)
                                     : text("Safe, but not live: m{} does not take effect in time", op)};
  if (config_.rejectsAll) {
    conclusion.claim("gate_closed", "The gate rejects everything, so the design itself is at fault.");
  } else if (config_.latency + config_.work > config_.deadline) {
    conclusion.claim("impossible_deadline",
                     text("Latency and work alone take longer than the {} allowed, so the promise itself is at fault.",
                          config_.deadline));
  } else {
    conclusion.claims = {describeDelay(op), assumptions.describeCulprit()};
  }
  return conclusion;
}

Conclusion Monitor::conclude() const {
  if (const Finding live = progress(); live.verdict == Verdict::Pending)
    return {"It is too early to say: no deadline has been missed yet", {{"pending", text("{}.", live.reason)}}};
  Conclusion conclusion{text("Safe and live in this run: {} had {}", plural(deliveries, "{} delivery", "{} deliveries"),
                             plural(effects, "{} effect", "{} effects"))};
  if (deliveries > effects) {
    conclusion.claim(
        "redelivered_harmlessly",
        "A message was delivered more than once, but none took effect twice, and that is what safety promises.");
  } else {
    conclusion.claim("all_once", "Every message took effect once, and by its deadline.");
  }
  return conclusion;
}

}  // namespace faultline::queue
