#pragma once

#include "model/scenario/scenario.h"

namespace faultline {

/// Runs a scenario once, with its own seed, from time 0.
Outcome run(const Scenario& scenario, const RunOptions& options = {});

/// The same, for callers that run one system many times and have its nodes at hand.
Outcome run(const Scenario& scenario, std::span<const NodeSpec> nodes, std::span<const Fault> faults, std::int64_t seed,
            const RunOptions& options);

/// Runs it and keeps a trace.
Outcome record(const Scenario& scenario, const Recording& recording = {}, RunOptions options = {});

/// Half a run has no verdict and no figures: only why it did not finish, and what to do.
Outcome refusal(Ending ending, std::int64_t mostEvents);

}  // namespace faultline
