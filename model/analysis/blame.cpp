#include "model/analysis/blame.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "model/run/simulation.h"
#include "model/scenario/fault_words.h"

namespace faultline {
namespace {

/// Indices into a scenario's faults, in order.
using FaultSet = std::vector<int>;

// What all the runs for one violation may cost together. Setting up a fault costs about as much as an event.
constexpr std::size_t kMostRuns = 1100;
constexpr std::size_t kRunsForChecking = 20;
constexpr std::int64_t kMostEventsInAll = 30'000'000;
/// Without some of its faults a run can be much longer, but it is not followed for ever.
constexpr std::int64_t kMostGrowth = 20;
constexpr std::int64_t kEventsAlwaysAllowed = 20'000;

enum class Recurrence : std::uint8_t { No, Unknown, AfterAnother, Yes };

bool recurs(Recurrence answer) { return answer == Recurrence::Yes || answer == Recurrence::AfterAnother; }

FaultSet without(const FaultSet& faults, std::span<const int> leftOut) {
  FaultSet rest;
  std::ranges::set_difference(faults, leftOut, std::back_inserter(rest));
  return rest;
}

/// Runs a scenario with some of its faults, to see whether one violation happens again.
class Trials {
 public:
  Trials(const Scenario& scenario, const Outcome& outcome, std::size_t property, const Job& job)
      : scenario_(scenario),
        blueprint_(scenario),
        property_(property),
        seed_(outcome.findings[property].seed.value_or(scenario.seed)),
        options_(job.verdictsOnly()) {
    options_.lookFor = outcome.findings[property].id;
    options_.mostEvents = std::min(job.mostEvents, kEventsAlwaysAllowed + kMostGrowth * outcome.events);
  }

  bool isSpent() const { return answers_.size() >= mostRuns_ || eventsSpent_ >= kMostEventsInAll; }
  /// So that a long look for a smaller set still leaves runs for checking the set that was found.
  void allowSomeMore() { mostRuns_ += kRunsForChecking; }

  Resumable<Recurrence> with(FaultSet chosen) {
    if (const auto known = answers_.find(chosen); known != answers_.end()) co_return known->second;
    if (isSpent()) co_return Recurrence::Unknown;
    std::vector<Fault> faults;
    faults.reserve(chosen.size());
    for (const int fault : chosen) faults.push_back(scenario_.faults[fault]);
    const Outcome outcome = co_await simulate(blueprint_, faults, seed_, options_);
    eventsSpent_ += std::ssize(faults) + (outcome.finished() ? outcome.events : options_.mostEvents);
    const Recurrence answer = answerOf(outcome);
    answers_[std::move(chosen)] = answer;
    co_return answer;
  }

 private:
  Recurrence answerOf(const Outcome& outcome) const {
    if (!outcome.finished()) return Recurrence::Unknown;
    const Finding& finding = outcome.findings[property_];
    if (finding.verdict != Verdict::Violated) return Recurrence::No;
    return finding.followsAnother ? Recurrence::AfterAnother : Recurrence::Yes;
  }

