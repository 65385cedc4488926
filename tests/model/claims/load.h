#pragma once

#include <set>

#include "tests/support/evidence.h"

// What must be so for each thing that can be said of a run of the fanout, storm and herd labs.
namespace faultline::test {

inline ClaimChecks loadChecks() {
  using enum FaultKind;
  static const auto retryingLayers = [](const Evidence& run) {
    std::set<NodeId> layers;
    for (const Arrow& arrow : run.trace().arrows) {
      if (arrow.address.signal->name == "call" && arrow.address.name.attempt > 1) layers.insert(arrow.address.from);
    }
    return layers.size();
  };
  static const auto anyOfRun = [](const Evidence& run, const Evidence::ArrowTest& test) {
    return std::ranges::any_of(run.trace().arrows, test);
  };
  static const auto anyCopy = [](const Evidence& run) {
    return anyOfRun(run, [](const Arrow& arrow) {
      return arrow.address.signal->name == "call" && arrow.duplicatedBy >= 0 && arrow.handled != kNever;
    });
  };
  static const auto noted = [](const Evidence& run, const Text& label) {
    return std::ranges::count(run.trace().notes, label, &Note::label) > 0;
  };
  static const auto anyFailed = [](const Evidence& run) {
    return std::ranges::any_of(run.trace().steps,
                               [](const Step& step) { return step.signal && step.signal->name == "timeout"; }) ||
           anyOfRun(run, [](const Arrow& arrow) {
             return arrow.address.signal->name == "refusal" && arrow.fate == Fate::Delivered;
           });
  };
  static const auto finalRate = [](const Evidence& run, int mostAttempts) {
    const Duration horizon = run.duration("horizon");
    const auto isLate = [&](const Arrow& arrow) {
      return arrow.address.name.attempt <= mostAttempts && run.wasHandled(arrow) &&
             arrow.handled >= TrueTime{horizon - horizon / 6};
    };
    return static_cast<double>(run.arrows("request", 0, isLate).size()) / toSeconds(horizon / 6);
  };
  static const auto capacity = [](const Evidence& run) { return run.scenario.params().number("capacity"); };
  return {
      {"copied", [](const Evidence& run) { return anyCopy(run); }},
      {"no_retry", [](const Evidence& run) { return retryingLayers(run) == 0; }},
      {"some_retries", [](const Evidence& run) { return retryingLayers(run) > 0; }},
      {"one_layer_retries", [](const Evidence& run) { return retryingLayers(run) == 1 && !anyCopy(run); }},
      {"retries_multiply", [](const Evidence& run) { return retryingLayers(run) > 1 && !anyCopy(run); }},
      {"shed", [](const Evidence& run) { return noted(run, "shed"); }},
      {"past_deadline", [](const Evidence& run) { return noted(run, "past deadline"); }},
      {"worst_case", [](const Evidence& run) { return !anyCopy(run); }},
      {"over_limit",
       [](const Evidence& run) {
         return run.figure("amplification") > run.scenario.params().number("max_amplification");
       }},
      {"outage_at_end",
       [](const Evidence& run) {
         return std::ranges::any_of(run.scenario.faults, [&](const Fault& fault) {
           return fault.during().to > TrueTime{run.duration("horizon") * 5 / 6};
         });
       }},
      {"nothing_failed", [](const Evidence& run) { return !anyFailed(run); }},
      {"calm", [](const Evidence& run) { return !anyFailed(run) && !run.anyResent("request"); }},
      {"last_failure", [](const Evidence& run) { return anyFailed(run); }},
      {"copies_in_load", [](const Evidence& run) { return run.anyCopyHandled("request"); }},
      {"over_capacity", [](const Evidence& run) { return finalRate(run, 1) > capacity(run); }},
      {"retries_sustain",
       [](const Evidence& run) { return finalRate(run, 1) <= capacity(run) && finalRate(run, 1000) > capacity(run); }},
      {"final_load", [](const Evidence& run) { return finalRate(run, 1000) <= capacity(run); }},
      {"no_conflict", [](const Evidence& run) { return !run.any("conflict"); }},
      {"no_backoff", [](const Evidence& run) { return run.any("conflict") && run.trace().spans.empty(); }},
      {"no_jitter", [](const Evidence& run) { return run.any("conflict") && run.is("jitter", "none"); }},
      {"jitter", [](const Evidence& run) { return run.any("conflict") && !run.is("jitter", "none"); }},
      {"message_lost",
       [](const Evidence& run) { return anyOfRun(run, [](const Arrow& arrow) { return arrow.handled == kNever; }); }},
      {"node_stopped", [](const Evidence& run) { return run.stoppedForEver(); }},
  };
}

}  // namespace faultline::test
