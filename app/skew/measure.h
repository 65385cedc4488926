#pragma once

#include <QString>

#include "model/run/job.h"
#include "model/scenario/value.h"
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

/// Asks the server at `HOST[:PORT]` for its time. This is the only use of the network, and it sets no clock.
/// It blocks, and may run on any thread.
Parsed<Measurement> measureSkew(const QString& server, int samples, Job& job);
Text describeMeasurement(const Measurement& measurement);

}  // namespace faultline
