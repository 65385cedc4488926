#pragma once

#include "app/document.h"
#include "app/worker.h"

namespace faultline {

/// Keeps the story in step with the document: at once if the runs fit in a frame, and else in the background.
class Session : public QObject {
  Q_OBJECT

 public:
  explicit Session(Document& document, QObject* parent = nullptr);

  Document& document() const { return document_; }
  const std::shared_ptr<const RunSet>& runSet() const { return runSet_; }

  void setViewpoint(NodeId viewpoint);
  /// Through each node that has a lane, and then the whole truth.
  void nextViewpoint();
  /// Big runs are recorded only around what is in view; `range` is empty when all of the run is.
  void lookAt(std::optional<Interval> range);

  /// The outcome is hidden, for a prediction or on the stage. The timeline shows only what comes up to `until`.
  void conceal(std::optional<TrueTime> until);
  std::optional<TrueTime> concealedAfter() const { return concealedAfter_; }
  /// Whether verdicts, figures and charts may be shown.
  bool revealsOutcome() const { return runSet_ && !concealedAfter_ && runSet_->viewpoint == kNoNode; }

 signals:
  void runSetChanged();

 private:
  void refresh();
  void publish(RunSet runSet);
  void publishOutOfDate(const RunSet* older);

  Document& document_;
  std::shared_ptr<const RunSet> runSet_;
  std::optional<Experiment> told_;  // what the story is up to date with
  NodeId viewpoint_ = kNoNode;
  Interval window_;
  std::optional<TrueTime> concealedAfter_;
  Worker worker_{this};
};

}  // namespace faultline
