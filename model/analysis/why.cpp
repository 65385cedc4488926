#include "model/analysis/why.h"

#include <numeric>

#include "model/run/simulation.h"
#include "model/scenario/fault_kinds.h"
#include "model/scenario/keys.h"

namespace faultline {
namespace {

constexpr StepId kLookBack = 8000;

/// How much an item deserves its place in an explanation. Where there are too many, the lightest are left out.
namespace weight {
constexpr int kExplainedEvent = 9;
constexpr int kFault = 8;
/// An attempt that the explained call descends from.
constexpr int kAncestor = 5;
/// The turning points nearest to the explained event on a line of causes, and the one that begins the line.
constexpr int kEndOfLine = 4;
/// Any other turning point on the line of events that scheduled one another.
constexpr int kOnMainLine = 3;
constexpr int kLabsOwnFault = 3;
/// Any other turning point on a line that joins the explained event through state.
constexpr int kOnSideLine = 1;
/// Taken off an event that is like others, since what is routine says less than what happened once.
constexpr int kRoutinePenalty = 3;
}  // namespace weight

struct Candidate {
  Explanation::Item item;
  int weight;
};

Resumable<std::shared_ptr<const Trace>> traceUpTo(const Scenario& scenario, StepId step, const Job& job) {
  const Recording recording{.firstStep = step - std::min(step, kLookBack), .withState = false};
  const Outcome outcome = co_await simulate(scenario, job.withTrace(recording));
  co_return outcome.trace;
}

bool isLabsOwnFault(const Step& step) { return !step.signal && step.fault < 0; }

/// Every event that `last` depends on.
std::set<StepId> sliceOf(const Trace& trace, StepId last) {
  std::set<StepId> slice;
  for (std::vector<StepId> open{last}; !open.empty();) {
    const Step* step = trace.step(open.back());
    open.pop_back();
    if (step && slice.insert(step->id).second) open.insert(open.end(), step->causes.begin(), step->causes.end());
  }
  return slice;
}

/// Follows each event's first cause back from `from`, and weighs the turning points on the way.
void weighLine(const Trace& trace, StepId from, bool isMainLine, std::map<StepId, int>& weights) {
  const int nearestKept = isMainLine ? 2 : 1;
  const int usual = isMainLine ? weight::kOnMainLine : weight::kOnSideLine;
  int turningPoints = 0;
  StepId earliest = 0;
  const Step* step = trace.step(from);
  while (step) {
    if (step->isTurningPoint()) {
      const bool isNear = ++turningPoints <= nearestKept;
      weights[step->id] = std::max(weights[step->id], isNear ? weight::kEndOfLine : usual);
      earliest = step->id;
    }
    if (step->causes.empty()) break;
    step = trace.step(step->causes.front());
  }
  const bool reachedItsStart = step != nullptr;
  if (reachedItsStart && earliest != 0) weights[earliest] = weight::kEndOfLine;
}

/// The turning points in the slice, each with its weight.
std::vector<Candidate> weighedSteps(const Trace& trace, const std::set<StepId>& slice, StepId last) {
  const Step* end = trace.step(last);
  if (!end) return {};
  std::map<StepId, int> weights;
  for (std::size_t i = 0; i < end->causes.size(); ++i) weighLine(trace, end->causes[i], i == 0, weights);
  for (const Arrow& arrow : trace.arrows) {
    const Name name = arrow.address.name;
    const bool isAncestor = name.op == end->name.op && name.path.depth() > 0 && name.path.leadsTo(end->name.path);
    if (isAncestor && arrow.address.signal == end->signal) weights[arrow.sentIn] = weight::kAncestor;
  }

  // Two events are alike if they are at one node, from one sender, and put into words by one template.
  const auto likeness = [&](const Step& step) {
    const NodeId sender = step.arrow >= 0 ? trace.arrows[step.arrow].address.from : kNoNode;
    return std::tuple(step.node, sender, step.sentence().pattern());
  };
  std::map<decltype(likeness(*end)), int> alike;
  for (const StepId id : slice) ++alike[likeness(*trace.step(id))];

  std::vector<Candidate> candidates;
  for (const StepId id : slice) {
    const Step& step = *trace.step(id);
    const bool beginsLabsOwnFault = isLabsOwnFault(step) && step.causes.empty();
    if (id != last && !beginsLabsOwnFault && !step.isTurningPoint()) continue;
    int its = weights[id];
    if (alike[likeness(step)] > 1 && its < weight::kEndOfLine) its -= weight::kRoutinePenalty;
    if (beginsLabsOwnFault) its = weight::kLabsOwnFault;
    if (id == last) its = weight::kExplainedEvent;
    candidates.push_back({{.at = step.at, .node = step.node, .sentence = step.sentence(), .step = id}, its});
  }
  return candidates;
}

Explanation::Item itemFor(const Scenario& scenario, const Trace& trace, int index) {
  const Fault& fault = scenario.faults[index];
  Explanation::Item item{fault.at, findNode(trace.nodes, fault.node), describeFault(fault, trace.nodes), 0, index};
  if (specOf(fault.kind).shape != FaultShape::Message) return item;
  const auto hit = std::ranges::find_if(trace.arrows, [&](const Arrow& arrow) {
    return arrow.lostBy == index || arrow.delayedBy == index || arrow.duplicatedBy == index;
  });
  if (hit != trace.arrows.end()) item = {hit->sent, hit->address.from, item.sentence, hit->sentIn, index};
  return item;
}

Explanation assemble(const Scenario& scenario, const Trace& trace, StepId last, const std::vector<int>& faults,
                     std::size_t room) {
  Explanation explanation{.slice = sliceOf(trace, last)};
  std::vector<Candidate> candidates = weighedSteps(trace, explanation.slice, last);
  for (const int fault : faults) candidates.push_back({itemFor(scenario, trace, fault), weight::kFault});
  std::ranges::stable_sort(candidates, std::greater{},
                           [](const Candidate& each) { return std::pair(each.weight, each.item.at); });
  for (std::size_t i = 0; i < std::min(room, candidates.size()); ++i) explanation.items.push_back(candidates[i].item);
  // A fault on a message is told after the event that sent it; any other fault comes first in its instant.
  std::ranges::sort(explanation.items, {},
                    [](const Explanation::Item& item) { return std::tuple(item.at, item.step, item.fault); });
  return explanation;
}

/// Finds which faults a violation needs, by running without them.
class Elimination {
 public:
  Elimination(const Scenario& scenario, std::size_t property, const Job& job)
      : scenario_(scenario), blueprint_(scenario), property_(property), job_(job) {}

