#pragma once

#include <QWidget>

#include "app/session.h"
#include "app/window/lesson_memory.h"
#include "scenarios/lesson.h"
#include "scenarios/lesson_rewriter.h"

class QAbstractButton;
class QLabel;
class QPushButton;
class QScrollArea;
class QVBoxLayout;

namespace faultline {

/// Walks a learner through a lesson: it opens each step's scenario, asks its question, and checks its task.
class LessonPane : public QWidget {
  Q_OBJECT

 public:
  explicit LessonPane(Session& session, QWidget* parent = nullptr);

  /// At the step where the learner last was.
  void start(Lesson lesson, const QString& name);
  /// The lesson is kept, so that `goTo` can come back to it.
  void leave();
  void goTo(int index);
  /// After the theme or the zoom has changed.
  void restyle() {
    if (active_) build();
  }

  bool hasLesson() const { return lesson_.has_value(); }
  const QString& name() const { return name_; }
  int index() const { return index_; }
  int count() const { return static_cast<int>(lesson_->steps.size()); }
  /// Null while the learner plays freely.
  const LessonStep* step() const { return active_ ? &lesson_->steps[index_] : nullptr; }
  /// Undo stops at the start of a step, since what lies before it is another step.
  bool blocksUndo() const { return active_ && session_.document().undoStack().index() <= undoFloor_; }
  bool hasNext() const { return active_ && index_ + 1 < std::ssize(lesson_->steps); }
  /// Whether the run is no longer the one that the step's words are about.
  bool isChanged() const { return active_ && !sameCauses(session_.document().scenario(), step()->scenario); }
  /// Previous and Next, for the foot of the panel, where they stay put from step to step.
  QWidget* navigation() const { return navigation_; }
  /// The step's words without markup, for the stage.
  QString plainText() const;
  /// A chart of the very value that a task asks for would give its answer away.
  bool withholdsChart() const;
  /// Asks the step's question afresh, and takes its hints away.
  void forgetAnswer();

  const Lesson& lesson() const { return *lesson_; }
  /// The scenarios of the steps that have been changed, as their file would hold them.
  StepScenarios changedSteps() const;
  /// For when those have been written to the file.
  void forgetChanges();

 signals:
  void solvedChanged();
  /// A task has been checked, and this is what the learner was told.
  void judged(const QString& status);
  void stepChanged();
  void finished();

 private:
  Experiment preparedExperiment() const;
  void rememberStep();
  /// Runs the step's own scenario for the numbers in its text, where the window is running a changed one.
  void prepareInBackground();
  QString filled(const std::string& markdown) const;
  void build();
  void addProse(const QString& markdown);
  // These two return the widget that the keyboard should go to.
  QWidget* addPrediction(const Prediction& prediction);
  QWidget* addTask(const Task& task, const QString& status);
  void addReply(const char* lead, const Prediction::Answer& answer);
  void showWhatHappened();
  void showHint();
  void showSolution();
  void answer(int chosen);
  void onRunSetChanged();
  void judge();
  void showJudgement(const std::optional<Text>& gap);

  Session& session_;
  std::optional<Lesson> lesson_;
  std::optional<LessonMemory> memory_;
  QString name_;
  int index_ = 0;
  int undoFloor_ = 0;
  bool active_ = false;
  bool opening_ = false;
  std::shared_ptr<const Outcome> prepared_;  // the step's own run, which its numbers come from
  std::optional<int> chosen_;
  std::size_t hintsShown_ = 0;
  bool offersAnswers_ = false;
  bool solved_ = false;
  std::optional<Scenario> judged_;

  QLabel* position_;
  QScrollArea* scroll_;
  QVBoxLayout* column_;
  QPushButton* previous_;
  QPushButton* next_;
  QWidget* navigation_;
  QLabel* status_ = nullptr;
  QLabel* happened_ = nullptr;
  QLabel* changed_ = nullptr;
  Worker judge_{this};
  Worker preparer_{this};
};

}  // namespace faultline
