#include "model/analysis/search.h"

#include "model/run/simulation.h"

namespace faultline {
namespace {

using Kind = SearchResult::Kind;

/// One thread's walk through the runs that begin with some faults.
class Walk {
 public:
  Walk(const Scenario& scenario, const SearchPlan& plan, const Adversary& adversary, const Job& job,
       std::int64_t mostRuns)
      : faults(scenario.faults),
        scenario_(scenario),
        blueprint_(scenario),
        plan_(plan),
        adversary_(adversary),
        job_(job),
        mostRuns_(mostRuns) {}

  /// Runs with the faults so far. With `more` 0 it judges that run; otherwise it adds each later fault in turn.
  bool explore(int more, TrueTime from, TrueTime lastEnd) {
    if (more == 0) return judge(lastEnd);
    return std::ranges::any_of(adversary_.moves(sites(), from),
                               [&](const Adversary::Move& move) { return add(move, more - 1, lastEnd); });
  }

  bool add(const Adversary::Move& move, int more, TrueTime lastEnd) {
    if (runs > mostRuns_ || job_.cancelled.load(std::memory_order_relaxed)) return false;
    faults.push_back(adversary_.faultOf(move));
    if (explore(more, move.at, std::max(lastEnd, move.endsAt))) return true;
    faults.pop_back();
    return false;
  }

  FaultSites sites() {
    FaultSites found;
    runWith({.observer = &found});
    return found;
  }

  std::vector<Fault> faults;
  std::int64_t runs = 0;
  std::size_t violated = 0;
  bool anyUnfinished = false;

 private:
  Outcome runWith(RunOptions options) {
    options.explain = false;
    options.mostEvents = 20 * kMostEventsToSearch;
    Outcome outcome = run(blueprint_, faults, scenario_.seed, options);
    anyUnfinished |= !outcome.finished();
    return outcome;
  }

  bool violates(const Outcome& outcome) {
    for (violated = 0; violated < outcome.findings.size(); ++violated) {
      const bool wanted = plan_.property ? violated == *plan_.property
                                         : scenario_.lab->properties[violated].kind == Property::Kind::Safety;
      if (wanted && outcome.findings[violated].verdict == Verdict::Violated) return true;
    }
    return false;
  }

  bool judge(TrueTime lastEnd) {
    ++runs;
    if (!violates(runWith({}))) return false;
    // Missing a deadline during a fault is no news: it must be missed when counted from the last fault's end too.
    const bool isSafety = scenario_.lab->properties[violated].kind == Property::Kind::Safety;
    return isSafety || violates(runWith({.grace = lastEnd.time_since_epoch()}));
  }

  const Scenario& scenario_;
  Blueprint blueprint_;
  const SearchPlan& plan_;
  const Adversary& adversary_;
  const Job& job_;
  std::int64_t mostRuns_;
};

/// What came of all the runs that begin with some faults, up to the first violation or the end of the budget.
struct Branch {
  std::int64_t runs = 0;
  bool anyUnfinished = false;
  std::optional<std::size_t> violated;
  std::vector<Fault> faults;

  /// Takes in the next branch in order, and says whether there is any need to go on.
  bool append(Branch next, std::int64_t budget) {
    next.runs += runs;
    next.anyUnfinished |= anyUnfinished;
    *this = std::move(next);
    return !violated && runs <= budget;
  }
};

/// Shares the runs out among threads. The answer is the same for any number of them.
class Explorer {
 public:
  Explorer(const Scenario& scenario, const SearchPlan& plan, const Adversary& adversary, Job& job)
      : scenario_(scenario), plan_(plan), adversary_(adversary), job_(job) {}

  /// Every run with exactly `depth` added faults.
  Branch explore(int depth, std::int64_t budget) { return below({scenario_.faults}, depth, budget, true); }

 private:
  struct Prefix {
    std::vector<Fault> faults;
    TrueTime from{};
    TrueTime lastEnd{};
  };

  Walk walkFrom(const Prefix& prefix, std::int64_t budget) const {
    Walk walk(scenario_, plan_, adversary_, job_, budget);
    walk.faults = prefix.faults;
    return walk;
  }

