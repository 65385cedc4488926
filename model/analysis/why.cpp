#include "model/analysis/why.h"

#include <numeric>

#include "model/run/simulation.h"
#include "model/scenario/fault_kinds.h"

namespace faultline {
namespace {

constexpr StepId kLookBack = 8000;

struct Candidate {
  Explanation::Item item;
  int weight;
};

std::shared_ptr<const Trace> traceUpTo(const Scenario& scenario, StepId step, const Job& job) {
  return record(scenario, {.firstStep = step - std::min(step, kLookBack), .withState = false}, job.options(true)).trace;
}

std::set<StepId> sliceOf(const Trace& trace, StepId last) {
  std::set<StepId> slice;
  for (std::vector<StepId> open{last}; !open.empty();) {
    const Step* step = trace.step(open.back());
    open.pop_back();
    if (step && slice.insert(step->id).second) open.insert(open.end(), step->causes.begin(), step->causes.end());
  }
  return slice;
}

/// The turns of the story in the slice. Those on the direct line to `last` weigh most, then those that it names.
std::vector<Candidate> toldSteps(const Trace& trace, const std::set<StepId>& slice, StepId last) {
  std::map<StepId, int> weights;
  const Step* end = trace.step(last);
  if (!end) return {};
  const auto weighLine = [&](StepId from, int weight) {
    StepId earliest = 0;
    int turns = 0;
    bool reachesItsStart = false;
    for (const Step* step = trace.step(from); step;
         step = step->causes.empty() ? nullptr : trace.step(step->causes.front())) {
      reachesItsStart = step->causes.empty();
      if (step->narration.empty() && step->judgement.empty()) continue;
      weights[step->id] = std::max(weights[step->id], ++turns <= (weight > 1 ? 2 : 1) ? 4 : weight);
      earliest = step->id;
    }
    if (reachesItsStart && earliest != 0) weights[earliest] = 4;
  };
  for (std::size_t i = 0; i < end->causes.size(); ++i) weighLine(end->causes[i], i == 0 ? 3 : 1);
  // The attempts that a call descends from are the whole of its story, however many like them came between.
  for (const Arrow& arrow : trace.arrows) {
    const Name name = arrow.address.name;
    if (arrow.address.signal == end->signal && name.op == end->name.op && name.path.depth() > 0 &&
        name.path.leadsTo(end->name.path))
      weights[arrow.sentIn] = 5;
  }
  std::vector<Candidate> told;
  const auto likeness = [&](const Step& step) {
    return std::tuple(step.node, step.arrow >= 0 ? trace.arrows[step.arrow].address.from : kNoNode,
                      step.sentence().pattern());
  };
  std::map<decltype(likeness(*end)), int> alike;
  for (const StepId id : slice) ++alike[likeness(*trace.step(id))];
  for (const StepId id : slice) {
    const Step& step = *trace.step(id);
    const bool isLabsOwnFault = !step.signal && step.fault < 0 && step.causes.empty();
    // What is routine tells less than what happened once.
    if (alike[likeness(step)] > 1 && weights[id] < 4) weights[id] -= 3;
    if (id == last || isLabsOwnFault || !step.narration.empty() || !step.judgement.empty()) {
      told.push_back({{step.at, step.node, step.sentence(), id}, id == last ? 9 : isLabsOwnFault ? 3 : weights[id]});
    }
  }
  return told;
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
  std::vector<Candidate> candidates = toldSteps(trace, explanation.slice, last);
  for (const int fault : faults) candidates.push_back({itemFor(scenario, trace, fault), 8});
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
  std::vector<int> enough() const {
    std::vector<bool> kept(scenario_.faults.size(), true);
    tryWithout(kept, 0, kept.size());
    std::vector<int> indices;
    for (int i = 0; i < std::ssize(kept); ++i) {
      if (kept[i] && indices.size() < kMostExplanationItems) tryWithout(kept, i, i + 1);
      if (kept[i]) indices.push_back(i);
    }
    return indices;
  }

  bool isNeeded(int fault) const {
    std::vector<bool> kept(scenario_.faults.size(), true);
    kept[fault] = false;
    return !violatedWith(kept);
  }

 private:
  void tryWithout(std::vector<bool>& kept, std::size_t from, std::size_t to) const {
    if (from == to || job_.cancelled) return;
    std::vector<bool> fewer = kept;
    for (std::size_t i = from; i < to; ++i) fewer[i] = false;
    if (violatedWith(fewer)) {
      kept = std::move(fewer);
    } else if (to - from > 1) {
      tryWithout(kept, std::midpoint(from, to), to);
      tryWithout(kept, from, std::midpoint(from, to));
    }
  }

  bool violatedWith(const std::vector<bool>& kept) const {
    std::vector<Fault> faults;
    for (std::size_t i = 0; i < kept.size(); ++i) {
      if (kept[i]) faults.push_back(scenario_.faults[i]);
    }
    const Outcome outcome = run(blueprint_, faults, scenario_.seed, job_.options(false));
    return outcome.finished() && outcome.findings[property_].verdict == Verdict::Violated;
  }

  const Scenario& scenario_;
  Blueprint blueprint_;
  std::size_t property_;
  const Job& job_;
};

Text aboutFaults(const Scenario& scenario, const std::vector<int>& enough, const Elimination& elimination) {
  if (scenario.faults.empty()) return text("No injected fault is needed: these settings alone do it.");
  if (enough.empty()) return text("No fault is needed: it also happens in a run with none of them.");
  if (enough.size() > kMostExplanationItems)
    return text("It takes {} of the {} faults together.", enough.size(), scenario.faults.size());
  std::vector<Text> numbers;
  numbers.reserve(enough.size());
  for (const int fault : enough)
    numbers.push_back(text("{} ({})", fault + 1, text(specOf(scenario.faults[fault].kind).name)));
  const bool one = enough.size() == 1;
  if (!std::ranges::all_of(enough, [&](int fault) { return elimination.isNeeded(fault); })) {
    return text(one ? "Fault {} is enough. Without it, the other faults also cause a violation."
                    : "Faults {} are enough together. So is another choice from the faults here.",
                joined(numbers));
  }
  return text(one ? "Fault {} is needed: a run without it has no such violation."
                  : "Faults {} are needed: a run without any one of them has no such violation.",
              joined(numbers));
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

Explanation explainViolation(Scenario scenario, std::size_t property, const Finding& finding, const Job& job) {
  if (finding.seed) {
    scenario.seed = *finding.seed;
    const Outcome outcome = run(scenario, job.options(true));
    if (!outcome.finished()) return {};
    Explanation explanation = explainViolation(scenario, property, outcome.findings[property], job);
    explanation.aboutFaults = text("This is the run with seed {}. {}", scenario.seed, explanation.aboutFaults);
    return explanation;
  }
  const auto trace = traceUpTo(scenario, finding.step, job);
  if (!trace) return {};
  const Elimination elimination(scenario, property, job);
  const std::vector<int> enough = elimination.enough();
  const bool isLiveness = scenario.lab->properties[property].kind == Property::Kind::Liveness;
  Explanation explanation =
      assemble(scenario, *trace, finding.step, enough, kMostExplanationItems - (isLiveness ? 1 : 0));
  if (isLiveness) {
    const Step* waiting = trace->step(finding.step);
    const TrueTime at = explanation.items.empty() ? finding.at : std::max(finding.at, explanation.items.back().at);
    explanation.items.push_back({at, waiting ? waiting->node : 0, finding.reason});
  }
  explanation.neededFaults = enough;
  const auto isLabsOwnFault = [&](StepId id) { return !trace->step(id)->signal && trace->step(id)->fault < 0; };
  explanation.aboutFaults =
      enough.empty() && std::ranges::any_of(explanation.slice, isLabsOwnFault)
          ? text("The pause is one of those that this lab makes by itself. No other fault is needed.")
          : aboutFaults(scenario, enough, elimination);
  return explanation;
}

Explanation explainEvent(const Scenario& scenario, StepId step, const Job& job) {
  const auto trace = traceUpTo(scenario, step, job);
  if (!trace) return {};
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
  return assemble(scenario, *trace, step, {faults.begin(), faults.end()}, kMostExplanationItems);
}

Explanation explainRun(const Scenario& scenario, const Outcome& outcome, const Job& job) {
  if (const auto property = mainViolation(*scenario.lab, outcome))
    return explainViolation(scenario, *property, outcome.findings[*property], job);
  auto last = static_cast<StepId>(outcome.events);
  int best = 0;
  for (const Note& note : outcome.trace ? outcome.trace->notes : std::vector<Note>{}) {
    const int weight = note.fate == Fate::Guarded                                 ? 3
                       : note.fate == Fate::Deduplicated || !note.callout.empty() ? 2
                       : note.fate == Fate::Applied                               ? 1
                                                                                  : 0;
    if (weight >= best) last = note.step;
    best = std::max(best, weight);
  }
  return explainEvent(scenario, last, job);
}

}  // namespace faultline
