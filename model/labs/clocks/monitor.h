#pragma once

#include "model/check/properties.h"
#include "model/parts/clock_sample.h"

namespace faultline::clocks {

inline constexpr NodeId kA = 0, kB = 1;

struct Config {
  int samples;
  Duration processing, jobAt, work, ttl, sampleTimeout, useAfter;
  double mostDriftPpm;
  bool timesOnWall, oneHost;
};

/// B's true offset at the moment when it stamped one probe. Nodes pass it along for the monitor, and never look at it.
enum class TrueOffset : std::int64_t {};

/// Holds what A measures against the truth.
class Monitor {
 public:
  struct Judged {
    int number;
    ClockSample sample;
    Duration truth;
  };
  struct Aged {
    Duration uncertainty;
    Duration truth;
  };

  Monitor(World& world, const Config& config) : world_(world), config_(config) {}

  TrueOffset stamped() const { return TrueOffset{trueOffset().count()}; }
  void sampled(int number, const ClockSample& sample, TrueOffset truth, bool kept);
  void used(Duration uncertainty);
  void jobBegan();
  void jobEnded(Duration onWall, Duration onMonotonic);
  void ttlFired();

  Finding intervalHoldsTruth() const;
  // These three are in diagnosis.cpp.
  Conclusion explainMissedTruth() const;
  Conclusion explainFalseDuration() const;
  Conclusion conclude() const;

  std::vector<Exhibit> exhibits() const;

  std::optional<Judged> best;
  std::optional<Aged> aged;
  std::optional<Duration> wallDuration, monotonicDuration, ttlFiredAfter, monotonicGap;
  Safety durationIsTrue;

 private:
  Duration trueOffset() const { return world_.clock(kB).wall(world_.now()) - world_.clock(kA).wall(world_.now()); }
  bool clocksDisagree() const;
  Claim describeTtl() const;
  Conclusion describeEstimate() const;
  Plot readings() const;
  Ranges estimates() const;
  Table stamps() const;

  World& world_;
  const Config& config_;

  std::vector<Judged> samples_;
  /// It is about the sample that A keeps, so it starts afresh with each better one.
  Safety interval_;
  TrueTime jobBeganAt_{};
  Duration trueDuration_{};
};

/// What the nodes of one run share.
struct Shared {
  Shared(World& world, const Config& chosen) : config(chosen), monitor(world, config) {}

  const Config config;
  Monitor monitor;
};

}  // namespace faultline::clocks
