#pragma once

#include "model/scenario/fault_kinds.h"

namespace faultline {

/// "Pause: A". It leaves out all that a drag can change.
Text nameFault(const Fault& fault, std::span<const NodeSpec> nodes);
/// "A is paused for 23 s".
Text describeFault(const Fault& fault, std::span<const NodeSpec> nodes);
/// The same, with its time: "At 1 s, A is paused for 23 s".
Text describeFaultFully(const Fault& fault, std::span<const NodeSpec> nodes);
/// "A's pause at 1 s", to go inside a sentence.
Text mentionFault(const Fault& fault, std::span<const NodeSpec> nodes);
/// "2, then 3, then 1".
Text describePath(Path path);

}  // namespace faultline
