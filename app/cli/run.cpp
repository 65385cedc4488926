
#include "app/cli/console.h"
#include "app/outcome_json.h"
#include "model/analysis/blame.h"
#include "model/analysis/expectations.h"
#include "model/analysis/sweep.h"
#include "model/analysis/why.h"
#include "views/timeline/details.h"
#include "views/words.h"

namespace faultline::cli {
namespace {

constexpr std::size_t kMostTraced = 1'000'000;
/// An explanation takes several more runs, which somebody who wants the numbers of a huge one should not wait for.
constexpr std::int64_t kMostEventsExplained = 2'000'000;

Resumable<Explanation> blameAndExplain(const Scenario& scenario, Outcome& outcome, const Job& job) {
  co_await addBlame(scenario, outcome, job);
  co_return co_await explainRun(scenario, outcome, job);
}

void printOutcome(const Scenario& scenario, const Outcome& outcome, const Explanation& explanation) {
  const Lab& lab = *scenario.lab;
  print(text("{}.\n{}\n", outcome.diagnosis.headline, outcome.diagnosis.detail()));
  for (std::size_t i = 0; i < lab.properties.size(); ++i) {
    print(padded(lab.properties[i].key, 22) + padded(kindOf(lab.properties[i]), 8) +
          padded(nameOf(outcome.findings[i].verdict), 8) + translated(outcome.findings[i].reason).toStdString());
  }
  if (!lab.properties.empty()) print(std::string());
  for (std::size_t i = 0; i < lab.metrics.size(); ++i) {
    const double* number = std::get_if<double>(&outcome.metrics[i]);
    const std::string value = spelling(number ? Measure(std::round(*number * 1e6) / 1e6) : outcome.metrics[i]);
    if (outcome.metrics[i] != Measure())
      print(padded(lab.metrics[i].key, 22) + padded(value, 12) + translated(lab.metrics[i].label).toStdString());
  }
  if (!explanation.items.empty()) print(text("\nWhy:"));
  for (std::size_t i = 0; i < explanation.items.size(); ++i)
    print(text("{}. At {}: {}.", i + 1, explanation.items[i].when, explanation.items[i].sentence));
  if (!explanation.items.empty()) print(explanation.aboutFaults);
  if (!outcome.trace) return;
  print(text("\nEvents:"));
  for (const Step& step : outcome.trace->steps)
    print(padded(formatDuration(step.at.time_since_epoch(), Precision::Exact), 12) +
          describeFully(*outcome.trace, step).toStdString());
}

}  // namespace

Status run(const Options& options) {
  const std::string& input = options.inputs.front();
  const std::optional<FileContent> loaded = loadInput(input, options);
  if (!loaded) return kBadInput;
  const Scenario& scenario = loaded->scenario;
  Foreground work(options);
  std::optional<Outcome> outcome = work.resultOf(runAllSeeds(scenario, work.job));
  if (!outcome) return kInterrupted;
  if (!outcome->finished()) return fail(input, outcome->diagnosis.detail());

  if (options.trace) {
    if (outcome->events > static_cast<std::int64_t>(kMostTraced)) {
      return fail(input, text("--trace lists at most {} events, and this run has {}; make it shorter", kMostTraced,
                              outcome->events));
    }
    outcome = work.resultOf(runAllSeeds(scenario, work.job, Recording{.mostSteps = kMostTraced, .withState = false}));
    if (!outcome) return kInterrupted;
  }

  std::optional<Explanation> explanation = Explanation{};
  if (outcome->diagnosis.property && outcome->events <= kMostEventsExplained)
    explanation = work.resultOf(blameAndExplain(scenario, *outcome, work.job));
  if (!explanation) return kInterrupted;

  if (options.json) {
    print(jsonOf(scenario, *outcome, *explanation));
  } else {
    printOutcome(scenario, *outcome, *explanation);
  }
  for (const int fault : outcome->dormantFaults)
    warn(text("{}: fault {} is dormant: the message that it names is never sent", input, fault + 1));
  return kDone;
}

}  // namespace faultline::cli
