#include "model/run/simulation.h"

namespace faultline {
namespace {

bool isHopeless(const Blueprint& blueprint, std::span<const Fault> faults, std::int64_t mostEvents) {
  const auto mayEndItEarly = [](const Fault& fault) {
    return fault.length >= kForever || fault.kind == FaultKind::Drop;
  };
  const Lab& lab = *blueprint.lab;
  return lab.fewestEvents && lab.fewestEvents(blueprint.params()) > static_cast<double>(mostEvents) &&
         std::ranges::none_of(faults, mayEndItEarly);
}

Text describeRefusal(Ending ending, std::int64_t mostEvents) {
  switch (ending) {
    case Ending::TooManyEvents:
      return text("The run needs more than {} events. Make it smaller, or raise --max-events.", mostEvents);
    case Ending::TooMuchWaiting:
      return text("More than {} messages, timers or requests wait at once. Make the run smaller.", kMostWaitingEvents);
    case Ending::TooLong:
      return text("The run goes on for more than 30 years of simulated time. Use shorter durations.");

    default: return {};
  }
}

}  // namespace

Simulation::Simulation(const Blueprint& blueprint, std::span<const Fault> faults, std::int64_t seed,
                       const RunOptions& options)
    : blueprint_(blueprint),
      world_(blueprint.nodes, blueprint.lab->messages, faults, static_cast<std::uint64_t>(seed), options) {
  if (!isHopeless(blueprint, faults, options.mostEvents)) system_ = blueprint.lab->build(blueprint.params(), world_);
}

std::shared_ptr<const Trace> Simulation::shared(Trace trace) const {
  trace.signalsOwner = blueprint_.lab;
  return std::make_shared<const Trace>(std::move(trace));
}

Outcome Simulation::outcomeSoFar() const {
  Outcome outcome{.ending = Ending::UnderWay,
                  .events = world_.step(),
                  .end = world_.now(),
                  .headline = "Running…",
                  .detail = "The picture grows as the run goes on, and the verdict comes at its end."};
  if (!system_) return outcome;
  const TrueTime expectedEnd = world_.ending() == Ending::UnderWay ? world_.expectedEnd() : world_.now();
  outcome.end = expectedEnd;
  outcome.exhibits = system_->exhibits();
  if (world_.recorder()) outcome.trace = shared(world_.recorder()->traceSoFar(world_.now(), expectedEnd));
  return outcome;
}

Outcome Simulation::takeOutcome() {
  const Ending ending = system_ ? world_.ending() : Ending::TooManyEvents;
  assert(ending != Ending::UnderWay);
  if (!hasResult(ending)) return refusal(ending, world_.options().mostEvents);

  Outcome outcome{
      .ending = ending, .events = world_.step(), .end = world_.now(), .dormantFaults = world_.dormantFaults()};
  Report report(*blueprint_.lab, outcome);
  system_->report(report);
  assert(report.hasEveryFinding());
  if (world_.options().explain) {
    Conclusion conclusion = system_->conclude();
    outcome.headline = std::move(conclusion.headline);
    outcome.detail = std::move(conclusion.detail);
    outcome.exhibits = system_->exhibits();
  }
  if (Recorder* recorder = world_.recorder()) {
    system_->addClosingMarks();
    const std::optional<TrueTime> cutAt = ending == Ending::Horizon ? std::optional(world_.now()) : std::nullopt;
    outcome.trace = shared(recorder->takeTrace(cutAt));
  }
  return outcome;
}

Resumable<Outcome> simulate(const Scenario& scenario, RunOptions options) {
  const Blueprint blueprint(scenario);
  co_return co_await simulate(blueprint, scenario.faults, scenario.seed, options);
}

Resumable<Outcome> simulate(const Blueprint& blueprint, std::span<const Fault> faults, std::int64_t seed,
                            RunOptions options) {
  Simulation simulation(blueprint, faults, seed, options);
  while (!simulation.advance()) co_await kEndOfStep;
  co_return simulation.takeOutcome();
}

Outcome run(const Scenario& scenario, const RunOptions& options) {
  return run(Blueprint(scenario), scenario.faults, scenario.seed, options);
}

Outcome run(const Blueprint& blueprint, std::span<const Fault> faults, std::int64_t seed, const RunOptions& options) {
  Simulation simulation(blueprint, faults, seed, options);
  while (!simulation.advance()) {
  }
  return simulation.takeOutcome();
}

Outcome refusal(Ending ending, std::int64_t mostEvents) {
  return {.ending = ending, .headline = "This run is too big", .detail = describeRefusal(ending, mostEvents)};
}

}  // namespace faultline
