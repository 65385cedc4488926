#pragma once

#include "model/trace/trace.h"

namespace faultline {

/// Only what one node can know of a run: what it sent, what it handled, and its own state, on its own clock.
/// A message is cut down to the moment at which the node sent or handled it.
Trace seenBy(const Trace& trace, NodeId node);

}  // namespace faultline
