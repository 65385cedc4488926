#pragma once

#include "views/timeline/layout.h"

namespace faultline {

/// The time axis, along the bottom of the timeline's `room`. On screen it has the zoom buttons and the playhead.
void drawAxis(Scene& scene, const TimelineOptions& options, const TimeScale& scale, NodeId viewpoint,
              const QRectF& room);

}  // namespace faultline
