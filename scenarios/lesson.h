#pragma once

#include "model/run/job.h"
#include "model/scenario/scenario.h"
#include "scenarios/diagnostic.h"

namespace faultline {

struct Prediction {
  struct Answer {
    std::string words;
    std::string why;
    bool right = false;
    /// What the run would show if this answer were true.
    std::vector<Expectation> claims;
  };

  std::string question;
  /// The timeline is shown up to here until the learner answers.
  TrueTime shownUntil{};
  std::vector<Answer> answers;
};

struct Task {
  std::vector<Expectation> goal;
  /// If not 0, a search with this many faults must find nothing.
  int unbreakableBy = 0;
  /// Keys, or "fault" for any change to the faults.
  std::vector<std::string> mayChange;
  std::size_t mostFaults = 0;  // 0: any number
  std::vector<std::string> hints;
  Scenario solution;
  /// Shown once it is solved.
  std::string takeaway;
};

struct LessonStep {
  enum class View : std::uint8_t { Timeline, Compare, Why, Map };

  static constexpr std::array kViews{Named{View::Timeline, "timeline"}, Named{View::Compare, "compare"},
                                     Named{View::Why, "why"}, Named{View::Map, "map"}};

  std::string title;
  std::string markdown;
  Scenario scenario;
  View view = View::Timeline;
  /// On the stage, it opens with its outcome hidden.
  bool hidden = false;
  std::vector<std::string> controls;
  /// What its text takes for granted.
  std::vector<Expectation> expect;
  std::optional<Prediction> prediction;
  std::optional<Task> task;
};

struct Lesson {
  std::string title;
  std::vector<LessonStep> steps;

  /// It asks nothing of a learner, so it is given and not taken.
  bool isTalk() const {
    return std::ranges::none_of(steps, [](const LessonStep& step) { return step.prediction || step.task; });
  }
};

/// What a file holds: a lesson with its first scenario, or just a scenario.
struct FileContent {
  Scenario scenario;
  std::optional<Lesson> lesson;
};

std::optional<FileContent> readFileContent(std::string_view content, const std::string& source, Diagnostics& errors);
/// Whether it has a lesson's steps, even if it has errors too.
bool isLessonText(std::string_view content);
std::optional<FileContent> builtinContent(std::string_view typedName);
/// Terms and their meanings.
const std::vector<std::pair<std::string, std::string>>& glossary();

/// Replaces each `{name}` with `lookUp(name)`. A doubled brace stands for itself.
std::string substituted(std::string_view markdown, const std::function<std::string(const std::string&)>& lookUp);
/// A metric, a verdict or a key's value, for a lesson's text. With no outcome yet, results are "…".
Parsed<std::string> lessonValue(const std::string& name, const Scenario& scenario, const Outcome* outcome);

/// Why an attempt does not solve the step's task yet; nothing if it does.
Resumable<std::optional<Text>> shortfall(const LessonStep& step, Scenario attempt, Job& job);
/// The attempt, with the task's own solution in place of the learner's values and faults.
Scenario withSolution(Scenario attempt, const Task& task);
/// Everything in a lesson that running it shows to be false.
Resumable<std::vector<Text>> verify(const Lesson& lesson, Job& job);

}  // namespace faultline
