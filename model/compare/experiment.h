#pragma once

#include "model/compare/run_set.h"

namespace faultline {

/// A scenario, and what it is being compared with.
struct Experiment {
  Scenario scenario;
  /// The second run has the same faults, and these values.
  std::vector<Setting> versus;
  /// Or the second run is this one, kept as it was.
  std::optional<Scenario> pinned;

  bool isComparing() const { return pinned || !versus.empty(); }
  bool operator==(const Experiment&) const = default;
};

/// With the comparison that the scenario's file asks for.
Experiment experimentOf(Scenario scenario);
/// The reverse, for a file. Nothing, if a pinned run differs in too many ways for a file to say.
std::optional<Scenario> asOneScenario(const Experiment& experiment);

/// A built-in's title, text and expectations are about the run as it ships. For any other run they could be false.
void dropBuiltinText(Scenario& scenario);

/// The lab's natural fix or, if the scenario has it already, the lack of it.
std::vector<Setting> naturalOpposite(const Scenario& scenario);

/// Other values of a parameter that are worth comparing with: its other choices, or half and twice its number.
std::vector<Value> valuesToCompareWith(const Scenario& scenario, const Field& field);
/// The runs to show, not yet run.
std::vector<Run> runsOf(const Experiment& experiment);
/// The same as a set, seen from `viewpoint` if every run has that node.
RunSet notYetRun(const Experiment& experiment, NodeId viewpoint);
/// The experiment after one of its runs was edited.
Experiment afterEdit(Experiment experiment, int runIndex, Scenario scenario);

}  // namespace faultline
