#pragma once

#include "views/scene/scene.h"
#include "views/timeline/scale.h"

namespace faultline {

inline constexpr double kPixelsPerCount = 18;

/// A scenario after an edit, and the key that the edit moved.
struct Edit {
  Scenario scenario;
  std::string key;
};

/// One drag, as a function from where the pointer is to a scenario. Each step starts from the scenario as it was
/// when the drag began, so nothing accumulates.
class Drag {
 public:
  Drag(const Run& run, Target target, const TimeScale& scale);

  int runIndex() const { return target_.runIndex; }
  /// The pointer has gone `pixels` to the right.
  Edit moved(double pixels) const;
  /// A new fault, drawn on the target's lane from x to x. Ending on another lane cuts the two apart.
  Edit drawn(double fromX, double toX, NodeId endLane, FaultKind kind) const;

 private:
  /// To an event or a round value if one is near, and else to what a pixel can tell apart.
  TrueTime snapped(TrueTime time) const;
  Duration rounded(Duration duration) const;
  Edit setting(const std::string& key, double number) const;
  Edit movedFault(Duration by) const;
  Edit movedArrowHead(Duration by) const;
  Edit movedRuler(Duration by) const;

  Scenario start_;
  Target target_;
  TimeScale scale_;
  std::optional<Arrow> arrow_;
  int copy_ = 0;
  std::vector<TrueTime> landmarks_;
};

/// 0 unless other messages of the run share the arrow's name.
int copyToName(const Trace& trace, const Arrow& arrow);
/// With a new fault of this kind on a message. `size` is how late a delayed or second copy comes.
Edit withMessageFault(Scenario scenario, FaultKind kind, const Arrow& arrow, int copy, Duration size);
Edit withNodeFault(Scenario scenario, FaultKind kind, NodeId node, NodeId peer, TrueTime at, Duration size);
Scenario withoutFault(Scenario scenario, int fault);
/// With one more record in a list of pins, in its place by time.
Scenario withPin(Scenario scenario, const std::string& list, const std::string& node, TrueTime at);
Scenario withoutItem(Scenario scenario, const std::string& list, std::size_t index);

}  // namespace faultline
