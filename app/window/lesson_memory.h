#pragma once

#include <QStringList>

#include "model/compare/experiment.h"
#include "scenarios/lesson.h"

namespace faultline {

/// What a learner has done in one step.
struct StepState {
  /// The answer that they gave to its prediction.
  std::optional<int> answer;
  std::size_t hintsShown = 0;
  /// Set if they have changed the step's run.
  std::optional<Experiment> experiment;
};

/// Remembers where a learner is in one lesson and what they did in each step, from one sitting to the next.
class LessonMemory {
 public:
  LessonMemory(const Lesson& lesson, QString name);

  StepState recall(int step) const;
  void remember(int step, const StepState& state) const;

  int lastStep() const;
  void setLastStep(int step) const;
  void markFinished() const;

  /// "At step 3" or "Finished", if the lesson of this name was begun.
  static QString progressOf(const QString& name);

 private:
  QString name_;
  /// A step is known by what it holds, so that its state follows it when an author adds other steps, and is left behind
  /// when they change it.
  QStringList stepKeys_;
};

}  // namespace faultline
