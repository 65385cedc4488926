#pragma once

#include "model/analysis/adversary.h"
#include "model/run/job.h"

namespace faultline {

struct SearchPlan {
  int mostFaults = 2;
  /// Any safety property, if not set.
  std::optional<std::size_t> property;
  Powers powers;
  std::int64_t mostRuns = 3'000'000;
};

struct SearchResult {
  enum class Kind : std::uint8_t { Found, Exhausted, BudgetReached, TooBig, NothingToBreak };

  Kind kind;
  std::int64_t runs = 0;
  /// The most added faults for which every combination was run.
  int faultsCovered = -1;
  std::vector<FaultKind> kinds;
  std::vector<Duration> durations;
  std::vector<Duration> skews;
  // If found:
  Scenario scenario;
  int faultsAdded = 0;
  std::size_t property = 0;
};

/// Looks for the fewest added faults that violate a property, by running again with each.
Resumable<SearchResult> search(const Scenario& scenario, const SearchPlan& plan, Job& job);

struct BreakingSearch {
  SearchResult result;
  Text report;
};
/// The same, but if the scenario's own faults break it already, it answers "how little would it take?" instead.
Resumable<BreakingSearch> searchToBreak(const Scenario& scenario, const SearchPlan& plan, Job& job);

/// What was found, under a title of its own, since the old words and expectations were about another run.
Scenario asCounterexample(const SearchResult& result);

/// A sentence for each fault that the search added.
Text describeAddedFaults(const SearchResult& result);
/// What was found, or exactly what was covered.
Text describeSearch(const SearchResult& result, const SearchPlan& plan);

}  // namespace faultline
