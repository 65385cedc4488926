#pragma once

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
};

/// Whether it is long enough to be a server's reply, and is to this request.
Parsed<bool> answersRequest(std::span<const std::uint8_t> packet, std::uint64_t nonce);
Parsed<SntpReply> readSntpReply(std::span<const std::uint8_t> packet, std::uint64_t nonce, WallTime sent,
                                WallTime returned);

}  // namespace faultline
