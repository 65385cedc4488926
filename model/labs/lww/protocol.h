#pragma once

#include "model/world/context.h"

namespace faultline::lww {

enum class Order : std::uint8_t { Wall, Lamport, Hybrid, VersionVector, CommitWait };

/// What a write is ordered by. Wall: {time}. Lamport: {count}. Hybrid: {time, count}. Vector: a count a writer.
struct Stamp {
  std::array<std::int64_t, 3> parts{};

  bool covers(const Stamp& other) const { return std::ranges::equal(parts, other.parts, std::greater_equal{}); }
  Stamp mergedWith(Stamp other, Order order) const {
    if (order != Order::VersionVector) return std::max(*this, other);
    for (std::size_t i = 0; i < parts.size(); ++i) other.parts[i] = std::max(parts[i], other.parts[i]);
    return other;
  }
  Text label(Order order, int writers) const {
    const Duration time{parts[0]};
    if (order == Order::Lamport) return text("{}", parts[0]);
    if (order == Order::Hybrid) return text("{} + {}", time, parts[1]);
    if (order != Order::VersionVector) return text("{}", time);
    return writers > 2 ? text("A{} B{} C{}", parts[0], parts[1], parts[2]) : text("A{} B{}", parts[0], parts[1]);
  }
  auto operator<=>(const Stamp&) const = default;
};

struct Planned {
  NodeId writer;
  TrueTime at;
  std::string_view value;
  bool readFirst;
  bool overlaps;
};

struct Config {
  Order order;
  Duration epsilon;
  int writers;
  std::vector<Planned> writes;  // a write's operation number is its place here, from 1

  NodeId store() const { return writers; }
  const Planned& write(int op) const { return writes[static_cast<std::size_t>(op - 1)]; }
  Text label(const Stamp& stamp) const { return stamp.label(order, writers); }
};

constexpr const char* writerName(NodeId writer) { return std::array{"A", "B", "C"}[static_cast<std::size_t>(writer)]; }

struct Begin {
  static inline const Signal signal{"write", SignalRole::Hidden};
};
struct Read {
  static inline const Signal signal{"read", SignalRole::Plumbing};
};
struct Reading {
  static inline const Signal signal{"value", SignalRole::Plumbing};
  Stamp stamp;
};
struct Write {
  static inline const Signal signal{"write", SignalRole::Main};
  Stamp stamp;
  Order order;
  std::int32_t writers;
  Text label() const { return text("stamp {}", stamp.label(order, writers)); }
};
struct Ack {
  static inline const Signal signal{"ack", SignalRole::Plumbing};
};

}  // namespace faultline::lww
