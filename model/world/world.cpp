#include "model/world/world.h"

namespace faultline {

World::World(const NodeList& nodes, const MessageKinds& messages, std::span<const Fault> faults, std::uint64_t seed,
             const RunOptions& options)
    : Kernel(nodes.machines, messages, faults, seed, options.mostEvents), nodes_(nodes.specs), options_(options) {
  setObserver(options.observer);
  if (!options.recording) return;
  std::vector<Clock> clocks;
  clocks.reserve(nodes_.size());
  for (NodeId node = 0; node < std::ssize(nodes_); ++node) clocks.push_back(clock(node));
  recorder_ = std::make_unique<Recorder>(*options.recording, nodes_, std::move(clocks));
  setObserver(recorder_.get());
}

TrueTime World::expectedEnd() const {
  const TrueTime end = expectedEnd_.value_or(horizon());
  return end >= kEndOfTime ? now() : std::max(end, now());
}

}  // namespace faultline
