#include "model/trace/recorder.h"

namespace faultline {
namespace {

bool isKey(Fate fate) { return fate == Fate::Violating || fate == Fate::Guarded; }

const char* patternFor(const FaultEvent& event) {
  switch (event.change) {
    case NodeChange::Pause: return "{} is paused";
    case NodeChange::Suspend: return "{} is suspended";
    case NodeChange::Wake: return event.overlapsAnother ? "One of {}'s pauses ends" : "{} wakes";
    case NodeChange::Crash: return "{} crashes";
    case NodeChange::Restart: return event.overlapsAnother ? "One of {}'s crashes ends" : "{} restarts";
    case NodeChange::ClockStep: break;
  }
  return "{}'s wall clock steps";
}

/// Settles what can be known only once no more is added.
Trace closed(Trace trace, std::optional<TrueTime> activeUntil) {
  for (const Arrow& arrow : trace.arrows) trace.active.to = std::max(trace.active.to, arrow.arrives);
  if (activeUntil) trace.active.to = *activeUntil;
  trace.active.from = std::min(trace.active.from, trace.active.to);
  std::erase_if(trace.bands, [](const Band& band) { return band.during.length() <= 0s; });
  return trace;
}

}  // namespace

Recorder::Recorder(const Recording& recording, std::span<const NodeSpec> nodes, std::vector<Clock> clocks)
    : recording_(recording) {
  trace_.nodes.assign(nodes.begin(), nodes.end());
  trace_.clocks = std::move(clocks);
  trace_.captions.resize(nodes.size());
  trace_.window = recording.window;
}

void Recorder::beginStep(StepId step, TrueTime now, NodeId node, StepId cause) {
  now_ = now;
  stepId_ = step;
  const bool wanted = trace_.window.touches(now, now) && step >= recording_.firstStep;
  detailed_ = wanted && trace_.steps.size() < recording_.mostSteps;
  if (wanted && !detailed_) trace_.complete = false;
  if (!detailed_) return;
  trace_.steps.push_back({.id = step, .at = now, .node = node});
  if (cause != 0) trace_.steps.back().causes.push_back(cause);
}

Text Recorder::describe(const Event& event) const {
  const Text& node = trace_.nodes[event.to].mention();
  const Text& kind = event.signal->label;
  if (event.signal == &Start::signal) return text("{} starts", node);
  if (event.origin == Origin::Input) return text("{} takes up {} {}", node, kind, event.name.op);
  if (event.origin == Origin::Timer) {
    return text(event.signal->role == SignalRole::Work ? "{} finishes its {}" : "{}'s {} timer runs out", node, kind);
  }
  const Text& label = event.mark >= 0 ? trace_.arrows[event.mark].label : kind;
  return text("{} receives “{}” from {}", node, label, trace_.nodes[event.from].mention());
}

bool Recorder::keeps(TrueTime end) const {
  if (detailed_) return true;
  const bool reachesIntoWindow = now_ < trace_.window.from && end >= trace_.window.from;
  return trace_.complete && reachesIntoWindow && trace_.arrows.size() + trace_.spans.size() < recording_.mostSteps;
}

void Recorder::handlerBegins(StepId step, TrueTime now, const Event& event, StepId wokenIn) {
  beginStep(step, now, event.to, event.cause);
  if (event.signal != &Start::signal) trace_.active = {std::min(trace_.active.from, now), now};
  if (Step* kept = this->step()) {
    kept->signal = event.signal;
    kept->name = event.name;
    kept->what = capitalised(describe(event));
    if (wokenIn != 0) kept->causes.push_back(wokenIn);
  }
  if (event.mark < 0) return;
  if (event.origin == Origin::Timer) {
    trace_.spans[event.mark].to = now;
    trace_.spans[event.mark].ranOut = true;
    return;
  }
  Arrow& arrow = trace_.arrows[event.mark];
  arrow.handled = now;
  arrow.handledIn = step;
  arrow.fate = Fate::Delivered;
  if (detailed_) trace_.steps.back().arrow = event.mark;
}

void Recorder::faultEventBegins(StepId step, TrueTime now, const FaultEvent& event) {
  beginStep(step, now, event.node, event.cause);
  if (!detailed_) return;
  Step& kept = trace_.steps.back();
  kept.fault = event.fault;
  kept.what = capitalised(text(patternFor(event), trace_.nodes[event.node].mention()));
}

void Recorder::eventEnded(NodeId node, Condition condition) {
  if (!detailed_ || !recording_.withState) return;
  step()->condition = condition;
  stateSources_[node]->describe(step()->after);
}

void Recorder::countTraffic(const Event& message) {
  trace_.active.from = std::min(trace_.active.from, now_);
  if (!trace_.window.touches(now_, now_)) return;
  const NodeId from = laneOf(trace_.nodes, message.from);
  const NodeId to = laneOf(trace_.nodes, message.to);
  for (Traffic& traffic : trace_.traffic) {
    if (traffic.from == from && traffic.to == to) return traffic.sent.add(now_);
  }
  trace_.traffic.push_back({from, to, Histogram(1us, Histogram::Keeps::Sum, trace_.window.from)});
  trace_.traffic.back().sent.add(now_);
}

int Recorder::sent(const Event& message, TrueTime arrives, const Passage& passage, Labeller label) {
  countTraffic(message);
  if (!keeps(arrives)) return -1;
  const Address address = addressOf(message);
  trace_.arrows.push_back({.address = address,
                           .copy = ++copies_[address],
                           .sent = now_,
                           .arrives = arrives,
                           .fate = passage.lostBy >= 0 ? Fate::Lost : Fate::InFlight,
                           .label = label(message.payload),
                           .sentIn = stepId_,
                           .lostBy = passage.lostBy,
                           .delayedBy = passage.delayedBy});
  return static_cast<int>(trace_.arrows.size()) - 1;
}

int Recorder::duplicated(const Event& message, TrueTime arrives, int fault) {
  if (message.mark < 0) return -1;
  Arrow second = trace_.arrows[message.mark];
  second.arrives = arrives;
  second.duplicatedBy = fault;
  trace_.arrows.push_back(std::move(second));
  return static_cast<int>(trace_.arrows.size()) - 1;
}

void Recorder::undeliverable(const Event& event) {
  if (event.origin == Origin::Message && event.mark >= 0) trace_.arrows[event.mark].fate = Fate::Undeliverable;
}

int Recorder::timerSet(const Event& timer, TrueTime due, Labeller label) {
  if (timer.signal->role == SignalRole::Hidden || !keeps(due)) return -1;
  trace_.spans.push_back({.node = timer.to,
                          .role = timer.signal->role,
                          .name = timer.name,
                          .from = now_,
                          .due = due,
                          .label = label(timer.payload),
                          .handle = timer.signal->handle});
  return static_cast<int>(trace_.spans.size()) - 1;
}

void Recorder::timerCancelled(const Event& timer) {
  if (timer.mark >= 0) closeSpan(timer.mark);
}

void Recorder::crashed(NodeId node, bool loseDisk) {
  for (Span& span : trace_.spans) {
    if (span.node == node) span.to = std::min(span.to, now_);
  }
  for (const auto& [place, index] : lastBand_) {
    const Storage storage = trace_.bands[index].storage;
    if (place.node == node && (storage == Storage::Memory || (storage == Storage::Disk && loseDisk))) {
      endBand(place, now_);
    }
  }
}

void Recorder::labPaused(NodeId node, Interval during) {
  if (trace_.window.touches(during.from, during.to)) trace_.labPauses.push_back({node, during});
}

Trace Recorder::takeTrace(std::optional<TrueTime> cutAt) { return closed(std::move(trace_), cutAt); }

Trace Recorder::traceSoFar(TrueTime now, TrueTime expectedEnd) const {
  Trace trace = closed(trace_, std::max(now, expectedEnd));
  trace.reached = now;
  return trace;
}

bool Recorder::keepsNote(Fate fate) const {
  if (detailed_) return true;
  if (!isKey(fate) || !trace_.window.touches(now_, now_)) return false;
  const bool isFarFromTheLast = now_ - lastKeyNoteAt_ > (now_ - trace_.window.from) / kMostKeyNotes;
  return keyNotes_ < kMostKeyNotes || isFarFromTheLast;
}

void Recorder::note(Note note) {
  if (isKey(note.fate)) {
    ++keyNotes_;
    lastKeyNoteAt_ = now_;
  }
  note.at = now_;
  note.step = stepId_;
  trace_.notes.push_back(std::move(note));
}

void Recorder::setFate(Fate fate) {
  if (detailed_ && step()->arrow >= 0) trace_.arrows[step()->arrow].fate = fate;
}

int Recorder::openSpan(NodeId node, Name name) {
  if (!detailed_) return -1;
  trace_.spans.push_back({.node = node, .name = name, .from = now_});
  return static_cast<int>(trace_.spans.size()) - 1;
}

void Recorder::closeSpan(int span) { trace_.spans[span].to = now_; }

void Recorder::abandonSpan(int span) {
  trace_.spans[span].abandonedAt = std::min(trace_.spans[span].abandonedAt, now_);
}

void Recorder::abandonLastArrow() {
  if (detailed_) trace_.arrows.back().abandoned = true;
}

void Recorder::band(Band next) {
  const Interval during = next.during;
  const auto [last, isFirst] = lastBand_.try_emplace(next.place, trace_.bands.size());
  if (!isFirst) {
    Band& previous = trace_.bands[last->second];
    if (previous.during.to >= during.from && previous.label == next.label && previous.tone == next.tone) {
      previous.during.to = during.to;
      return;
    }
    previous.during.to = std::min(previous.during.to, during.from);
    if (previous.during.to < trace_.window.from) {
      previous = std::move(next);
      return;
    }
    if (trace_.bands.size() >= kMostMarks - kRoomForBlurs) return blurInto(last->second, std::move(next));
    last->second = trace_.bands.size();
  }
  trace_.bands.push_back(std::move(next));
}

void Recorder::blurInto(std::size_t& last, Band next) {
  const auto [blurred, isNew] = blurredBand_.try_emplace(next.place, last);
  Band& blur = trace_.bands[blurred->second];
  blur.during.to = next.during.from;
  if (!isNew) {
    trace_.bands[last] = std::move(next);
    return;
  }
  blur.tone = Tone::Neutral;
  blur.label = "this changes too often to draw here, so zoom in to see it";
  blur.brief = "…";
  last = trace_.bands.size();
  trace_.bands.push_back(std::move(next));
}

void Recorder::endBand(Place place, TrueTime until) {
  const auto last = lastBand_.find(place);
  if (last == lastBand_.end()) return;
  Interval& during = trace_.bands[last->second].during;
  if (during.to >= now_) during.to = until;
}

void Recorder::moment(TrueTime at, Text label) { trace_.moments.push_back({at, std::move(label)}); }

void Recorder::declareGauge(NodeId node, Text label, double full) {
  samplings_[node] = {trace_.gauges.size()};
  trace_.gauges.push_back({node, std::move(label), full, {{TrueTime{}, full}}});
}

void Recorder::level(NodeId node, double level) {
  if (now_ > trace_.window.to) return;
  Sampling& sampling = samplings_.at(node);
  auto& levels = trace_.gauges[sampling.gauge].levels;
  if (now_ <= trace_.window.from || now_ - levels.back().first < sampling.spacing) {
    levels.back().second = level;
    return;
  }
  levels.emplace_back(now_, level);
  if (levels.size() < kMostMarks) return;
  for (std::size_t i = 0; i < levels.size() / 2; ++i) levels[i] = levels[2 * i];
  levels.resize(levels.size() / 2);
  sampling.spacing = (now_ - trace_.window.from) / std::ssize(levels);
}

}  // namespace faultline
