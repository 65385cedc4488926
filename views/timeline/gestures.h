#pragma once

#include "model/scenario/edits.h"
#include "views/scene/scene.h"
#include "views/timeline/scale.h"

namespace faultline {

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
  /// To an event if one is near, and else rounded.
  TrueTime snapped(TrueTime time) const;
  /// To a round value if one is near, and else to what a pixel can tell apart.
  Duration rounded(Duration duration) const;
  /// The scenario with one number changed.
  Edit withNumber(const std::string& key, double number) const;
  Edit unchanged() const { return {start_}; }
  Edit movedFault(Duration by) const;
  Edit movedArrowHead(Duration by) const;
  Edit movedRuler(Duration by) const;

  Scenario start_;
  Target target_;
  TimeScale scale_;
  /// For a drag of an arrow's head: the message, and which copy of it a new fault must name.
  std::optional<Arrow> arrow_;
  int copy_ = 0;
  std::vector<TrueTime> snapTimes_;
};

}  // namespace faultline
