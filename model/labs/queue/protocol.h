#pragma once

#include "model/world/context.h"

namespace faultline::queue {

inline constexpr NodeId kBroker = 0, kConsumer = 1;

enum class Delivery : std::uint8_t { AtLeastOnce, AtMostOnce, Manual };
enum class Dedup : std::uint8_t { Durable, Memory, None };

struct Config {
  int messages;
  Duration latency, publishEvery, work, redeliverAfter, replayAt, deadline, healWithin;
  TrueTime horizon;
  Delivery delivery;
  Dedup dedup;
  bool rejectsAll;

  Duration publishedAfter(int op) const { return fromSeconds((op - 1) * toSeconds(publishEvery)); }
};

struct Deliver {
  static inline const Signal signal{"deliver", SignalRole::Main};
  int op;
  Text label() const { return text("m{}", op); }
};
struct Ack {
  static inline const Signal signal{"ack", SignalRole::Plumbing};
  int op;
  Text label() const { return text("ack m{}", op); }
};

}  // namespace faultline::queue
