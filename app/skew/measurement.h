#pragma once

#include <QString>

#include "scenarios/sntp_packet.h"

namespace faultline {

inline constexpr int kDefaultSamples = 4;
inline constexpr int kMostSamples = 16;

struct Measurement {
  SntpReply best;  // the one with the least delay
  int samples;
  QString address;
  bool sameHost;
};

Text describeMeasurement(const Measurement& measurement);

}  // namespace faultline
