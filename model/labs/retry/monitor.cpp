#include "model/labs/retry/monitor.h"

#include <algorithm>

namespace faultline::retry {

Monitor::Monitor(World& world, const Config& config) : world_(world), config_(config), ops_(config.ops) {
  world.watchSizeOf(ops_);
  world.onCrash = [this](NodeId node, bool loseDisk) { crashed(node, loseDisk); };
  if (!world.options().explain) return;
  world.onMishap = [this](const Event& event, const Mishap& mishap) {
    const bool isAboutIt = event.name.op == opUnderWay_ || event.name.op == 0;
    if (isAboutIt && world_.now() <= config_.deadline) faultsInTheWay_.add(opUnderWay_, mishap.fault);
  };
}

void Monitor::crashed(NodeId node, bool loseDisk) {
  if (world_.options().explain && world_.now() <= config_.deadline)
    faultsInTheWay_.add(opUnderWay_, world_.faultStopping(node));
  if (node != kServer) return;
  serverCrash_ = world_.step();
  if (loseDisk || !config_.logOnDisk) logWipe_ = world_.step();
  if (loseDisk) diskLoss_ = world_.step();
}

void Monitor::clientActed(int op) {
  if (world_.now() <= config_.deadline) of(op).lastStepInTime = world_.step();
}

void Monitor::sent(Name attempt) {
  ++attemptsSent;
  of(attempt.op).attempts = attempt.attempt;
  clientActed(attempt.op);
}

Intake Monitor::tookAsNew(int op) const {
  const Op& truth = of(op);
  Intake intake{.isCopy = world_.present().isCopy, .forgetting = Forgetting::None};
  if (truth.effects == 0) return intake;
  if (truth.recordedIn == 0) {
    if (serverCrash_ > truth.appliedIn) intake.forgetting = Forgetting::CrashBeforeRecord;
  } else if (world_.clock(kServer).wall(world_.now()) >= truth.keptUntil) {
    intake.forgetting = Forgetting::Expired;
  } else if (logWipe_ > truth.recordedIn) {
    intake.forgetting = Forgetting::Wiped;
  }
  return intake;
}

void Monitor::recorded(int op, WallTime keptUntil) {
  of(op).recordedIn = world_.step();
  of(op).keptUntil = keptUntil;
}

void Monitor::answeredNo(Name lookup) {
  if (of(lookup.op).effects > 0) of(lookup.op).wronglyDenied = lookup.attempt;
}

void Monitor::applied(Name attempt, Intake intake, std::int64_t counter) {
  const int op = attempt.op;
  Op& truth = of(op);
  ++effects;
  if (++truth.effects == 1) {
    truth.appliedByAttempt = attempt.attempt;
    truth.appliedAt = world_.now();
    truth.appliedIn = world_.step();
    return;
  }
  ++duplicates;
  world_.pen().because(truth.appliedIn);
  world_.pen().judge(
      kServer, Fate::Violating, phrase("Applied again: the counter is {}", counter),
      phrase("{} applies operation {} again, and the counter is {}", world_.mention(kServer), op, counter));
  const auto source = phrase(intake.isCopy ? "a copy of attempt {}" : "attempt {}", attempt.attempt);
  const auto reason = phrase("Duplicate: operation {} was applied at {} and again at {}, by {}", op, truth.appliedAt,
                             world_.now(), source);
  if (atMostOnce.violate(world_, {.op = op, .attempt = attempt.attempt, .isCopy = intake.isCopy}, reason))
    duplicate_ = {
        .attempt = attempt, .intake = intake, .before = truth, .at = world_.now(), .diskWasLost = diskLoss_ != 0};
}

void Monitor::stopped(int op, Stop why, int resultOf) {
  of(op).stop = why;
  of(op).stoppedAt = world_.now();
  clientActed(op);
  opUnderWay_ = op + 1;
  if (why != Stop::Confirmed || resultOf == op) return;
  ++wrongResults;
  rightResult.violate(world_, {.op = op},
                      phrase("Wrong result: operation {} was confirmed with the result of operation {}", op, resultOf));
  world_.pen().because(of(resultOf).appliedIn);
  world_.pen().judge(
      kClient, Fate::Violating, phrase("Confirmed, but this is operation {}'s result", resultOf),
      phrase("{} takes operation {} as done, on the result of operation {}", world_.mention(kClient), op, resultOf));
}

std::int64_t Monitor::count(Ended how) const {
  return std::ranges::count(ops_, how, [](const Op& op) { return reportFor(op.stop); });
}

DueWork Monitor::confirmationOf(int op) const {
  return {.id = {.op = op},
          .deadline = config_.deadline,
          .doneAt = of(op).stop == Stop::Confirmed ? of(op).stoppedAt : kNever,
          .lastStep = of(op).lastStepInTime};
}

Finding Monitor::completes() const {
  // The first operation that is late or, if none is, the last.
  int firstLate = 1;
  while (firstLate < config_.ops && verdictOn(world_, confirmationOf(firstLate)) == Verdict::Holds) ++firstLate;
  const std::optional<ViolationId>& wanted = world_.options().lookFor;
  const int op = wanted ? std::clamp(wanted->op, 1, config_.ops) : firstLate;
  Finding finding = liveness(world_, confirmationOf(op), phrase("the confirmation of operation {}", op));
  finding.followsAnother = op > firstLate;
  finding.faultsInTheWay = faultsInTheWay_.of(op);
  return finding;
}

Table Monitor::ledger() const {
  constexpr int kMostRows = 50;
  Table table{"What the client knows, and what happened", {"Operation", "The client says", "In truth"}};
  for (int op = 1; op <= std::min(config_.ops, kMostRows); ++op) {
    const int times = of(op).effects;
    table.rows.push_back({text("{}", op), text(wordFor(reportFor(of(op).stop))),
                          times == 0 ? text("never applied") : plural(times, "applied once", "applied {} times")});
  }
  return table;
}

}  // namespace faultline::retry
