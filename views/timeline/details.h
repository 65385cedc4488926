#pragma once

#include "model/compare/run_set.h"
#include "views/playhead.h"
#include "views/scene/scene.h"

namespace faultline {

/// All that is known about something on the timeline, for a tooltip or a screen reader.
QString describeTarget(const Run& run, const Target& target, NodeId viewpoint);
QString describeWithTime(const Trace& trace, const Step& step);
/// With the messages that it sends.
QString describeFully(const Trace& trace, const Step& step);

}  // namespace faultline
