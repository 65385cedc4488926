#include "model/analysis/sweep.h"

#include "model/base/names.h"
#include "model/base/parallel.h"
#include "model/run/simulation.h"
#include "model/scenario/parse.h"

namespace faultline {
namespace {

/// Fills in one metric's mean and spread. Runs are taken in the order of their seeds, so that a sum does not depend on
/// which thread finished first.
void combineMetric(const std::vector<Outcome>& runs, std::size_t metric, Summary& summary) {
  double sum = 0;
  int numbers = 0;
  Field::Range& spread = summary.spread[metric];
  for (const Outcome& each : runs) {
    const Measure& measure = each.metrics[metric];
    if (const double* number = std::get_if<double>(&measure)) {
      if (numbers == 0) spread = {*number, *number};
      spread = {std::min(spread.least, *number), std::max(spread.most, *number)};
      sum += *number;
      ++numbers;
    } else if (std::holds_alternative<std::string>(measure) && measure != runs.front().metrics[metric]) {
      summary.metrics[metric] = "varies";
    }
  }
  if (numbers > 0) summary.metrics[metric] = spread.least == spread.most ? spread.least : sum / numbers;
}

Summary combine(const std::vector<Outcome>& runs, std::int64_t firstSeed) {
  Summary summary{.ending = runs.front().ending, .metrics = runs.front().metrics};
  summary.spread.resize(summary.metrics.size());
  summary.verdicts.reserve(runs.front().findings.size());
  summary.worstSeeds.reserve(runs.front().findings.size());
  for (std::size_t metric = 0; metric < summary.metrics.size(); ++metric) combineMetric(runs, metric, summary);
  for (std::size_t p = 0; p < runs.front().findings.size(); ++p) {
    const auto worst =
        std::ranges::max_element(runs, {}, [p](const Outcome& each) { return each.findings[p].verdict; });
    summary.verdicts.push_back(worst->findings[p].verdict);
    summary.worstSeeds.push_back(firstSeed + (worst - runs.begin()));
  }
  return summary;
}

Resumable<Summary> summariseSeeds(const Scenario& scenario, unsigned threads, Job& job) {
  if (scenario.lab->conflict) {
    const std::optional<Conflict> conflict = scenario.lab->conflict(scenario.params());
    if (conflict) co_return Summary{.conflict = conflict->message};
  }
  const Blueprint blueprint(scenario);
  if (const std::optional<Conflict> conflict = clockConflict(scenario.faults, blueprint.nodes.specs))
    co_return Summary{.conflict = conflict->message};
  std::vector<Outcome> runs(static_cast<std::size_t>(scenario.seeds));
  std::atomic<bool> refused = false;
  const auto keep = [&](std::size_t i, Outcome outcome) {
    if (!outcome.finished()) refused = job.anyRefused = true;
    runs[i] = std::move(outcome);
    ++job.done;
  };
  if (runs.size() == 1) {
    // Most points have one seed and take microseconds, which sharing them out would add to.
    Simulation simulation(blueprint, scenario.faults, scenario.seed, job.numbersOnly());
    while (!simulation.advance()) co_await kEndOfStep;
    keep(0, simulation.takeOutcome());
  } else {
    const StartItem runSeed = [&](std::size_t i) -> Resumable<> {
      if (refused) co_return;
      const std::int64_t seed = scenario.seed + static_cast<std::int64_t>(i);
      Outcome outcome = co_await simulate(blueprint, scenario.faults, seed, job.numbersOnly());
      keep(i, std::move(outcome));
    };
    co_await forEachInParallel(runs.size(), threads, runSeed);
  }
  if (refused) co_return Summary{.ending = std::ranges::find_if_not(runs, &Outcome::finished)->ending};
  co_return combine(runs, scenario.seed);
}

Parsed<Axis> parseRange(const Field& field, const std::vector<std::string>& parts) {
  if (parts.size() != 3 || !field.isNumeric())
    return text("a range is FROM:TO:STEP, and only for numbers; or list values as a,b,c");
  Field stepField = field;
  stepField.allowed = {-1e18, 1e18};
  const std::array read{readItem(field, parts[0]), readItem(field, parts[1]), readItem(stepField, parts[2])};
  for (const auto& each : read) {
    if (!each) return each.error();
    if (!each->number()) return text("a range needs numbers at both ends");
  }
  const double from = *read[0]->number();
  const double step = *read[2]->number();
  const double steps = (*read[1]->number() - from) / step;
  if (step == 0 || steps < 0) return text("the step must be non-zero, and lead from FROM to TO");
  if (steps >= kMostSweepPoints) return text("that is more than {} points; use a larger step", kMostSweepPoints);
  Axis axis{field.key};
  for (int i = 0; i <= steps + 1e-9; ++i) axis.values.push_back(field.at(from + i * step));
  return axis;
}

}  // namespace

Resumable<std::vector<Summary>> summarise(std::size_t points, const MakePoint& point, Job& job) {
  std::vector<Summary> summaries(points);
  if (points == 0) co_return summaries;
  const std::int64_t seeds = point(0).seeds;
  job.beginCounting(static_cast<std::int64_t>(points) * seeds);

  // The threads share out whichever there are more of.
  const bool sharesPoints = std::ssize(summaries) >= seeds;
  const unsigned threadsForPoints = sharesPoints ? job.threads : 1;
  const unsigned threadsForSeeds = sharesPoints ? 1 : job.threads;
  const StartItem runPoint = [&](std::size_t i) -> Resumable<> {
    const Scenario scenario = point(i);
    summaries[i] = co_await summariseSeeds(scenario, threadsForSeeds, job);
  };
  co_await forEachInParallel(points, threadsForPoints, runPoint);
  co_return summaries;
}

Resumable<Summary> summarise(const Scenario& scenario, Job& job) {
  job.beginCounting(scenario.seeds);
  return summariseSeeds(scenario, job.threads, job);
}

Resumable<Outcome> withOtherSeeds(const Scenario& scenario, Outcome firstSeed, Job& job) {
  Outcome outcome = std::move(firstSeed);
  if (scenario.seeds == 1 || !outcome.finished()) co_return outcome;

  const Summary all = co_await summarise(scenario, job);
  if (!all.finished()) co_return refusal(all.ending, job.mostEvents);

  outcome.metrics = all.metrics;
  const Blueprint blueprint(scenario);
  Verdict diagnosed = outcome.worst();
  for (std::size_t p = 0; p < all.verdicts.size(); ++p) {
    const std::int64_t seed = all.worstSeeds[p];
    // The finding that the diagnosis is about stays, whichever other seed violates the same property.
    if (seed == scenario.seed || outcome.diagnosis.property == p) continue;
    const Outcome other = co_await simulate(blueprint, scenario.faults, seed, job.withSentences());
    const auto adopt = [&](std::size_t property) {
      Finding& finding = outcome.findings[property] = other.findings[property];
      finding.reason = text("With seed {}: {}", seed, finding.reason);
      finding.seed = seed;
    };
    adopt(p);
    if (all.verdicts[p] <= diagnosed) continue;
    diagnosed = other.worst();
    outcome.diagnosis = other.diagnosis;
    outcome.diagnosis.headline = text("With seed {}: {}", seed, other.diagnosis.headline);
    if (other.diagnosis.property) adopt(*other.diagnosis.property);
  }
  outcome.diagnosis.aboutSeeds =
      text("The timeline is seed {}. The figures are means over {} seeds, and each verdict is the worst of them.",
           scenario.seed, scenario.seeds);
  co_return outcome;
}

Resumable<Outcome> runAllSeeds(const Scenario& scenario, Job& job, std::optional<Recording> recording) {
  RunOptions options = job.withSentences();
  options.recording = recording;
  Outcome firstSeed = co_await simulate(scenario, options);
  co_return co_await withOtherSeeds(scenario, std::move(firstSeed), job);
}

Parsed<Axis> parseAxis(const Scenario& scenario, std::string_view typed) {
  const std::size_t equals = typed.find('=');
  if (equals == std::string_view::npos) return text("write KEY=FROM:TO:STEP or KEY=a,b,c");
  const auto field = fieldAt(scenario, typed.substr(0, equals));
  if (!field) return field.error();
  if (field->shape == Field::Shape::List) return text("{} is a list; vary one of its items", field->key);
  const std::string_view values = typed.substr(equals + 1);
  if (field->type != Field::Type::Words && values.find(':') != std::string_view::npos)
    return parseRange(*field, split(values, ':'));
  Axis axis{field->key};
  for (const std::string& part : split(values, ',')) {
    const auto value = readItem(*field, part);
    if (!value) return value.error();
    axis.values.push_back(*value);
  }
  return axis;
}

double roundStep(double least) {
  double power = 1e-9;
  while (power * 10 <= least) power *= 10;
  for (const double multiple : {1.0, 2.0, 5.0}) {
    if (power * multiple >= least * (1 - 1e-9)) return power * multiple;
  }
  return power * 10;
}

Axis evenAxis(const Field& field, Field::Range range, int points) {
  const double step =
      std::max(roundStep((range.most - range.least) / points), field.type == Field::Type::Count ? 1.0 : 0.0);
  Axis axis{field.key, {field.at(range.least)}};
  const auto add = [&](double number) {
    if (Value value = field.at(number); value != axis.values.back()) axis.values.push_back(std::move(value));
  };
  const double first = std::floor(range.least / step + 1e-6) + 1;
  for (int i = 0; (first + i) * step < range.most && i <= points; ++i) add((first + i) * step);
  add(range.most);
  return axis;
}

std::vector<Setting> gridPoint(std::span<const Axis> axes, std::size_t index) {
  std::vector<Setting> settings(axes.size());
  for (std::size_t a = axes.size(); a-- > 0;) {
    settings[a] = {axes[a].key, axes[a].values[index % axes[a].values.size()]};
    index /= axes[a].values.size();
  }
  return settings;
}

Resumable<std::vector<Summary>> sweep(const Scenario& scenario, std::span<const Axis> axes, Job& job) {
  std::size_t points = 1;
  for (const Axis& axis : axes) points *= axis.values.size();
  // Every point is a copy, so what no run looks at is left out.
  Scenario causes(scenario.lab);
  causes.seed = scenario.seed;
  causes.seeds = scenario.seeds;
  causes.values = scenario.values;
  causes.faults = scenario.faults;
  const MakePoint point = [&](std::size_t i) { return with(causes, gridPoint(axes, i)); };
  co_return co_await summarise(points, point, job);
}

}  // namespace faultline
