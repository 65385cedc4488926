#pragma once

#include "model/check/properties.h"
#include "model/labs/queue/assumptions.h"

namespace faultline::queue {

/// One delivery in the consumer's inbox. Only the monitor looks at more than its name.
struct Received {
  Name name;
  bool isCopy = false;
  StepId step = 0;
};

/// Judges effects, not deliveries.
class Monitor {
 public:
  Monitor(World& world, const Config& config);

  void sent(Name name);
  /// Of the message that the consumer is handling.
  Received delivered();
  void applied(const Received& delivery);

  std::int64_t neverEffected() const;
  Finding progress() const;

  // These are in diagnosis.cpp.
  Conclusion explainDuplicate() const;
  Conclusion explainMissedDeadline() const;
  Conclusion conclude() const;

  std::int64_t deliveries = 0, effects = 0, duplicates = 0;
  Safety atMostOnce;
  Assumptions assumptions;

 private:
  struct Message {
    TrueTime published = kNever, delivered = kNever, effected = kNever;
    /// How long drops and delays have kept it from its first delivery, and whether they hit a resend too.
    Duration keptAway{};
    bool resendWasHit = false;
    /// As happens if the broker loses its disk.
    bool wasPublishedAgain = false;
    int sendsInTime = 0;
    Received effectedBy;
    StepId effectedIn = 0, lastStepInTime = 0;
  };
  struct Duplicate {
    Received repeat;
    TrueTime at{};
    Message before;
  };

  Message& of(int op) { return messages_[static_cast<std::size_t>(op - 1)]; }
  const Message& of(int op) const { return messages_[static_cast<std::size_t>(op - 1)]; }
  bool isInTime(int op) const;
  void noteMishap(const Event& event, const Mishap& mishap);
  bool networkKeptOneAway() const;
  DueWork effectOf(int op) const;
  Claim describeDelay(int op) const;

  World& world_;
  const Config& config_;
  std::vector<Message> messages_;
  Duplicate duplicate_;
  FaultsInTheWay faultsInTheWay_;
};

/// What the nodes of one run share.
struct Shared {
  Shared(World& world, const Config& chosen) : config(chosen), monitor(world, config) {}

  const Config config;
  Monitor monitor;
};

}  // namespace faultline::queue
