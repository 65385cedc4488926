#include "scenarios/sntp_packet.h"

#include <array>
#include <cmath>

namespace faultline {
namespace {

// Where the fields are.
constexpr std::size_t kStratum = 1, kPrecision = 3, kRootDelay = 4, kReferenceId = 12, kOriginate = 24, kReceive = 32,
                      kTransmit = 40;
constexpr std::uint8_t kVersion = 4, kClientMode = 3, kServerMode = 4, kAlarm = 3, kHighestStratum = 15;
/// A server that is less sure than this of its own time counts as having none.
constexpr Duration kMostDispersion = 16s;
constexpr std::int64_t kSecondsFrom1900To1970 = 2'208'988'800;

std::uint64_t wordAt(std::span<const std::uint8_t> packet, std::size_t offset) {
  std::uint64_t word = 0;
  for (const std::uint8_t byte : packet.subspan(offset, 8)) word = word << 8 | byte;
  return word;
}

/// NTP's seconds wrap every 136 years, first in 2036, so take the reading nearest to our own clock.
WallTime wallTimeOf(std::uint64_t stamp, WallTime near) {
  const std::int64_t ours = near.time_since_epoch() / 1s;
  const auto ahead = static_cast<std::int32_t>(static_cast<std::uint32_t>(stamp >> 32) -
                                               static_cast<std::uint32_t>(ours + kSecondsFrom1900To1970));
  return WallTime{(ours + ahead) * 1s +
                  Duration{static_cast<std::int64_t>((stamp & 0xffffffff) * 1'000'000'000 >> 32)}};
}

/// How far the server says that it may be from its reference: half its root delay, and its root dispersion.
Duration rootDistanceOf(std::span<const std::uint8_t> packet) {
  constexpr double kUnitsInASecond = 65536;
  const std::uint64_t both = wordAt(packet, kRootDelay);
  const double delay = std::max(0, static_cast<std::int32_t>(both >> 32));
  const double dispersion = static_cast<std::uint32_t>(both);
  return fromSeconds((delay / 2 + dispersion) / kUnitsInASecond);
}

/// What a server means by a reply that has a code in place of a time (RFC 5905, section 7.4).
Text describeKiss(const std::string& code) {
  if (code == "DENY" || code == "RSTR") return "it refuses to serve this machine, so use another server";
  if (code == "RATE") return "this machine has asked too often, so wait a minute before asking again";
  if (code == "INIT") return "it has only just started, and is still unsynchronised";
  if (code == "STEP") return "it has just stepped its clock, and is unsynchronised until it has checked the time again";
  if (code == "AUTH" || code == "AUTO" || code == "CRYP" || code == "NKEY" || code == "NTSN")
    return "it wants authentication, which Faultline does not offer, so use another server";
  if (code == "ACST" || code == "BCST" || code == "MCST" || code == "DROP" || code == "RMOT")
    return "it is reporting on a link of its own, and gives no time";
  return "that code has no standard meaning, and the reply gives no time";
}

}  // namespace

std::array<std::uint8_t, kSntpBytes> sntpRequest(std::uint64_t nonce) {
  std::array<std::uint8_t, kSntpBytes> packet{kVersion << 3 | kClientMode};
  for (std::size_t i = 0; i < 8; ++i) packet[kTransmit + i] = static_cast<std::uint8_t>(nonce >> (56 - 8 * i));
  return packet;
}

Parsed<bool> answersRequest(std::span<const std::uint8_t> packet, std::uint64_t nonce) {
  if (packet.size() < kSntpBytes)
    return text("the reply is too short for NTP: {} bytes, not {}", packet.size(), kSntpBytes);
  const int version = packet[0] >> 3 & 7;
  if ((packet[0] & 7) != kServerMode || version < 1 || version > kVersion)
    return text("the reply is not an NTP server's");
  if (wordAt(packet, kOriginate) != nonce) return text("the reply does not match the request that was sent");
  return true;
}

Parsed<SntpReply> readSntpReply(std::span<const std::uint8_t> packet, std::uint64_t nonce, WallTime sent,
                                WallTime returned) {
  if (const Parsed<bool> answers = answersRequest(packet, nonce); !answers) return answers.error();
  const auto id = packet.subspan(kReferenceId, 4);
  const std::string code(id.begin(), id.end());
  const bool isKiss = packet[kStratum] == 0 &&
                      std::ranges::all_of(id, [](std::uint8_t letter) { return letter >= 'A' && letter <= 'Z'; });
  if (isKiss) return text("the server sent a kiss-of-death ({}): {}", code, describeKiss(code));
  if (packet[0] >> 6 == kAlarm || packet[kStratum] == 0 || packet[kStratum] > kHighestStratum) {
    return text("the server says that it is unsynchronised, so its time means nothing");
  }
  const Duration precision = fromSeconds(std::ldexp(1.0, static_cast<std::int8_t>(packet[kPrecision])));
  if (rootDistanceOf(packet) >= kMostDispersion) {
    return text(
        "the server's root dispersion says that its own time may be off by {}, and NTP accepts only less than {}",
        rootDistanceOf(packet), kMostDispersion);
  }
  if (precision >= kMostDispersion)
    return text("the server says that its clock ticks less often than every {}", kMostDispersion / 2);
  if (wordAt(packet, kReceive) == 0 || wordAt(packet, kTransmit) == 0) return text("the reply has an empty timestamp");
  const ClockSample sample{sent, wallTimeOf(wordAt(packet, kReceive), sent),
                           wallTimeOf(wordAt(packet, kTransmit), sent), returned};
  if (sample.answered < sample.received - precision)
    return text("the server's timestamps are impossible: it answered before it was asked");

  return SntpReply{.sample = sample, .stratum = packet[kStratum], .precision = precision};
}

}  // namespace faultline
