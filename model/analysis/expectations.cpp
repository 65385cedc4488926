#include "model/analysis/expectations.h"

namespace faultline {
namespace {

bool meets(const Measure& measure, const Value& wanted) {
  if (const auto* word = std::get_if<std::string>(&measure)) return wanted == Value(*word);
  const double* number = std::get_if<double>(&measure);
  if (!number) return false;
  const bool isRange = wanted.is<Value::List>();
  const double least = *(isRange ? wanted.as<Value::List>().front() : wanted).number();
  const double most = *(isRange ? wanted.as<Value::List>().back() : wanted).number();
  const double rounding = 1e-12 * std::abs(*number);
  return least - rounding <= *number && *number <= most + rounding;
}

}  // namespace

Text displayMeasure(const Metric& metric, const Measure& measure) {
  if (const auto* word = std::get_if<std::string>(&measure)) return verbatim(*word);
  const double* number = std::get_if<double>(&measure);
  if (!number) return verbatim("–");
  return metric.unit == Metric::Unit::Milliseconds ? text("{}", fromSeconds(*number / 1000)) : text("{}", *number);
}

std::string spelling(const Measure& measure) {
  if (const auto* word = std::get_if<std::string>(&measure)) return *word;
  const double* number = std::get_if<double>(&measure);
  return number ? spelling(Value(*number)) : "";
}

std::vector<Text> unmet(const Lab& lab, const std::vector<Expectation>& expectations, const Outcome& outcome) {
  std::vector<Text> differences;
  for (const auto& [key, wanted] : expectations) {
    Measure actual;
    if (const auto metric = lab.metricIndex(key)) actual = outcome.metrics[*metric];
    if (const auto property = lab.propertyIndex(key)) actual = nameOf(outcome.findings[*property].verdict);
    if (meets(actual, wanted)) continue;
    differences.push_back(text("{}: expected {}, got {}", key, spelling(wanted),
                               std::holds_alternative<std::monostate>(actual) ? "no value" : spelling(actual)));
  }
  return differences;
}

}  // namespace faultline
