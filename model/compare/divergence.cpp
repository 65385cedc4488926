#include "model/compare/divergence.h"

#include "model/analysis/expectations.h"
#include "model/run/simulation.h"

namespace faultline {
namespace {

/// By name, since two runs may number their nodes differently.
struct Behaviour {
  TrueTime at;
  std::string_view node;
  const Signal* signal;
  Name name;
  std::vector<std::tuple<const Signal*, std::string_view, Name, TrueTime, bool>> sends;
  std::vector<Fate> effects;
  /// Through a node's eyes, what a message says is enough to tell two runs apart.
  std::vector<Text> seen;

  bool operator==(const Behaviour&) const = default;
};

std::vector<Behaviour> behaviourOf(const Trace& trace) {
  std::vector<Behaviour> all;
  all.reserve(trace.steps.size());
  for (const Step& step : trace.steps) all.push_back({step.at, trace.nodes[step.node].name, step.signal, step.name});
  for (const Arrow& arrow : trace.arrows) {
    if (const Step* step = trace.step(arrow.sentIn)) {
      all[step - trace.steps.data()].sends.emplace_back(arrow.address.signal, trace.nodes[arrow.address.to].name,
                                                        arrow.address.name, arrow.arrives, arrow.fate == Fate::Lost);
    }
  }
  for (std::size_t i = 0; i < all.size() && trace.viewpoint != kNoNode; ++i)
    all[i].seen = {trace.steps[i].what, trace.steps[i].narration,
                   text("{}", trace.clocks[trace.viewpoint].wall(trace.steps[i].at))};
  for (const Note& note : trace.notes) {
    const Step* step = trace.step(note.step);
    if (step && note.fate != Fate::Noted) all[step - trace.steps.data()].effects.push_back(note.fate);
  }
  return all;
}

}  // namespace

std::optional<Text> describeOtherEnding(const Lab& lab, const Outcome& a, const Outcome& b) {
  if (!a.finished() || !b.finished()) return std::nullopt;
  const auto differ = [](const Text& label, const Text& inFirst, const Text& inSecond) {
    return text("“{}” is {} in the first and {} in the second", label, inFirst, inSecond);
  };
  for (std::size_t p = 0; p < lab.properties.size(); ++p) {
    if (a.findings[p].verdict == b.findings[p].verdict) continue;
    return text("the verdict on {}", differ(lab.properties[p].label, text("“{}”", text(nameOf(a.findings[p].verdict))),
                                            text("“{}”", text(nameOf(b.findings[p].verdict)))));
  }
  for (std::size_t m = 0; m < lab.metrics.size(); ++m) {
    const Metric& metric = lab.metrics[m];
    if (a.metrics[m] != b.metrics[m])
      return differ(metric.label, displayMeasure(metric, a.metrics[m]), displayMeasure(metric, b.metrics[m]));
  }
  return std::nullopt;
}

std::optional<Divergence> firstDivergence(const Trace& a, const Trace& b) {
  const std::vector<Behaviour> first = behaviourOf(a);
  const std::vector<Behaviour> second = behaviourOf(b);
  const auto index = static_cast<std::size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
  const Step* inA = index < a.steps.size() ? &a.steps[index] : nullptr;
  const Step* inB = index < b.steps.size() ? &b.steps[index] : nullptr;
  const Step* earlier = !inA || (inB && inB->at < inA->at) ? inB : inA;
  if (!earlier) return std::nullopt;
  const NodeId node = findNode(a.nodes, (earlier == inA ? a : b).nodes[earlier->node].name);
  return Divergence{earlier->at, node, earlier->id};
}

Resumable<std::optional<Divergence>> firstDivergence(const Scenario& a, const Scenario& b, const Job& job) {
  // Each stretch is twice as long as the last, since both runs start again from 0 for each.
  constexpr std::size_t kFirstStretch = 16'000;
  constexpr std::size_t kLongestStretch = 64'000;
  Recording stretch{.firstStep = 1, .mostSteps = kFirstStretch, .withState = false};
  RunOptions options = job.numbersOnly();
  while (true) {
    options.recording = stretch;
    const Outcome first = co_await simulate(a, options);
    const Outcome second = co_await simulate(b, options);
    if (!first.trace || !second.trace) co_return std::nullopt;
    const std::optional<Divergence> divergence = firstDivergence(*first.trace, *second.trace);
    if (divergence || first.trace->complete) co_return divergence;
    stretch.firstStep += static_cast<StepId>(stretch.mostSteps);
    stretch.mostSteps = std::min(2 * stretch.mostSteps, kLongestStretch);
  }
}

}  // namespace faultline
