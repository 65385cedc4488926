#pragma once

#include "tests/support/evidence.h"

// What must be so for each thing that can be said of a run of the lease and day labs.
namespace faultline::test {

inline ClaimChecks leaseChecks() {
  using enum FaultKind;
  static const auto writer = [](const Evidence& run) {
    return run.trace().arrows[run.culminatingStep().arrow].address.from;
  };
  // When the lock's band ends for the lease that the sender of this write last heard of.
  static const auto leaseEndFor = [](const Evidence& run, const Arrow& write) {
    const Arrow grant = run.arrows("grant", 0,
                                   [&](const Arrow& arrow) {
                                     return arrow.address.to == write.address.from && arrow.fate == Fate::Delivered &&
                                            arrow.handledIn <= write.sentIn;
                                   })
                            .back();
    TrueTime end{};
    for (const Band& band : run.trace().bands) {
      if (band.place.node == grant.address.from && band.during.from <= grant.sent) end = band.during.to;
    }
    return end;
  };
  static const auto culpritsLeaseEnd = [](const Evidence& run) {
    return leaseEndFor(run, run.trace().arrows[run.culminatingStep().arrow]);
  };
  static const auto toB = [](const Evidence& run, const char* kind) {
    return run.arrows(kind, 0, [&](const Arrow& arrow) {
      return arrow.address.to == run.node("B") && run.wasHandled(arrow) && arrow.fate != Fate::Ignored;
    });
  };
  static const auto bAsked = [](const Evidence& run) {
    return run.any("acquire", 0, [&](const Arrow& arrow) { return arrow.address.from == run.node("B"); });
  };
  static const auto anyRejected = [](const Evidence& run, bool afterItWasApplied) {
    return run.any("write", 0, [&](const Arrow& rejected) {
      const auto isItsEffect = [&](const Step* effect) {
        const Address& applied = run.trace().arrows[effect->arrow].address;
        return applied.from == rejected.address.from && applied.name.op == rejected.address.name.op &&
               effect->id < rejected.handledIn;
      };
      return rejected.fate == Fate::Rejected &&
             std::ranges::any_of(run.events(Fate::Applied), isItsEffect) == afterItWasApplied;
    });
  };
  static const auto storeForgot = [](const Evidence& run) {
    return run.struck(Crash, "store", {}, run.scenario.lab->name == "day" || run.is("fence_storage", "durable"));
  };
  static const auto anyLockCrashed = [](const Evidence& run) {
    return run.struck(Crash, "lock") || run.struck(Crash, "lock2");
  };
  static const auto isFenced = [](const Evidence& run) { return !run.is("fence", "none"); };
  return {
      {"no_fence", [](const Evidence& run) { return !isFenced(run); }},
      {"fence_forgotten", [](const Evidence& run) { return isFenced(run) && storeForgot(run); }},
      {"token_per_write", [](const Evidence& run) { return isFenced(run) && run.any("token", run.op()); }},
      {"two_locks",
       [](const Evidence& run) {
         return isFenced(run) &&
                run.any("grant", 0, [&](const Arrow& arrow) { return arrow.address.from == run.node("lock2"); });
       }},
      {"two_leases", [](const Evidence& run) { return run.is("issuer", "forked") && !toB(run, "grant").empty(); }},
      {"grants_too_late",
       [](const Evidence& run) {
         return run.any("grant", 0, [&](const Arrow& arrow) {
           return arrow.address.to == run.node("B") && arrow.fate == Fate::Ignored;
         });
       }},
      {"other_keeps_it",
       [](const Evidence& run) {
         return run.any("grant", 0, [&](const Arrow& arrow) { return arrow.address.to == run.node("A"); });
       }},
      {"lock_forgot", [](const Evidence& run) { return isFenced(run) && anyLockCrashed(run); }},
      {"older_lease", [](const Evidence& run) { return culpritsLeaseEnd(run) > run.finding.at; }},
      {"lease_wiped",
       [](const Evidence& run) { return anyLockCrashed(run) && culpritsLeaseEnd(run) <= run.finding.at; }},
      {"paused_after_check",
       [](const Evidence& run) {
         const auto wasHeldUp = [&](const Span& work) {
           return work.node == writer(run) && work.name.op == run.op() && work.ranOut && work.to >= work.due;
         };
         const bool wasPaused =
             run.struck(Pause, run.trace().nodes[writer(run)].name) || !run.trace().labPauses.empty();
         return wasPaused && std::ranges::any_of(run.trace().spans, wasHeldUp) &&
                culpritsLeaseEnd(run) <= run.finding.at;
       }},
      {"lease_ended", [](const Evidence& run) { return culpritsLeaseEnd(run) <= run.finding.at; }},
      {"counter_gone", [](const Evidence& run) { return run.lostDisk("store", run.finding.at); }},
      {"repeat_rewinds",
       [](const Evidence& run) { return run.anyResent("write", run.op()) || run.anyCopyHandled("write", run.op()); }},
      {"old_reading",
       [](const Evidence& run) {
         const StepId readIn =
             run.arrows("value", run.op(), [&](const Arrow& arrow) { return arrow.address.to == writer(run); })
                 .at(0)
                 .sentIn;
         return std::ranges::any_of(run.events(Fate::Applied),
                                    [&](const Step* step) { return step->id > readIn && step->id < run.finding.step; });
       }},
      {"reads_unfenced",
       [](const Evidence& run) { return isFenced(run) && !run.recursWith({{"fence", "reads_and_writes"}}); }},
      {"copied", [](const Evidence& run) { return run.trace().arrows[run.culminatingStep().arrow].duplicatedBy >= 0; }},
      {"resent", [](const Evidence& run) { return run.anyResent("write", run.op()); }},
      {"record_wiped", [](const Evidence& run) { return run.is("dedup", true) && storeForgot(run); }},
      {"no_record", [](const Evidence& run) { return run.is("dedup", false); }},
      {"repeat_rejected", [](const Evidence& run) { return anyRejected(run, true); }},
      {"rejected_after_lease",
       [](const Evidence& run) {
         return run.any("write", 0, [&](const Arrow& arrow) {
           return arrow.fate == Fate::Rejected && arrow.handled >= leaseEndFor(run, arrow);
         });
       }},
      {"fenced",
       [](const Evidence& run) {
         return anyRejected(run, false) && std::ranges::count(run.trace().notes, Fate::Guarded, &Note::fate) > 0;
       }},
      {"equal_token", [](const Evidence& run) { return anyRejected(run, false) && run.is("fence", "strict"); }},
      {"own_higher_token",
       [](const Evidence& run) { return anyRejected(run, false) && run.is("tokens", "per_write"); }},
      {"older_lease_higher_token",
       [](const Evidence& run) {
         return anyRejected(run, false) &&
                (anyLockCrashed(run) || run.is("issuer", "forked") || run.is("tokens", "per_write"));
       }},
      {"never_asked", [](const Evidence& run) { return !bAsked(run); }},
      {"still_asking", [](const Evidence& run) { return bAsked(run) && toB(run, "grant").empty(); }},
      {"told_to_wait", [](const Evidence& run) { return !toB(run, "busy").empty() && toB(run, "grant").empty(); }},
      {"still_working",
       [](const Evidence& run) { return !toB(run, "grant").empty() && std::ssize(toB(run, "ack")) == run.op() - 1; }},
      {"lease_over", [](const Evidence& run) { return !toB(run, "grant").empty() && toB(run, "reject").empty(); }},
      {"gave_up_rejected", [](const Evidence& run) { return !toB(run, "reject").empty(); }},
      {"holder_crashed", [](const Evidence& run) { return run.struck(Crash, "B"); }},
      {"landed_late",
       [](const Evidence& run) {
         return run.any("write", 0, [&](const Arrow& arrow) {
           return arrow.fate == Fate::Applied && arrow.handled >= leaseEndFor(run, arrow);
         });
       }},
      {"fence_not_raised", [](const Evidence& run) { return isFenced(run); }},
      {"pending", [](const Evidence& run) { return run.duration("horizon") < run.duration("deadline"); }},
      {"late_repeat_skipped",
       [](const Evidence& run) {
         return run.any("write", 0, [&](const Arrow& arrow) {
           return arrow.fate == Fate::Deduplicated && arrow.handled >= leaseEndFor(run, arrow);
         });
       }},
      {"never_landed",
       [](const Evidence& run) {
         return std::ranges::count(run.trace().notes, Text("check"), &Note::label) >
                std::ssize(run.events(Fate::Applied));
       }},
      {"nothing_begun", [](const Evidence& run) { return !run.any("write") && !run.any("read"); }},
      {"all_in_time",
       [](const Evidence& run) {
         return !run.any("write", 0, [&](const Arrow& arrow) {
           return arrow.handled != kNever && arrow.handled >= leaseEndFor(run, arrow);
         });
       }},
      {"odds", [](const Evidence& run) { return run.duration("work") < run.duration("write_every"); }},
      {"teaching_numbers", [](const Evidence& run) { return run.scenario.lab->name == "day"; }},
  };
}

}  // namespace faultline::test
