#include "scenarios/lesson_rewriter.h"

#include <algorithm>

#include "scenarios/toml_lines.h"
#include "scenarios/writer.h"

namespace faultline {
namespace {

/// Whether a line within a step is part of what says which scenario that step has.
bool givesTheScenario(const TomlLine& line) {
  if (line.table == "[[step]]")
    return line.key == "scenario" || line.key.starts_with("scenario.") || line.key == "set" ||
           line.key == "clear_faults" || line.key == "fault";
  const std::string_view name = std::string_view(line.table).substr(line.table.find_first_not_of('['));
  return name.starts_with("step.scenario") || name.starts_with("step.fault");
}

std::string withStepScenario(std::string_view content, std::size_t step, const Scenario& scenario) {
  std::string before, within, comments, after;
  std::size_t stepsBegun = 0;
  for (const TomlLine& line : linesOf(content)) {
    if (line.isHeader && line.table == "[[step]]") ++stepsBegun;
    if (stepsBegun != step + 1) {
      std::string& side = stepsBegun <= step ? before : after;
      side += line.whole;
      continue;
    }
    // Comments that stand alone go with whatever follows them, which may be the next step.
    const bool isOnlyComment = !line.isHeader && line.key.empty();
    if (isOnlyComment) {
      if (!line.comment.empty()) comments.append(line.comment).append("\n");
      continue;
    }
    within += std::exchange(comments, {});
    if (!givesTheScenario(line)) {
      within.append(line.whole).append(line.whole.ends_with('\n') ? "" : "\n");
    } else if (!line.comment.empty()) {
      within.append(line.comment).append("\n");
    }
  }
  return before + within + writeScenario(scenario, "step.scenario") + "\n" + comments + after;
}

std::optional<Lesson> lessonIn(const std::string& content) {
  Diagnostics errors;
  std::optional<FileContent> read = readFileContent(content, "", errors);
  return read ? std::move(read->lesson) : std::nullopt;
}

}  // namespace

Parsed<std::string> withStepScenarios(std::string content, const Lesson& opened, const StepScenarios& changes) {
  std::optional<Lesson> present = lessonIn(content);
  const auto isSame = [](const LessonStep& a, const LessonStep& b) {
    return a.title == b.title && a.scenario == b.scenario;
  };
  if (!present || !std::ranges::equal(present->steps, opened.steps, isSame))
    return text("something else has changed its steps since it was opened here");
  // A step that took its scenario from the one before gets its own, so that it does not change too.
  for (std::size_t step = 0; step < opened.steps.size(); ++step) {
    const Scenario& wanted = changes.contains(step) ? changes.at(step) : opened.steps[step].scenario;
    const bool followsAChange = step > 0 && !present;
    if (!followsAChange && present->steps[step].scenario == wanted) continue;
    content = withStepScenario(content, step, wanted);
    present = lessonIn(content);
  }
  const auto isAsWanted = [&](const auto& change) {
    return sameCauses(present->steps[change.first].scenario, change.second);
  };
  if (!present || !std::ranges::all_of(changes, isAsWanted))
    return text("the changed scenario does not fit the rest of its step; use Save as to keep the scenario by itself");
  return content;
}

}  // namespace faultline
