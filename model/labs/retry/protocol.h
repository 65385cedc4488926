#pragma once

#include "model/parts/backoff.h"
#include "model/world/context.h"

namespace faultline::retry {

inline constexpr NodeId kClient = 0, kServer = 1;

enum class IdRule : std::uint8_t { None, PerAttempt, PerIntent, Reused };
enum class OnTimeout : std::uint8_t { Retry, Lookup, LookupAndCancel, Fail };

struct Config {
  Duration work, timeout, recordLag, retention;
  TrueTime deadline;
  int attempts, ops;
  Backoff backoff;
  IdRule ids;
  OnTimeout onTimeout;
  bool checkPayload, logOnDisk, recordsLate, rejectsExpired;
};

/// Stands for a random ID: the server only ever compares two for equality. 0 is "none".
struct RequestId {
  std::int32_t number = 0;

  Text label() const { return text("#{}", number); }
  auto operator<=>(const RequestId&) const = default;
};

/// Every operation has its own payload, and so its own hash.
enum class PayloadHash : std::uint32_t {};
constexpr PayloadHash payloadOf(int op) {
  return static_cast<PayloadHash>(static_cast<std::uint32_t>(op) * 0x9e3779b1U);
}

struct Result {
  std::int64_t counter = 0;
  std::int32_t op = 0;  // whose result it really is: for the monitor only
};

struct Request {
  static inline const Signal signal{"request", SignalRole::Main};
  RequestId id;
  PayloadHash payload;
  WallTime born;
  Text label() const { return id.number == 0 ? text("add 1") : text("add 1, ID {}", id.label()); }
};
struct Reply {
  static inline const Signal signal{"reply", SignalRole::Plumbing};
  enum class Status : std::uint8_t { Done, OtherPayload, TooOld };
  Status status;
  Result result;
  Text label() const { return status == Status::Done ? text("reply = {}", result.counter) : text("reply = rejected"); }
};
struct Lookup {
  static inline const Signal signal{"lookup", SignalRole::Main};
  bool cancels;
  Text label() const { return text(cancels ? "applied? if not, cancel" : "applied?"); }
};
struct Answer {
  static inline const Signal signal{"answer", SignalRole::Plumbing};
  bool applied;
  Text label() const { return text(applied ? "yes" : "no"); }
};

}  // namespace faultline::retry
