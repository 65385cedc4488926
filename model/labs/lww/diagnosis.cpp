// What the monitor saw, in words. Each sentence is said only where the facts that it states were recorded.
#include "model/labs/lww/monitor.h"

#include <algorithm>

namespace faultline::lww {

void Monitor::claimWallClocks(Conclusion& conclusion) const {
  const auto [loser, winner] = loss_;
  const TrueTime earlier = of(winner).stampedAt;
  const TrueTime later = of(loser).stampedAt;
  const Duration lead = clockError(winner, earlier) - clockError(loser, later);
  if (lead <= 0s) return;
  if (config_.write(loser).writer == config_.write(winner).writer) {
    return conclusion.claim("clock_went_back",
                            text("{} wrote again {} later, but in between its clock had fallen back by {}.",
                                 writerOf(loser), later - earlier, lead));
  }
  const Duration leadAtFirst = clockError(winner, earlier) - clockError(loser, earlier);
  if (std::chrono::abs(leadAtFirst - lead) <= lead / 100) {
    return conclusion.claim("clock_leads", text("{0} wrote {1} after {2}, but {2}'s clock was {3} ahead of {0}'s.",
                                                writerOf(loser), later - earlier, writerOf(winner), leadAtFirst));
  }
  conclusion.claim(
      "stamps_reversed",
      text("{0} wrote {1} after {2}, but its clock then read {3}, and {2}'s had read {4}.", writerOf(loser),
           later - earlier, writerOf(winner), config_.label(of(loser).stamp), config_.label(of(winner).stamp)));
}

void Monitor::claimLogicalClocks(Conclusion& conclusion) const {
  const auto [loser, winner] = loss_;
  const Stamp& forgotten = of(loser).forgotten;
  const bool usesVectors = config_.order == Order::VersionVector;
  if (usesVectors ? forgotten != Stamp{} : forgotten >= of(winner).stamp) {
    return conclusion.claim(
        "counter_forgotten",
        text("{} had lost its disk, and its logical clock with it, so it began to count again.", writerOf(loser)));
  }
  if (usesVectors || config_.write(loser).readFirst) return;
  conclusion.claim("had_not_read",
                   text("{} did not read before it wrote, so nothing told its logical clock about {}'s write.",
                        writerOf(loser), writerOf(winner)));
}

void Monitor::claimBrokenBound(Conclusion& conclusion) const {
  const auto [loser, winner] = loss_;
  const Duration ahead = clockError(winner, of(winner).sentAt);
  const Duration behind = -clockError(loser, of(loser).stampedAt);
  if (ahead >= config_.epsilon && ahead > 0s) {
    conclusion.claim("waited_too_little", text("{}'s clock was {} ahead, which is not within ε = {}, so it stopped "
                                               "waiting before its stamp was in the past.",
                                               writerOf(winner), ahead, config_.epsilon));
  }
  if (behind >= config_.epsilon && behind > 0s) {
    conclusion.claim("stamped_too_early",
                     text("{}'s clock was {} behind, which is not within ε = {}, so its stamp was too early.",
                          writerOf(loser), behind, config_.epsilon));
  }
}

Conclusion Monitor::explainLostWrite() const {
  const auto [loser, winner] = loss_;
  Conclusion conclusion{
      text("Lost write: {} wrote later, but {}'s earlier write wins", writerOf(loser), writerOf(winner))};
  switch (config_.order) {
    case Order::Wall: claimWallClocks(conclusion); break;
    case Order::CommitWait: claimBrokenBound(conclusion); break;
    default: claimLogicalClocks(conclusion);
  }
  if (of(loser).stamp == of(winner).stamp) {
    const bool valuesDiffer = config_.write(loser).value != config_.write(winner).value;
    conclusion.claim("tie", text(valuesDiffer ? "The two stamps are equal, and a tie goes to the greater value."
                                              : "The two stamps are equal."));
  }
  if (conclusion.claims.empty()) {
    conclusion.claim("lower_stamp", text("The later write was stamped {}, and the earlier one {}.",
                                         config_.label(of(loser).stamp), config_.label(of(winner).stamp)));
  }
  return conclusion;
}

std::optional<Conclusion> Monitor::concludeFromMissingWrite() const {
  const Mention store = world_.mention(config_.store());
  const Text holds = held_.empty() ? text("{} holds nothing", store) : text("{} holds “{}”", store, finalValue());
  if (wiped_ != 0) {
    return Conclusion{
        text("{}, after losing its disk", holds),
        {{"store_wiped", text("“{}” was on the disk that was lost. No way of ordering writes protects against that.",
                              config_.write(wiped_).value)}}};
  }
  const auto missing = std::ranges::find(writes_, false, &Fact::hasArrived);
  if (missing == writes_.end()) return std::nullopt;
  const int op = static_cast<int>(missing - writes_.begin()) + 1;
  const std::string_view value = config_.write(op).value;
  Conclusion conclusion{
      text(held_.empty() ? "{}, because no write reached it" : "{}, but not every write reached it", holds)};
  if (missing->began != kNever && missing->sentAt == kNever) {
    conclusion.claim("never_sent",
                     text("{} began to write “{}”, but never got as far as sending it.", writerOf(op), value));
  } else if (missing->began != kNever) {
    conclusion.claim("never_arrived",
                     text("{} began to write “{}”, but that write never arrived.", writerOf(op), value));
  } else if (op > 1 && !config_.write(op).overlaps && of(op - 1).acknowledged == kNever) {
    conclusion.claim(
        "waits_for_ack",
        text("{} never begins to write “{}”, because the write before it is never acknowledged.", writerOf(op), value));
  } else {
    conclusion.claim("never_began",
                     text("{} is stopped when it should write “{}”, and never begins.", writerOf(op), value));
  }
  return conclusion;
}

void Monitor::claimCommitWait(Conclusion& conclusion) const {
  int worst = 1;
  Duration error{};
  for (int op = 1; op <= std::ssize(writes_); ++op) {
    for (const TrueTime at : {of(op).stampedAt, of(op).sentAt}) {
      if (std::chrono::abs(clockError(op, at)) <= error) continue;
      error = std::chrono::abs(clockError(op, at));
      worst = op;
    }
  }
  const Duration epsilon = config_.epsilon;
  if (error > epsilon) {
    return conclusion.claim(
        "bound_false",
        text("That is luck: {}'s clock is off by {}, which is more than ε = {}, so the wait promises nothing.",
             writerOf(worst), error, epsilon));
  }
  conclusion.claim("waits_two_epsilon",
                   text("Each write waits 2ε = {} by its writer's clock before it is sent.", 2 * epsilon));
  if (error == epsilon) {
    conclusion.claim("bound_on_edge", text("{}'s clock is off by exactly ε, which is not within the bound: a clock as "
                                           "far off the other way could tie with it.",
                                           writerOf(worst)));
  } else {
    conclusion.claim("bound_true",
                     "Every clock is off by less than ε, so by then its stamp is in the past in true time.");
  }
}

Conclusion Monitor::conclude() const {
  if (std::optional<Conclusion> missing = concludeFromMissingWrite()) return std::move(*missing);
  const Mention store = world_.mention(config_.store());
  if (conflicts() > 0) {
    return {text("A conflict, in the open: {} keeps {} versions side by side", store, held_.size()),
            {{"siblings",
              text("Their version vectors do not put them in order, so whoever reads “{}” must merge these siblings.",
                   finalValue())}}};
  }
  Conclusion conclusion{text("No write is lost in this run: {} holds “{}”", store, finalValue())};
  if (overlap_.loser != 0) {
    conclusion.claim("overlapped", text("“{0}” began later than “{1}” and still gave way to it. That is no loss, "
                                        "because “{1}” had not been acknowledged when “{0}” began.",
                                        config_.write(overlap_.loser).value, config_.write(overlap_.winner).value));
  } else if (config_.order == Order::CommitWait) {
    claimCommitWait(conclusion);
  } else if (writes_.size() == 1) {
    conclusion.claim("only_write", "There is only one write, so there was nothing to choose between.");
  } else if (config_.order == Order::VersionVector && !anyDiskWasLost_) {
    conclusion.claim(
        "had_seen_all",
        "Its version vector covers every other write. One that it did not cover would have been kept beside it.");
  } else {
    conclusion.claim("in_true_order", text("{} never preferred a write to one that began after it.", store));
    if (config_.order == Order::Lamport || config_.order == Order::Hybrid)
      conclusion.claim("needs_reads",
                       "A logical clock makes that certain only if each writer has seen the write before its own.");
  }
  return conclusion;
}

}  // namespace faultline::lww
