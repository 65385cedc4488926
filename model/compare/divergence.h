#pragma once

#include "model/run/job.h"
#include "model/scenario/scenario.h"

namespace faultline {

/// The first event at which two runs behave differently: it is another event, or has another effect, or sends
/// other messages. What a message carries does not count until it changes what a node does.
struct Divergence {
  TrueTime at;
  NodeId node;
  StepId step;
};

/// The first verdict or figure in which two runs of one lab differ, as a clause.
std::optional<Text> describeOtherEnding(const Lab& lab, const Outcome& a, const Outcome& b);

/// Among the steps that both traces hold.
std::optional<Divergence> firstDivergence(const Trace& a, const Trace& b);
/// Over whole runs, however long, a stretch at a time.
Resumable<std::optional<Divergence>> firstDivergence(const Scenario& a, const Scenario& b, const Job& job);

}  // namespace faultline
