#include "model/labs/lease/monitor.h"

#include <utility>

namespace faultline::lease {

Monitor::Monitor(World& world, const Config& config)
    : world_(world), config_(config), bDoneAt_(config.ops[1] == 0 ? TrueTime{} : kNever) {
  world.onCrash = [this](NodeId node, bool loseDisk) { crashed(node, loseDisk); };
}

GrantId Monitor::granted(NodeId lock, NodeId holder, Epoch epoch, MonoTime until) {
  grants_.push_back({lock, holder, epoch, world_.clock(lock).when(until, world_.now())});
  return static_cast<GrantId>(grants_.size() - 1);
}

void Monitor::extended(GrantId grant, MonoTime until) {
  Lease& lease = grants_[static_cast<std::size_t>(grant)];
  lease.ends = world_.clock(lease.lock).when(until, world_.now());
}

void Monitor::believes(NodeId holder, MonoTime until) {
  const TrueTime now = world_.now();
  TrueTime& own = believesUntil_[slotOf(holder)];
  const bool begins = own <= now;
  own = world_.clock(holder).when(until, now);
  if (begins && own > now && believesUntil_[1 - slotOf(holder)] > now) ++overlaps;
}

void Monitor::checked(NodeId holder, int op) {
  ++begun_;
  lastCheck_[slotOf(holder)] = {op, world_.now()};
  stalled(holder);
}

void Monitor::stalled(NodeId holder) {
  if (holder == kB) bLastActed_ = world_.step();
}

void Monitor::acknowledged(NodeId holder, int op) {
  stalled(holder);
  if (holder == kB && op == config_.ops[1]) bDoneAt_ = world_.now();
}

void Monitor::fenceRaised(Epoch highest) {
  if (world_.options().recording) fenceLevels_.emplace_back(world_.now(), highest);
}

void Monitor::crashed(NodeId node, bool loseDisk) {
  if (node == kA || node == kB) return stoppedBelieving(node);
  if (node != kStore) {
    if (!loseDisk && config_.issuer != Issuer::Memory) return;
    for (Lease& lease : grants_) {
      if (lease.lock != node || lease.ends <= world_.now()) continue;
      lease.ends = world_.now();
      lease.forgotten = true;
    }
    return;
  }
  storeCrash_ = world_.step();
  if (loseDisk || !config_.fenceOnDisk) fenceRaised(0);
  if (!loseDisk) return;
  counter_ = 0;
  if (lostUpdates() == 0 || noLostUpdate.violated()) return;
  noLostUpdate.violate(world_,
                       phrase("Lost update: the store lost its disk at {}, and the counter with it", world_.now()));
  lostCause_ = text("No token or fence brings back data that is gone.");
  world_.pen().judge(kStore, Fate::Violating, phrase("The counter is gone"), noLostUpdate.reason());
}

void Monitor::rejected(NodeId holder, const Write& write, Epoch highest) {
  ++rejectedWrites;
  const bool superseded = static_cast<std::size_t>(write.madeUnder) + 1 < grants_.size();
  const auto comparison = phrase(write.token < highest ? "{} < {}" : "{} ≤ {}", write.token, highest);
  world_.pen().because(newest_.step);
  world_.pen().judge(kStore, superseded ? Fate::Guarded : Fate::Rejected, phrase("Rejected: {}", comparison),
                     phrase("The store rejects {}'s write, since {}", holderName(holder), comparison));
  if (rejectedWrites > 1 || !world_.options().explain) return;
  firstRejectionWasRight_ = superseded;
  firstRejection_ = text(superseded ? "Fenced: {}, so the store rejects {}'s late write"
                                    : "The fence rejects the rightful holder: {}, so {}'s write fails",
                         comparison, holderName(holder));
  rejectionCause_ =
      superseded ? text("{}'s lease ended at {}. The store had already seen epoch {}, so the write changes nothing.",
                        holderName(holder), leaseOf(write).ends, highest)
      : write.token < highest
          ? text("The store has seen a higher token than the lock now gives out.")
          : text("A holder uses one token for all its writes, so the fence must let an equal token pass.");
}

Text Monitor::whyItPassed(const Write& write) const {
  if (config_.fence == Fence::None) return text("the store checks no token");
  if (write.token < newest_.write.token) return text("the store forgot its fence when it crashed");
  if (config_.tokenPerWrite) return text("a fresh token for each write always passes the fence");
  return text(leaseOf(write).lock != leaseOf(newest_.write).lock
                  ? "two locks count epochs apart, so the fence cannot order them"
                  : "the lock forgot its counter, so the fence cannot order them");
}

void Monitor::judgeStale(NodeId holder, int op, const Write& write) {
  ++staleWrites;
  const char* name = holderName(holder);
  const Pen pen = world_.pen();
  const bool forgot = config_.fence != Fence::None && write.token < newest_.write.token;
  pen.because(newest_.step);
  if (forgot) pen.because(storeCrash_);
  const char* callout = config_.fence == Fence::None ? "Accepted: {} after {}, and nobody compared them"
                        : forgot                     ? "Accepted: {} after {}, since the fence was forgotten"
                                                     : "Accepted: token {} is not below {}, though its lease is older";
  pen.judge(
      kStore, Fate::Violating, phrase(callout, write.token, newest_.write.token),
      phrase("The store applies {}'s write, made under the older lease, over {}'s", name, holderName(newest_.holder)));
  if (noStaleWrite.violated()) return;
  const Lease& lease = leaseOf(write);
  noStaleWrite.violate(world_, phrase("Stale write: {}'s epoch {} replaced {}'s epoch {} at {}", name, lease.epoch,
                                      holderName(newest_.holder), leaseOf(newest_.write).epoch, world_.now()));
  if (!world_.options().explain) return;
  const Check& check = lastCheck_[slotOf(holder)];
  staleCause_ = check.op == op && lease.ends <= world_.now()
                    ? text(lease.forgotten ? "{} checked its lease at {}, a crash wiped it at {}, and {}."
                                           : "{} checked its lease at {}, it ended at {}, and {}.",
                           name, check.at, lease.ends, whyItPassed(write))
                    : text("{} wrote under the older lease, and {}.", name, whyItPassed(write));
}

void Monitor::judgeIncrement(NodeId holder, const Write& write, const Landed& before) {
  if (lostUpdates() == 0 || noLostUpdate.violated()) return;
  noLostUpdate.violate(world_, phrase("Lost update: at {}, after {} increments, the counter reads {}", world_.now(),
                                      distinct_, counter_));
  world_.pen().because(before.step);
  if (!isStale(write)) {
    world_.pen().judge(kStore, Fate::Violating, phrase("{} increments, but the counter is {}", distinct_, counter_),
                       phrase("{} writes {} over {}'s {}, and an increment is lost", holderName(holder), write.counter,
                              holderName(before.holder), before.write.counter));
  }
  if (!world_.options().explain) return;
  lostCause_ =
      text(config_.fence == Fence::Writes ? "{} read {} before {}'s write landed, and reads do not raise the fence."
                                          : "{} wrote from a reading of {}, which {}'s write had made out of date.",
           holderName(holder), write.counter - 1, holderName(before.holder));
}

void Monitor::applied(NodeId holder, int op, const Write& write) {
  ++appliedWrites;
  finalWriter = holder;
  counter_ = write.counter;
  const Landed before = std::exchange(last_, {holder, write, world_.now(), world_.step()});
  const bool isFirstTime = appliedOps_[slotOf(holder)].insert(op);
  distinct_ += isFirstTime ? 1 : 0;
  duplicates += isFirstTime ? 0 : 1;
  if (!isFirstTime) {
    atMostOnce.violate(world_, phrase("Duplicate: {}'s write number {} was applied again at {}", holderName(holder), op,
                                      world_.now()));
    world_.pen().because(before.step);
    world_.pen().judge(kStore, Fate::Violating, phrase("Applied twice, with the same valid token"),
                       phrase("The store applies {}'s write number {} a second time", holderName(holder), op));
  }
  if (isStale(write)) {
    judgeStale(holder, op, write);
  } else {
    newest_ = last_;
    if (world_.now() >= leaseOf(write).ends) {
      if (++lateWrites == 1) firstLate_ = last_;
      world_.pen().judge(kStore, Fate::Noted, phrase("Late, but nothing newer has been written yet"),
                         phrase("The store applies {}'s write, though its lease ended at {}", holderName(holder),
                                leaseOf(write).ends));
    }
  }
  judgeIncrement(holder, write, before);
}

TrueTime Monitor::leaseEnd(NodeId holder) const {
  const auto last =
      std::find_if(grants_.rbegin(), grants_.rend(), [&](const Lease& each) { return each.holder == holder; });
  return last == grants_.rend() ? kNever : last->ends;
}

void Monitor::drawOpenFence(const Lease& lease, const std::vector<Interval>& storeIsDown) const {
  const auto draw = [&](Interval during) {
    if (during.length() > 0s)
      world_.pen().bandDuring({kStore, Row::Above}, Tone::Warning, Storage::Truth, phrase("old {} passes", lease.epoch),
                              during);
  };
  auto next = std::ranges::upper_bound(fenceLevels_, lease.ends, {}, &std::pair<TrueTime, Epoch>::first);
  Epoch level = next == fenceLevels_.begin() ? 0 : next[-1].second;
  for (TrueTime from = lease.ends;; from = next->first, level = next++->second) {
    const TrueTime to = next == fenceLevels_.end() ? kNever : next->first;
    if (config_.fence == Fence::Strict ? lease.epoch > level : lease.epoch >= level) {
      for (const Interval down : storeIsDown) {
        if (down.to <= from || down.from >= to) continue;
        draw({from, down.from});
        from = down.to;
      }
      draw({from, to});
    } else if (storeIsDown.empty()) {
      return;  // only a crash lowers the fence again
    }
    if (next == fenceLevels_.end()) return;
  }
}

void Monitor::addClosingMarks() const {
  std::vector<Interval> storeIsDown;
  for (const Fault& fault : world_.faults()) {
    if (fault.kind == FaultKind::Crash && findNode(world_.nodes(), fault.node) == kStore)
      storeIsDown.push_back(fault.during());
  }
  storeIsDown = merged(std::move(storeIsDown));
  constexpr std::size_t kMostOldTokensDrawn = 1000;
  for (std::size_t i = 0; i + 1 < grants_.size(); ++i) {
    world_.pen().moment(grants_[i].ends,
                        phrase(grants_[i].forgotten ? "the lock forgets {}'s lease" : "{}'s lease ends",
                               holderName(grants_[i].holder)));
    if (config_.fence != Fence::None && !config_.tokenPerWrite && i < kMostOldTokensDrawn)
      drawOpenFence(grants_[i], storeIsDown);
  }
}

Finding Monitor::progress() const {
  return liveness(world_, bDoneAt_, config_.deadline, phrase("the acknowledgement of all of B's writes"), bLastActed_);
}

Conclusion Monitor::conclude() const {
  if (noStaleWrite.violated()) return {noStaleWrite.reason(), staleCause_};
  if (noLostUpdate.violated()) return {noLostUpdate.reason(), lostCause_};
  if (atMostOnce.violated()) {
    return {atMostOnce.reason(),
            text("A fence orders holders. Only a record of operations can tell a resend from a new write.")};
  }
  const Finding progress = this->progress();
  if (rejectedWrites > 0 && (progress.verdict == Verdict::Holds || !firstRejectionWasRight_))
    return {firstRejection_, rejectionCause_};
  if (progress.verdict != Verdict::Holds) {
    return {text(progress.verdict == Verdict::Pending ? "Too early to say whether B finishes"
                                                      : "No stale write, but B does not finish in time"),
            text("{}.", progress.reason)};
  }
  if (lateWrites > 0) {
    return {
        text("Late, but not stale: {}'s write lands before any newer one", holderName(firstLate_.holder)),
        text(config_.fence == Fence::None
                 ? "Its lease ended at {}, and it landed at {}. Only timing kept it from doing harm."
                 : "Its lease ended at {}, and it landed at {}. A fence stops it only once the store has seen a newer "
                   "token.",
             leaseOf(firstLate_.write).ends, firstLate_.at)};
  }
  if (appliedWrites > 0 && begun_ > distinct_) {
    return {text("No stale write in this run, but {}",
                 plural(begun_ - distinct_, "{} write never landed", "{} writes never landed")),
            text("Each passed its lease check, and was then lost or held up. Landing later, it could have done harm.")};
  }
  return {text(appliedWrites > 0 ? "Every write landed inside its holder's lease" : "No write landed at all"),
          text("{}, none of them stale, in this run. One run proves nothing more.",
               plural(appliedWrites, "{} write", "{} writes"))};
}

}  // namespace faultline::lease
