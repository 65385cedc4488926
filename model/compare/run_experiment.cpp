#include "model/compare/run_experiment.h"

#include <list>

#include "model/analysis/blame.h"
#include "model/analysis/sweep.h"
#include "model/compare/viewpoint.h"
#include "model/run/simulation.h"

namespace faultline {
namespace {

using Stopwatch = std::chrono::steady_clock;

/// One of an experiment's runs, while it is under way.
struct Runner {
  Runner(const Scenario& scenario, const RunOptions& options)
      : blueprint(scenario), simulation(blueprint, scenario.faults, scenario.seed, options) {}

  Blueprint blueprint;
  Simulation simulation;
  bool hasEnded = false;
};

/// Null once all have ended.
Runner* furthestBehind(std::list<Runner>& runners) {
  Runner* behind = nullptr;
  for (Runner& runner : runners) {
    if (runner.hasEnded) continue;
    if (!behind || runner.simulation.now() < behind->simulation.now()) behind = &runner;
  }
  return behind;
}

std::shared_ptr<const Outcome> seenFrom(NodeId viewpoint, Outcome outcome) {
  if (outcome.trace && viewpoint != kNoNode)
    outcome.trace = std::make_shared<const Trace>(seenBy(*outcome.trace, viewpoint));
  return std::make_shared<const Outcome>(std::move(outcome));
}

RunSet soFar(RunSet runSet, const std::list<Runner>& runners) {
  auto runner = runners.begin();
  for (Run& run : runSet.runs) {
    run.outcome = seenFrom(runSet.viewpoint, runner->simulation.outcomeSoFar());
    ++runner;
  }
  return runSet;
}

/// Where every event of every run was kept, the traces are enough to tell where the runs diverge.
void findDivergenceInTraces(RunSet& runSet, Interval window) {
  const auto isWhole = [](const Run& run) { return run.trace() && run.trace()->complete; };
  const bool allKept = window == Interval{} && std::ranges::all_of(runSet.runs, isWhole);
  runSet.divergenceIsKnown = allKept || runSet.runs.size() == 1;
  if (!allKept) return;
  for (const Run& other : std::span(runSet.runs).subspan(1)) {
    const std::optional<Divergence> divergence = firstDivergence(*runSet.main().trace(), *other.trace());
    if (divergence && (!runSet.divergence || divergence->at < runSet.divergence->at)) runSet.divergence = divergence;
  }
}

}  // namespace

Resumable<RunSet> runExperiment(const Experiment& experiment, Framing framing, Job& job, const Spectator* spectator) {
  RunSet runSet = notYetRun(experiment, framing.viewpoint);
  const Recording recording{.window = framing.window, .mostSteps = kMostStepsShown};
  std::list<Runner> runners;  // a list, since a Simulation cannot move
  for (const Run& run : runSet.runs) runners.emplace_back(run.scenario, job.withTrace(recording));

  Stopwatch::time_point lastShown = Stopwatch::now();
  while (Runner* runner = furthestBehind(runners)) {
    if (spectator && Stopwatch::now() >= lastShown + spectator->every) {
      spectator->show(soFar(runSet, runners));
      lastShown = Stopwatch::now();
    }
    runner->hasEnded = runner->simulation.advance();
    co_await kEndOfStep;
  }
  // The picture is the first seed's, so it need not wait for the others.
  if (spectator && experiment.scenario.seeds > 1) spectator->show(soFar(runSet, runners));

  auto runner = runners.begin();
  for (Run& run : runSet.runs) {
    Outcome outcome = co_await withOtherSeeds(run.scenario, runner->simulation.takeOutcome(), job);
    run.outcome = seenFrom(runSet.viewpoint, std::move(outcome));
    ++runner;
  }
  findDivergenceInTraces(runSet, framing.window);
  co_return runSet;
}

bool awaitsBlame(const RunSet& runSet) {
  // Runs that are compared show only their headlines.
  return runSet.runs.size() == 1 && runSet.viewpoint == kNoNode && awaitsBlame(*runSet.main().outcome);
}

Resumable<> addBlame(RunSet& runSet, const Job& job) {
  if (!awaitsBlame(runSet)) co_return;
  Run& run = runSet.runs.front();
  Outcome outcome = *run.outcome;
  co_await addBlame(run.scenario, outcome, job);
  run.outcome = std::make_shared<const Outcome>(std::move(outcome));
}

void copyBlame(const RunSet& from, RunSet& to) {
  if (!awaitsBlame(to) || !from.isFinal()) return;
  Outcome outcome = *to.main().outcome;
  outcome.diagnosis.blame = from.main().outcome->diagnosis.blame;
  to.runs.front().outcome = std::make_shared<const Outcome>(std::move(outcome));
}

Resumable<> findDivergence(RunSet& runSet, const Job& job) {
  if (runSet.divergenceIsKnown || runSet.viewpoint != kNoNode) co_return;
  const Run& second = runSet.runs[1];
  if (!runSet.main().trace() || !second.trace()) co_return;
  runSet.divergence = co_await firstDivergence(runSet.main().scenario, second.scenario, job);
  runSet.divergenceIsKnown = true;
}

}  // namespace faultline
