#pragma once

#include <set>

#include "model/run/job.h"
#include "model/scenario/scenario.h"

namespace faultline {

inline constexpr std::size_t kMostExplanationItems = 8;

/// The few events and faults that led to one event, in order.
struct Explanation {
  struct Item {
    TrueTime at;
    NodeId node;
    Text sentence;
    StepId step = 0;
    int fault = -1;
    /// `at` in words, finely enough to tell it from the times of the other items.
    Text when;
  };

  std::vector<Item> items;
  /// For a violation: its property, a smallest set of faults that gives it, and a sentence about those.
  std::optional<std::size_t> property;
  std::vector<int> neededFaults;
  Text aboutFaults;
  /// Every event that it depends on, told or not.
  std::set<StepId> slice;
};

Resumable<Explanation> explainViolation(const Scenario& scenario, const Outcome& outcome, std::size_t property,
                                        const Job& job);
Resumable<Explanation> explainEvent(const Scenario& scenario, StepId step, const Job& job);
/// The violation that the diagnosis is about, or else the event at which a guard or the last effect settled the run.
Resumable<Explanation> explainRun(const Scenario& scenario, const Outcome& outcome, const Job& job);
/// The violation that happened at this event, if one did, or else just the event. With step 0, the whole run.
Resumable<Explanation> explain(const Scenario& scenario, const Outcome& outcome, StepId step, const Job& job);

}  // namespace faultline
