#pragma once

#include "model/scenario/lab.h"

namespace faultline {

/// The wait before a retry.
struct Backoff {
  enum class Jitter : std::uint8_t { None, Full, Equal, Decorrelated };
  static constexpr std::uint64_t kPurpose = RandomStream::purpose("backoff");

  Duration base;
  double factor;
  Duration cap;
  Jitter jitter;

  static std::vector<Field> fields(Duration base = 0s, Duration cap = 30s, Field::Role role = Field::Role::More);
  static Backoff from(const Params& params);

  /// Before retry `retry` (from 1). `previous` is the wait before the retry before it.
  Duration wait(int retry, Duration previous, RandomStream draw) const;
  /// The most that the waits of `retries` retries can add up to, in seconds.
  double longestTotal(int retries) const;

 private:
  double unjittered(int retry) const;
};

}  // namespace faultline
