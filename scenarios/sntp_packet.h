#pragma once

#include <algorithm>
#include <span>

#include "model/base/parsed.h"
#include "model/parts/clock_sample.h"

// The bytes of one SNTP exchange (RFC 4330, RFC 5905). Wall times count from the Unix epoch.
namespace faultline {

inline constexpr std::size_t kSntpBytes = 48;

/// The server copies `nonce` into its reply, which is how the two are matched.
std::array<std::uint8_t, kSntpBytes> sntpRequest(std::uint64_t nonce);

struct SntpReply {
  ClockSample sample;
  int stratum;
  /// One tick of the server's clock. Each of its timestamps may be off by that much.
  Duration precision{};

  /// A coarse clock can make the delay a little negative. More than that means that a clock moved.
  bool isUsable() const { return sample.delay() >= -precision; }
  Duration uncertainty() const { return std::max(sample.uncertainty(), Duration{}) + precision; }
};

/// How long after request number `sent` (from 1) the next may follow. RFC 5905 allows a burst of eight, 2 s apart, and
/// after that one in every 16 s.
constexpr std::chrono::seconds spacingAfter(int sent) { return sent < 8 ? 2s : 16s; }

/// Whether it is long enough to be a server's reply, and is to this request.
Parsed<bool> answersRequest(std::span<const std::uint8_t> packet, std::uint64_t nonce);
Parsed<SntpReply> readSntpReply(std::span<const std::uint8_t> packet, std::uint64_t nonce, WallTime sent,
                                WallTime returned);

}  // namespace faultline
