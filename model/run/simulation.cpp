#include "model/run/simulation.h"

namespace faultline {
namespace {

bool isHopeless(const Scenario& scenario, std::span<const Fault> faults, std::int64_t mostEvents) {
  const auto mayEndItEarly = [](const Fault& fault) {
    return fault.length >= kForever || fault.kind == FaultKind::Drop;
  };
  return scenario.lab->fewestEvents &&
         scenario.lab->fewestEvents(scenario.params()) > static_cast<double>(mostEvents) &&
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
    case Ending::Cancelled: return text("The run was cancelled.");
    default: return {};
  }
}

}  // namespace

Outcome run(const Scenario& scenario, const RunOptions& options) {
  return run(scenario, scenario.nodes(), scenario.faults, scenario.seed, options);
}

Outcome run(const Scenario& scenario, std::span<const NodeSpec> nodes, std::span<const Fault> faults, std::int64_t seed,
            const RunOptions& options) {
  Outcome outcome{.ending = Ending::TooManyEvents};
  if (!isHopeless(scenario, faults, options.mostEvents)) {
    World world(nodes, scenario.lab->messages, faults, static_cast<std::uint64_t>(seed), options);
    scenario.lab->run(scenario.params(), world, outcome);
    assert(outcome.metrics.size() == scenario.lab->metrics.size());
    assert(outcome.findings.size() == scenario.lab->properties.size());
    outcome.ending = world.ending();
    outcome.events = world.step();
    outcome.end = world.now();
    outcome.dormantFaults = world.dormantFaults();
    outcome.trace = world.takeTrace();
  }
  if (!outcome.finished()) return refusal(outcome.ending, options.mostEvents);
  return outcome;
}

Outcome record(const Scenario& scenario, const Recording& recording, RunOptions options) {
  options.recording = recording;
  return run(scenario, options);
}

Outcome refusal(Ending ending, std::int64_t mostEvents) {
  return {.ending = ending,
          .headline = text(ending == Ending::Cancelled ? "No result" : "This run is too big"),
          .detail = describeRefusal(ending, mostEvents)};
}

}  // namespace faultline
