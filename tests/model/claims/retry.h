#pragma once

#include "tests/support/evidence.h"

// What must be so for each thing that can be said of a run of the retry lab.
namespace faultline::test {

inline ClaimChecks retryChecks() {
  using enum FaultKind;
  static const auto firstEffect = [](const Evidence& run) { return *run.events(Fate::Applied, run.op()).at(0); };
  static const auto noes = [](const Evidence& run) {
    return run.arrows("answer", run.op(), [](const Arrow& arrow) { return arrow.label.str() == "no"; });
  };
  static const auto lastAttemptHeard = [](const Evidence& run, const char* kind) {
    Evidence whole = run;
    whole.finding.at = kNever;
    const Name last = whole.arrows("request", run.op()).back().address.name;
    return whole.arrows(kind, run.op(), [&](const Arrow& arrow) {
      return arrow.address.name == last && arrow.fate == Fate::Delivered;
    });
  };
  static const auto wasToldNo = [](const Evidence& run) {
    return lastAttemptHeard(run, "answer").at(0).label.str() == "no";
  };
  return {
      {"copied", [](const Evidence& run) { return run.anyCopyHandled("request", run.op()); }},
      {"timed_out", [](const Evidence& run) { return run.anyResent("request", run.op()) && !run.any("lookup"); }},
      {"lookup_after_disk_loss",
       [](const Evidence& run) {
         return run.lostDisk("server", firstEffect(run).at) && noes(run).back().sentIn > firstEffect(run).id;
       }},
      {"lookup_not_final",
       [](const Evidence& run) {
         return noes(run).at(0).sentIn < firstEffect(run).id && run.is("on_timeout", "lookup");
       }},
      {"cancellation_lost", [](const Evidence& run) { return run.lostDisk("server", noes(run).at(0).sent); }},
      {"no_id", [](const Evidence& run) { return run.arrows("request").at(0).label.str() == "add 1"; }},
      {"fresh_id",
       [](const Evidence& run) {
         return run.arrows("request", run.op()).front().label != run.arrows("request", run.op()).back().label;
       }},
      {"crash_before_record",
       [](const Evidence& run) {
         return run.is("record", "after_effect") && run.struck(Crash, "server", firstEffect(run).at);
       }},
      {"id_expired",
       [](const Evidence& run) {
         const Clock& clock = run.trace().clocks[run.node("server")];
         const WallTime recorded = clock.wall(run.arrows("reply", run.op()).at(0).sent);
         return run.any("request", run.op(), [&](const Arrow& arrow) {
           return run.wasHandled(arrow) && clock.wall(arrow.handled) - recorded >= run.duration("retention");
         });
       }},
      {"id_wiped",
       [](const Evidence& run) {
         return run.struck(Crash, "server", firstEffect(run).at, run.is("result_log", "durable"));
       }},
      {"shared_id",
       [](const Evidence& run) {
         return run.is("request_id", "reused") && !run.recursWith({{"check_payload", true}});
       }},
      {"client_restarted",
       [](const Evidence& run) {
         return std::ranges::any_of(run.scenario.faults,
                                    [](const Fault& fault) { return fault.kind == Crash && fault.node == "client"; });
       }},
      {"no_reply", [](const Evidence& run) { return lastAttemptHeard(run, "reply").empty(); }},
      {"no_answer",
       [](const Evidence& run) {
         return lastAttemptHeard(run, "reply").empty() && lastAttemptHeard(run, "answer").empty();
       }},
      {"last_no_not_final", [](const Evidence& run) { return wasToldNo(run) && run.is("on_timeout", "lookup"); }},
      {"last_no_final",
       [](const Evidence& run) { return wasToldNo(run) && run.events(Fate::Applied, run.op()).empty(); }},
      {"answer_undone",
       [](const Evidence& run) { return wasToldNo(run) && !run.events(Fate::Applied, run.op()).empty(); }},
      {"client_stopped", [](const Evidence& run) { return run.stoppedForEver("client"); }},
      {"confirmed_late", [](const Evidence& run) { return !run.recursWith({{"deadline", 24h}}); }},
      {"id_too_old",
       [](const Evidence& run) {
         return lastAttemptHeard(run, "reply").at(0).label.str() == "reply = rejected" &&
                run.is("expired_id", "reject");
       }},
      {"other_payload",
       [](const Evidence& run) {
         return lastAttemptHeard(run, "reply").at(0).label.str() == "reply = rejected" &&
                run.is("request_id", "reused");
       }},
      {"recognised", [](const Evidence& run) { return !run.events(Fate::Deduplicated).empty(); }},
      {"retried_harmlessly",
       [](const Evidence& run) {
         return run.anyResent("request") && std::ssize(run.events(Fate::Applied)) == run.scenario.params().count("ops");
       }},
      {"sent_once",
       [](const Evidence& run) {
         return !run.anyResent("request") &&
                std::ssize(run.events(Fate::Applied)) == run.scenario.params().count("ops");
       }},
  };
}

}  // namespace faultline::test
