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
    case Ending::TooMuchMemory:
      return text(
          "The run is too big, because it has too much to remember. Every run must fit in 1 GB of memory. Make it "
          "smaller.");
    case Ending::TooLong:
      return text("The run goes on for more than 30 years of simulated time. Use shorter durations.");

    default: return {};
  }
}

/// The property to explain: the safety property that broke first, or else a liveness one.
std::optional<std::size_t> mainViolation(const Lab& lab, const Outcome& outcome) {
  std::optional<std::size_t> first;
  const auto rank = [&](std::size_t p) { return std::pair(lab.properties[p].kind, outcome.findings[p].step); };
  for (std::size_t p = 0; p < outcome.findings.size(); ++p) {
    if (outcome.findings[p].verdict == Verdict::Violated && (!first || rank(p) < rank(*first))) first = p;
  }
  return first;
}

/// Runs each what-if, and tells the system what came of them.
Resumable<> answer(std::vector<WhatIf> whatIfs, const Blueprint& original, std::int64_t seed, RunOptions options,
                   System& system) {
  std::vector<bool> stillViolated;
  for (const WhatIf& whatIf : whatIfs) {
    Blueprint blueprint = original;
    for (const auto& [key, value] : whatIf.settings) blueprint.values[blueprint.lab->paramIndex(key)] = value;
    options.lookFor = whatIf.violation;
    const Outcome outcome = co_await simulate(blueprint, whatIf.faults, seed, options);
    const std::size_t property = blueprint.lab->propertyIndex(whatIf.property).value();
    stillViolated.push_back(!outcome.finished() || outcome.findings[property].verdict != Verdict::Holds);
  }
  system.learn(stillViolated);
}

}  // namespace

Simulation::Simulation(const Blueprint& blueprint, std::span<const Fault> faults, std::int64_t seed,
                       const RunOptions& options)
    : blueprint_(blueprint),
      seed_(seed),
      world_(blueprint.nodes, blueprint.lab->messages, faults, static_cast<std::uint64_t>(seed), options) {
  if (!isHopeless(blueprint, faults, options.mostEvents)) system_ = blueprint.lab->build(blueprint.params(), world_);
}

bool Simulation::advanceWhatIfs() {
  if (!world_.options().wantsMetrics || !hasResult(world_.ending())) return true;
  if (!whatIfs_) {
    std::vector<WhatIf> asked = system_->whatIfs();
    if (asked.empty()) return true;
    const RunOptions options{.explain = false, .wantsMetrics = false, .mostEvents = world_.options().mostEvents};
    whatIfs_.emplace(answer(std::move(asked), blueprint_, seed_, options, *system_));
  }
  return whatIfs_->advance();
}

Diagnosis Simulation::diagnose(const Outcome& outcome) const {
  const Lab& lab = *blueprint_.lab;
  const std::optional<std::size_t> property = mainViolation(lab, outcome);
  Conclusion conclusion = property ? system_->explain(lab.properties[*property].key) : system_->conclude();
  // A lab that has nothing more to say of a violation has at least its reason.
  if (property && conclusion.headline.empty()) conclusion.headline = outcome.findings[*property].reason;
  return {.property = property,
          .headline = capitalised(std::move(conclusion.headline)),
          .claims = std::move(conclusion.claims)};
}

std::shared_ptr<const Trace> Simulation::shared(Trace trace) const {
  for (int fault = 0; fault < std::ssize(world_.faults()); ++fault)
    trace.firstStrikes.push_back(world_.firstStrikeOf(fault));
  trace.signalsOwner = blueprint_.lab;
  return std::make_shared<const Trace>(std::move(trace));
}

Outcome Simulation::outcomeSoFar() const {
  Outcome outcome{.ending = Ending::UnderWay, .events = world_.step(), .end = world_.now()};
  outcome.diagnosis.headline = "Running…";
  outcome.diagnosis.claims = {{"under_way", "The picture grows as the run goes on, and the verdict comes at its end."}};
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

  const Lab& lab = *blueprint_.lab;
  Outcome outcome{
      .ending = ending, .events = world_.step(), .end = world_.now(), .largestTable = world_.largestTable()};
  Report report(lab, outcome);
  outcome.findings.resize(lab.properties.size());
  system_->reportFindings(report);
  assert(report.hasEveryFinding());
  if (world_.options().wantsMetrics) {
    outcome.metrics.resize(lab.metrics.size());
    system_->reportMetrics(report);
    outcome.dormantFaults = world_.dormantFaults();
  }
  if (world_.options().explain) {
    outcome.diagnosis = diagnose(outcome);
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
  return {
      .ending = ending,
      .diagnosis = {.headline = "This run is too big", .claims = {{"refused", describeRefusal(ending, mostEvents)}}}};
}

}  // namespace faultline
