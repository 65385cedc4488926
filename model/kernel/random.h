#pragma once

#include <cstdint>
#include <string_view>

namespace faultline {

/// A random stream derived from what the draw is about, so that no draw moves when another is added or removed.
/// Only exactly rounded arithmetic is used: every platform gets the same numbers.
class RandomStream {
 public:
  constexpr explicit RandomStream(std::uint64_t seed) : state_(mix(seed)) {}

  constexpr RandomStream about(std::uint64_t detail) const { return RandomStream(state_ ^ detail); }
  static constexpr std::uint64_t purpose(std::string_view name) {
    std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
    for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return hash;
  }

  /// In [0, 1).
  double uniform() {
    state_ = mix(state_);
    return static_cast<double>(state_ >> 11) * 0x1p-53;
  }
  /// With mean 1.
  double exponential();
  /// With mean 0 and standard deviation 1.
  double normal();

 private:
  static constexpr std::uint64_t mix(std::uint64_t bits) {  // SplitMix64
    bits += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t state_;
};

}  // namespace faultline
