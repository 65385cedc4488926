#include "app/export/figure.h"
#include "model/run/simulation.h"
#include "scenarios/builtins.h"

namespace faultline {

std::vector<MatrixEntry> matrixOf(const Lab& lab) {
  std::vector<MatrixEntry> entries;
  for (const Builtin& each : builtins()) {
    if (each.scenario.lab.get() != &lab) continue;
    const Outcome outcome = run(each.scenario, {.explain = false, .mostEvents = kMostStepsShown});
    if (outcome.finished()) entries.push_back(placeInMatrix(each.name, each.scenario, outcome));
  }
  return entries;
}

Parsed<FigureData> gather(const Experiment& experiment, const FigureSpec& spec, Job& job) {
  using enum FigureView;
  const Scenario& scenario = experiment.scenario;
  const Lab& lab = *scenario.lab;
  FigureData data{.carried = asOneScenario(experiment).value_or(scenario),
                  .runSet = runExperiment(experiment, spec.viewpoint, {}, job)};
  for (const Run& run : data.runSet.runs) {
    if (!run.outcome->finished()) return run.outcome->detail;
  }
  const Outcome outcome = *data.runSet.main().outcome;
  if (spec.view != Timeline && spec.viewpoint != kNoNode)
    return text("only the timeline can be seen through a node's eyes");
  if (spec.view == Why) data.explanation = explainRun(scenario, outcome, job);

  if (spec.from || spec.to) {
    const Interval whole = fitted(data.runSet);
    data.range = {spec.from.value_or(whole.from), spec.to.value_or(whole.to)};
    if (data.range->length() < 1us) return text("the time range is empty; its end must come after its start");
  } else if (data.explanation && !data.explanation->items.empty() && !outcome.trace->complete) {
    data.range = closeUp(data.runSet, data.explanation->items.back().at);
  }
  if (data.range && !outcome.trace->complete)
    data.runSet =
        runExperiment(experiment, spec.viewpoint, {std::max(TrueTime{}, data.range->from), data.range->to}, job);
  findDivergence(data.runSet, job);

  data.choice = completed(spec.chart, scenario);
  const auto rangeOf = [&](const std::string& key) {
    return rangeFor(*fieldAt(scenario, key), valueAt(scenario, key));
  };
  const bool isBig = outcome.events * scenario.seeds > static_cast<std::int64_t>(kMostStepsShown);
  data.chartRange = rangeOf(data.choice.against);
  if (spec.view == Chart || spec.view == Window)
    data.curves = chartCurves(scenario, data.choice, data.chartRange, isBig ? 20 : 60, isBig ? 4 : 10, job);
  if (spec.view == Map)
    data.map =
        verdictMap(scenario, data.choice, data.chartRange, rangeOf(data.choice.alsoAgainst), isBig ? 12 : 60, job);
  if (spec.view == Exhibit && outcome.exhibits.empty())
    return text("the {} lab has no exhibit of its own; use another view", lab.name);
  if (spec.view == Matrix &&
      !(worstOf(lab, outcome, Property::Kind::Safety) && worstOf(lab, outcome, Property::Kind::Liveness))) {
    return text("the {} lab does not have both a safety and a liveness property, so it has no matrix", lab.name);
  }
  if (spec.view == Matrix || (spec.view == Window && lab.showsMatrix)) data.matrix = matrixOf(lab);
  if (job.cancelled) return text("It was cancelled.");
  return data;
}

}  // namespace faultline
