#pragma once

#include "model/world/context.h"

namespace faultline::lease {

using TokenNumber = std::int64_t;
/// Which grant a write was really made under. Nodes pass it along for the monitor, and never look at it.
enum class GrantId : std::int32_t {};

// The second lock comes last, so that the other numbers do not depend on whether there is one.
inline constexpr NodeId kLock = 0, kA = 1, kB = 2, kStore = 3, kLock2 = 4;
constexpr const char* holderName(NodeId holder) { return holder == kA ? "A" : "B"; }
constexpr Tone toneOf(NodeId holder) { return holder == kA ? Tone::First : Tone::Second; }
constexpr std::size_t slotOf(NodeId holder) { return holder == kA ? 0 : 1; }

enum class Fence : std::uint8_t { None, Writes, ReadsAndWrites, Strict };
enum class Issuer : std::uint8_t { Durable, Memory, Forked };

struct Config {
  Duration lease, renewEvery, work, timeout;
  Fence fence;
  Duration bStarts{};
  TrueTime deadline{};
  TokenNumber firstToken = 7;
  bool fenceOnDisk = true;
  bool dedup = true;
  bool increments = false;
  bool tokenPerWrite = false;
  Issuer issuer = Issuer::Durable;
  /// The operations that each holder has to do.
  std::array<int, 2> ops{};
  /// If not 0: a stream of this many writes instead, for whoever holds the lease, while the other stands by.
  int sharedWrites = 0;
  Duration writeEvery{};
};

struct Acquire {
  static inline const Signal signal{"acquire", SignalRole::Plumbing};
};
struct Grant {
  static inline const Signal signal{"grant", SignalRole::Plumbing};
  TokenNumber token;
  GrantId id;
  Text label() const { return text("grant, token {}", token); }
};
struct Busy {
  static inline const Signal signal{"busy", SignalRole::Plumbing};
  Duration left;
};
struct Renew {
  static inline const Signal signal{"renew", SignalRole::Plumbing};
  TokenNumber token;
};
struct Renewed {
  static inline const Signal signal{"renewed", SignalRole::Plumbing};
};
struct Refused {
  static inline const Signal signal{"refused", SignalRole::Failure};
};
struct Read {
  static inline const Signal signal{"read", SignalRole::Plumbing};
  TokenNumber token;
  GrantId madeUnder;
};

struct Reading {
  static inline const Signal signal{"value", SignalRole::Plumbing};
  std::int64_t counter;
  Text label() const { return text("value {}", counter); }
};
struct Write {
  static inline const Signal signal{"write", SignalRole::Main};
  TokenNumber token;
  std::int64_t counter;
  GrantId madeUnder;
  Text label() const { return text("write, token {}", token); }
};
struct Ack {
  static inline const Signal signal{"ack", SignalRole::Plumbing};
};
struct Reject {
  static inline const Signal signal{"reject", SignalRole::Failure};
  bool ofRead;
};
struct Mint {
  static inline const Signal signal{"mint", SignalRole::Plumbing};
};
struct Token {
  static inline const Signal signal{"token", SignalRole::Plumbing};
  TokenNumber token;
  Text label() const { return text("token {}", token); }
};

using Messages = Signals<Acquire, Grant, Busy, Renew, Renewed, Refused, Read, Reading, Write, Ack, Reject, Mint, Token>;

}  // namespace faultline::lease
