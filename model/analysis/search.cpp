#include "model/analysis/search.h"

#include "model/base/parallel.h"
#include "model/run/simulation.h"

namespace faultline {
namespace {

using Kind = SearchResult::Kind;
using Move = Adversary::Move;

/// Added faults can make a run longer. Past this it is given up, and the search no longer counts as complete.
constexpr std::int64_t kMostEventsInATry = 20 * kMostEventsToSearch;
/// Most runs take a microsecond or two, so several make one step.
constexpr std::int64_t kEventsInAStep = 2000;

/// What every part of one search shares.
struct Search {
  const Blueprint blueprint;
  const SearchPlan& plan;
  const Adversary& adversary;
  Job& job;
};

/// The faults so far. Faults are added in order of time, so that no combination is tried twice.
struct Prefix {
  std::vector<Fault> faults;
  /// The next fault may not come before this.
  TrueTime from{};
  /// When the last of the added faults is over.
  TrueTime lastEnd{};

  Prefix then(const Move& move, const Adversary& adversary) const {
    Prefix longer{.faults = faults, .from = move.at, .lastEnd = std::max(lastEnd, move.endsAt)};
    longer.faults.push_back(adversary.faultOf(move));
    return longer;
  }
};

/// What came of all the runs that begin with some faults, up to the first violation or the end of the budget.
struct Branch {
  std::int64_t runs = 0;
  bool anyUnfinished = false;
  /// If a run broke a property: which, and with what faults.
  std::optional<std::size_t> violated;
  std::vector<Fault> faults;

  /// Takes in the next branch in order.
  void append(Branch next) {
    next.runs += runs;
    next.anyUnfinished |= anyUnfinished;
    *this = std::move(next);
  }
  bool isOver(std::int64_t budget) const { return violated || runs > budget; }
};

/// Makes the runs of one branch, and adds up what came of them.
class Prober {
 public:
  Prober(const Search& shared, std::int64_t seed, Branch& branch) : search_(shared), seed_(seed), branch_(branch) {}

  /// The faults that could come next.
  std::vector<Move> movesAfter(const Prefix& prefix) {
    FaultSites sites;
    runWith(prefix.faults, {.observer = &sites});
    return search_.adversary.moves(sites, prefix.from);
  }

  /// Runs with these faults, and notes a violation in the branch.
  void judge(const std::vector<Fault>& faults, TrueTime lastEnd) {
    ++branch_.runs;
    std::optional<std::size_t> violated = wantedViolation(runWith(faults, {}));
    // Missing a deadline during a fault is no news: it must be missed when counted from the last fault's end too.
    if (violated && search_.blueprint.lab->properties[*violated].kind == Property::Kind::Liveness)
      violated = wantedViolation(runWith(faults, {.grace = lastEnd.time_since_epoch()}));
    if (!violated) return;
    branch_.violated = violated;
    branch_.faults = faults;
  }

  /// Whether enough has been run since it last said so.
  bool stepIsFull() {
    if (eventsInStep_ < kEventsInAStep) return false;
    eventsInStep_ = 0;
    return true;
  }

 private:
  Outcome runWith(std::span<const Fault> faults, RunOptions options) {
    options.explain = false;
    options.wantsMetrics = false;
    options.mostEvents = kMostEventsInATry;
    Outcome outcome = run(search_.blueprint, faults, seed_, options);
    branch_.anyUnfinished |= !outcome.finished();
    eventsInStep_ += outcome.finished() ? outcome.events + std::ssize(faults) : kMostEventsInATry;
    return outcome;
  }

  std::optional<std::size_t> wantedViolation(const Outcome& outcome) const {
    const std::optional<std::size_t> chosen = search_.plan.property;
    for (std::size_t p = 0; p < outcome.findings.size(); ++p) {
      const bool isWanted = chosen ? p == *chosen : search_.blueprint.lab->properties[p].kind == Property::Kind::Safety;
      if (isWanted && outcome.findings[p].verdict == Verdict::Violated) return p;
    }
    return std::nullopt;
  }

  const Search& search_;
  std::int64_t seed_;
  Branch& branch_;
  std::int64_t eventsInStep_ = 0;
};

/// Tries every way of adding a number of faults. The answer is the same for any number of threads.
class Explorer {
 public:
  Explorer(const Search& shared, std::int64_t seed) : search_(shared), seed_(seed) {}

  /// Every run with exactly `more` faults after the prefix.
  Resumable<Branch> explore(const Prefix& prefix, int more, std::int64_t budget, bool countsProgress) const {
    Branch all;
    const std::vector<Move> moves = Prober(search_, seed_, all).movesAfter(prefix);
    if (countsProgress) search_.job.beginCounting(std::ssize(moves));

    // Only the last two faults are shared out, so that no thread gets far into runs that the budget will not reach.
    if (more <= 2) {
      std::vector<Branch> branches = co_await exploreInParallel(prefix, moves, more, budget, countsProgress);
      for (std::size_t i = 0; i < branches.size() && !all.isOver(budget); ++i) all.append(std::move(branches[i]));
      co_return all;
    }
    for (std::size_t i = 0; i < moves.size() && !all.isOver(budget); ++i) {
      const Prefix longer = prefix.then(moves[i], search_.adversary);
      Branch branch = co_await explore(longer, more - 1, budget - all.runs, false);
      all.append(std::move(branch));
      if (countsProgress) ++search_.job.done;
    }
    co_return all;
  }

