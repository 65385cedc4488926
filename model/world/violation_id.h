#pragma once

#include "model/kernel/event.h"

namespace faultline {

/// What makes two violations of one property the same, in two runs with different faults.
/// Each property fills in the fields that matter to it. One that can break in only one way fills in none.
struct ViolationId {
  NodeId node = kNoNode;
  std::int32_t op = 0;
  std::int32_t attempt = 0;
  bool isCopy = false;

  bool operator==(const ViolationId&) const = default;
};

}  // namespace faultline