  /// A set that is enough, and has no fault to spare. Halving keeps it quick where most faults are irrelevant.
  Resumable<std::vector<int>> enough() const {
    std::vector<bool> kept(scenario_.faults.size(), true);
    co_await tryWithout(kept, 0, kept.size());
    std::vector<int> indices;
    for (int i = 0; i < std::ssize(kept); ++i) {
      if (kept[i] && indices.size() < kMostExplanationItems) co_await tryWithout(kept, i, i + 1);
      if (kept[i]) indices.push_back(i);
    }
    co_return indices;
  }

  /// Whether taking any one of these from the whole scenario takes the violation away.
  Resumable<bool> eachIsNeeded(const std::vector<int>& faults) const {
    for (const int fault : faults) {
      std::vector<bool> kept(scenario_.faults.size(), true);
      kept[fault] = false;
      const bool stillViolated = co_await violatedWith(kept);
      if (stillViolated) co_return false;
    }
    co_return true;
  }

 private:
  Resumable<> tryWithout(std::vector<bool>& kept, std::size_t from, std::size_t to) const {
    if (from == to) co_return;
    std::vector<bool> fewer = kept;
    for (std::size_t i = from; i < to; ++i) fewer[i] = false;
    const bool stillViolated = co_await violatedWith(fewer);
    if (stillViolated) {
      kept = std::move(fewer);
    } else if (to - from > 1) {
      co_await tryWithout(kept, std::midpoint(from, to), to);
      co_await tryWithout(kept, from, std::midpoint(from, to));
    }
  }

  Resumable<bool> violatedWith(const std::vector<bool>& kept) const {
    std::vector<Fault> faults;
    for (std::size_t i = 0; i < kept.size(); ++i) {
      if (kept[i]) faults.push_back(scenario_.faults[i]);
    }
    const Outcome outcome = co_await simulate(blueprint_, faults, scenario_.seed, job_.numbersOnly());
    co_return outcome.finished() && outcome.findings[property_].verdict == Verdict::Violated;
  }

