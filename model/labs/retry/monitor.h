#pragma once

#include "model/check/properties.h"
#include "model/labs/retry/protocol.h"

namespace faultline::retry {

/// What the client reports of an operation.
enum class Ended : std::uint8_t { Open, Confirmed, Rejected, Unknown };

/// What made the client stop working on an operation.
enum class Stop : std::uint8_t {
  NotYet,
  Confirmed,
  OtherPayload,
  TooOld,
  Restart,
  NoReply,
  NoAnswer,    // to a lookup
  AnsweredNo,  // and no attempt is left
};

constexpr Ended reportFor(Stop stop) {
  switch (stop) {
    case Stop::NotYet: return Ended::Open;
    case Stop::Confirmed: return Ended::Confirmed;
    case Stop::OtherPayload:
    case Stop::TooOld: return Ended::Rejected;
    default: return Ended::Unknown;
  }
}

constexpr const char* wordFor(Ended how) {
  switch (how) {
    case Ended::Open: return "still waiting";
    case Ended::Confirmed: return "confirmed";
    case Ended::Rejected: return "rejected";
    case Ended::Unknown: break;
  }
  return "unknown";
}

/// Why the server had no record of an operation that it had applied.
enum class Forgetting : std::uint8_t { None, CrashBeforeRecord, Expired, Wiped };

/// What the monitor saw as the server took a request for new. The server hands it back with the effect, unread.
struct Intake {
  bool isCopy;
  Forgetting forgetting;
};

/// Counts what really happened to each operation, beside what the client was told.
class Monitor {
 public:
  Monitor(World& world, const Config& config);

  // What the nodes report.
  void sent(Name attempt);
  Intake tookAsNew(int op) const;
  void applied(Name attempt, Intake intake, std::int64_t counter);
  void recorded(int op, WallTime keptUntil);
  void answeredNo(Name lookup);
  void deduplicated() { ++deduplications; }
  void stopped(int op, Stop why, int resultOf);

  std::int64_t count(Ended how) const;
  Finding completes() const;
  std::vector<Exhibit> exhibits() const { return {{"Operations", ledger()}}; }

  // These four are in diagnosis.cpp.
  Conclusion explainDuplicate() const;
  Conclusion explainWrongResult() const;
  Conclusion explainMissedDeadline() const;
  Conclusion conclude() const;

  std::int64_t attemptsSent = 0, effects = 0, duplicates = 0, deduplications = 0, wrongResults = 0;
  Safety atMostOnce, rightResult;

 private:
  struct Op {
    int attempts = 0;
    int effects = 0;
    // Of its first effect, and the record of that.
    int appliedByAttempt = 0;
    StepId appliedIn = 0;
    TrueTime appliedAt{};
    WallTime keptUntil{};
    StepId recordedIn = 0;
    /// The attempt whose lookup was answered “no” although the operation had been applied, or 0.
    int wronglyDenied = 0;
    Stop stop = Stop::NotYet;
    StepId lastStepInTime = 0;
    TrueTime stoppedAt = kNever;
  };
  /// How things stood when the reported duplicate happened.
  struct Duplicate {
    Name attempt;
    Intake intake{};
    Op before;
    TrueTime at{};
    bool diskWasLost = false;
  };

  Op& of(int op) { return ops_[static_cast<std::size_t>(op - 1)]; }
  const Op& of(int op) const { return ops_[static_cast<std::size_t>(op - 1)]; }
  void crashed(NodeId node, bool loseDisk);
  void clientActed(int op);
  DueWork confirmationOf(int op) const;
  Table ledger() const;
  void claimWhyItCameTwice(Conclusion& conclusion) const;
  void claimWhyItLookedNew(Conclusion& conclusion) const;
  Conclusion explainUnknown(int op) const;

  World& world_;
  const Config& config_;
  std::vector<Op> ops_;
  int opUnderWay_ = 1;
  /// The server's last crash, the last that wiped its log of results, and the last that took its disk.
  StepId serverCrash_ = 0, logWipe_ = 0, diskLoss_ = 0;
  Duplicate duplicate_;
  FaultsInTheWay faultsInTheWay_;
};

/// What the nodes of one run share.
struct Shared {
  Shared(World& world, const Config& chosen) : config(chosen), monitor(world, config) {}

  const Config config;
  Monitor monitor;
  // The user's place in the list of things to do, which outlives the client.
  int op = 0;
  bool opIsOpen = false;
  // Where random IDs come from.
  std::int32_t idsMade = 0;
  WallTime firstIdBorn{};
};

}  // namespace faultline::retry
