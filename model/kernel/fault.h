#pragma once

#include <string>

#include "model/kernel/event.h"

namespace faultline {

enum class FaultKind : std::uint8_t { Pause, Suspend, Crash, Partition, Skew, Drift, Drop, Delay, Duplicate };

/// Whether a node handles nothing while a fault of this kind lasts.
constexpr bool stopsNode(FaultKind kind) {
  return kind == FaultKind::Pause || kind == FaultKind::Suspend || kind == FaultKind::Crash;
}

/// One fault. Which fields a kind uses is declared in `scenario/fault_kinds.h`.
struct Fault {
  FaultKind kind = FaultKind::Pause;
  std::string node;  // or the sender, or one side of a partition
  std::string peer;  // the receiver, or the other side
  TrueTime at{};
  Duration length{};
  Duration by{};
  double ppm = 0;
  bool loseDisk = false;
  // A target. An empty or zero field matches every message.
  std::string message;
  Name name;
  std::int32_t copy = 0;  // tells apart the answers to two copies of one request

  Interval during() const { return {at, later(at, length)}; }
  bool operator==(const Fault&) const = default;
};

}  // namespace faultline
