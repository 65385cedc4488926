#pragma once

#include "model/compare/divergence.h"

namespace faultline {

/// A scenario together with what came of running it.
struct Run {
  Scenario scenario;
  Text caption;
  bool editable = true;
  std::shared_ptr<const Outcome> outcome;

  bool isUnderWay() const { return outcome && outcome->ending == Ending::UnderWay; }
  const Trace* trace() const { return outcome ? outcome->trace.get() : nullptr; }
};

/// The runs that are shown together: one alone, two that are compared, or several histories.
struct RunSet {
  std::vector<Run> runs;
  std::optional<Divergence> divergence;
  /// Long runs are shown before it is known where they diverge.
  bool divergenceIsKnown = true;
  /// The scenarios have been edited since these outcomes were computed.
  bool outOfDate = false;
  /// The user stopped the runs before their end.
  bool stopped = false;
  /// If set, the traces hold only what this node can know.
  NodeId viewpoint = kNoNode;

  const Run& main() const { return runs.front(); }
  /// Whether every outcome is the last word on its scenario.
  bool isFinal() const { return !outOfDate && !main().isUnderWay(); }
};

}  // namespace faultline
