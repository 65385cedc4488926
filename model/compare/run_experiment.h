#pragma once

#include "model/compare/experiment.h"

namespace faultline {

/// The most events of a run that are kept one by one for showing.
inline constexpr std::size_t kMostStepsShown = 5000;

/// What to keep of an experiment's runs.
struct Framing {
  /// If set, only what this node can know.
  NodeId viewpoint = kNoNode;
  /// Events are kept one by one only within this time.
  Interval window;
  bool operator==(const Framing&) const = default;
};

/// Somebody who wants to see the runs while they are under way.
struct Spectator {
  /// In real time.
  std::chrono::milliseconds every;
  std::function<void(RunSet)> show;
};

/// The runs go forward side by side. For long runs, `findDivergence` is still to be done afterwards.
Resumable<RunSet> runExperiment(const Experiment& experiment, Framing framing, Job& job,
                                const Spectator* spectator = nullptr);

/// Whether the diagnosis that is shown for these runs has yet to say which faults are to blame.
bool awaitsBlame(const RunSet& runSet);
/// Adds that, if it is awaited.
Resumable<> addBlame(RunSet& runSet, const Job& job);
/// For runs that have only been recorded again: takes the blame from the earlier recording.
void copyBlame(const RunSet& from, RunSet& to);
/// Looks through two long runs for where they first differ.
Resumable<> findDivergence(RunSet& runSet, const Job& job);

}  // namespace faultline