  // Only the last two faults are shared out, so that no thread gets far into runs that the budget will not reach.
  Branch below(const Prefix& prefix, int depth, std::int64_t budget, bool reportsProgress) {
    Walk first = walkFrom(prefix, budget);
    const std::vector<Adversary::Move> moves = adversary_.moves(first.sites(), prefix.from);
    if (reportsProgress) job_.begin(std::ssize(moves));
    Branch all{.anyUnfinished = first.anyUnfinished};
    std::vector<Branch> shared =
        depth > 2 ? std::vector<Branch>() : inParallel(prefix, moves, depth, budget, reportsProgress);
    for (std::size_t i = 0; i < moves.size() && !job_.cancelled; ++i) {
      if (!all.append(
              depth > 2 ? below(after(prefix, moves[i]), depth - 1, budget - all.runs, false) : std::move(shared[i]),
              budget))
        break;
      if (reportsProgress && depth > 2) ++job_.done;
    }
    return all;
  }

  Prefix after(Prefix prefix, const Adversary::Move& move) const {
    prefix.faults.push_back(adversary_.faultOf(move));
    return {std::move(prefix.faults), move.at, std::max(prefix.lastEnd, move.endsAt)};
  }

  /// Later branches may be cut short, but never one that a single thread would have reached.
  std::vector<Branch> inParallel(const Prefix& prefix, const std::vector<Adversary::Move>& moves, int depth,
                                 std::int64_t budget, bool reportsProgress) {
    std::vector<Branch> branches(moves.size());
    std::vector<std::atomic<std::int64_t>> spent(moves.size());
    std::atomic<std::size_t> firstFound = moves.size();
    parallelFor(moves.size(), job_, [&](std::size_t i) {
      if (i > firstFound) return;
      std::int64_t left = budget;
      for (std::size_t earlier = 0; depth > 1 && earlier < i; ++earlier)
        left -= spent[earlier].load(std::memory_order_relaxed);
      Walk walk = walkFrom(prefix, left);
      const bool found = walk.add(moves[i], depth - 1, prefix.lastEnd);
      branches[i] = {walk.runs, walk.anyUnfinished};
      spent[i] = walk.runs;
      if (reportsProgress) ++job_.done;
      if (!found) return;
      branches[i].violated = walk.violated;
      branches[i].faults = std::move(walk.faults);
      for (std::size_t known = firstFound; i < known && !firstFound.compare_exchange_weak(known, i);) {
      }
    });
    return branches;
  }

  const Scenario& scenario_;
  const SearchPlan& plan_;
  const Adversary& adversary_;
  Job& job_;
};

SearchResult found(SearchResult result, Scenario scenario, std::vector<Fault> faults, std::size_t property) {
  result.kind = Kind::Found;
  result.faultsAdded = static_cast<int>(faults.size() - scenario.faults.size());
  result.property = property;
  scenario.faults = std::move(faults);
  result.scenario = std::move(scenario);
  return result;
}

}  // namespace

SearchResult search(const Scenario& scenario, const SearchPlan& plan, Job& job) {
  const std::vector<Property>& properties = scenario.lab->properties;
  if (!run(scenario, {.explain = false, .mostEvents = kMostEventsToSearch}).finished()) return {Kind::TooBig};
  if (!plan.property && std::ranges::count(properties, Property::Kind::Safety, &Property::kind) == 0)
    return {Kind::NothingToBreak};

  const Adversary adversary(scenario, plan.powers,
                            plan.property && properties[*plan.property].kind == Property::Kind::Liveness);
  SearchResult result{
      .kind = Kind::Exhausted, .runs = 1, .kinds = adversary.kinds(), .durations = adversary.durations()};
  Walk root(scenario, plan, adversary, job, 1);
  if (root.explore(0, {}, {})) return found(result, scenario, scenario.faults, root.violated);
  result.faultsCovered = 0;

  Explorer explorer(scenario, plan, adversary, job);
  for (int depth = 1; depth <= plan.mostFaults; ++depth) {
    Branch branch = explorer.explore(depth, plan.mostRuns - result.runs);
    if (job.cancelled) return {Kind::Cancelled};
    result.runs += branch.runs;
    if (branch.anyUnfinished || result.runs > plan.mostRuns) result.kind = Kind::BudgetReached;
    if (result.runs > plan.mostRuns) {
      result.runs = plan.mostRuns;
      return result;
    }
    if (branch.violated) return found(result, scenario, std::move(branch.faults), *branch.violated);
    if (result.kind == Kind::Exhausted) result.faultsCovered = depth;
  }
  return result;
}

}  // namespace faultline
