#pragma once

#include "tests/support/evidence.h"

// What must be so for each thing that can be said of a run of the queue lab.
namespace faultline::test {

inline ClaimChecks queueChecks() {
  using enum FaultKind;
  static const auto wasReceived = [](const Evidence& run) {
    return run.any("deliver", run.op(), [&](const Arrow& arrow) { return run.wasHandled(arrow); });
  };
  static const auto handled = [](const Evidence& run) {
    return run.arrows("deliver", 0, [&](const Arrow& arrow) { return run.wasHandled(arrow); }).size();
  };
  static const auto promise = [](const Evidence& run) {
    return std::get<Checklist>(run.outcome.exhibits.at(0).figure).items;
  };
  static const auto withAmpleTime = [](const Evidence& run) {
    Scenario calm =
        with(run.scenario,
             {{"publish_every", std::max(run.duration("work"), run.duration("publish_every"))}, {"horizon", 1h}});
    calm.faults.clear();
    return calm;
  };
  return {
      {"published_again", [](const Evidence& run) { return run.lostDisk("broker"); }},
      {"copied", [](const Evidence& run) { return run.anyCopyHandled("deliver", run.op()); }},
      {"resent", [](const Evidence& run) { return run.anyResent("deliver", run.op()); }},
      {"no_record", [](const Evidence& run) { return run.is("dedup", "none"); }},
      {"record_wiped",
       [](const Evidence& run) {
         return run.struck(Crash, "consumer", run.events(Fate::Applied, run.op()).at(0)->at,
                           run.is("dedup", "durable"));
       }},
      {"also_late", [](const Evidence& run) { return verdict(run.scenario, run.outcome, "progress") == "violated"; }},
      {"never_published", [](const Evidence& run) { return !run.any("deliver", run.op()); }},
      {"received_not_done", [](const Evidence& run) { return wasReceived(run); }},
      {"never_resent", [](const Evidence& run) { return !wasReceived(run) && !run.anyResent("deliver"); }},
      {"not_received", [](const Evidence& run) { return !wasReceived(run) && run.any("deliver", run.op()); }},
      {"gate_closed",
       [](const Evidence& run) { return run.events(Fate::Applied).empty() && run.recursIn(withAmpleTime(run)); }},
      {"impossible_deadline", [](const Evidence& run) { return run.recursIn(withAmpleTime(run)); }},
      {"assumption_broken",
       [](const Evidence& run) { return !std::ranges::all_of(promise(run), &Checklist::Item::holds); }},
      {"design_at_fault",
       [](const Evidence& run) {
         return run.outcome.metrics[*run.scenario.lab->metricIndex("assumption_broken")] == Measure("none");
       }},
      {"pending", [](const Evidence& run) { return run.outcome.ending == Ending::Horizon; }},
      {"redelivered_harmlessly", [](const Evidence& run) { return handled(run) > run.events(Fate::Applied).size(); }},
      {"all_once",
       [](const Evidence& run) {
         return std::ssize(run.events(Fate::Applied)) == run.scenario.params().count("messages");
       }},
  };
}

}  // namespace faultline::test
