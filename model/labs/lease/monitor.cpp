#include "model/labs/lease/monitor.h"

#include <algorithm>

namespace faultline::lease {

Monitor::Monitor(World& world, const Config& config)
    : world_(world), config_(config), deadline_(withGrace(world, config.deadline)) {
  world.onCrash = [this](NodeId node, bool loseDisk) { crashed(node, loseDisk); };
  if (!world.options().explain) return;
  world.onMishap = [this](const Event& event, const Mishap& mishap) {
    const bool concernsB = event.from == kB || event.to == kB;
    if (concernsB && world_.now() <= deadline_) progress_.faultsInTheWay.add(progress_.acknowledged + 1, mishap.fault);
  };
}

GrantId Monitor::granted(NodeId lock, NodeId holder, TokenNumber token, MonoTime until) {
  grants_.push_back({lock, holder, token, world_.clock(lock).when(until, world_.now())});
  world_.watchSizeOf(grants_);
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

TrueTime Monitor::leaseEnd(NodeId holder) const {
  const auto last =
      std::find_if(grants_.rbegin(), grants_.rend(), [&](const Lease& each) { return each.holder == holder; });
  return last == grants_.rend() ? kNever : last->ends;
}

void Monitor::checked(NodeId holder, int op) {
  ++begun_;
  lastCheck_[slotOf(holder)] = {.op = op, .at = world_.now()};
  stands(holder, Standing::Working);
}

void Monitor::stands(NodeId holder, Standing standing) {
  const bool hasGivenUp = progress_.standing == Standing::LeaseOver || progress_.standing == Standing::Rejected ||
                          progress_.standing == Standing::Crashed;
  if (holder != kB || world_.now() > deadline_ || hasGivenUp) return;
  progress_.standing = standing;
  if (standing == Standing::ToldToWait) progress_.grantAhead = grants_.size() - 1;
  progress_.since = world_.now();
  progress_.lastStep = world_.step();
  if (standing == Standing::Crashed && world_.options().explain)
    progress_.faultsInTheWay.add(progress_.acknowledged + 1, world_.faultStopping(kB));
}

void Monitor::grantIgnored(NodeId holder) {
  if (holder == kB && world_.now() <= deadline_ && !world_.present().isCopy) ++progress_.grantsIgnored;
}

void Monitor::acknowledged(NodeId holder, int op) {
  if (holder != kB) return;
  if (world_.now() > deadline_) {
    progress_.nextAcknowledgedAt = std::min(progress_.nextAcknowledgedAt, world_.now());
    return;
  }
  progress_.acknowledged = op;
  progress_.lastAcknowledgedAt = world_.now();
}

Finding Monitor::progress() const {
  const int writes = config_.ops[slotOf(kB)];
  if (writes == 0)
    return {.reason = world_.options().explain ? text("{} has no writes to make", world_.mention(kB)) : Text()};
  const int firstLate = progress_.acknowledged + 1;
  const std::optional<ViolationId>& wanted = world_.options().lookFor;
  const int op = wanted ? wanted->op : std::min(firstLate, writes);
  const DueWork write{.id = {.op = op},
                      .deadline = config_.deadline,
                      .doneAt = op < firstLate ? progress_.lastAcknowledgedAt : progress_.nextAcknowledgedAt,
                      .lastStep = progress_.lastStep};
  Finding finding =
      liveness(world_, write, phrase("the acknowledgement of {}'s write number {}", world_.mention(kB), op));
  finding.followsAnother = op > firstLate;
  finding.faultsInTheWay = progress_.faultsInTheWay.of(op);
  return finding;
}

void Monitor::crashed(NodeId node, bool loseDisk) {
  if (node == kStore) return storeCrashed(loseDisk);
  if (node == kA || node == kB) {
    stands(node, Standing::Crashed);
    return stoppedBelieving(node);
  }
  if (!loseDisk && config_.issuer != Issuer::Memory) return;
  for (Lease& lease : grants_) {
    if (lease.lock != node || lease.ends <= world_.now()) continue;
    lease.ends = world_.now();
    lease.forgotten = true;
  }
}

void Monitor::storeCrashed(bool loseDisk) {
  if (loseDisk || !config_.fenceOnDisk) {
    guardsWipedIn_ = world_.step();
    if (world_.recorder()) fenceLevels_.emplace_back(world_.now(), 0);
  }
  if (!loseDisk) return;
  const std::int64_t lostBefore = lostUpdates();
  counter_ = 0;
  if (lostUpdates() == lostBefore) return;
  const auto reason =
      phrase("Lost update: {} lost its disk at {}, and the counter with it", world_.mention(kStore), world_.now());
  if (noLostUpdate.violate(world_, {.node = kStore}, reason))
    world_.pen().judge(kStore, Fate::Violating, phrase("The counter is gone"), reason);
}

Arrival Monitor::arrivalOf(const Write& write) const {
  const Event& message = world_.present();
  return {.holder = message.from,
          .name = message.name,
          .isCopy = message.isCopy,
          .write = write,
          .at = world_.now(),
          .step = world_.step()};
}

void Monitor::fenceRaised(TokenNumber token, GrantId madeUnder) {
  fenceRaiser_ = arrivalOf({.token = token, .madeUnder = madeUnder});
  if (world_.recorder()) fenceLevels_.emplace_back(world_.now(), token);
}

Rejection::Kind Monitor::kindOfRejection(const Arrival& arrival) const {
  using enum Rejection::Kind;
  if (appliedOps_[slotOf(arrival.holder)].contains(arrival.name.op)) return Repeat;
  if (arrival.write.madeUnder < fenceRaiser_.write.madeUnder) return OlderLease;
  if (arrival.write.madeUnder > fenceRaiser_.write.madeUnder) return NewerLease;
  return arrival.write.token == fenceRaiser_.write.token ? EqualToken : OlderOwnToken;
}

void Monitor::rejected(const Write& write, TokenNumber fence) {
  ++rejectedWrites;
  if (!world_.options().explain && !world_.recorder()) return;
  const Arrival arrival = arrivalOf(write);
  const Rejection rejection{
      .kind = kindOfRejection(arrival), .rejected = arrival, .fence = fence, .raiser = fenceRaiser_};
  const bool matters = rejection.kind != Rejection::Kind::Repeat;
  if (!rejection_ || (matters && rejection_->kind == Rejection::Kind::Repeat)) rejection_ = rejection;
  if (arrival.holder == kB && arrival.name.op == progress_.acknowledged + 1 && progress_.standing == Standing::Working)
    progress_.rejection = rejection;

  const bool isSuperseded = write.madeUnder < fenceRaiser_.write.madeUnder;
  const auto comparison = phrase(write.token < fence ? "{} < {}" : "{} ≤ {}", write.token, fence);
  world_.pen().because(fenceRaiser_.step);
  world_.pen().judge(
      kStore, isSuperseded ? Fate::Guarded : Fate::Rejected, phrase("Rejected: {}", comparison),
      phrase("{} rejects {}'s write, since {}", world_.mention(kStore), world_.mention(arrival.holder), comparison));
}

void Monitor::deduplicated(const Write& write) {
  ++deduplications;
  if (firstLateRepeat_.holder == kNoNode && world_.now() >= leaseOf(write).ends) firstLateRepeat_ = arrivalOf(write);
}

Gap Monitor::gapThatLetIn(const Write& write) const {
  if (config_.fence == Fence::None) return Gap::NoFence;
  const TokenNumber newer = newest_.write.token;
  const bool fenceWouldStopIt = write.token < newer || (config_.fence == Fence::Strict && write.token == newer);
  if (fenceWouldStopIt) return Gap::FenceForgotten;
  if (config_.tokenPerWrite) return Gap::TokenPerWrite;
  return leaseOf(write).lock == leaseOf(newest_.write).lock ? Gap::LockForgot : Gap::TwoLocks;
}

void Monitor::judgeStale(const Arrival& arrival) {
  ++staleWrites;
  const Write& write = arrival.write;
  const Mention holder = world_.mention(arrival.holder);
  const Mention newer = world_.mention(newest_.holder);
  const Gap gap = gapThatLetIn(write);

  const char* callout = "Accepted: token {} is not below {}, though its lease is older";
  if (gap == Gap::NoFence) callout = "Accepted: token {} after {}, and nobody compared them";
  if (gap == Gap::FenceForgotten) callout = "Accepted: token {} after {}, since the fence was forgotten";
  const Pen pen = world_.pen();
  pen.because(newest_.step);
  if (gap == Gap::FenceForgotten) pen.because(guardsWipedIn_);
  pen.judge(
      kStore, Fate::Violating, phrase(callout, write.token, newest_.write.token),
      phrase("{} applies {}'s write, made under the older lease, after {}'s", world_.mention(kStore), holder, newer));

  const auto reason =
      phrase("Stale write: {}'s write number {} landed at {}, after one that {} made under a newer lease", holder,
             arrival.name.op, arrival.at, newer);
  if (!noStaleWrite.violate(world_, {.node = arrival.holder, .op = arrival.name.op}, reason)) return;
  firstStale = {.stale = arrival, .newer = newest_, .lease = leaseOf(write), .gap = gap};
  if (const Check& check = lastCheck_[slotOf(arrival.holder)]; check.op == arrival.name.op) firstStale.check = check;
}

void Monitor::judgeRepeat(const Arrival& arrival) {
  ++duplicates;
  const Mention holder = world_.mention(arrival.holder);
  const auto [op, attempt, path] = arrival.name;
  const auto source = phrase(arrival.isCopy ? "a copy of attempt {}" : "attempt {}", attempt);
  const auto reason =
      phrase("Duplicate: {}'s write number {} was applied again at {}, by {}", holder, op, arrival.at, source);
  if (atMostOnce.violate(world_, {.node = arrival.holder, .op = op, .attempt = attempt, .isCopy = arrival.isCopy},
                         reason))
    firstDuplicate_ = arrival;
  if (const Arrival& first = firstApplication_[slotOf(arrival.holder)]; first.name.op == op)
    world_.pen().because(first.step);
  world_.pen().judge(kStore, Fate::Violating, phrase("The same write is applied again"),
                     phrase("{} applies {}'s write number {} again", world_.mention(kStore), holder, op));
}

void Monitor::judgeLostUpdate(const LostUpdate& lost) {
  const Arrival& arrival = lost.write;
  const Mention holder = world_.mention(arrival.holder);
  const auto reason =
      phrase("Lost update: {}'s write number {} leaves the counter at {} after {}", holder, arrival.name.op, counter_,
             phrase(distinct_ == 1 ? "{} increment" : "{} increments", distinct_));
  if (!noLostUpdate.violate(world_, {.node = arrival.holder, .op = arrival.name.op}, reason)) return;
  firstLostUpdate_ = lost;
  world_.pen().because(lost.overwritten.step);
  if (isStale(arrival.write)) return;  // which has its own callout
  world_.pen().judge(kStore, Fate::Violating, phrase("{} increments, but the counter is {}", distinct_, counter_),
                     phrase("{} writes {} over {}'s {}, and an increment is lost", holder, arrival.write.counter,
                            world_.mention(lost.overwritten.holder), lost.overwritten.write.counter));
}

void Monitor::applied(const Write& write) {
  const Arrival arrival = arrivalOf(write);
  const std::int64_t lostBefore = lostUpdates();
  ++appliedWrites;
  finalWriter = arrival.holder;
  counter_ = write.counter;
  const bool isRepeat = !appliedOps_[slotOf(arrival.holder)].insert(arrival.name.op);
  if (isRepeat) {
    judgeRepeat(arrival);
  } else {
    ++distinct_;
    firstApplication_[slotOf(arrival.holder)] = arrival;
  }
  if (isStale(write)) {
    judgeStale(arrival);
  } else {
    newest_ = arrival;
    if (arrival.at >= leaseOf(write).ends) judgeLate(arrival, isRepeat);
  }
  if (lostUpdates() > lostBefore)
    judgeLostUpdate(
        {.write = arrival, .overwritten = last_, .isRepeat = isRepeat, .fenceWasEverForgotten = guardsWipedIn_ != 0});
  last_ = arrival;
}

void Monitor::judgeLate(const Arrival& arrival, bool isRepeat) {
  if (++lateWrites == 1) firstLate_ = arrival;
  if (isRepeat) return;  // which is worse, and has its own callout
  world_.pen().judge(kStore, Fate::Noted, phrase("Late, but nothing newer has been written yet"),
                     phrase("{} applies {}'s write, though its lease ended at {}", world_.mention(kStore),
                            world_.mention(arrival.holder), leaseOf(arrival.write).ends));
}

}  // namespace faultline::lease
