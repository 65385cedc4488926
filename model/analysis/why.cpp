#include "model/analysis/why.h"

#include <numeric>

#include "model/analysis/blame.h"
#include "model/run/simulation.h"
#include "model/scenario/fault_words.h"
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

/// The event that is explained, and the operation that it is about.
struct Focus {
  StepId step;
  int op;
};

/// Whether the fault did something to this message. A delay or a copy of one that was lost did nothing.
bool actedOn(const Fault& fault, const Arrow& arrow, const Trace& trace) {
  const bool isItsCopy = fault.copy == 0 || fault.copy == arrow.copy;
  const bool hadAChance = fault.kind == FaultKind::Drop || arrow.lostBy < 0;
  return isItsCopy && hadAChance && isAimedAt(fault, arrow.address, trace.nodes);
}

/// A fault on messages is told where it hits the one that has most to do with the explained event.
Explanation::Item itemFor(const Scenario& scenario, const Trace& trace, int index, Focus focus,
                          const std::set<StepId>& slice) {
  const Fault& fault = scenario.faults[index];
  Explanation::Item item{.at = trace.firstStrikes[index],
                         .node = findNode(trace.nodes, fault.node),
                         .sentence = describeFault(fault, trace.nodes),
                         .fault = index};
  if (specOf(fault.kind).shape != FaultShape::Message) return item;
  const Step* last = trace.step(focus.step);
  const auto relevance = [&](const Arrow& arrow) {
    const bool isHit = actedOn(fault, arrow, trace);
    const bool touchesItsNode = isHit && last && (arrow.address.from == last->node || arrow.address.to == last->node);
    const bool isSameWork = touchesItsNode && arrow.address.name.op == focus.op;
    return std::tuple(isHit, isHit && last && arrow.sent <= last->at, isSameWork, slice.contains(arrow.sentIn));
  };
  const auto hit = std::ranges::max_element(trace.arrows, {}, relevance);
  if (hit == trace.arrows.end() || !actedOn(fault, *hit, trace)) return item;
  item.at = hit->sent;
  item.node = hit->address.from;
  item.step = hit->sentIn;
  const auto alsoDelaysIt = [&](const Fault& each) {
    return each.kind == FaultKind::Delay && actedOn(each, *hit, trace);
  };
  if (fault.kind == FaultKind::Delay && std::ranges::count_if(scenario.faults, alsoDelaysIt) > 1)
    item.sentence = text("{} on top of other delays, and arrives at {}", item.sentence, hit->arrives);
  return item;
}

/// Every one of `faults` is told, up to `room`, and the weightiest events fill what is left.
Explanation assemble(const Scenario& scenario, const Trace& trace, Focus focus, const std::vector<int>& faults,
                     std::size_t room) {
  Explanation explanation{.slice = sliceOf(trace, focus.step)};
  std::vector<Candidate> candidates = weighedSteps(trace, explanation.slice, focus.step);
  // The beginning of a fault is not told twice.
  std::erase_if(candidates, [&](const Candidate& each) {
    const int fault = trace.step(each.item.step)->fault;
    return std::ranges::count(faults, fault) > 0 && scenario.faults[fault].at == each.item.at;
  });
  for (const int fault : faults) {
    // Where two faults stand in for each other, the one that is named may never have had its turn in this run.
    Explanation::Item item = itemFor(scenario, trace, fault, focus, explanation.slice);
    if (item.at == kNever) item.at = {};
    candidates.push_back({std::move(item), weight::kFault});
  }
  std::ranges::stable_sort(candidates, std::greater{},
                           [](const Candidate& each) { return std::pair(each.weight, each.item.at); });
  for (std::size_t i = 0; i < std::min(room, candidates.size()); ++i) explanation.items.push_back(candidates[i].item);
  // A fault on a message is told after the event that sent it; any other fault comes first in its instant.
  std::ranges::sort(explanation.items, {},
                    [](const Explanation::Item& item) { return std::tuple(item.at, item.step, item.fault); });
  return explanation;
}

Explanation withTimesInWords(Explanation explanation) {
  std::vector<Duration> times;
  times.reserve(explanation.items.size());
  for (const Explanation::Item& item : explanation.items) times.push_back(item.at.time_since_epoch());
  const Precision precision = precisionToTellApart(times);
  for (Explanation::Item& item : explanation.items)
    item.when = verbatim(formatDuration(item.at.time_since_epoch(), precision));
  return explanation;
}

/// The needed faults, and then any others that stood in the way of work that was late.
std::vector<int> faultsToTell(const Blame& blame, const Finding& finding) {
  std::vector<int> faults = blame.faults;
  for (const int fault : finding.faultsInTheWay) {
    if (faults.size() < kMostExplanationItems / 2 && std::ranges::count(faults, fault) == 0) faults.push_back(fault);
  }
  return faults;
}

