#include "model/kernel/world.h"

#include "model/world/context.h"

namespace faultline {

World::World(std::span<const NodeSpec> nodes, std::span<const Signal* const> messages, std::span<const Fault> faults,
             std::uint64_t seed, const RunOptions& options)
    : specs_(nodes),
      faults_(faults),
      options_(options),
      seed_(seed),
      network_(nodes, messages, faults),
      nodes_(nodes.size()) {
  installFaults();
  if (!options.recording) return;
  std::vector<Clock> clocks;
  clocks.reserve(nodes_.size());
  for (const Node& node : nodes_) clocks.push_back(node.clock);
  recorder_ = std::make_unique<Recorder>(*options.recording, nodes, std::move(clocks));
}

void World::add(std::unique_ptr<Process> process) {
  nodes_[added_].process = std::move(process);
  start(added_++, false);
}

void World::start(NodeId node, bool restarted) {
  if (!nodes_[node].process->wantsStart()) return;
  ready_.push_back(queue_.store({.signal = &Start::signal,
                                 .payload = Payload::of(Start{restarted}),
                                 .to = node,
                                 .cause = step_,
                                 .life = nodes_[node].life,
                                 .origin = Origin::Timer}));
}

void World::run(TrueTime horizon) {
  while (withinLimits()) {
    const bool isReady = readyHead_ < ready_.size();
    const EventQueue::Entry* entry = isReady ? nullptr : queue_.peek();
    if (entry && isDead(queue_[entry->ticket])) {
      queue_.release(entry->ticket);
      queue_.pop();
      continue;
    }
    const TrueTime eventAt = isReady ? now_ : entry ? entry->due : kNever;
    const TrueTime faultAt = transitions_.empty() ? kNever : transitions_.front().at;
    const TrueTime next = std::min(eventAt, faultAt);
    if (next > std::min(horizon, kEndOfTime)) {
      if (eventAt == kNever && !hasFuture()) return;
      ending_ = horizon < kEndOfTime ? Ending::Horizon : Ending::TooLong;
      now_ = std::min(horizon, kEndOfTime);
      return;
    }
    now_ = next;
    if (faultAt <= eventAt) {
      transit();
    } else if (entry) {
      const Ticket ticket = entry->ticket;
      queue_.pop();
      if (onInput && queue_[ticket].origin == Origin::Input) onInput(Event(queue_[ticket]));
      offer(ticket, false);
    } else {
      offer(ready_[readyHead_++], true);
    }
  }
}

bool World::withinLimits() {
  if (step_ > options_.mostEvents) ending_ = Ending::TooManyEvents;
  if (++turns_ % 1024 == 0) {
    if (queue_.stored() > kMostWaitingEvents) ending_ = Ending::TooMuchWaiting;
    // Input that a dead node never handles is no event, but must not go on without bound either.
    if (turns_ > 4 * options_.mostEvents) ending_ = Ending::TooManyEvents;
    if (options_.cancelled && options_.cancelled->load(std::memory_order_relaxed)) ending_ = Ending::Cancelled;
  }
  return ending_ == Ending::Quiet;
}

void World::offer(Ticket ticket, bool hasWaited) {
  const Event event = queue_[ticket];
  Node& node = nodes_[event.to];
  if (isDead(event)) return queue_.release(ticket);
  if (node.crashes > 0) {
    if (recorder_) recorder_->undeliverable(event);
    return queue_.release(ticket);
  }
  if (node.pauses > 0) {
    node.waitingMessages += event.origin == Origin::Message ? 1 : 0;
    return node.pausedForever ? queue_.release(ticket) : node.waiting.push_back(ticket);
  }
  queue_.release(ticket);
  ++step_;
  if (options_.sites) options_.sites->handlers.push_back({event.to, now_});
  if (recorder_) recorder_->begin(step_, now_, event);
  if (hasWaited) pen().because(node.lastFaultStep);
  Context context(*this, event);
  node.process->handle(context, event);
  if (recorder_) snapshot(event.to);
}

void World::snapshot(NodeId id) {
  if (!recorder_->wantsState()) return;
  const Node& node = nodes_[id];
  Step& step = *recorder_->step();
  step.condition = node.crashes > 0 ? Condition::Down : node.pauses > 0 ? Condition::Paused : Condition::Running;
  node.process->describe(step.after);
}

void World::send(Event&& message, Labeller label) {
  Duration latency = nodes_[message.from].latency.value_or(latency_);
  if (spread_ > 0s) {
    RandomStream hop =
        about(draw(RandomStream::purpose(message.signal->name)).about(message.from).about(message.to), message.name);
    latency = fromSeconds(std::abs(toSeconds(latency) + toSeconds(spread_) * hop.normal()));
  }
  if (network_.faultless() && !recorder_ && !options_.sites) {
    queue_.schedule(now_, now_ + latency, message);
    return;
  }
  const Passage passage = network_.faultless() ? Passage{} : network_.pass(addressOf(message), now_);
  const TrueTime arrives = later(now_ + latency, passage.delay);
  const bool dropped = passage.lostBy >= 0 && faults_[passage.lostBy].kind == FaultKind::Drop;
  if (onTampered && (dropped || passage.delayedBy >= 0)) onTampered(message);
  if (options_.sites) {
    options_.sites->sends.push_back({addressOf(message), now_, passage.lostBy >= 0 ? kNever : arrives});
  }
  if (recorder_) {
    recorder_->count(message);
    if (recorder_->keeps(arrives)) message.mark = recorder_->sent(message, arrives, label(message.payload), passage);
  }
  if (passage.lostBy >= 0) return;
  queue_.schedule(now_, arrives, message);
  for (const int fault : passage.duplicatedBy) {
    Event second = message;
    const TrueTime again = later(arrives, faults_[fault].by);
    if (message.mark >= 0) second.mark = recorder_->duplicated(message.mark, again, fault);
    queue_.schedule(now_, again, second);
  }
}

Ticket World::setTimer(Event&& timer, TrueTime due, Labeller label) {
  timer.life = nodes_[timer.to].life;
  if (recorder_ && timer.signal->role != SignalRole::Hidden && recorder_->keeps(due)) {
    timer.mark = recorder_->timerSet(timer, due, label(timer.payload));
  }
  return queue_.schedule(now_, due, timer);
}

void World::cancel(Ticket timer) {
  if (!queue_.holds(timer) || queue_[timer].cancelled) return;
  queue_[timer].cancelled = true;
  pen().closeSpan(queue_[timer].mark);
}

std::shared_ptr<const Trace> World::takeTrace() {
  if (!recorder_) return nullptr;
  return std::make_shared<const Trace>(recorder_->finish(now_, ending_ != Ending::Quiet));
}

}  // namespace faultline
