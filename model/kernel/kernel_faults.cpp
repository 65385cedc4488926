// The part of Kernel that stops, wakes, crashes and restarts nodes, and sets their clocks.
#include <utility>

#include "model/kernel/kernel.h"

namespace faultline {
namespace {

constexpr auto kLater = [](const auto& a, const auto& b) { return std::tie(a.at, a.order) > std::tie(b.at, b.order); };

struct ClockFaults {
  double ppm = 0;
  std::vector<Clock::Step> steps;
  std::vector<Interval> suspensions;
};

}  // namespace

[[gnu::flatten]] void Kernel::installFaults() {
  std::map<NodeId, ClockFaults> hosts;
  transitions_.reserve(2 * faults_.size());
  for (int i = 0; i < std::ssize(faults_); ++i) {
    const Fault& fault = faults_[i];
    const NodeId node = fault.message.empty() ? findNode(machines_, fault.node) : kNoNode;
    if (node == kNoNode) continue;
    const NodeId host = hostOf(machines_, node);
    const auto interval = [&](NodeId where, NodeChange begin, NodeChange end) {
      plan({.at = fault.at, .node = where, .change = begin, .index = i});
      if (fault.length < kForever) plan({.at = fault.during().to, .node = where, .change = end, .index = i});
    };
    switch (fault.kind) {
      case FaultKind::Pause: interval(node, NodeChange::Pause, NodeChange::Wake); break;
      case FaultKind::Crash: interval(node, NodeChange::Crash, NodeChange::Restart); break;
      case FaultKind::Suspend:
        hosts[host].suspensions.push_back(fault.during());
        for (NodeId guest = 0; guest < std::ssize(machines_); ++guest) {
          if (hostOf(machines_, guest) == host) interval(guest, NodeChange::Suspend, NodeChange::Wake);
        }
        break;
      case FaultKind::Skew:
        hosts[host].steps.push_back({fault.at, fault.by});
        if (fault.at > TrueTime{}) plan({.at = fault.at, .node = node, .change = NodeChange::ClockStep, .index = i});
        break;
      case FaultKind::Drift: hosts[host].ppm += fault.ppm; break;
      default: break;  // the Network's
    }
  }
  for (NodeId node = 0; node < std::ssize(machines_); ++node) {
    const NodeId host = hostOf(machines_, node);
    if (!hosts.contains(host) && machines_[host].uptime == 0s) continue;
    const ClockFaults& faults = hosts[host];
    nodes_[node].clock = Clock(machines_[host].uptime, faults.ppm, faults.steps, faults.suspensions);
  }
}

void Kernel::plan(Transition transition) {
  transition.order = planned_++;
  transitions_.push_back(transition);
  std::push_heap(transitions_.begin(), transitions_.end(), kLater);
}

void Kernel::cue(TrueTime at, std::function<void()> action) {
  plan({.at = at, .index = static_cast<int>(cues_.size())});
  cues_.push_back(std::move(action));
}

void Kernel::pauseNow(NodeId node, Duration length) {
  plan({.at = now_, .node = node, .change = NodeChange::Pause});
  plan({.at = now_ + length, .node = node, .change = NodeChange::Wake});
  if (observer_) observer_->labPaused(node, {now_, now_ + length});
}

[[gnu::flatten]] void Kernel::applyNextTransition() {
  std::pop_heap(transitions_.begin(), transitions_.end(), kLater);
  const Transition transition = transitions_.back();
  transitions_.pop_back();
  if (transition.node == kNoNode) {
    const std::function<void()> action = std::move(cues_[transition.index]);  // it may add cues
    return action();
  }

  Node& node = nodes_[transition.node];
  ++step_;
  if (observer_) reportFaultEvent(transition);
  node.lastFaultStep = step_;
  if (onMishap) trackStoppingFaults(transition);

  switch (transition.change) {
    case NodeChange::Pause:
    case NodeChange::Suspend:
      ++node.pauses;
      node.pausedForever |= transition.index >= 0 && faults_[transition.index].length >= kForever;
      break;
    case NodeChange::Wake:
      if (--node.pauses == 0) wake(node);
      break;
    case NodeChange::Crash: crash(transition.node, faults_[transition.index].loseDisk); break;
    case NodeChange::Restart:
      if (--node.crashes == 0) start(transition.node, true);
      break;
    case NodeChange::ClockStep: break;  // the Clock already knows its steps
  }
  if (observer_) observer_->eventEnded(transition.node, node.condition());
}

void Kernel::reportFaultEvent(const Transition& transition) {
  const Node& node = nodes_[transition.node];
  const bool wakes = transition.change == NodeChange::Wake;
  const bool restarts = transition.change == NodeChange::Restart;
  observer_->faultEventBegins(
      step_, now_,
      {.node = transition.node,
       .change = transition.change,
       .fault = transition.index,
       .overlapsAnother = (wakes && node.pauses + node.crashes > 1) || (restarts && node.crashes > 1),
       .cause = wakes || restarts ? node.lastFaultStep : 0});
}

void Kernel::trackStoppingFaults(const Transition& transition) {
  if (transition.index < 0 || transition.change == NodeChange::ClockStep) return;
  std::vector<int>& stoppedBy = nodes_[transition.node].stoppedBy;
  if (transition.change == NodeChange::Wake || transition.change == NodeChange::Restart) {
    std::erase(stoppedBy, transition.index);
  } else {
    stoppedBy.push_back(transition.index);
  }
}

int Kernel::faultStopping(NodeId node) const {
  const std::vector<int>& stoppedBy = nodes_[node].stoppedBy;
  const auto crash = std::ranges::find(stoppedBy, FaultKind::Crash, [this](int fault) { return faults_[fault].kind; });
  if (crash != stoppedBy.end()) return *crash;
  return stoppedBy.empty() ? -1 : stoppedBy.back();
}

void Kernel::reportStopped(const Event& event) const {
  const int fault = faultStopping(event.to);
  if (fault < 0) return;
  const bool isLost = nodes_[event.to].crashes > 0;
  onMishap(event, {fault, isLost ? kForever : faults_[fault].during().to - now_});
}

void Kernel::wake(Node& node) {
  ready_.erase(ready_.begin(), ready_.begin() + static_cast<std::ptrdiff_t>(readyHead_));
  readyHead_ = 0;
  ready_.insert(ready_.end(), node.waiting.begin(), node.waiting.end());
  node.waiting.clear();
  node.waitingMessages = 0;
}

void Kernel::crash(NodeId id, bool loseDisk) {
  Node& node = nodes_[id];
  ++node.crashes;
  ++node.life;
  // What a wake at this same instant has just released had not been handled either.
  const auto released = std::stable_partition(ready_.begin() + static_cast<std::ptrdiff_t>(readyHead_), ready_.end(),
                                              [&](Ticket ticket) { return queue_[ticket].to != id; });
  node.waiting.insert(node.waiting.end(), released, ready_.end());
  ready_.erase(released, ready_.end());
  for (const Ticket ticket : node.waiting) {
    if (onMishap) reportStopped(queue_[ticket]);
    if (observer_) observer_->undeliverable(queue_[ticket]);
    queue_.release(ticket);
  }
  node.waiting.clear();
  node.waitingMessages = 0;
  node.process->crash(loseDisk);
  if (observer_) observer_->crashed(id, loseDisk);
  if (onCrash) onCrash(id, loseDisk);
}

bool Kernel::hasFuture() const {
  return std::ranges::any_of(transitions_, [this](const Transition& transition) {
    if (transition.node == kNoNode) return true;
    switch (transition.change) {
      case NodeChange::Restart: return nodes_[transition.node].process->wantsStart();
      case NodeChange::Wake: return !nodes_[transition.node].waiting.empty();
      default: return false;
    }
  });
}

TrueTime Kernel::firstStrikeOf(int fault) const {
  return faults_[fault].message.empty() ? faults_[fault].at : network_.firstHitAt(fault);
}

std::vector<int> Kernel::dormantFaults() const {
  std::vector<int> dormant;
  for (int i = 0; i < std::ssize(faults_); ++i) {
    const Fault& fault = faults_[i];
    const bool onNetwork = fault.kind == FaultKind::Partition || !fault.message.empty();
    if (onNetwork ? network_.firstHitAt(i) == kNever : findNode(machines_, fault.node) == kNoNode) dormant.push_back(i);
  }
  return dormant;
}

}  // namespace faultline