  const Scenario& scenario_;
  Blueprint blueprint_;
  std::size_t property_;
  const Job& job_;
};

Text aboutFaults(const Scenario& scenario, const std::vector<int>& enough, bool eachIsNeeded) {
  if (scenario.faults.empty()) return text("No injected fault is needed: these settings alone do it.");
  if (enough.empty()) return text("No fault is needed: it also happens in a run with none of them.");
  if (enough.size() > kMostExplanationItems)
    return text("It takes {} of the {} faults together.", enough.size(), scenario.faults.size());
  std::vector<Text> numbers;
  numbers.reserve(enough.size());
  for (const int fault : enough)
    numbers.push_back(text("{} ({})", fault + 1, text(specOf(scenario.faults[fault].kind).name)));
  const bool one = enough.size() == 1;
  if (!eachIsNeeded) {
    return text(one ? "Fault {} is enough. Without it, the other faults also cause a violation."
                    : "Faults {} are enough together. So is another choice from the faults here.",
                joined(numbers));
  }
  return text(one ? "Fault {} is needed: a run without it has no such violation."
                  : "Faults {} are needed: a run without any one of them has no such violation.",
              joined(numbers));
}

/// How much an event says about a run in which nothing broke, from least to most.
enum class Interest : std::uint8_t { Routine, Effect, Remarkable, GuardAtWork };

Interest interestOf(const Note& note) {
  if (note.fate == Fate::Guarded) return Interest::GuardAtWork;
  if (note.fate == Fate::Deduplicated || !note.callout.empty()) return Interest::Remarkable;
  return note.fate == Fate::Applied ? Interest::Effect : Interest::Routine;
}

/// The last of the most interesting events.
StepId settlingEvent(const Outcome& outcome) {
  auto settling = static_cast<StepId>(outcome.events);
  if (!outcome.trace) return settling;
  Interest most = Interest::Routine;
  for (const Note& note : outcome.trace->notes) {
    if (interestOf(note) < most) continue;
    most = interestOf(note);
    settling = note.step;
  }
  return settling;
}

}  // namespace

std::optional<std::size_t> mainViolation(const Lab& lab, const Outcome& outcome) {
  std::optional<std::size_t> first;
  const auto rank = [&](std::size_t p) { return std::pair(lab.properties[p].kind, outcome.findings[p].step); };
  for (std::size_t p = 0; p < outcome.findings.size(); ++p) {
    if (outcome.findings[p].verdict == Verdict::Violated && (!first || rank(p) < rank(*first))) first = p;
  }
  return first;
}

Resumable<Explanation> explainViolation(const Scenario& scenario, std::size_t property, const Finding& finding,
                                        const Job& job) {
  if (finding.seed) {
    const Scenario reseeded = with(scenario, {{"seed", *finding.seed}});
    const Outcome outcome = co_await simulate(reseeded, job.withSentences());
    Explanation explanation = co_await explainViolation(reseeded, property, outcome.findings[property], job);
    explanation.aboutFaults = text("This is the run with seed {}. {}", reseeded.seed, explanation.aboutFaults);
    co_return explanation;
  }
  const std::shared_ptr<const Trace> trace = co_await traceUpTo(scenario, finding.step, job);
  const Elimination elimination(scenario, property, job);
  const std::vector<int> enough = co_await elimination.enough();
  const bool isLiveness = scenario.lab->properties[property].kind == Property::Kind::Liveness;

  Explanation explanation =
      assemble(scenario, *trace, finding.step, enough, kMostExplanationItems - (isLiveness ? 1 : 0));
  if (isLiveness) {
    const Step* waiting = trace->step(finding.step);
    const TrueTime at = explanation.items.empty() ? finding.at : std::max(finding.at, explanation.items.back().at);
    explanation.items.push_back({at, waiting ? waiting->node : 0, finding.reason});
  }
  explanation.neededFaults = enough;
  const auto isLabsOwn = [&](StepId id) { return isLabsOwnFault(*trace->step(id)); };
  if (enough.empty() && std::ranges::any_of(explanation.slice, isLabsOwn)) {
    explanation.aboutFaults = "The pause is one of those that this lab makes by itself. No other fault is needed.";
    co_return explanation;
  }
  bool eachIsNeeded = false;
  if (enough.size() <= kMostExplanationItems) eachIsNeeded = co_await elimination.eachIsNeeded(enough);
  explanation.aboutFaults = aboutFaults(scenario, enough, eachIsNeeded);
  co_return explanation;
}

Resumable<Explanation> explainEvent(const Scenario& scenario, StepId step, const Job& job) {
  const std::shared_ptr<const Trace> trace = co_await traceUpTo(scenario, step, job);
  const std::set<StepId> slice = sliceOf(*trace, step);
  std::set<int> faults;
  for (const StepId id : slice) {
    const Step& each = *trace->step(id);
    if (id != step) faults.insert(each.fault);
    if (each.arrow >= 0) faults.insert({trace->arrows[each.arrow].delayedBy, trace->arrows[each.arrow].duplicatedBy});
    if (!each.signal || each.name.op == 0 || each.arrow >= 0) continue;
    // A timer that ran out may be about a message that never came.
    for (const Arrow& arrow : trace->arrows) {
      if (arrow.address.name == each.name && arrow.sent <= each.at) faults.insert({arrow.lostBy, arrow.delayedBy});
    }
  }
  faults.erase(-1);
  co_return assemble(scenario, *trace, step, {faults.begin(), faults.end()}, kMostExplanationItems);
}

Resumable<Explanation> explainRun(const Scenario& scenario, const Outcome& outcome, const Job& job) {
  if (const auto property = mainViolation(*scenario.lab, outcome))
    return explainViolation(scenario, *property, outcome.findings[*property], job);
  return explainEvent(scenario, settlingEvent(outcome), job);
}

Resumable<Explanation> explain(const Scenario& scenario, const Outcome& outcome, StepId step, const Job& job) {
  if (step == 0) return explainRun(scenario, outcome, job);
  for (std::size_t property = 0; property < outcome.findings.size(); ++property) {
    const Finding& finding = outcome.findings[property];
    if (finding.step == step && finding.verdict == Verdict::Violated)
      return explainViolation(scenario, property, finding, job);
  }
  return explainEvent(scenario, step, job);
}

}  // namespace faultline
