#include "model/labs/fanout/monitor.h"

namespace faultline::fanout {

void Monitor::reached(NodeId node) {
  ++reaching_[node];
  if (world_.present().isCopy) ++copies_;
  if (node != config_.database() || boundedLoad.violated() || amplification() <= config_.mostAmplification) return;
  const auto sentence = phrase("Call {} to {} takes the load past the limit of {} for the whole run", downstreamCalls(),
                               world_.mention(node), mostCallsAllowed());
  boundedLoad.violate(world_, {}, sentence);
  world_.pen().judge(node, Fate::Violating,
                     phrase("Call {} is past the limit of {}", downstreamCalls(), mostCallsAllowed()), sentence);
}

void Monitor::began(NodeId layer, TaskId task, TaskId parent, Name call) {
  if (!world_.pen().writing()) return;
  drawn_[task] = {layer > 0 ? world_.pen().openSpan(layer, call) : -1, call.attempt};
  const auto above = drawn_.find(parent);
  if (above == drawn_.end()) return;
  above->second.children.push_back(task);
  if (above->second.abandoned || call.attempt <= above->second.givenUpThrough) abandon(task);
}

void Monitor::called(NodeId layer, TaskId task, int attempt) {
  if (attempt > 1) ++retries_[layer];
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
