#pragma once

#include "tests/support/evidence.h"

// What must be so for each thing that can be said of a run of the last-write-wins lab.
namespace faultline::test {

inline ClaimChecks lwwChecks() {
  using enum FaultKind;
  static const auto plan = [](const Evidence& run, int op) {
    return run.scenario.params().record("writes", static_cast<std::size_t>(op - 1));
  };
  static const auto writes = [](const Evidence& run) {
    return static_cast<int>(run.scenario.params().recordCount("writes"));
  };
  static const auto beganAt = [](const Evidence& run, int op) {
    const auto begins = [op](const Step& step) {
      return step.signal && step.signal->role == SignalRole::Hidden && step.name.op == op;
    };
    const auto found = std::ranges::find_if(run.trace().steps, begins);
    return found == run.trace().steps.end() ? kNever : found->at;
  };
  static const auto anyOp = [](const Evidence& run, const std::function<bool(int)>& test) {
    for (int op = 1; op <= writes(run); ++op) {
      if (test(op)) return true;
    }
    return false;
  };
  static const auto arrived = [](const Evidence& run, int op) {
    return run.any("write", op, [&](const Arrow& arrow) { return run.wasHandled(arrow); });
  };
  static const auto keptTheLatest = [](const Evidence& run) {
    const int kept = run.events(Fate::Applied).back()->name.op;
    return !anyOp(run, [&](int op) { return beganAt(run, op) > beganAt(run, kept); });
  };
  static const auto worstError = [](const Evidence& run) {
    Duration worst{};
    for (const Span& wait : run.trace().spans)
      worst = std::max({worst, std::chrono::abs(run.clockError(wait.node, wait.from)),
                        std::chrono::abs(run.clockError(wait.node, std::min(wait.to, run.outcome.end)))});
    return worst;
  };
  static const auto needsAWrongClock = [](const Evidence& run) { return !run.recursWithout({Skew, Drift}); };
  return {
      {"clock_went_back",
       [](const Evidence& run) { return run.struck(Skew, plan(run, run.op()).word("node")) && needsAWrongClock(run); }},
      {"clock_leads", [](const Evidence& run) { return run.is("order_by", "wall") && needsAWrongClock(run); }},
      {"stamps_reversed", [](const Evidence& run) { return run.is("order_by", "wall") && needsAWrongClock(run); }},
      {"counter_forgotten", [](const Evidence& run) { return run.lostDisk(plan(run, run.op()).word("node")); }},
      {"had_not_read", [](const Evidence& run) { return !run.any("read", run.op()); }},
      {"waited_too_little",
       [](const Evidence& run) { return worstError(run) >= run.duration("epsilon") && needsAWrongClock(run); }},
      {"stamped_too_early",
       [](const Evidence& run) { return worstError(run) >= run.duration("epsilon") && needsAWrongClock(run); }},
      {"tie",
       [](const Evidence& run) {
         return run.any("write", 0, [&](const Arrow& arrow) {
           return arrow.address.name.op != run.op() && arrow.label == run.arrows("write", run.op()).at(0).label;
         });
       }},
      {"lower_stamp", [](const Evidence& run) { return arrived(run, run.op()); }},
      {"store_wiped", [](const Evidence& run) { return run.lostDisk("store", run.events(Fate::Applied).at(0)->at); }},
      {"never_sent",
       [](const Evidence& run) {
         return anyOp(run, [&](int op) { return beganAt(run, op) != kNever && !run.any("write", op); });
       }},
      {"never_arrived",
       [](const Evidence& run) {
         return anyOp(run, [&](int op) { return run.any("write", op) && !arrived(run, op); });
       }},
      {"waits_for_ack",
       [](const Evidence& run) {
         return anyOp(run, [&](int op) {
           return op > 1 && beganAt(run, op) == kNever &&
                  !run.any("ack", op - 1, [](const Arrow& ack) { return ack.fate == Fate::Delivered; });
         });
       }},
      {"never_began",
       [](const Evidence& run) {
         return (run.struck(Crash) || run.stoppedForEver()) &&
                anyOp(run, [&](int op) { return beganAt(run, op) == kNever; });
       }},
      {"bound_false", [](const Evidence& run) { return worstError(run) > run.duration("epsilon"); }},
      {"bound_on_edge", [](const Evidence& run) { return worstError(run) == run.duration("epsilon"); }},
      {"bound_true", [](const Evidence& run) { return worstError(run) < run.duration("epsilon"); }},
      {"waits_two_epsilon", [](const Evidence& run) { return std::ssize(run.trace().spans) == writes(run); }},
      {"siblings",
       [](const Evidence& run) { return run.figure("conflicts") > 0 && run.is("order_by", "version_vector"); }},
      {"overlapped",
       [](const Evidence& run) { return anyOp(run, [&](int op) { return plan(run, op).flag("overlap"); }); }},
      {"only_write", [](const Evidence& run) { return writes(run) == 1; }},
      {"had_seen_all",
       [](const Evidence& run) {
         const int kept = run.events(Fate::Applied).back()->name.op;
         const auto isByAnother = [&](int op) { return plan(run, op).word("node") != plan(run, kept).word("node"); };
         return run.any("value") || !anyOp(run, isByAnother);
       }},
      {"in_true_order", [](const Evidence& run) { return keptTheLatest(run) || run.figure("conflicts") > 0; }},
      {"needs_reads", [](const Evidence& run) { return run.is("order_by", "lamport") || run.is("order_by", "hlc"); }},
  };
}

}  // namespace faultline::test
