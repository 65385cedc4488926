#include "model/analysis/sweep.h"

#include "model/base/names.h"
#include "model/run/simulation.h"
#include "model/scenario/parse.h"

namespace faultline {
namespace {

/// Always in the order of the seeds, so that sums do not depend on which thread finished first.
Summary combine(const std::vector<Outcome>& runs, std::int64_t firstSeed) {
  if (const auto cut = std::ranges::find_if_not(runs, &Outcome::finished); cut != runs.end()) return {cut->ending};
  Summary summary{runs.front().ending, runs.front().metrics};
  summary.spread.resize(summary.metrics.size());
  for (std::size_t m = 0; m < summary.metrics.size(); ++m) {
    double sum = 0;
    int numbers = 0;
    for (const Outcome& each : runs) {
      if (const double* number = std::get_if<double>(&each.metrics[m])) {
        Field::Range& spread = summary.spread[m];
        spread = numbers++ == 0 ? Field::Range{*number, *number}
                                : Field::Range{std::min(spread.least, *number), std::max(spread.most, *number)};
        sum += *number;
      } else if (std::holds_alternative<std::string>(each.metrics[m]) && each.metrics[m] != runs.front().metrics[m]) {
        summary.metrics[m] = "varies";
      }
    }
    if (numbers > 0)
      summary.metrics[m] = summary.spread[m].least == summary.spread[m].most ? summary.spread[m].least : sum / numbers;
  }
  for (std::size_t p = 0; p < runs.front().findings.size(); ++p) {
    const auto worst =
        std::ranges::max_element(runs, {}, [p](const Outcome& each) { return each.findings[p].verdict; });
    summary.verdicts.push_back(worst->findings[p].verdict);
    summary.worstSeeds.push_back(firstSeed + (worst - runs.begin()));
  }
  return summary;
}

Summary summariseOne(const Scenario& scenario, Job& job, bool inParallel) {
  if (const auto conflict = scenario.lab->conflict ? scenario.lab->conflict(scenario.params()) : std::nullopt) {
    return {.conflict = conflict->message};
  }
  const Blueprint blueprint(scenario);
  std::vector<Outcome> runs(static_cast<std::size_t>(scenario.seeds), {.ending = Ending::Cancelled});
  std::atomic<bool> refused = false;
  const auto runSeed = [&](std::size_t i) {
    if (refused || job.cancelled) return;
    runs[i] = run(blueprint, scenario.faults, scenario.seed + static_cast<std::int64_t>(i), job.options(false));
    if (!runs[i].finished()) refused = job.anyRefused = true;
    ++job.done;
  };
  if (inParallel) {
    parallelFor(runs.size(), job, runSeed);
  } else {
    for (std::size_t i = 0; i < runs.size(); ++i) runSeed(i);
  }
  return combine(runs, scenario.seed);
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

std::vector<Summary> summarise(std::size_t points, const std::function<Scenario(std::size_t)>& point, Job& job) {
  std::vector<Summary> summaries(points);
  if (points == 0) return summaries;
  const std::int64_t seeds = point(0).seeds;
  job.begin(static_cast<std::int64_t>(points) * seeds);
  if (std::ssize(summaries) >= seeds) {
    parallelFor(points, job, [&](std::size_t i) { summaries[i] = summariseOne(point(i), job, false); });
  } else {
    for (std::size_t i = 0; i < points && !job.cancelled; ++i) summaries[i] = summariseOne(point(i), job, true);
  }
  return summaries;
}

Outcome runAllSeeds(const Scenario& scenario, Job& job, const std::optional<Recording>& recording) {
  RunOptions options = job.options(true);
  options.recording = recording;
  Outcome outcome = run(scenario, options);
  if (scenario.seeds == 1 || !outcome.finished()) return outcome;
  const Summary all = summarise(1, [&](std::size_t) { return scenario; }, job).front();
  if (!all.finished()) return refusal(all.ending, job.mostEvents);
  const Verdict firstSeedsWorst = outcome.worst();
  outcome.metrics = all.metrics;
  outcome.detail =
      text("The timeline is seed {}. The figures are means over {} seeds, and each verdict is the worst of them.",
           scenario.seed, scenario.seeds);
  for (std::size_t p = 0; p < all.verdicts.size(); ++p) {
    if (all.worstSeeds[p] == scenario.seed) continue;
    const Outcome worst = run(Blueprint(scenario), scenario.faults, all.worstSeeds[p], job.options(true));
    if (!worst.finished()) return worst;
    outcome.findings[p] = {all.verdicts[p], text("With seed {}: {}", all.worstSeeds[p], worst.findings[p].reason)};
    if (all.verdicts[p] > firstSeedsWorst)
      outcome.headline = text("With seed {}: {}", all.worstSeeds[p], worst.headline);
    outcome.findings[p].seed = all.worstSeeds[p];
  }
  return outcome;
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

std::vector<Summary> sweep(const Scenario& scenario, std::span<const Axis> axes, Job& job) {
  std::size_t points = 1;
  for (const Axis& axis : axes) points *= axis.values.size();
  return summarise(points, [&](std::size_t i) { return with(scenario, gridPoint(axes, i)); }, job);
}

}  // namespace faultline
