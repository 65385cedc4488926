#pragma once

#include "model/check/properties.h"
#include "model/labs/retry/protocol.h"

namespace faultline::retry {

enum class Ended : std::uint8_t { Open, Confirmed, Rejected, Unknown };

constexpr const char* wordFor(Ended how) {
  switch (how) {
    case Ended::Open: return "still waiting";
    case Ended::Confirmed: return "confirmed";
    case Ended::Rejected: return "rejected";
    case Ended::Unknown: break;
  }
  return "unknown";
}

/// Counts what really happened to each operation, beside what the client was told.
class Monitor {
 public:
  Monitor(World& world, const Config& config);

  void sent() {
    ++attemptsSent;
    lastClientStep_ = world_.step();
  }
  void applied(int op, std::int64_t counter);
  void deduplicated() { ++deduplications; }
  void refused(Reply::Status why) { refusal_ = why; }
  void ended(int op, Ended how, int resultOf);

  std::int64_t count(Ended how) const { return std::ranges::count(ops_, how, &Op::ended); }
  Finding completes() const;
  Conclusion conclude() const;
  std::vector<Exhibit> exhibits() const { return {{"Operations", ledger()}}; }

  std::int64_t attemptsSent = 0, effects = 0, duplicates = 0, deduplications = 0, wrongResults = 0;
  Safety atMostOnce, rightResult;

 private:
  struct Op {
    int effects = 0;
    TrueTime appliedAt{};
    StepId appliedIn = 0;
    Ended ended = Ended::Open;
  };

  Text whyTwice(const Op& op) const;
  Table ledger() const;

  World& world_;
  const Config& config_;
  std::vector<Op> ops_;
  TrueTime lastEndedAt_{};
  StepId lastClientStep_ = 0, firstFailure_ = 0, serverCrash_ = 0;
  TrueTime serverCrashedAt_{};
  bool serverLostDisk_ = false;
  Reply::Status refusal_ = Reply::Status::Done;
  Text duplicateCause_;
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
