// A search makes millions of short runs. So the functions that every event passes through are marked `flatten`, which
// inlines the small functions that they call.
#include "model/kernel/kernel.h"

namespace faultline {
namespace {

/// A turn handles an event, or discards a dead one. This many take about a millisecond at most, even when recorded.
constexpr int kTurnsInAnAdvance = 256;
/// Input that a dead node never handles is no event, but must not go on without bound either.
constexpr int kMostTurnsPerEvent = 4;

}  // namespace

Kernel::Kernel(std::span<const Machine> machines, const MessageKinds& messages, std::span<const Fault> faults,
               std::uint64_t seed, std::int64_t mostEvents)
    : machines_(machines),
      faults_(faults),
      mostEvents_(mostEvents),
      seed_(seed),
      network_(machines, messages, faults),
      nodes_(machines.size()) {
  installFaults();
}

void Kernel::add(std::unique_ptr<Process> process) {
  nodes_[added_].process = std::move(process);
  start(added_++, false);
}

[[gnu::flatten]] void Kernel::start(NodeId node, bool restarted) {
  if (!nodes_[node].process->wantsStart()) return;
  ready_.push_back(queue_.store({.signal = &Start::signal,
                                 .payload = Payload::of(Start{restarted}),
                                 .to = node,
                                 .cause = step_,
                                 .life = nodes_[node].life,
                                 .origin = Origin::Timer}));
}

[[gnu::flatten]] bool Kernel::advance() {
  for (int turn = 0; turn < kTurnsInAnAdvance && ending_ == Ending::UnderWay; ++turn) {
    takeTurn();
    if (step_ > mostEvents_) ending_ = Ending::TooManyEvents;
  }
  if (ending_ != Ending::UnderWay) return true;

  turns_ += kTurnsInAnAdvance;
  if (queue_.stored() > kMostWaitingEvents) ending_ = Ending::TooMuchWaiting;
  if (turns_ > kMostTurnsPerEvent * mostEvents_) ending_ = Ending::TooManyEvents;
  return ending_ != Ending::UnderWay;
}

void Kernel::takeTurn() {
  const bool hasReady = readyHead_ < ready_.size();
  const EventQueue::Entry* queued = hasReady ? nullptr : queue_.peek();
  if (queued && isDead(queue_[queued->ticket])) {
    queue_.release(queued->ticket);
    queue_.pop();
    return;
  }

  TrueTime eventAt = hasReady ? now_ : kNever;
  if (queued) eventAt = queued->due;
  const TrueTime faultAt = transitions_.empty() ? kNever : transitions_.front().at;
  const TrueTime next = std::min(eventAt, faultAt);
  const TrueTime last = std::min(horizon_, kEndOfTime);
  if (next > last) {
    if (eventAt == kNever && !hasFuture()) {
      ending_ = Ending::Quiet;
      return;
    }
    ending_ = horizon_ < kEndOfTime ? Ending::Horizon : Ending::TooLong;
    now_ = last;
    return;
  }

  now_ = next;
  if (faultAt <= eventAt) {
    applyNextTransition();
  } else if (queued) {
    const Ticket ticket = queued->ticket;
    queue_.pop();
    if (onInput && queue_[ticket].origin == Origin::Input) onInput(Event(queue_[ticket]));
    offer(ticket, false);
  } else {
    offer(ready_[readyHead_++], true);
  }
}

void Kernel::offer(Ticket ticket, bool hasWaited) {
  const Event event = queue_[ticket];
  Node& node = nodes_[event.to];
  if (isDead(event)) return queue_.release(ticket);
  if (node.crashes > 0) {
    if (onMishap) reportStopped(event);
    if (observer_) observer_->undeliverable(event);
    return queue_.release(ticket);
  }
  if (node.pauses > 0) {
    if (onMishap) reportStopped(event);
    if (event.origin == Origin::Message) ++node.waitingMessages;
    if (node.pausedForever) return queue_.release(ticket);
    return node.waiting.push_back(ticket);
  }
  queue_.release(ticket);

  ++step_;
  if (observer_) observer_->handlerBegins(step_, now_, event, hasWaited ? node.lastFaultStep : 0);
  present_ = &event;
  presentHasWaited_ = hasWaited;
  node.process->handle(event);
  present_ = nullptr;
  if (observer_) observer_->eventEnded(event.to, node.condition());
}

[[gnu::flatten]] void Kernel::send(Event&& message, Labeller label) {
  Duration latency = nodes_[message.from].latency.value_or(latency_);
  if (spread_ > 0s) {
    const RandomStream link = draw(RandomStream::purpose(message.signal->name)).about(message.from).about(message.to);
    RandomStream hop = about(link, message.name);
    latency = fromSeconds(std::abs(toSeconds(latency) + toSeconds(spread_) * hop.normal()));
  }
  if (network_.faultless() && !observer_) {
    queue_.schedule(now_, now_ + latency, message);
    return;
  }

  const Passage passage = network_.faultless() ? Passage{} : network_.pass(addressOf(message), now_);
  watchSizeOf(network_.copiesCounted());
  const TrueTime arrives = later(now_ + latency, passage.delay);
  if (onMishap && passage.lostBy >= 0) onMishap(message, {passage.lostBy, kForever});
  if (onMishap && passage.lostBy < 0 && passage.delayedBy >= 0) onMishap(message, {passage.delayedBy, passage.delay});
  if (observer_) message.mark = observer_->sent(message, arrives, passage, label);
  if (passage.lostBy >= 0) return;

  queue_.schedule(now_, arrives, message);
  for (const int fault : passage.duplicatedBy) {
    Event second = message;
    second.isCopy = true;
    const TrueTime again = later(arrives, faults_[fault].by);
    if (observer_) second.mark = observer_->duplicated(message, again, fault);
    queue_.schedule(now_, again, second);
  }
}

[[gnu::flatten]] Ticket Kernel::setTimer(Event&& timer, TrueTime due, Labeller label) {
  timer.life = nodes_[timer.to].life;
  if (observer_) timer.mark = observer_->timerSet(timer, due, label);
  return queue_.schedule(now_, due, timer);
}

void Kernel::cancel(Ticket timer) {
  if (!queue_.holds(timer) || queue_[timer].cancelled) return;
  queue_[timer].cancelled = true;
  if (observer_) observer_->timerCancelled(queue_[timer]);
}

}  // namespace faultline
