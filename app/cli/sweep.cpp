#include "model/analysis/sweep.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/console.h"
#include "model/analysis/expectations.h"
#include "model/base/names.h"
#include "model/run/simulation.h"

namespace faultline::cli {
namespace {

constexpr double kMostRuns = 1e7;

/// Users' text stays text: quoted where it must be, and never a spreadsheet's formula.
std::string textCell(std::string words) {
  if (!words.empty() && std::string_view("=+-@\t\r").find(words.front()) != std::string_view::npos)
    words.insert(0, "'");
  if (words.find_first_of(",\"\r\n") == std::string::npos) return words;
  return '"' + QString::fromStdString(words).replace('"', "\"\"").toStdString() + '"';
}

/// A column of durations is in milliseconds, like the metrics. One that also holds a word such as "forever" is words.
bool isInMilliseconds(const Axis& axis) { return std::ranges::all_of(axis.values, &Value::is<Duration>); }

std::string cellOf(const Measure& measure) {
  const double* number = std::get_if<double>(&measure);
  if (!number) return textCell(spelling(measure));
  // Most metrics are counts, which are far quicker to write as such.
  constexpr double kLargestCount = 1e15;
  const bool isWhole = std::abs(*number) < kLargestCount && *number == std::trunc(*number);
  return isWhole ? fmt::format_int(static_cast<std::int64_t>(*number)).str() : spelling(measure);
}

std::string cellOf(const Value& value, bool inMilliseconds) {
  if (inMilliseconds) return cellOf(Measure(toMillis(value.as<Duration>())));
  return value.is<std::string>() ? textCell(spelling(value)) : spelling(value);
}

std::string rowOf(const std::vector<Setting>& point, const std::vector<bool>& inMilliseconds, const Summary& summary) {
  constexpr std::size_t kUsualLength = 200;
  std::string row;
  row.reserve(kUsualLength);
  for (std::size_t i = 0; i < point.size(); ++i) row.append(cellOf(point[i].value, inMilliseconds[i])).push_back(',');
  for (const Measure& measure : summary.metrics) row.append(cellOf(measure)).push_back(',');
  for (const Verdict verdict : summary.verdicts) row.append(nameOf(verdict)).push_back(',');
  row.pop_back();
  return row;
}

}  // namespace

Status sweep(const Options& options) {
  const std::optional<FileContent> loaded = loadInput(options.inputs.front(), options);
  if (!loaded) return kBadInput;
  const Scenario& scenario = loaded->scenario;
  if (options.vary.size() > 2) return fail("--vary", text("give it once, or twice for a grid"));
  std::vector<Axis> axes;
  std::size_t points = 1;
  for (const std::string& typed : options.vary) {
    const Parsed<Axis> axis = parseAxis(scenario, typed);
    if (!axis) return fail("--vary " + inQuotes(typed), axis.error());
    if (!axes.empty() && axes.front().key == axis->key)
      return fail("--vary " + inQuotes(typed), text("{} is varied twice; choose two different keys", axis->key));
    axes.push_back(*axis);
    points *= axis->values.size();
  }
  if (points > kMostSweepPoints || static_cast<double>(points) * static_cast<double>(scenario.seeds) > kMostRuns) {
    return fail("--vary", text("a sweep has at most {} points and {} runs; use larger steps or fewer seeds",
                               kMostSweepPoints, kMostRuns));
  }

  Foreground work(options);
  const auto swept = work.resultOf(faultline::sweep(scenario, axes, work.job));
  if (!swept) return kInterrupted;
  const std::vector<Summary>& summaries = *swept;
  if (const auto cut = std::ranges::find_if_not(summaries, &Summary::finished); cut != summaries.end()) {
    std::vector<Text> where;
    for (const Setting& each : gridPoint(axes, static_cast<std::size_t>(cut - summaries.begin())))
      where.push_back(text("{}={}", each.key, spelling(each.value)));
    return fail("--vary", text("at {}: {}", joined(where),
                               cut->conflict.empty() ? refusal(cut->ending, options.mostEvents).diagnosis.detail()
                                                     : cut->conflict));
  }
  std::vector<std::string> header;
  std::vector<bool> inMilliseconds;
  for (const Axis& axis : axes) {
    inMilliseconds.push_back(isInMilliseconds(axis));
    header.push_back(inMilliseconds.back() ? axis.key + "_ms" : axis.key);
  }
  for (const Metric& metric : scenario.lab->metrics) header.emplace_back(metric.key);
  for (const Property& property : scenario.lab->properties) header.emplace_back(property.key);
  print(fmt::to_string(fmt::join(header, ",")));
  for (std::size_t i = 0; i < points; ++i) print(rowOf(gridPoint(axes, i), inMilliseconds, summaries[i]));
  return kDone;
}

}  // namespace faultline::cli