 private:
  /// A branch for each move. Later ones may be cut short, but never one that a single thread would have reached.
  Resumable<std::vector<Branch>> exploreInParallel(const Prefix& prefix, const std::vector<Move>& moves, int more,
                                                   std::int64_t budget, bool countsProgress) const {
    std::vector<Branch> branches(moves.size());
    std::vector<std::atomic<std::int64_t>> runsSpent(moves.size());
    std::atomic<std::size_t> aFind = moves.size();

    const StartItem exploreMove = [&](std::size_t i) -> Resumable<> {
      if (i > aFind) co_return;
      Branch branch;
      Prefix longer = prefix.then(moves[i], search_.adversary);
      if (more == 1) {
        Prober(search_, seed_, branch).judge(longer.faults, longer.lastEnd);
      } else {
        std::int64_t left = budget;
        for (std::size_t earlier = 0; earlier < i; ++earlier)
          left -= runsSpent[earlier].load(std::memory_order_relaxed);
        if (left >= 0) co_await addLastFault(longer, left, branch);
      }
      runsSpent[i] = branch.runs;
      if (branch.violated) aFind = i;
      if (countsProgress) ++search_.job.done;
      branches[i] = std::move(branch);
    };
    co_await forEachInParallel(moves.size(), search_.job.threads, exploreMove);
    co_return branches;
  }

  /// Every run with one fault after the prefix.
  Resumable<> addLastFault(Prefix& prefix, std::int64_t budget, Branch& branch) const {
    Prober prober(search_, seed_, branch);
    const std::vector<Move> moves = prober.movesAfter(prefix);
    for (std::size_t i = 0; i < moves.size() && !branch.isOver(budget); ++i) {
      prefix.faults.push_back(search_.adversary.faultOf(moves[i]));
      prober.judge(prefix.faults, std::max(prefix.lastEnd, moves[i].endsAt));
      prefix.faults.pop_back();
      if (prober.stepIsFull()) co_await kEndOfStep;
    }
  }

  const Search& search_;
  std::int64_t seed_;
};

SearchResult found(SearchResult result, Scenario scenario, Branch branch) {
  result.kind = Kind::Found;
  result.faultsAdded = static_cast<int>(branch.faults.size() - scenario.faults.size());
  result.property = *branch.violated;
  scenario.faults = std::move(branch.faults);
  result.scenario = std::move(scenario);
  return result;
}

Text describeFully(const SearchResult& result, const SearchPlan& plan) {
  if (result.kind != Kind::Found) return describeSearch(result, plan);
  return sentences({describeSearch(result, plan), describeAddedFaults(result)});
}

/// Why there is no point in searching, if there is none.
std::optional<Kind> obstacleTo(const Scenario& scenario, const SearchPlan& plan) {
  constexpr std::size_t kMostBytesToSetUp = 200'000;
  const Outcome asItIs = run(scenario, {.explain = false, .wantsMetrics = false, .mostEvents = kMostEventsToSearch});
  if (!asItIs.finished() || asItIs.largestTable > kMostBytesToSetUp) return Kind::TooBig;
  const bool hasSafety = std::ranges::count(scenario.lab->properties, Property::Kind::Safety, &Property::kind) > 0;
  if (!plan.property && !hasSafety) return Kind::NothingToBreak;
  return std::nullopt;
}

}  // namespace

Resumable<SearchResult> search(const Scenario& scenario, const SearchPlan& plan, Job& job) {
  if (const std::optional<Kind> obstacle = obstacleTo(scenario, plan)) co_return SearchResult{.kind = *obstacle};

  const bool isLiveness = plan.property && scenario.lab->properties[*plan.property].kind == Property::Kind::Liveness;
  const Adversary adversary(scenario, plan.powers, isLiveness);
  const Search shared{.blueprint = Blueprint(scenario), .plan = plan, .adversary = adversary, .job = job};
  SearchResult result{.kind = Kind::Exhausted,
                      .runs = 1,
                      .kinds = adversary.kinds(),
                      .durations = adversary.durations(),
                      .skews = adversary.skews()};

  Branch asItIs;
  Prober(shared, scenario.seed, asItIs).judge(scenario.faults, {});
  if (asItIs.violated) co_return found(result, scenario, asItIs);
  result.faultsCovered = 0;

  const Explorer explorer(shared, scenario.seed);
  const Prefix given{.faults = scenario.faults};
  for (int added = 1; added <= plan.mostFaults; ++added) {
    const Branch branch = co_await explorer.explore(given, added, plan.mostRuns - result.runs, true);
    result.runs += branch.runs;
    if (branch.anyUnfinished || result.runs > plan.mostRuns) result.kind = Kind::BudgetReached;
    if (result.runs > plan.mostRuns) {
      result.runs = plan.mostRuns;
      co_return result;
    }
    if (branch.violated) co_return found(result, scenario, branch);
    if (result.kind == Kind::Exhausted) result.faultsCovered = added;
  }
  co_return result;
}

Resumable<BreakingSearch> searchToBreak(const Scenario& scenario, const SearchPlan& plan, Job& job) {
  BreakingSearch answer;
  answer.result = co_await search(scenario, plan, job);
  answer.report = describeFully(answer.result, plan);
  const bool isBrokenAlready = answer.result.kind == Kind::Found && answer.result.faultsAdded == 0;
  if (!isBrokenAlready || scenario.faults.empty()) co_return answer;

  Scenario calm = scenario;
  calm.faults.clear();
  answer.result = co_await search(calm, plan, job);
  answer.report =
      text("It was broken already, so this search began with no faults. {}", describeFully(answer.result, plan));
  co_return answer;
}

}  // namespace faultline
