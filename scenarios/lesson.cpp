#include "scenarios/lesson.h"

#include "model/analysis/expectations.h"
#include "model/analysis/search.h"
#include "model/analysis/sweep.h"
#include "model/base/names.h"
#include "model/scenario/fault_words.h"

namespace faultline {
namespace {

std::optional<Text> forbiddenChange(const LessonStep& step, const Scenario& attempt) {
  const Task& task = *step.task;
  if (attempt.lab != step.scenario.lab) return text("This is another lab.");
  // Undo every change that is allowed. What still differs is not.
  Scenario undone = attempt;
  for (const std::string& key : task.mayChange) {
    if (key == "fault") undone.faults = step.scenario.faults;
    if (key != "fault" && fieldAt(undone, key)) assignAndFit(undone, key, valueAt(step.scenario, key));
  }
  if (!sameCauses(undone, step.scenario))
    return text("You changed something that this task keeps fixed. Undo it, or reset.");
  if (task.mostFaults != 0 && attempt.faults.size() > task.mostFaults)
    return text("Use at most {}.", plural(task.mostFaults, "{} fault", "{} faults"));
  return std::nullopt;
}

Text describeGap(const Lab& lab, const Expectation& wanted, const Outcome& outcome) {
  if (const auto metric = lab.metricIndex(wanted.key)) {
    return text("Not yet. {}: {}.", lab.metrics[*metric].label,
                displayMeasure(lab.metrics[*metric], outcome.metrics[*metric]));
  }
  const std::size_t property = *lab.propertyIndex(wanted.key);
  const Text& label = lab.properties[property].label;
  switch (outcome.findings[property].verdict) {
    case Verdict::Holds: return text("Not yet: “{}” still holds.", label);
    case Verdict::Vacuous: return text("Not yet: “{}” holds only because nothing happens.", label);
    case Verdict::Pending: return text("Not yet: the run ends too early to judge “{}”.", label);
    case Verdict::Violated: break;
  }
  return text("Not yet: “{}” is violated. {}.", label, outcome.findings[property].reason);
}

/// What a step's expectations and its prediction say that its run does not bear out.
std::vector<Text> falseClaims(const LessonStep& step, const Outcome& outcome) {
  if (!outcome.finished()) return {outcome.diagnosis.detail()};
  std::vector<Text> wrong = unmet(*step.scenario.lab, step.expect, outcome);
  if (!step.prediction) return wrong;
  for (const Prediction::Answer& answer : step.prediction->answers) {
    const std::vector<Text> gaps = unmet(*step.scenario.lab, answer.claims, outcome);
    if (answer.right && !gaps.empty()) wrong.push_back(text("the right answer is false: {}", joined(gaps, "; ")));
    if (!answer.right && !answer.claims.empty() && gaps.empty())
      wrong.push_back(text("the wrong answer {} is true", inQuotes(answer.words)));
  }
  return wrong;
}

}  // namespace

std::string substituted(std::string_view markdown, const std::function<std::string(const std::string&)>& lookUp) {
  std::string out;
  for (std::size_t at = 0; at < markdown.size(); ++at) {
    const char letter = markdown[at];
    const bool doubled = (letter == '{' || letter == '}') && at + 1 < markdown.size() && markdown[at + 1] == letter;
    const std::size_t close = letter == '{' && !doubled ? std::min(markdown.find('}', at), markdown.size()) : at;
    out += close > at ? lookUp(std::string(markdown.substr(at + 1, close - at - 1))) : std::string(1, letter);
    at = doubled ? at + 1 : close;
  }
  return out;
}

Parsed<std::string> lessonValue(const std::string& name, const Scenario& scenario, const Outcome* outcome) {
  const Lab& lab = *scenario.lab;
  const bool known = outcome && outcome->finished();
  std::vector<std::string> names = namesOf(lab.metrics, &Metric::key);
  for (const Property& property : lab.properties) names.emplace_back(property.key);
  const auto result = findName(name, names, text("name"));
  if (result && !known) return std::string("…");
  if (result && *result < lab.metrics.size())
    return displayMeasure(lab.metrics[*result], outcome->metrics[*result]).str();
  if (result) return std::string(nameOf(outcome->findings[*result - lab.metrics.size()].verdict));
  if (const auto field = fieldAt(scenario, name)) return display(*field, valueAt(scenario, field->key)).str();
  for (const std::string& key : numericKeys(scenario)) names.push_back(key);
  const auto nearest = findName(name, names, text("name in braces"));
  return nearest ? result.error() : nearest.error();
}

Scenario withSolution(Scenario attempt, const Task& task) {
  attempt.values = task.solution.values;
  attempt.faults = task.solution.faults;
  return attempt;
}

Resumable<std::optional<Text>> shortfall(const LessonStep& step, Scenario attempt, Job& job) {
  // Looking at what Break it found is no part of the answer.
  if (step.task->unbreakableBy > 0 && attempt.lab == step.scenario.lab) attempt.faults = step.scenario.faults;
  if (auto forbidden = forbiddenChange(step, attempt)) co_return forbidden;
  const Outcome outcome = co_await runAllSeeds(attempt, job);
  if (!outcome.finished()) co_return outcome.diagnosis.detail();
  for (const Expectation& wanted : step.task->goal) {
    if (!unmet(*attempt.lab, {wanted}, outcome).empty()) co_return describeGap(*attempt.lab, wanted, outcome);
  }
  if (step.task->unbreakableBy == 0) co_return std::nullopt;
  Scenario calm = attempt;
  calm.faults.clear();
  const SearchPlan plan{.mostFaults = step.task->unbreakableBy};
  const SearchResult result = co_await search(calm, plan, job);
  if (result.kind == SearchResult::Kind::Exhausted) co_return std::nullopt;
  if (result.kind != SearchResult::Kind::Found || result.faultsAdded == 0)
    co_return text("Not yet. {}", describeSearch(result, plan));

  co_return text("Not yet: this breaks “{}”. {} “Break it” shows such a run.",
                 calm.lab->properties[result.property].label, describeAddedFaults(result));
}

Resumable<std::vector<Text>> verify(const Lesson& lesson, Job& job) {
  std::vector<Text> all;
  for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
    const LessonStep& step = lesson.steps[i];
    const Outcome outcome = co_await runAllSeeds(step.scenario, job);
    std::vector<Text> wrong = falseClaims(step, outcome);
    if (step.task) {
      const std::optional<Text> atStart = co_await shortfall(step, step.scenario, job);
      if (!atStart) wrong.emplace_back("the task is solved at the start");
      const std::optional<Text> withItsSolution = co_await shortfall(step, step.task->solution, job);
      if (withItsSolution) wrong.push_back(text("the solution does not solve it: {}", *withItsSolution));
    }
    for (const Text& each : wrong) all.push_back(text("step {} ({}): {}", i + 1, step.title, each));
  }
  co_return all;
}

}  // namespace faultline
