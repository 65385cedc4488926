#pragma once

#include "model/labs/queue/protocol.h"
#include "model/scenario/system.h"

namespace faultline::queue {

/// What the promise of progress takes for granted. A broken assumption is blamed for a missed deadline only if a run
/// in which it is kept shows that it mattered.
class Assumptions {
 public:
  /// `networkFailed` tells whether drops or delays have kept a message and its resends away for longer than is allowed.
  Assumptions(const World& world, const Config& config, std::function<bool()> networkFailed)
      : world_(world), config_(config), networkFailed_(std::move(networkFailed)) {}

  /// The runs that it takes to tell which assumption is behind this finding.
  std::vector<WhatIf> whatIfs(const Finding& progress);
  void learn(const std::vector<bool>& stillViolated);

  /// The key of the one that is to blame, or "none".
  const char* culprit() const;
  /// For a missed deadline.
  Claim describeCulprit() const;
  Checklist checklist() const;

 private:
  enum class Kind : std::uint8_t { Partition, Consumer, Network, Capacity, Broker };
  /// In the order in which one is blamed.
  static constexpr std::array kKinds{Named{Kind::Partition, "partition"}, Named{Kind::Consumer, "consumer"},
                                     Named{Kind::Network, "network"}, Named{Kind::Capacity, "capacity"},
                                     Named{Kind::Broker, "broker"}};

  bool isOutageOf(Kind kind, const Fault& fault) const;
  std::vector<Interval> outagesOf(Kind kind) const;
  bool holds(Kind kind) const;
  Text describe(Kind kind) const;
  /// Changes the run as little as it takes for the assumption to hold in it.
  void keep(Kind kind, WhatIf& whatIf) const;

  const World& world_;
  const Config& config_;
  std::function<bool()> networkFailed_;
  std::vector<Kind> broken_;
  std::optional<Kind> culprit_;
};

}  // namespace faultline::queue
