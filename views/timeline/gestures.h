#pragma once

#include "model/scenario/edits.h"
#include "views/scene/scene.h"
#include "views/timeline/scale.h"

namespace faultline {

inline constexpr double kPixelsPerCount = 18;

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

}  // namespace faultline
