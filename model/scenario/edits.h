#pragma once

#include "model/scenario/keys.h"

// The edits that gestures, menus and controls make, besides setting the value of a key.
namespace faultline {

/// A scenario after an edit, and the key of the value that the edit moved, if there is one.
struct Edit {
  Scenario scenario;
  std::string key;
};

/// The nearest duration that a scenario may hold.
inline Duration clampedDuration(Duration duration) { return std::clamp(duration, Duration{}, kLongestDuration); }

Edit withFault(Scenario scenario, Fault fault);
/// With a fault on a node, or between it and `peer`. `size` is how long it lasts, or how far it moves a clock.
Edit withNodeFault(Scenario scenario, FaultKind kind, NodeId node, NodeId peer, TrueTime at, Duration size);
/// With a fault on just this message. `size` is how late a delayed or second copy comes.
Edit withMessageFault(Scenario scenario, FaultKind kind, const Arrow& arrow, int copy, Duration size);
/// With a fault on the first attempt of every message of one kind.
Edit withFirstAttemptFault(Scenario scenario, FaultKind kind, const std::string& message, Duration size);
/// The `copy` that singles out this arrow: 0, unless other messages of the run share its name.
int copyToName(const Trace& trace, const Arrow& arrow);

/// An arrow names the faults that hit it by their places, but the scenario may have been edited since it was run.
/// This gives `fault` if that is still the place of a fault on this arrow, and otherwise −1.
int faultStillOn(const Arrow& arrow, int fault, const Scenario& scenario);

Scenario withoutFault(Scenario scenario, int fault);

/// With one more record at the end of a list.
Scenario withAnotherRecord(Scenario scenario, const std::string& list);
/// With one more record in a list that is `placedBy` a node and a time, in its place by time.
Scenario withRecordAt(Scenario scenario, const std::string& list, const std::string& node, TrueTime at);
/// A list keeps its last record.
Scenario withoutRecord(Scenario scenario, const std::string& list, std::size_t index);

}  // namespace faultline
