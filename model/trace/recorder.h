#pragma once

#include <map>
#include <optional>

#include "model/trace/trace.h"

namespace faultline {

/// Which part of a run to keep event by event.
struct Recording {
  Interval window;
  StepId firstStep = 0;
  std::size_t mostSteps = 12'000;
  bool withState = true;
};

/// A node that can say what it holds.
class StateSource {
 public:
  virtual ~StateSource() = default;
  virtual void describe(NodeState& state) const = 0;
};

/// Watches a run and builds its Trace. It never changes what happens.
class Recorder final : public Observer {
 public:
  Recorder(const Recording& recording, std::span<const NodeSpec> nodes, std::vector<Clock> clocks);
  /// In the order of the nodes.
  void addStateSource(const StateSource& node) { stateSources_.push_back(&node); }

  void handlerBegins(StepId step, TrueTime now, const Event& event, StepId wokenIn) override;
  void faultEventBegins(StepId step, TrueTime now, const FaultEvent& event) override;
  void eventEnded(NodeId node, Condition condition) override;
  int sent(const Event& message, TrueTime arrives, const Passage& passage, Labeller label) override;
  int duplicated(const Event& message, TrueTime arrives, int fault) override;
  void undeliverable(const Event& event) override;
  int timerSet(const Event& timer, TrueTime due, Labeller label) override;
  void timerCancelled(const Event& timer) override;
  void crashed(NodeId node, bool loseDisk) override;
  void labPaused(NodeId node, Interval during) override;

  /// The trace of a run that has ended. `cutAt` is its horizon, if it got that far.
  Trace takeTrace(std::optional<TrueTime> cutAt);
  /// A copy of the trace of a run that has got to `now`, and may go on to about `expectedEnd`.
  Trace traceSoFar(TrueTime now, TrueTime expectedEnd) const;

  /// The event under way, if it is being kept.
  Step* step() { return detailed_ ? &trace_.steps.back() : nullptr; }

  // From nodes and monitors, through a Pen.
  bool keepsNote(Fate fate) const;
  /// It is given the time and the number of the present event.
  void note(Note note);
  void setFate(Fate fate);
  int openSpan(NodeId node, Name name);
  void closeSpan(int span);
  void abandonSpan(int span);
  void abandonLastArrow();
  bool keepsBands() const { return now_ <= trace_.window.to; }
  void band(Band next);
  void endBand(Place place, TrueTime until);
  bool keepsMoment(TrueTime at) const { return trace_.window.touches(at, at) && trace_.moments.size() < kMostMarks; }
  void moment(TrueTime at, Text label);
  void declareGauge(NodeId node, Text label, double full);
  void level(NodeId node, double level);
  void caption(NodeId node, Text caption) { trace_.captions[node] = std::move(caption); }
  TrueTime now() const { return now_; }

 private:
  static constexpr std::size_t kMostMarks = 4000;
  /// Each place beside a lane may need two more bands once there are too many.
  static constexpr std::size_t kRoomForBlurs = 100;
  /// Violations and guards at work are kept even among events that are not. After this many, they are thinned out.
  static constexpr int kMostKeyNotes = 200;

  struct Sampling {
    std::size_t gauge;
    Duration spacing{};
  };

  void beginStep(StepId step, TrueTime now, NodeId node, StepId cause);
  void countTraffic(const Event& message);
  /// Whether something that starts now and lasts until `end` is kept.
  bool keeps(TrueTime end) const;
  Text describe(const Event& event) const;
  /// Makes room for a band when there are too many, by joining the one before it to a band that says so.
  void blurInto(std::size_t& last, Band next);

  Recording recording_;
  Trace trace_;
  std::vector<const StateSource*> stateSources_;
  TrueTime now_{};
  StepId stepId_ = 0;
  bool detailed_ = false;
  int keyNotes_ = 0;
  TrueTime lastKeyNoteAt_{};
  std::map<Address, int> copies_;
  std::map<Place, std::size_t> lastBand_;
  std::map<Place, std::size_t> blurredBand_;
  std::map<NodeId, Sampling> samplings_;
};

}  // namespace faultline
