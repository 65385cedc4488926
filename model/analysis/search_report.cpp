// A search's result, in words.
#include "model/analysis/search.h"
#include "model/scenario/fault_kinds.h"

namespace faultline {

using Kind = SearchResult::Kind;

Scenario asCounterexample(const SearchResult& result) {
  Scenario answer = result.scenario;
  answer.title = text("Breaking “{}”", answer.lab->properties[result.property].label).str();
  answer.about.clear();
  answer.expect.clear();
  answer.view = {};
  answer.histories.clear();
  return answer;
}

Text describeSearch(const SearchResult& result, const SearchPlan& plan) {
  if (result.kind == Kind::TooBig)
    return text("This run is too big to search: it has more than {} events. Make it smaller first.",
                kMostEventsToSearch);
  if (result.kind == Kind::NothingToBreak) return text("This lab has no safety property to break.");

  const Text runs = plural(result.runs, "{} run", "{} runs");
  if (result.kind == Kind::Found) {
    const Text property = result.scenario.lab->properties[result.property].label;
    if (result.faultsAdded == 0) return text("“{}” is violated already, with no fault added.", property);
    return text("“{}” breaks with {}, found in {}.", property,
                plural(result.faultsAdded, "{} added fault", "{} added faults"), runs);
  }
  std::vector<Text> kinds;
  kinds.reserve(result.kinds.size());
  std::vector<Text> durations;
  for (const FaultKind kind : result.kinds)
    kinds.push_back(text(kind == FaultKind::Crash && plan.powers.diskLoss ? "crash with and without disk loss"
                                                                          : specOf(kind).name));
  durations.reserve(result.durations.size());
  for (const Duration duration : result.durations) durations.push_back(text("{}", duration));
  const Text covered = text(
      "Kinds: {}. Durations: {}. Places: every send, and one moment in each gap between a node's handlers. This is not "
      "a proof.",
      kinds.empty() ? text("none") : joined(kinds), joined(durations));
  if (result.kind == Kind::Exhausted) {
    return text("Nothing found with up to {}, in {}. {}", plural(plan.mostFaults, "{} added fault", "{} added faults"),
                runs, covered);
  }
  return text("Out of budget after {}: nothing found so far, and only up to {} fully covered. {}", runs,
              plural(result.faultsCovered, "{} fault", "{} faults"), covered);
}

}  // namespace faultline
