#include "model/labs/retry/monitor.h"

namespace faultline::retry {

Monitor::Monitor(World& world, const Config& config) : world_(world), config_(config), ops_(config.ops) {
  world.onCrash = [this](NodeId node, bool loseDisk) {
    if (node != kServer) return;
    serverCrash_ = world_.step();
    serverCrashedAt_ = world_.now();
    serverLostDisk_ |= loseDisk;
  };
}

Text Monitor::whyTwice(const Op& op) const {
  const bool crashedSince = serverCrash_ > op.appliedIn;
  if (config_.ids == IdRule::None || config_.ids == IdRule::PerAttempt) {
    if (attemptsSent > 1 && config_.onTimeout == OnTimeout::Lookup)
      return text("A lookup's “no” is not final while the first request may still arrive.");
    if (attemptsSent <= std::ranges::count_if(ops_, &Op::effects))
      return text("The network delivered one request twice, and it has no ID to tell by.");
    return text(
        config_.ids == IdRule::None
            ? "A timeout means “unknown”, not “failed”. With no ID, the server cannot tell a repeat from a new request."
            : "Each attempt has a fresh ID, so the repeat looks like a new request.");
  }
  if (crashedSince && config_.recordsLate && serverCrashedAt_ <= op.appliedAt + config_.recordLag) {
    return text("The server crashed after the effect, and before it recorded the ID.");
  }
  if (crashedSince && serverLostDisk_) return text("The server lost its disk, and the record of the ID with it.");
  if (crashedSince && !config_.logOnDisk) return text("The record of the ID was in memory, and the crash wiped it.");
  if (config_.retention >= kForever) return text("The server crashed before it recorded the ID.");
  return text(config_.rejectsExpired ? "The ID was forgotten after {}, yet looked young by the server's clock."
                                     : "The ID was forgotten after {}, and a forgotten ID looks new.",
              config_.retention);
}

void Monitor::applied(int op, std::int64_t counter) {
  Op& truth = ops_[op - 1];
  ++effects;
  if (++truth.effects == 1) {
    truth.appliedAt = world_.now();
    truth.appliedIn = world_.step();
    return;
  }
  ++duplicates;
  world_.pen().because(truth.appliedIn);
  world_.pen().judge(kServer, Fate::Violating, phrase("Applied again: the counter is {}", counter),
                     phrase("The server applies operation {} again, and the counter is {}", op, counter));
  if (!atMostOnce.violated() && world_.options().explain) duplicateCause_ = whyTwice(truth);
  atMostOnce.violate(
      world_, phrase("Duplicate: operation {} was applied at {} and again at {}", op, truth.appliedAt, world_.now()));
}

void Monitor::ended(int op, Ended how, int resultOf) {
  ops_[op - 1].ended = how;
  lastEndedAt_ = world_.now();
  lastClientStep_ = world_.step();
  if (how != Ended::Confirmed && firstFailure_ == 0) firstFailure_ = world_.step();
  if (how != Ended::Confirmed || resultOf == op) return;
  ++wrongResults;
  rightResult.violate(world_,
                      phrase("Wrong result: operation {} was confirmed with the result of operation {}", op, resultOf));
  world_.pen().because(ops_[resultOf - 1].appliedIn);
  world_.pen().judge(kClient, Fate::Violating, phrase("Confirmed, but this is operation {}'s result", resultOf),
                     phrase("The client takes operation {} as done, on the result of operation {}", op, resultOf));
}

Finding Monitor::completes() const {
  const TrueTime doneAt = count(Ended::Confirmed) == config_.ops ? lastEndedAt_ : kNever;
  return liveness(world_, doneAt, config_.deadline, phrase("a confirmation of every operation"),
                  firstFailure_ != 0 ? firstFailure_ : lastClientStep_);
}

Table Monitor::ledger() const {
  Table table{text("What the client knows, and what happened"),
              {text("Operation"), text("The client says"), text("In truth")}};
  for (std::size_t i = 0; i < std::min<std::size_t>(ops_.size(), 50); ++i) {
    const int times = ops_[i].effects;
    table.rows.push_back({text("{}", i + 1), text(wordFor(ops_[i].ended)),
                          times == 0 ? text("never applied") : plural(times, "applied once", "applied {} times")});
  }
  return table;
}

Conclusion Monitor::conclude() const {
  if (atMostOnce.violated()) return {atMostOnce.reason(), duplicateCause_};
  if (rightResult.violated()) {
    return {rightResult.reason(), text("Two intents share one ID, and the server does not compare their payloads.")};
  }
  const auto failed = std::ranges::find_if(ops_, [](const Op& op) { return op.ended != Ended::Confirmed; });
  if (failed != ops_.end()) {
    const auto op = failed - ops_.begin() + 1;
    const Text truth = text(failed->effects > 0 ? "it was in fact applied" : "it was never applied");
    if (failed->ended == Ended::Open)
      return {text("The client never finishes operation {}", op), text("{}.", completes().reason)};
    if (failed->ended == Ended::Unknown) {
      return {
          text("Unknown: the client cannot tell that {}", truth),
          text("No answer for operation {} came in time. Lost, dead and slow all look the same from the client.", op)};
    }
    return {text("Operation {} is rejected, and {}", op, truth),
            text(refusal_ == Reply::Status::TooOld
                     ? "Its ID is too old to judge, so the client cannot tell whether it was applied."
                     : "Its ID is known with another payload, so the bug is loud instead of silent.")};
  }
  if (completes().verdict != Verdict::Holds) {
    return {text("Applied once, but confirmed too late"), text("{}.", completes().reason)};
  }
  const Text attempts = plural(attemptsSent, "{} attempt", "{} attempts");
  const Text headline = text("{}, {}: no duplicate in this run", attempts, plural(effects, "{} effect", "{} effects"));
  if (deduplications > 0)
    return {headline, text("The server knew the ID, and answered the repeat with the stored result.")};
  if (attemptsSent > effects)
    return {headline, text("Only one attempt took effect. A timeout alone could not have told the client that.")};
  return {headline, text("Each operation was sent once, applied once and confirmed.")};
}

}  // namespace faultline::retry
