#pragma once

#include "tests/support/evidence.h"

// What must be so for each thing that can be said of a run of the clock lab.
namespace faultline::test {

inline ClaimChecks clockChecks() {
  using enum FaultKind;
  static const auto needsAWrongClock = [](const Evidence& run) { return !run.recursWithout({Skew, Drift}); };
  return {
      {"ttl",
       [](const Evidence& run) {
         return (run.outcome.metrics[*run.scenario.lab->metricIndex("ttl_fired_after_ms")] != Measure()) ==
                (std::ranges::count(run.trace().notes, Text("TTL fires"), &Note::label) > 0);
       }},
      {"moved_since",
       [](const Evidence& run) { return needsAWrongClock(run) && run.culminatingStep().signal->name == "ageing"; }},
      {"moved_during",
       [](const Evidence& run) { return needsAWrongClock(run) && run.culminatingStep().signal->name == "echo"; }},
      {"impossible_sample", [](const Evidence& run) { return run.figure("uncertainty_ms") <= 0; }},
      {"clock_stepped", [](const Evidence& run) { return run.struck(Skew) && run.is("time_with", "wall"); }},
      {"clock_slept", [](const Evidence& run) { return run.struck(Suspend) && run.is("time_with", "monotonic"); }},
      {"clock_drifted", [](const Evidence& run) { return run.struck(Drift) && run.recursWithout({Skew}); }},
      {"one_clock", [](const Evidence& run) { return run.is("hosts", "one"); }},
      {"aged", [](const Evidence& run) { return run.figure("aged_uncertainty_ms") >= run.figure("uncertainty_ms"); }},
      {"hit_the_middle", [](const Evidence& run) { return run.figure("offset_ms") == run.figure("true_offset_ms"); }},
      {"off_centre", [](const Evidence& run) { return run.figure("offset_ms") != run.figure("true_offset_ms"); }},
      {"other_clock",
       [](const Evidence& run) { return run.figure("wall_duration_ms") != run.figure("monotonic_duration_ms"); }},
  };
}

}  // namespace faultline::test
