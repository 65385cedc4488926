#include "app/export/figure.h"
#include "model/run/simulation.h"
#include "scenarios/builtins.h"

namespace faultline {

namespace {

constexpr Fineness kChartOfSmallRuns{.points = 60, .halvings = 10};
constexpr Fineness kChartOfBigRuns{.points = 20, .halvings = 4};
constexpr int kMapSideForSmallRuns = 60;
constexpr int kMapSideForBigRuns = 12;

/// Why the view cannot be drawn of this run, if it cannot.
std::optional<Text> obstacleTo(const FigureSpec& spec, const Lab& lab, const Outcome& outcome) {
  if (spec.view != FigureView::Timeline && spec.viewpoint != kNoNode)
    return "only the timeline can be seen through a node's eyes";
  if (spec.view == FigureView::Exhibit && outcome.exhibits.empty())
    return text("the {} lab has no exhibit of its own; use another view", lab.name);
  const bool hasBothKinds =
      worstOf(lab, outcome, Property::Kind::Safety) && worstOf(lab, outcome, Property::Kind::Liveness);
  if (spec.view == FigureView::Matrix && !hasBothKinds)
    return text("the {} lab does not have both a safety and a liveness property, so it has no matrix", lab.name);
  return std::nullopt;
}

/// The time to show, if it is not the whole run.
std::optional<Interval> rangeToShow(const FigureData& data, const FigureSpec& spec) {
  if (spec.from || spec.to) {
    const Interval whole = fitted(data.runSet);
    return Interval{spec.from.value_or(whole.from), spec.to.value_or(whole.to)};
  }
  if (data.explanation && !data.explanation->items.empty() && !data.runSet.main().trace()->complete)
    return closeUp(data.runSet, data.explanation->items.back().at);
  return std::nullopt;
}

Resumable<> gatherCharts(const Scenario& scenario, const FigureSpec& spec, FigureData& data, Job& job) {
  const auto rangeOf = [&](const std::string& key) {
    return rangeFor(*fieldAt(scenario, key), valueAt(scenario, key));
  };
  const bool isBig = data.runSet.main().outcome->events * scenario.seeds > static_cast<std::int64_t>(kMostStepsShown);
  data.choice = completed(spec.chart, scenario);
  data.chartRange = rangeOf(data.choice.against);
  if (spec.view == FigureView::Chart || spec.view == FigureView::Window) {
    const Fineness fineness = isBig ? kChartOfBigRuns : kChartOfSmallRuns;
    data.curves = co_await chartCurves(scenario, data.choice, data.chartRange, fineness, job);
  }
  if (spec.view == FigureView::Map) {
    const int side = isBig ? kMapSideForBigRuns : kMapSideForSmallRuns;
    data.map = co_await verdictMap(scenario, data.choice, data.chartRange, rangeOf(data.choice.alsoAgainst), side, job);
  }
}

}  // namespace

std::vector<MatrixEntry> matrixOf(const Lab& lab) {
  std::vector<MatrixEntry> entries;
  for (const Builtin& each : builtins()) {
    if (each.scenario.lab.get() != &lab) continue;
    const Outcome outcome = run(each.scenario, {.explain = false, .mostEvents = kMostStepsShown});
    if (outcome.finished()) entries.push_back(placeInMatrix(each.name, each.scenario, outcome));
  }
  return entries;
}

Resumable<Parsed<FigureData>> gather(const Experiment& experiment, const FigureSpec& spec, Job& job) {
  const Scenario& scenario = experiment.scenario;
  const Lab& lab = *scenario.lab;
  Framing framing{.viewpoint = spec.viewpoint};
  FigureData data{.carried = asOneScenario(experiment).value_or(scenario)};
  data.runSet = co_await runExperiment(experiment, framing, job);
  for (const Run& run : data.runSet.runs) {
    if (!run.outcome->finished()) co_return run.outcome->diagnosis.detail();
  }
  co_await addBlame(data.runSet, job);
  const std::shared_ptr<const Outcome> outcome = data.runSet.main().outcome;
  if (const std::optional<Text> obstacle = obstacleTo(spec, lab, *outcome)) co_return *obstacle;
  if (spec.view == FigureView::Why) data.explanation = co_await explainRun(scenario, *outcome, job);

  data.range = rangeToShow(data, spec);
  if (data.range && data.range->length() < 1us)
    co_return text("the time range is empty; its end must come after its start");
  if (data.range && !outcome->trace->complete) {
    framing.window = {std::max(TrueTime{}, data.range->from), data.range->to};
    RunSet closer = co_await runExperiment(experiment, framing, job);
    copyBlame(data.runSet, closer);
    data.runSet = std::move(closer);
  }
  co_await findDivergence(data.runSet, job);
  co_await gatherCharts(scenario, spec, data, job);
  if (spec.view == FigureView::Matrix || (spec.view == FigureView::Window && lab.showsMatrix))
    data.matrix = matrixOf(lab);
  co_return data;
}

}  // namespace faultline
