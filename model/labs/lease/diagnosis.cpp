// What the monitor saw, in words. Each sentence is said only where the facts that it states were recorded.
#include "model/labs/lease/monitor.h"

namespace faultline::lease {

Claim Monitor::describeGap(Gap gap, const Arrival& arrival, const Arrival& other) const {
  const Mention store = world_.mention(kStore);
  const Mention holder = world_.mention(arrival.holder);
  switch (gap) {
    case Gap::NoFence: return {"no_fence", text("{} does not check tokens.", store)};
    case Gap::FenceForgotten:
      return {"fence_forgotten", text("{} had forgotten the highest token when it crashed.", store)};
    case Gap::TokenPerWrite:
      return {"token_per_write",
              text("{} got a fresh token for this write, so the fence could not tell how old its lease was.", holder)};
    case Gap::TwoLocks:
      return {"two_locks",
              text("{} and {} got their tokens from two different locks, so the fence cannot put them in order.",
                   holder, world_.mention(other.holder))};
    case Gap::LockForgot: break;
  }
  return {"lock_forgot", text("{} had lost count of its tokens in a crash, so the fence cannot put them in order.",
                              world_.mention(leaseOf(arrival.write).lock))};
}

Claim Monitor::describeTwoLeases(const Arrival& arrival, const Arrival& other) const {
  return {"two_leases", text("{} and {} got their leases from two different locks, which know nothing of each other.",
                             world_.mention(arrival.holder), world_.mention(other.holder))};
}

Conclusion Monitor::explainStaleWrite() const {
  const auto& [stale, newer, lease, check, gap] = firstStale;
  const Mention holder = world_.mention(stale.holder);
  Conclusion conclusion{text("Stale write: {}'s token {} landed after {}'s token {}, at {}", holder, stale.write.token,
                             world_.mention(newer.holder), newer.write.token, stale.at)};
  if (lease.ends > stale.at) {
    conclusion.claim("older_lease", text("{}'s lease was still running, but it was the older one.", holder));
  } else if (lease.forgotten) {
    conclusion.claim("lease_wiped", text("{} forgot {}'s lease when it crashed at {}.", world_.mention(lease.lock),
                                         holder, lease.ends));
  } else if (check && check->thenPaused) {
    conclusion.claim("paused_after_check",
                     text("{} checked its lease at {} and was paused before it wrote. The lease ended at {}.", holder,
                          check->at, lease.ends));
  } else {
    conclusion.claim("lease_ended", text("{}'s lease had ended at {}, before the write arrived.", holder, lease.ends));
  }
  if (gap != Gap::TwoLocks && lease.lock != leaseOf(newer.write).lock)
    conclusion.claims.push_back(describeTwoLeases(stale, newer));
  conclusion.claims.push_back(describeGap(gap, stale, newer));
  return conclusion;
}

Conclusion Monitor::explainLostUpdate() const {
  const auto& [arrival, overwritten, isRepeat, fenceWasEverForgotten] = firstLostUpdate_;
  Conclusion conclusion{noLostUpdate.reason()};
  if (arrival.holder == kNoNode) {
    conclusion.claim("counter_gone", "No token or fence brings back data that is gone.");
    return conclusion;
  }
  const Mention holder = world_.mention(arrival.holder);
  const Mention other = world_.mention(overwritten.holder);
  if (isRepeat) {
    conclusion.claim("repeat_rewinds",
                     text("That write had been applied before. Applied again, it put the counter back from {} to {}.",
                          overwritten.write.counter, arrival.write.counter));
    return conclusion;
  }
  conclusion.claim("old_reading", text("{} had read the counter as {}, but {} had since made it {}.", holder,
                                       arrival.write.counter - 1, other, overwritten.write.counter));
  const bool tokensDecide = config_.fence != Fence::None && !config_.tokenPerWrite && !fenceWasEverForgotten;
  if (leaseOf(arrival.write).lock != leaseOf(overwritten.write).lock) {
    conclusion.claims.push_back(tokensDecide ? describeGap(Gap::TwoLocks, arrival, overwritten)
                                             : describeTwoLeases(arrival, overwritten));
    return conclusion;
  }
  if (!tokensDecide) return conclusion;
  const bool isOtherLease = overwritten.write.madeUnder != arrival.write.madeUnder;
  if (isOtherLease && arrival.write.token == overwritten.write.token) {
    conclusion.claims.push_back(describeGap(Gap::LockForgot, arrival, overwritten));
  } else if (config_.fence != Fence::ReadsAndWrites && overwritten.write.token < arrival.write.token) {
    conclusion.claim(
        "reads_unfenced",
        text("Reads do not raise the fence, so {}'s older token was still accepted after that read.", other));
  }
  return conclusion;
}

Conclusion Monitor::explainDuplicate() const {
  const Arrival& repeat = firstDuplicate_;
  const Mention holder = world_.mention(repeat.holder);
  const Mention store = world_.mention(kStore);
  Conclusion conclusion{
      text("Duplicate: {}'s write number {} was applied again at {}", holder, repeat.name.op, repeat.at)};
  if (repeat.isCopy) {
    conclusion.claim("copied", text("The network delivered a second copy of the {}.", world_.mention(Write::signal)));
  } else {
    conclusion.claim("resent", text("{} had no acknowledgement within {}, so it sent the write more than once.", holder,
                                    config_.timeout));
  }
  if (config_.dedup) {
    conclusion.claim("record_wiped",
                     text("{} had lost its record of the writes that it had seen when it crashed.", store));
  } else {
    conclusion.claim(
        "no_record",
        text("{} keeps no record of the writes that it has seen, and a token cannot tell a repeat from a new write.",
             store));
  }
  return conclusion;
}

Conclusion Monitor::explainRejection(const Rejection& rejection) const {
  const auto& [kind, arrival, fence, raiser] = rejection;
  const Mention store = world_.mention(kStore);
  const Mention holder = world_.mention(arrival.holder);
  const TokenNumber token = arrival.write.token;
  const Text comparison = text(token < fence ? "{} < {}" : "{} ≤ {}", token, fence);
  Conclusion conclusion{text("{} rejects a write made under the newest lease that it has seen: {}", store, comparison)};
  switch (kind) {
    case Rejection::Kind::Repeat:
      conclusion.headline = text("{} rejects a repeat of a write that it had already applied", store);
      conclusion.claim("repeat_rejected",
                       text("{}'s write number {} arrived again with token {}, when the fence stood at {}.", holder,
                            arrival.name.op, token, fence));
      break;
    case Rejection::Kind::OlderLease: {
      const TrueTime leaseEnds = leaseOf(arrival.write).ends;
      const bool isLate = leaseEnds <= arrival.at;
      conclusion.headline =
          text(isLate ? "Fenced: {}, so {} rejects {}'s late write" : "Fenced: {}, so {} rejects {}'s write",
               comparison, store, holder);
      if (isLate) conclusion.claim("rejected_after_lease", text("{}'s lease ended at {}.", holder, leaseEnds));
      conclusion.claim("fenced",
                       text("{} had already seen token {} from {}, under a newer lease, so this write changes nothing.",
                            store, fence, world_.mention(raiser.holder)));
      break;
    }
    case Rejection::Kind::EqualToken:
      conclusion.claim(
          "equal_token",
          text("{} uses one token for all its writes under a lease, so a fence must let an equal token pass.", holder));
      break;
    case Rejection::Kind::OlderOwnToken:
      conclusion.claim("own_higher_token", text("{} had since used token {} itself.", holder, fence));
      break;
    case Rejection::Kind::NewerLease:
      conclusion.claim(
          "older_lease_higher_token",
          text("{} had used token {} under an older lease, so the tokens are not in the order of the leases.",
               world_.mention(raiser.holder), fence));
      break;
  }
  return conclusion;
}

Claim Monitor::describeStanding() const {
  const Mention b = world_.mention(kB);
  const TrueTime since = progress_.since;
  switch (progress_.standing) {
    case Standing::NotAsked: return {"never_asked", text("By the deadline, {} has not even asked for the lease.", b)};
    case Standing::Asking:
      return {"still_asking",
              text("{} has asked for the lease, and at the deadline it has no answer to its latest request.", b)};
    case Standing::ToldToWait:
      return {"told_to_wait",
              text("{} was told at {} that the lease was taken, and is still waiting for its turn.", b, since)};
    case Standing::Working:
      return {"still_working",
              text("{} began work on its write number {} at {}, and has not finished it by the deadline.", b,
                   progress_.acknowledged + 1, since)};
    case Standing::LeaseOver:
      return {"lease_over",
              text("{} found at {} that its lease was over, and in this lab it never asks for another.", b, since)};
    case Standing::Rejected:
      return {"gave_up_rejected", text("{} learned at {} that it had been rejected, and gave up.", b, since)};
    case Standing::Crashed: break;
  }
  return {"holder_crashed", text("{} crashed at {}, and in this lab it does not take up its work again.", b, since)};
}

Conclusion Monitor::explainMissedDeadline() const {
  Conclusion conclusion{
      text("No stale write, but {} does not finish by the deadline of {}", world_.mention(kB), config_.deadline),
      {describeStanding()}};
  const bool isWithoutLease = progress_.standing == Standing::Asking || progress_.standing == Standing::ToldToWait;
  if (isWithoutLease && progress_.grantsIgnored > 0) {
    conclusion.claim(
        "grants_too_late",
        plural(progress_.grantsIgnored, "One grant did come, but only after it had stopped waiting for that one.",
               "{} grants did come, but each only after it had stopped waiting for that one."));
  }
  if (progress_.standing == Standing::ToldToWait && config_.issuer != Issuer::Forked &&
      grants_[progress_.grantAhead].holder == kA) {
    conclusion.claim("other_keeps_it",
                     text("{} keeps the lease until {}.", world_.mention(kA), grants_[progress_.grantAhead].ends));
  }
  if (progress_.standing != Standing::Rejected || !progress_.rejection) return conclusion;
  for (Claim& claim : explainRejection(*progress_.rejection).claims) conclusion.claims.push_back(std::move(claim));
  return conclusion;
}

Conclusion Monitor::explainLateWrite() const {
  const Mention store = world_.mention(kStore);
  const Mention holder = world_.mention(firstLate_.holder);
  Conclusion conclusion{text("Late, but not stale: {}'s write lands before any newer one", holder)};
  conclusion.claim("landed_late", text("{}'s lease ended at {}, and the write landed at {}.", holder,
                                       leaseOf(firstLate_.write).ends, firstLate_.at));
  if (config_.fence == Fence::None) {
    conclusion.claim("no_fence",
                     text("{} does not check tokens, so only timing kept it from overwriting a newer write.", store));
  } else {
    conclusion.claim("fence_not_raised",
                     text("A fence stops a late write only once {} has seen a higher token.", store));
  }
  return conclusion;
}

Conclusion Monitor::conclude() const {
  const Mention store = world_.mention(kStore);
  if (const Finding finding = progress(); finding.verdict == Verdict::Pending)
    return {text("It is too early to say whether {} finishes", world_.mention(kB)),
            {{"pending", text("{}.", finding.reason)}}};
  if (rejection_ && (rejection_->kind != Rejection::Kind::Repeat || lateWrites == 0))
    return explainRejection(*rejection_);
  if (lateWrites > 0) return explainLateWrite();
  if (firstLateRepeat_.holder != kNoNode) {
    const Arrival& repeat = firstLateRepeat_;
    const Mention holder = world_.mention(repeat.holder);
    return {text("{}'s write arrives again after its lease has ended, and is skipped", holder),
            {{"late_repeat_skipped", text("{}'s lease ended at {}, and the repeat came at {}. {} had seen that write "
                                          "before, so it did not apply it.",
                                          holder, leaseOf(repeat.write).ends, repeat.at, capitalised(store))}}};
  }
  if (begun_ > distinct_) {
    const std::int64_t missing = begun_ - distinct_;
    return {
        text("No stale write in this run, but {}", plural(missing, "{} write never landed", "{} writes never landed")),
        {{"never_landed",
          text(missing == 1 ? "It was begun under a lease, and {} had not applied it when the run ended."
                            : "They were begun under a lease, and {} had not applied them when the run ended.",
               store)}}};
  }
  if (appliedWrites == 0) return {"No write landed at all", {{"nothing_begun", "Nobody began a write in this run."}}};
  return {"Every write landed inside its holder's lease",
          {{"all_in_time", text("{} applied {} in this run, and none was stale. One run proves nothing about others.",
                                store, plural(appliedWrites, "{} write", "{} writes"))}}};
}

}  // namespace faultline::lease
