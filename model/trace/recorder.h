#pragma once

#include <map>

#include "model/trace/trace.h"

namespace faultline {

/// Which part of a run to keep event by event.
struct Recording {
  Interval window;
  StepId firstStep = 0;
  std::size_t mostSteps = 12'000;
  bool withState = true;
};

/// Watches a run and builds its Trace. It never changes what happens.
class Recorder {
 public:
  Recorder(const Recording& recording, std::span<const NodeSpec> nodes, std::vector<Clock> clocks);

  // From the kernel.
  void begin(StepId step, TrueTime now, const Event& event);
  void beginFault(StepId step, TrueTime now, NodeId node, int fault, const char* what, StepId cause);
  /// The step under way, if it is being kept.
  Step* step() { return detailed_ ? &trace_.steps.back() : nullptr; }
  bool wantsState() const { return detailed_ && recording_.withState; }
  void count(const Event& message);
  /// Whether something that starts now and lasts until `end` is kept.
  bool keeps(TrueTime end) const {
    return detailed_ || (trace_.complete && now_ < trace_.window.from && end >= trace_.window.from &&
                         trace_.arrows.size() + trace_.spans.size() < recording_.mostSteps);
  }
  int sent(const Event& message, TrueTime arrives, Text label, const Passage& passage);
  int duplicated(int arrow, TrueTime arrives, int fault);
  void undeliverable(const Event& message);
  int timerSet(const Event& timer, TrueTime due, Text label);
  void crashed(NodeId node, bool loseDisk);
  void labPaused(NodeId node, Interval during);
  Trace finish(TrueTime end, bool cutShort);

  // From nodes and monitors, through a Pen.
  bool keepsNote(Fate fate) const;
  void note(NodeId node, Fate fate, Text label, Text callout, bool knownToNode);
  void setFate(Fate fate);
  int openSpan(NodeId node, Name name);
  void closeSpan(int span);
  void abandonSpan(int span);
  void abandonLastArrow();
  bool keepsBands() const { return now_ <= trace_.window.to && trace_.bands.size() < kMostMarks; }
  void band(Place place, Interval during, Tone tone, Storage storage, Text label);
  void endBand(Place place, TrueTime until);
  bool keepsMoment(TrueTime at) const { return trace_.window.touches(at, at) && trace_.moments.size() < kMostMarks; }
  void moment(TrueTime at, Text label);
  void declareGauge(NodeId node, Text label, double full);
  void level(NodeId node, double level);
  void caption(NodeId node, Text caption) { trace_.captions[node] = std::move(caption); }
  TrueTime now() const { return now_; }

 private:
  static constexpr std::size_t kMostMarks = 4000;

  struct Sampling {
    std::size_t gauge;
    Duration spacing{};
  };

  void advance(StepId step, TrueTime now, NodeId node, StepId cause);
  Text describe(const Event& event) const;

  Recording recording_;
  Trace trace_;
  TrueTime now_{};
  StepId stepId_ = 0;
  bool detailed_ = false;
  int keyNotes_ = 0;
  std::map<Address, int> copies_;
  std::map<Place, std::size_t> lastBand_;
  std::map<NodeId, Sampling> samplings_;
};

}  // namespace faultline
