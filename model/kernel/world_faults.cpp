// The part of World that stops, wakes, crashes and restarts nodes, and sets their clocks.
#include <utility>

#include "model/kernel/world.h"

namespace faultline {
namespace {

constexpr auto kLater = [](const auto& a, const auto& b) { return std::tie(a.at, a.order) > std::tie(b.at, b.order); };

struct ClockFaults {
  double ppm = 0;
  std::vector<Clock::Step> steps;
  std::vector<Interval> suspensions;
};

}  // namespace

void World::installFaults() {
  using Kind = Transition::Kind;
  std::map<NodeId, ClockFaults> hosts;
  transitions_.reserve(2 * faults_.size());
  for (int i = 0; i < std::ssize(faults_); ++i) {
    const Fault& fault = faults_[i];
    const NodeId node = fault.message.empty() ? findNode(specs_, fault.node) : kNoNode;
    if (node == kNoNode) continue;
    const NodeId host = hostOf(specs_, node);
    const auto interval = [&](NodeId where, Kind begin, Kind end) {
      plan({fault.at, begin, where, i});
      if (fault.length < kForever) plan({fault.during().to, end, where, i});
    };
    switch (fault.kind) {
      case FaultKind::Pause: interval(node, Kind::Pause, Kind::Wake); break;
      case FaultKind::Crash: interval(node, Kind::Crash, Kind::Restart); break;
      case FaultKind::Suspend:
        hosts[host].suspensions.push_back(fault.during());
        for (NodeId guest = 0; guest < std::ssize(specs_); ++guest) {
          if (hostOf(specs_, guest) == host) interval(guest, Kind::Suspend, Kind::Wake);
        }
        break;
      case FaultKind::Skew:
        hosts[host].steps.push_back({fault.at, fault.by});
        if (fault.at > TrueTime{}) plan({fault.at, Kind::ClockStep, node, i});
        break;
      case FaultKind::Drift: hosts[host].ppm += fault.ppm; break;
      default: break;  // the Network's
    }
  }
  for (NodeId node = 0; node < std::ssize(specs_); ++node) {
    const NodeId host = hostOf(specs_, node);
    if (!hosts.contains(host) && specs_[host].uptime == 0s) continue;
    const ClockFaults& faults = hosts[host];
    nodes_[node].clock = Clock(specs_[host].uptime, faults.ppm, faults.steps, faults.suspensions);
  }
}

void World::plan(Transition transition) {
  transition.order = planned_++;
  transitions_.push_back(transition);
  std::push_heap(transitions_.begin(), transitions_.end(), kLater);
}

void World::cue(TrueTime at, std::function<void()> action) {
  plan({at, Transition::Kind::Cue, kNoNode, static_cast<int>(cues_.size())});
  cues_.push_back(std::move(action));
}

void World::pauseNow(NodeId node, Duration length) {
  plan({now_, Transition::Kind::Pause, node, -1});
  plan({now_ + length, Transition::Kind::Wake, node, -1});
  if (recorder_) recorder_->labPaused(node, {now_, now_ + length});
}

void World::transit() {
  using Kind = Transition::Kind;
  std::pop_heap(transitions_.begin(), transitions_.end(), kLater);
  const Transition transition = transitions_.back();
  transitions_.pop_back();
  if (transition.kind == Kind::Cue) return std::exchange(cues_[transition.index], {})();

  constexpr std::array kWords{"{} is paused", "{} is suspended", "{} wakes",
                              "{} crashes",   "{} restarts",     "{}'s wall clock steps"};
  Node& node = nodes_[transition.node];
  ++step_;
  if (recorder_) {
    const bool isEnd = transition.kind == Kind::Wake || transition.kind == Kind::Restart;
    const char* words = kWords[static_cast<std::size_t>(transition.kind)];
    if (transition.kind == Kind::Wake && node.pauses > 1) words = "One of {}'s pauses ends";
    if (transition.kind == Kind::Restart && node.crashes > 1) words = "One of {}'s crashes ends";
    recorder_->beginFault(step_, now_, transition.node, transition.index, words, isEnd ? node.lastFaultStep : 0);
  }
  node.lastFaultStep = step_;
  switch (transition.kind) {
    case Kind::Pause:
    case Kind::Suspend:
      ++node.pauses;
      node.pausedForever |= transition.index >= 0 && faults_[transition.index].length >= kForever;
      break;
    case Kind::Wake:
      if (--node.pauses > 0) break;
      ready_.erase(ready_.begin(), ready_.begin() + static_cast<std::ptrdiff_t>(std::exchange(readyHead_, 0)));
      ready_.insert(ready_.end(), node.waiting.begin(), node.waiting.end());
      node.waiting.clear();
      node.waitingMessages = 0;
      break;
    case Kind::Crash: crash(transition.node, faults_[transition.index].loseDisk); break;
    case Kind::Restart:
      if (--node.crashes == 0) start(transition.node, true);
      break;
    default: break;  // the Clock already knows its steps
  }
  if (recorder_) snapshot(transition.node);
}

void World::crash(NodeId id, bool loseDisk) {
  Node& node = nodes_[id];
  ++node.crashes;
  ++node.life;
  // What a wake at this same instant has just released had not been handled either.
  const auto released = std::stable_partition(ready_.begin() + static_cast<std::ptrdiff_t>(readyHead_), ready_.end(),
                                              [&](Ticket ticket) { return queue_[ticket].to != id; });
  node.waiting.insert(node.waiting.end(), released, ready_.end());
  ready_.erase(released, ready_.end());
  for (const Ticket ticket : node.waiting) {
    if (recorder_) recorder_->undeliverable(queue_[ticket]);
    queue_.release(ticket);
  }
  node.waiting.clear();
  node.waitingMessages = 0;
  node.process->crash(loseDisk);
  if (recorder_) recorder_->crashed(id, loseDisk);
  if (onCrash) onCrash(id, loseDisk);
}

bool World::hasFuture() const {
  return std::ranges::any_of(transitions_, [this](const Transition& transition) {
    switch (transition.kind) {
      case Transition::Kind::Cue: return true;
      case Transition::Kind::Restart: return nodes_[transition.node].process->wantsStart();
      case Transition::Kind::Wake: return !nodes_[transition.node].waiting.empty();
      default: return false;
    }
  });
}

std::vector<int> World::dormantFaults() const {
  std::vector<int> dormant;
  for (int i = 0; i < std::ssize(faults_); ++i) {
    const Fault& fault = faults_[i];
    const bool onNetwork = fault.kind == FaultKind::Partition || !fault.message.empty();
    if (onNetwork ? !network_.hasHit(i) : findNode(specs_, fault.node) == kNoNode) dormant.push_back(i);
  }
  return dormant;
}

}  // namespace faultline