/// The blame again, by the numbers that the faults have in the file.
Text aboutFaults(const Scenario& scenario, const Blame& blame, bool followsLabsOwnFault) {
  if (blame.faults.empty()) {
    if (followsLabsOwnFault)
      return "The pause is one of those that this lab makes by itself. No other fault is needed.";
    if (scenario.faults.empty()) return "No fault is needed, because these settings cause it by themselves.";
    return "No fault is needed, because the same thing happens in a run with none of them.";
  }
  if (blame.faults.size() > kMostExplanationItems) return blame.sentence;
  std::vector<Text> numbers;
  numbers.reserve(blame.faults.size());
  for (const int fault : blame.faults)
    numbers.push_back(text("{} ({})", fault + 1, text(specOf(scenario.faults[fault].kind).name)));
  const bool isOne = blame.faults.size() == 1;
  if (blame.necessity == Blame::Necessity::EachIsNeeded) {
    return text(isOne ? "Fault {} is needed: in a run without it, this violation does not happen."
                      : "Faults {} are needed: if any one of them is left out, this violation does not happen.",
                listed(numbers));
  }
  Text enough = text(isOne ? "Fault {} is enough by itself." : "Faults {} are enough together.", listed(numbers));
  if (blame.necessity == Blame::Necessity::Unknown) return enough;
  return sentences({enough, isOne ? text("Without it, the other faults also cause the same violation.")
                                  : text("Another choice from among the faults also causes the same violation.")});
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

Resumable<Explanation> explainViolation(const Scenario& scenario, const Outcome& outcome, std::size_t property,
                                        const Job& job) {
  const Finding& finding = outcome.findings[property];
  std::optional<Blame> blame;
  if (outcome.diagnosis.property == property) blame = outcome.diagnosis.blame;
  if (!blame) blame = co_await findBlame(scenario, outcome, property, job);

  Scenario seeded = scenario;
  seeded.seed = finding.seed.value_or(scenario.seed);
  const std::shared_ptr<const Trace> trace = co_await traceUpTo(seeded, finding.step, job);
  const bool isLiveness = scenario.lab->properties[property].kind == Property::Kind::Liveness;
  // No needed fault is left out for lack of room, unless there are more than anybody would read.
  const std::size_t usualRoom = kMostExplanationItems - (isLiveness ? 1 : 0);
  const std::size_t room = std::max(usualRoom, std::min(blame->faults.size(), kMostExplanationItems) + 1);
  Explanation explanation =
      assemble(scenario, *trace, {finding.step, finding.id.op}, faultsToTell(*blame, finding), room);
  if (isLiveness) {
    const Step* waiting = trace->step(finding.step);
    const auto later = std::ranges::upper_bound(explanation.items, finding.at, {}, &Explanation::Item::at);
    explanation.items.insert(later,
                             {.at = finding.at, .node = waiting ? waiting->node : 0, .sentence = finding.reason});
  }
  explanation.property = property;
  explanation.neededFaults = blame->faults;
  const auto isLabsOwn = [&](StepId id) { return isLabsOwnFault(*trace->step(id)); };
  explanation.aboutFaults = aboutFaults(scenario, *blame, std::ranges::any_of(explanation.slice, isLabsOwn));
  if (finding.seed)
    explanation.aboutFaults = text("This is the run with seed {}. {}", *finding.seed, explanation.aboutFaults);
  co_return withTimesInWords(std::move(explanation));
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
  const Focus focus{.step = step, .op = trace->step(step) ? trace->step(step)->name.op : 0};
  co_return withTimesInWords(assemble(scenario, *trace, focus, {faults.begin(), faults.end()}, kMostExplanationItems));
}

Resumable<Explanation> explainRun(const Scenario& scenario, const Outcome& outcome, const Job& job) {
  if (const auto property = outcome.diagnosis.property) return explainViolation(scenario, outcome, *property, job);
  return explainEvent(scenario, settlingEvent(outcome), job);
}

Resumable<Explanation> explain(const Scenario& scenario, const Outcome& outcome, StepId step, const Job& job) {
  const auto happenedHere = [&](std::size_t property) {
    const Finding& finding = outcome.findings[property];
    return finding.verdict == Verdict::Violated && finding.step == step && !finding.seed;
  };
  const std::optional<std::size_t> diagnosed = outcome.diagnosis.property;
  if (step == 0 || (diagnosed && happenedHere(*diagnosed))) return explainRun(scenario, outcome, job);
  for (std::size_t property = 0; property < outcome.findings.size(); ++property) {
    if (happenedHere(property)) return explainViolation(scenario, outcome, property, job);
  }
  return explainEvent(scenario, step, job);
}

}  // namespace faultline
