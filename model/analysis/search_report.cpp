// A search's result, in words.
#include "model/analysis/search.h"
#include "model/scenario/fault_words.h"

namespace faultline {

namespace {

using Kind = SearchResult::Kind;

Text listedDurations(const std::vector<Duration>& durations) {
  std::vector<Text> each;
  each.reserve(durations.size());
  for (const Duration duration : durations) each.push_back(text("{}", duration));
  return listed(std::move(each));
}

Text describeCoverage(const SearchResult& result, const SearchPlan& plan) {
  if (result.kinds.empty()) return "No kind of fault was allowed.";
  const auto tried = [&](FaultKind kind) { return std::ranges::count(result.kinds, kind) > 0; };
  std::vector<Text> kinds;
  kinds.reserve(result.kinds.size());
  for (const FaultKind kind : result.kinds) kinds.push_back(text(specOf(kind).name));
  std::vector<Text> all{
      text("The kinds tried were {}, with durations of {}.", listed(kinds), listedDurations(result.durations))};
  if (tried(FaultKind::Skew)) all.push_back(text("Clocks were moved either way by {}.", listedDurations(result.skews)));
  if (tried(FaultKind::Crash))
    all.push_back(
        text(plan.powers.diskLoss ? "Crashes were tried with and without disk loss." : "No crash lost a disk."));
  all.emplace_back("Each fault was placed on every message, or at one moment in each gap between a node's events.");
  all.emplace_back("This is not a proof.");
  return sentences(std::move(all));
}

}  // namespace

Text describeAddedFaults(const SearchResult& result) {
  const std::vector<NodeSpec> nodes = result.scenario.nodes();
  std::vector<Text> each;
  for (const Fault& fault : std::span(result.scenario.faults).last(static_cast<std::size_t>(result.faultsAdded)))
    each.push_back(text("{}.", describeFaultFully(fault, nodes)));
  return sentences(std::move(each));
}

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
    return text(
        "This run is too big to search: it has more than {} events, or thousands of operations. Make it smaller first.",
        kMostEventsToSearch);
  if (result.kind == Kind::NothingToBreak) return text("This lab has no safety property to break.");

  const Text runs = plural(result.runs, "{} run", "{} runs");
  if (result.kind == Kind::Found) {
    const Text property = result.scenario.lab->properties[result.property].label;
    if (result.faultsAdded == 0) return text("“{}” is violated already, with no fault added.", property);
    return text("“{}” breaks with {}, found in {}.", property,
                plural(result.faultsAdded, "{} added fault", "{} added faults"), runs);
  }
  const Text covered = describeCoverage(result, plan);
  if (result.kind == Kind::Exhausted) {
    return text("Nothing found with up to {}, in {}. {}", plural(plan.mostFaults, "{} added fault", "{} added faults"),
                runs, covered);
  }
  return text("Out of budget after {}: nothing found so far, and only up to {} fully covered. {}", runs,
              plural(result.faultsCovered, "{} fault", "{} faults"), covered);
}

}  // namespace faultline
