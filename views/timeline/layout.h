#pragma once

#include "model/analysis/why.h"
#include "views/playhead.h"
#include "views/scene/scene.h"
#include "views/timeline/lanes.h"
#include "views/timeline/scale.h"

namespace faultline {

/// What the learner has selected: an event, a message or a fault.
struct Selection {
  int runIndex = 0;
  StepId step = 0;
  std::optional<Address> message;
  int copy = 1;
  int fault = -1;

  bool picks(const Arrow& arrow) const { return message == arrow.address && copy == arrow.copy; }
  /// The selected message's arrow, or null.
  const Arrow* arrowIn(const Trace& trace) const {
    if (!message) return nullptr;
    const auto found = std::ranges::find_if(trace.arrows, [this](const Arrow& arrow) { return picks(arrow); });
    return found == trace.arrows.end() ? nullptr : &*found;
  }
};

struct TimelineOptions {
  Interval range;
  std::optional<Playhead> playhead;
  /// What lies after the playhead is left out, and not just faded.
  bool hidesFuture = false;
  /// With grips, buttons and the playhead's line.
  bool interactive = false;
  bool hintsAtDragging = false;
  Target hovered;
  Selection selection;
  const Explanation* explanation = nullptr;
  /// Messages carry the numbers of the order in which they were sent.
  bool numbered = false;
  /// No words, names or axis.
  bool thumbnail = false;
};

struct TimelineLayout {
  Scene scene;
  TimeScale scale;
  std::vector<Lanes> lanes;  // for each run
};

/// The runs one under another, over one time axis. Its sizes are named in measures.h.
TimelineLayout layOutTimeline(const RunSet& runSet, const TimelineOptions& options, const QRectF& room);
/// The height at which nothing is cramped.
double naturalTimelineHeight(const RunSet& runSet);

}  // namespace faultline
