#pragma once

#include <QElapsedTimer>

#include "app/document.h"
#include "app/worker.h"
#include "model/compare/run_experiment.h"

namespace faultline {

/// Runs whatever the Document holds, each time that it changes, and offers the results to the views as a RunSet.
/// Small runs are done at once. Big ones are done by a Worker, and are offered again and again as they grow.
class Session : public QObject {
  Q_OBJECT

 public:
  explicit Session(Document& document, QObject* parent = nullptr);

  Document& document() const { return document_; }
  /// Null until a scenario is open.
  const std::shared_ptr<const RunSet>& runSet() const { return runSet_; }

  /// Shows only what this node can know, or with kNoNode the whole truth.
  void setViewpoint(NodeId viewpoint);
  /// Goes through each node that has a lane, and then to the whole truth.
  void nextViewpoint();
  /// Big runs are recorded only around what is in view; `range` is empty when all of the run is.
  void lookAt(std::optional<Interval> range);
  /// After the user has stopped a run.
  void runAgain();

  /// The outcome is hidden, for a prediction or on the stage. The timeline shows only what comes up to `until`.
  void conceal(std::optional<TrueTime> until);
  std::optional<TrueTime> concealedAfter() const { return concealedAfter_; }
  /// Whether verdicts, figures and charts may be shown.
  bool revealsOutcome() const { return runSet_ && !concealedAfter_ && runSet_->viewpoint == kNoNode; }

 signals:
  /// It is never emitted from within itself. What a listener changes is taken up once all listeners have returned.
  void runSetChanged();

 private:
  void forgetRuns();
  void update();
  std::optional<RunSet> runAtOnce() const;
  void blameInBackground(const RunSet& results);
  void runInBackground();
  void receive(const Experiment& experiment, RunSet results);
  void markStopped();
  RunSet withOutcomesOf(const RunSet* older) const;
  void publish(RunSet runSet);
  void announce();

  Document& document_;
  std::shared_ptr<const RunSet> runSet_;
  /// What `runSet_` is the result of, or what is being run to replace it.
  std::optional<Experiment> asked_;
  Framing framing_;
  std::optional<TrueTime> concealedAfter_;
  bool isAnnouncing_ = false;
  QElapsedTimer sinceNewPicture_;
  Worker worker_{this};
};

}  // namespace faultline