  const Scenario& scenario_;
  Blueprint blueprint_;
  std::size_t property_;
  std::int64_t seed_;
  RunOptions options_;
  std::map<FaultSet, Recurrence> answers_;
  std::int64_t eventsSpent_ = 0;
  std::size_t mostRuns_ = kMostRuns;
};

/// Takes out of `kept` as many of `suspects` as the violation can do without. Halving keeps it quick where that is
/// most.
Resumable<> eliminate(Trials& trials, FaultSet& kept, std::span<const int> suspects) {
  if (suspects.empty() || trials.isSpent()) co_return;
  FaultSet fewer = without(kept, suspects);
  const Recurrence answer = co_await trials.with(fewer);
  if (recurs(answer)) {
    kept = std::move(fewer);
  } else if (suspects.size() > 1) {
    const std::size_t half = suspects.size() / 2;
    co_await eliminate(trials, kept, suspects.subspan(half));
    co_await eliminate(trials, kept, suspects.first(half));
  }
}

/// Moves to the next way of choosing as many places out of `count`. Returns false after the last.
bool nextCombination(std::vector<std::size_t>& places, std::size_t count) {
  for (std::size_t i = places.size(); i-- > 0;) {
    if (places[i] + (places.size() - i) >= count) continue;
    std::iota(places.begin() + static_cast<std::ptrdiff_t>(i), places.end(), places[i] + 1);
    return true;
  }
  return false;
}

/// A set of exactly `size` faults that gives the violation. One in which it is also the first to happen is preferred,
/// since a person who tries that set will then be shown the same violation.
Resumable<std::optional<FaultSet>> anySetOf(std::size_t size, const FaultSet& candidates, Trials& trials) {
  std::optional<FaultSet> found;
  std::vector<std::size_t> places(size);
  std::iota(places.begin(), places.end(), std::size_t{0});
  do {
    FaultSet chosen;
    for (const std::size_t place : places) chosen.push_back(candidates[place]);
    const Recurrence answer = co_await trials.with(chosen);
    if (answer == Recurrence::Yes) co_return chosen;
    if (recurs(answer) && !found) found = chosen;
  } while (!trials.isSpent() && nextCombination(places, candidates.size()));
  co_return found;
}

Resumable<Blame::Necessity> necessityOf(const FaultSet& chosen, const FaultSet& all, Trials& trials) {
  Blame::Necessity necessity = Blame::Necessity::EachIsNeeded;
  for (const int& fault : chosen) {
    const FaultSet others = without(all, std::span(&fault, 1));
    const Recurrence answer = co_await trials.with(others);
    if (recurs(answer)) co_return Blame::Necessity::Replaceable;
    if (answer == Recurrence::Unknown) necessity = Blame::Necessity::Unknown;
    if (trials.isSpent() && necessity == Blame::Necessity::Unknown) break;
  }
  co_return necessity;
}

Text mentionAll(const FaultSet& faults, const Scenario& scenario) {
  constexpr std::size_t kMostMentioned = 8;
  if (faults.size() > kMostMentioned) return text("{} of the {} faults", faults.size(), scenario.faults.size());
  const std::vector<NodeSpec> nodes = scenario.nodes();
  std::vector<Text> mentions;
  mentions.reserve(faults.size());
  for (const int fault : faults) mentions.push_back(mentionFault(scenario.faults[fault], nodes));
  return listed(std::move(mentions));
}

Text describeBlame(const Blame& blame, const Finding& finding, const Scenario& scenario) {
  if (scenario.faults.empty()) return {};
  if (blame.faults.empty()) {
    if (finding.faultsInTheWay.empty()) return "This also happens in a run with no faults at all.";
    return text("The work was held up by {}, but the deadline is also missed in a run with no faults at all.",
                mentionAll(finding.faultsInTheWay, scenario));
  }
  const Text faults = mentionAll(blame.faults, scenario);
  const bool isOne = blame.faults.size() == 1;
  if (blame.necessity == Blame::Necessity::EachIsNeeded)
    return text(isOne ? "This would not happen without {}." : "It takes {} together.", faults);
  return text(isOne ? "{} is enough to cause this." : "Together, {} are enough to cause this.", faults);
}

}  // namespace

Resumable<Blame> findBlame(const Scenario& scenario, const Outcome& outcome, std::size_t property, const Job& job) {
  Trials trials(scenario, outcome, property, job);
  FaultSet all(scenario.faults.size());
  std::iota(all.begin(), all.end(), 0);

  Blame blame{.faults = all};
  co_await eliminate(trials, blame.faults, all);
  // Elimination can stop at a set that has nothing to spare, while quite another one is smaller.
  for (std::size_t size = 1; size <= blame.faults.size() && size < all.size() && !trials.isSpent(); ++size) {
    if (size == blame.faults.size()) {
      const Recurrence answer = co_await trials.with(blame.faults);
      if (answer != Recurrence::AfterAnother) break;
    }
    const std::optional<FaultSet> smaller = co_await anySetOf(size, all, trials);
    if (smaller) blame.faults = *smaller;
  }
  trials.allowSomeMore();
  blame.necessity = co_await necessityOf(blame.faults, all, trials);
  blame.sentence = describeBlame(blame, outcome.findings[property], scenario);
  co_return blame;
}

Resumable<> addBlame(const Scenario& scenario, Outcome& outcome, const Job& job) {
  if (!awaitsBlame(outcome)) co_return;
  outcome.diagnosis.blame = co_await findBlame(scenario, outcome, *outcome.diagnosis.property, job);
}

bool isQuickToBlame(const Scenario& scenario, const Outcome& outcome) {
  constexpr std::size_t kFewFaults = 4;
  constexpr std::int64_t kFewEventsInAll = 4000;
  if (scenario.faults.size() > kFewFaults) return false;
  const std::int64_t subsets = (std::int64_t{1} << scenario.faults.size()) - 1;
  return subsets * outcome.events <= kFewEventsInAll;
}

}  // namespace faultline
