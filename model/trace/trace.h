#pragma once

#include <vector>

#include "model/kernel/clock.h"
#include "model/kernel/observer.h"
#include "model/trace/histogram.h"
#include "model/trace/node_spec.h"

// What a run leaves to be drawn: generic marks, in model terms. Views know these and no lab.
namespace faultline {

enum class Fate : std::uint8_t {
  InFlight,
  Delivered,
  Lost,
  Undeliverable,
  Ignored,
  Rejected,
  Deduplicated,
  Applied,
  Failed,
  Noted,
  Guarded,
  Violating
};

struct Table {
  Text title;
  std::vector<Text> header;
  std::vector<std::vector<Text>> rows;
};

/// What a node holds.
struct NodeState {
  struct Entry {
    Text name;
    Text value;
    bool onDisk;
  };
  std::vector<Entry> entries;
  Table table;
  bool tableOnDisk = false;

  void memory(Text name, const Text::Argument& value) { kept(false, std::move(name), value); }
  void disk(Text name, const Text::Argument& value) { kept(true, std::move(name), value); }
  void kept(bool onDisk, Text name, const Text::Argument& value) {
    entries.push_back({std::move(name), Text("{}", {value}), onDisk});
  }
};

/// One event: a handler that ran, or a fault that began or ended.
struct Step {
  StepId id = 0;
  TrueTime at{};
  NodeId node = kNoNode;
  std::vector<StepId> causes;      // the first is the event that scheduled this one
  const Signal* signal = nullptr;  // what it handled; null for a fault
  Name name;
  int arrow = -1;
  int fault = -1;  // the scenario's fault that began or ended
  Text what;       // "The store receives “write, token 7” from A"
  Text narration;  // what it means, if the node says so; this makes it a turning point
  Text judgement;  // what a monitor made of it, which no node knows
  Condition condition = Condition::Running;
  NodeState after;

  /// Whether a node or a monitor has said what it means.
  bool isTurningPoint() const { return !judgement.empty() || !narration.empty(); }
  /// The best of the three.
  const Text& sentence() const {
    if (!judgement.empty()) return judgement;
    return narration.empty() ? what : narration;
  }
};

struct Arrow {
  Address address;
  int copy = 1;
  TrueTime sent{};
  TrueTime arrives{};
  TrueTime handled = kNever;  // later than `arrives` if the receiver was paused
  Fate fate = Fate::InFlight;
  Text label;
  StepId sentIn = 0;
  StepId handledIn = 0;
  int lostBy = -1;
  int delayedBy = -1;
  int duplicatedBy = -1;   // set on the second copy
  bool abandoned = false;  // nobody waits for its result
};

/// A point on a lane.
struct Note {
  NodeId node = kNoNode;
  TrueTime at{};
  StepId step = 0;
  Fate fate = Fate::Noted;
  Text label;
  Text callout;
  bool knownToNode = true;
  /// Its label is just its number among the likes of it.
  bool isTally = false;
};

/// A stretch on a lane: work, a running timeout, a wait.
struct Span {
  NodeId node = kNoNode;
  SignalRole role = SignalRole::Work;
  Name name;
  TrueTime from{};
  TrueTime due = kNever;
  TrueTime to = kNever;
  TrueTime abandonedAt = kNever;
  bool ranOut = false;
  Text label;
  std::string handle;
};

/// Where the state that a band shows is kept. No node knows what is only the Truth.
enum class Storage : std::uint8_t { Disk, Memory, Truth };

constexpr Storage diskOrMemory(bool onDisk) { return onDisk ? Storage::Disk : Storage::Memory; }

struct Place {
  NodeId node;
  Row row;

  auto operator<=>(const Place&) const = default;
};

/// State over time, beside a lane.
struct Band {
  Place place;
  Interval during;
  Tone tone;
  Storage storage;
  Text label;
  /// Its value alone, for where an earlier band has said what that is of. May be empty.
  Text brief;
};

/// A moment that matters on every lane.
struct Moment {
  TrueTime at;
  Text label;
};

/// A level over time, such as the tokens in a bucket.
struct Gauge {
  NodeId node;
  Text label;
  double full;  // 0: as high as it ever gets
  std::vector<std::pair<TrueTime, double>> levels;
};

/// A pause that the lab itself brought about.
struct LabPause {
  NodeId node;
  Interval during;
};

/// How many messages left one lane for another, over time.
struct Traffic {
  NodeId from;
  NodeId to;
  Histogram sent;
};

struct Trace {
  /// Whatever owns the Signals that steps and arrows point to.
  std::shared_ptr<const void> signalsOwner;
  std::vector<NodeSpec> nodes;
  std::vector<Clock> clocks;
  std::vector<Text> captions;  // a node each
  /// The time that was asked for. Steps, arrows and spans cover all of it only if `complete`.
  Interval window;
  bool complete = true;
  /// If set, the trace holds only what this node can know, and its times are on that node's monotonic clock.
  NodeId viewpoint = kNoNode;
  /// From the first message or input to the last thing that a node did, over the whole run.
  Interval active{kNever, {}};
  /// For a run that is still under way: how far it has got. Nothing is known of what comes later.
  TrueTime reached = kNever;

  std::vector<Step> steps;
  std::vector<Arrow> arrows;
  std::vector<Span> spans;
  std::vector<Note> notes;
  std::vector<Band> bands;
  std::vector<Moment> moments;
  std::vector<Gauge> gauges;
  std::vector<LabPause> labPauses;
  std::vector<Traffic> traffic;
  /// For each of the scenario's faults, when it first acted.
  std::vector<TrueTime> firstStrikes;

  /// What it takes for events at different times to read differently.
  Precision precisionOfSteps() const {
    std::vector<Duration> times;
    times.reserve(steps.size());
    for (const Step& each : steps) times.push_back(each.at.time_since_epoch());
    return precisionToTellApart(std::move(times));
  }

  const Step* step(StepId id) const {
    const auto found = std::ranges::lower_bound(steps, id, {}, &Step::id);
    return found != steps.end() && found->id == id ? &*found : nullptr;
  }
};

}  // namespace faultline
