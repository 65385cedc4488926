#pragma once

#include "model/kernel/network.h"

namespace faultline {

enum class Condition : std::uint8_t { Running, Paused, Down };

/// What a fault does to a node as it begins or ends.
enum class NodeChange : std::uint8_t { Pause, Suspend, Wake, Crash, Restart, ClockStep };

/// A fault that begins or ends. Like a handler, it counts as one event of the run.
struct FaultEvent {
  NodeId node;
  NodeChange change;
  /// Its index in the scenario, or −1 for a pause that the lab itself brings about.
  int fault;
  /// For an end: whether another fault still keeps the node from waking, or from restarting.
  bool overlapsAnother;
  /// For an end: the node's last fault event.
  StepId cause;
};

/// Watches a run, and cannot change what happens in it. A function that returns a mark returns a number of the
/// observer's choosing, which the kernel keeps in that Event; −1 means that the observer has no use for one.
class Observer {
 public:
  virtual ~Observer() = default;

  /// `wokenIn` is the node's last fault event if this event has waited for the node, and otherwise 0.
  virtual void handlerBegins(StepId /*step*/, TrueTime /*now*/, const Event& /*event*/, StepId /*wokenIn*/) {}
  virtual void faultEventBegins(StepId /*step*/, TrueTime /*now*/, const FaultEvent& /*event*/) {}
  virtual void eventEnded(NodeId /*node*/, Condition /*condition*/) {}

  virtual int sent(const Event& /*message*/, TrueTime /*arrives*/, const Passage& /*passage*/, Labeller /*label*/) {
    return -1;
  }
  virtual int duplicated(const Event& /*message*/, TrueTime /*arrives*/, int /*fault*/) { return -1; }
  virtual void undeliverable(const Event& /*event*/) {}
  virtual int timerSet(const Event& /*timer*/, TrueTime /*due*/, Labeller /*label*/) { return -1; }
  virtual void timerCancelled(const Event& /*timer*/) {}
  virtual void crashed(NodeId /*node*/, bool /*loseDisk*/) {}
  virtual void labPaused(NodeId /*node*/, Interval /*during*/) {}
};

}  // namespace faultline
