#include "model/labs/fanout/monitor.h"

namespace faultline::fanout {

void Monitor::reached(NodeId node) {
  ++reaching_[node];
  if (node != config_.database() || boundedLoad.violated() || amplification() <= config_.mostAmplification) return;
  const auto sentence =
      phrase("Database call {} takes the load past {}× the user calls", downstreamCalls(), config_.mostAmplification);
  boundedLoad.violate(world_, sentence);
  world_.pen().judge(node, Fate::Violating,
                     phrase("Call {} is past the limit of {}×", downstreamCalls(), config_.mostAmplification),
                     sentence);
}

void Monitor::began(NodeId layer, TaskId task, TaskId parent, Name call) {
  if (!world_.pen().writing()) return;
  drawn_[task] = {layer > 0 ? world_.pen().openSpan(layer, call) : -1, call.attempt};
  const auto above = drawn_.find(parent);
  if (above == drawn_.end()) return;
  above->second.children.push_back(task);
  if (above->second.abandoned || call.attempt <= above->second.givenUpThrough) abandon(task);
}

void Monitor::called(TaskId task) {
  if (!world_.pen().writing()) return;
  const auto found = drawn_.find(task);
  if (found != drawn_.end() && found->second.abandoned) world_.pen().abandonLastArrow();
}

void Monitor::abandon(TaskId task) {
  Drawn& work = drawn_.at(task);
  if (work.abandoned) return;
  work.abandoned = true;
  world_.pen().abandonSpan(work.span);
  for (const TaskId child : work.children) abandon(child);
}

void Monitor::gaveUp(TaskId task, int attempt) {
  ++timeouts;
  const auto found = drawn_.find(task);
  if (found == drawn_.end()) return;
  found->second.givenUpThrough = attempt;
  for (const TaskId child : found->second.children) {
    if (drawn_.at(child).parentAttempt <= attempt) abandon(child);
  }
}

void Monitor::finished(TaskId task) {
  if (const auto found = drawn_.find(task); found != drawn_.end()) world_.pen().closeSpan(found->second.span);
}

Text Monitor::explanation() const {
  std::vector<Text> factors;
  double product = 1;
  for (int layer = 0; layer < config_.layers; ++layer) {
    factors.push_back(text("{}", config_.attempts[layer]));
    product *= config_.attempts[layer];
  }
  if (amplification() == product && product > 1) {
    if (std::ranges::count(config_.attempts, static_cast<int>(product)) > 0)
      return text("Only one layer retries, so nothing multiplies: {}.", joined(factors, " × "));
    return text("Each attempt above repeats every attempt below: {}.", joined(factors, " × "));
  }
  if (shed > 0)
    return text("The budget shed {}. Unchecked, a call can become {}.", plural(shed, "{} retry", "{} retries"),
                product);
  if (pastDeadline > 0)
    return text("No layer retries past the deadline that it inherited. Unchecked, a call can become {}.", product);
  return text("{} of {} succeeded. If every attempt failed, a call would become {}.", successes,
              plural(config_.calls, "{} call", "{} calls"), product);
}

Conclusion Monitor::conclude() const {
  const Text reached = plural(downstreamCalls(), "{} call", "{} calls");
  return {config_.calls == 1 ? text("One call became {} to the database", reached)
                             : text("{} calls became {} to the database: {}×", config_.calls, reached, amplification()),
          explanation()};
}

std::vector<Exhibit> Monitor::exhibits() const {
  Bars bars{text("Calls reaching each level, per user call")};
  for (NodeId node = 0; node <= config_.database(); ++node) {
    const double times = static_cast<double>(reaching_[node]) / config_.calls;
    const bool overloaded = node == config_.database() && boundedLoad.violated();
    bars.bars.push_back({world_.nodes()[node].label, times, text("{}×", times), overloaded ? Tone::Bad : Tone::First});
  }
  return {{"Levels", std::move(bars)}};
}

void Monitor::captionLanes() const {
  for (NodeId layer = 0; layer < config_.layers; ++layer)
    world_.pen().caption(layer, plural(reaching_[layer + 1], "{} call", "{} calls"));
}

}  // namespace faultline::fanout
