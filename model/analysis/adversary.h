#pragma once

#include "model/analysis/fault_sites.h"
#include "model/scenario/fault_kinds.h"

namespace faultline {

inline constexpr std::int64_t kMostEventsToSearch = 2000;

/// What a search may do to a run.
struct Powers {
  bool messages = true;
  bool pauses = true;
  bool crashes = true;
  bool partitions = true;
  bool clocks = true;
  bool diskLoss = false;
};

struct Power {
  bool Powers::* granted;
  const char* name;
  const char* label;
};
inline constexpr std::array kPowers{Power{&Powers::pauses, "pauses", "Pauses"},
                                    Power{&Powers::crashes, "crashes", "Crashes"},
                                    Power{&Powers::messages, "messages", "Message faults"},
                                    Power{&Powers::partitions, "partitions", "Partitions"},
                                    Power{&Powers::clocks, "clocks", "Clock faults"},
                                    Power{&Powers::diskLoss, "disk_loss", "Disk loss"}};

/// Proposes the faults that could be added to a run, with round numbers, the plainest kinds first.
class Adversary {
 public:
  struct Move {
    FaultKind kind;
    TrueTime at;
    TrueTime endsAt;
    Duration size{};
    Address target;  // `from` is the node, for a fault on one
    int copy = 0;
    bool loseDisk = false;
  };

  /// With `onlyEnding`, no skew or drift, since those never end.
  Adversary(const Scenario& scenario, Powers powers, bool onlyEnding);

  /// At the sites from `from` on.
  std::vector<Move> moves(const FaultSites& sites, TrueTime from) const;
  Fault faultOf(const Move& move) const;

  const std::vector<FaultKind>& kinds() const { return kinds_; }
  const std::vector<Duration>& durations() const { return durations_; }
  /// The longest of those, which are the only ones by which a clock is moved.
  const std::vector<Duration>& skews() const { return skews_; }

 private:
  struct Gap {
    NodeId node;
    TrueTime at;
  };

  std::vector<Gap> gaps(const FaultSites& sites, TrueTime from) const;
  void onMessages(FaultKind kind, const FaultSites& sites, TrueTime from, std::vector<Move>& moves) const;
  void onNode(FaultKind kind, Gap gap, std::vector<Move>& moves) const;

  std::vector<NodeSpec> nodes_;
  std::vector<FaultKind> kinds_;
  std::vector<Duration> durations_;
  std::vector<Duration> skews_;
  bool losesDisks_;
};

}  // namespace faultline
