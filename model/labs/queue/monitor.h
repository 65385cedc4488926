#pragma once

#include "model/check/properties.h"
#include "model/labs/queue/protocol.h"

namespace faultline::queue {

/// Judges effects, not deliveries, and checks each assumption of the liveness promise.
class Monitor {
 public:
  struct Assumption {
    const char* key;
    Text claim;
    bool holds;
  };

  Monitor(World& world, const Config& config);

  void sent(Name name);
  void delivered(int op);
  void applied(int op);

  std::int64_t neverEffected() const;
  Finding progress() const;
  /// In the order in which a broken one is named.
  std::vector<Assumption> assumptions() const;
  Conclusion conclude() const;
  std::vector<Exhibit> exhibits() const;

  std::int64_t deliveries = 0, effects = 0, duplicates = 0;
  Safety atMostOnce;

 private:
  struct Message {
    TrueTime published = kNever, delivered = kNever, effected = kNever;
    StepId effectedIn = 0, lastStep = 0;
    bool resent = false, tampered = false;
  };

  bool outlasts(auto isOutage) const;
  bool networkKeptOneAway() const;

  World& world_;
  const Config& config_;
  std::vector<Message> messages_;
};

/// What the nodes of one run share.
struct Shared {
  Shared(World& world, const Config& chosen) : config(chosen), monitor(world, config) {}

  const Config config;
  Monitor monitor;
};

}  // namespace faultline::queue
