#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>

namespace faultline {

using namespace std::chrono_literals;
using Duration = std::chrono::nanoseconds;

// Three kinds of time that do not convert into one another. Nodes are never given a TrueTime.
struct TrueClock;
struct WallClock;
struct MonotonicClock;
using TrueTime = std::chrono::time_point<TrueClock, Duration>;
using WallTime = std::chrono::time_point<WallClock, Duration>;
using MonoTime = std::chrono::time_point<MonotonicClock, Duration>;

// About 73 years: three of them still add up without overflow.
inline constexpr Duration kForever{std::int64_t{1} << 61};
inline constexpr TrueTime kNever{kForever};
inline constexpr Duration kLongestDuration = 366 * 24h;
inline constexpr TrueTime kEndOfTime{30 * kLongestDuration};

constexpr TrueTime later(TrueTime time, Duration wait) { return std::min(time + wait, kNever); }
constexpr double toSeconds(Duration duration) { return static_cast<double>(duration.count()) / 1e9; }
constexpr double toSeconds(TrueTime time) { return toSeconds(time.time_since_epoch()); }
constexpr double toMillis(Duration duration) { return static_cast<double>(duration.count()) / 1e6; }

inline Duration fromSeconds(double seconds) {
  constexpr double most = toSeconds(kForever);
  return seconds >= most ? kForever : Duration{std::llround(std::max(seconds, -most) * 1e9)};
}

/// Includes its start and not its end.
struct Interval {
  TrueTime from{};
  TrueTime to = kNever;

  Duration length() const { return to - from; }
  bool contains(TrueTime time) const { return from <= time && time < to; }
  bool touches(TrueTime start, TrueTime end) const { return start <= to && end >= from; }
  bool operator==(const Interval&) const = default;
};

}  // namespace faultline
