#pragma once

#include "model/base/resumable.h"
#include "model/scenario/scenario.h"
#include "model/scenario/system.h"

namespace faultline {

/// A scenario without its faults and its seed: what stays the same over the many runs of a search or a sweep's point.
struct Blueprint {
  explicit Blueprint(const Scenario& scenario) : lab(scenario.lab), values(scenario.values), nodes(scenario.nodes()) {}

  SharedLab lab;
  std::vector<Value> values;
  NodeList nodes;

  Params params() const { return {lab->params, values}; }
};

/// One run, from time 0, that goes only as far as it is advanced.
class Simulation {
 public:
  /// The blueprint and the faults must outlive it.
  Simulation(const Blueprint& blueprint, std::span<const Fault> faults, std::int64_t seed, const RunOptions& options);

  /// Handles the next few hundred events, and returns whether the run has ended.
  bool advance() { return !system_ || (world_.advance() && advanceWhatIfs()); }
  TrueTime now() const { return world_.now(); }

  /// The trace and the exhibits up to now, with no figures and no verdict.
  Outcome outcomeSoFar() const;
  /// For a run that has ended, and only once.
  Outcome takeOutcome();

 private:
  /// Returns whether the system has all the answers that it asked for.
  bool advanceWhatIfs();
  Diagnosis diagnose(const Outcome& outcome) const;
  std::shared_ptr<const Trace> shared(Trace trace) const;

  const Blueprint& blueprint_;
  std::int64_t seed_;
  World world_;
  /// Null if the run is so far past the limit that it is not even begun.
  std::unique_ptr<System> system_;
  std::optional<Resumable<>> whatIfs_;
};

/// Runs a scenario once, with its own seed.
Resumable<Outcome> simulate(const Scenario& scenario, RunOptions options);
Resumable<Outcome> simulate(const Blueprint& blueprint, std::span<const Fault> faults, std::int64_t seed,
                            RunOptions options);

/// The same all at once, for a run that is known to be short.
Outcome run(const Scenario& scenario, const RunOptions& options = {});
Outcome run(const Blueprint& blueprint, std::span<const Fault> faults, std::int64_t seed, const RunOptions& options);

/// Half a run has no verdict and no figures: only why it did not finish, and what to do.
Outcome refusal(Ending ending, std::int64_t mostEvents);

}  // namespace faultline
