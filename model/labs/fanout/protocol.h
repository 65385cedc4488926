#pragma once

#include "model/parts/backoff.h"
#include "model/world/context.h"

namespace faultline::fanout {

/// Names one call that a layer is serving, as a connection would. 0 is "none".
using TaskId = std::uint32_t;
inline constexpr WallTime kNoDeadline{2 * kForever};

struct Config {
  int layers, calls;
  std::array<int, Path::kDeepest> attempts;
  std::array<Duration, Path::kDeepest> timeouts;
  Backoff backoff;
  double failureRate, mostAmplification;
  bool failsSilently, propagatesDeadline, sharesBudget;

  NodeId database() const { return layers; }
};

struct UserCall {
  static inline const Signal signal{"user call", SignalRole::Hidden};
};
struct Call {
  static inline const Signal signal{"call", SignalRole::Main};
  TaskId task;
  WallTime deadline;
};
struct Ok {
  static inline const Signal signal{"ok", SignalRole::Plumbing};
  TaskId task;
};
struct Error {
  static inline const Signal signal{"error", SignalRole::Failure};
  TaskId task;
};

}  // namespace faultline::fanout
