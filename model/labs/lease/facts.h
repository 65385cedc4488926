#pragma once

#include "model/labs/lease/protocol.h"

// What the monitor notes down, so that a run can be explained from what happened in it.
namespace faultline::lease {

struct Lease {
  NodeId lock = kNoNode;
  NodeId holder = kNoNode;
  TokenNumber token = 0;
  TrueTime ends{};
  /// It ended early, because its lock crashed and did not remember it.
  bool forgotten = false;
};

/// A read or a write, as it reached the store.
struct Arrival {
  NodeId holder = kNoNode;
  Name name;
  bool isCopy = false;
  Write write{};
  TrueTime at{};
  StepId step = 0;
};

/// A holder's look at its lease before an operation.
struct Check {
  int op = 0;
  TrueTime at{};
  /// The holder was paused at the moment when it should have sent the write.
  bool thenPaused = false;
};

/// Why a store let through a token that a fence is meant to stop.
enum class Gap : std::uint8_t { NoFence, FenceForgotten, TokenPerWrite, TwoLocks, LockForgot };

struct StaleWrite {
  Arrival stale;
  Arrival newer;
  Lease lease;
  /// If its operation is the holder's latest.
  std::optional<Check> check;
  Gap gap = Gap::NoFence;
};

struct LostUpdate {
  /// Neither has a holder if the store lost its disk.
  Arrival write;
  Arrival overwritten;
  bool isRepeat = false;
  bool fenceWasEverForgotten = false;
};

struct Rejection {
  enum class Kind : std::uint8_t {
    Repeat,         // of a write that was applied
    OlderLease,     // what a fence is for
    EqualToken,     // under a strict fence
    OlderOwnToken,  // the same lease has since used a higher token
    NewerLease,     // an older lease has used a token that is at least as high
  };

  Kind kind;
  Arrival rejected;
  TokenNumber fence;
  /// What raised the fence to there.
  Arrival raiser;
};

/// Where a holder stands with its work.
enum class Standing : std::uint8_t { NotAsked, Asking, ToldToWait, Working, LeaseOver, Rejected, Crashed };

}  // namespace faultline::lease
