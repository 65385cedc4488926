#include "model/compare/viewpoint.h"

namespace faultline {

Trace seenBy(const Trace& trace, NodeId node) {
  const Clock& clock = trace.clocks[node];
  const auto own = [&](TrueTime time) { return time == kNever ? kNever : TrueTime{clock.mono(time) - clock.mono({})}; };
  Trace seen{.signalsOwner = trace.signalsOwner,
             .nodes = trace.nodes,
             .clocks = trace.clocks,
             .captions = std::vector<Text>(trace.nodes.size()),
             .window = trace.window,
             .complete = trace.complete,
             .viewpoint = node,
             .reached = own(trace.reached)};

  std::vector<int> kept(trace.arrows.size(), -1);
  for (std::size_t i = 0; i < trace.arrows.size(); ++i) {
    const Arrow& arrow = trace.arrows[i];
    const bool sent = arrow.address.from == node && arrow.duplicatedBy < 0;
    if (!sent && (arrow.address.to != node || arrow.handled == kNever)) continue;
    const TrueTime at = own(sent ? arrow.sent : arrow.handled);
    kept[i] = static_cast<int>(seen.arrows.size());
    seen.arrows.push_back({arrow.address, 1, at, at, at,
                           !sent && arrow.fate == Fate::Ignored ? Fate::Ignored : Fate::Delivered, arrow.label,
                           sent ? arrow.sentIn : 0, sent ? 0 : arrow.handledIn});
  }

  std::vector<Clock::Step> jumps;
  Duration lead{};
  for (Step step : trace.steps) {
    if (step.node != node || !step.signal) continue;
    const Duration leadNow = clock.wall(step.at).time_since_epoch() - own(step.at).time_since_epoch();
    step.at = own(step.at);
    if (leadNow != lead) jumps.push_back({step.at, leadNow - lead});
    lead = leadNow;
    step.judgement = {};
    if (step.arrow >= 0) step.arrow = kept[step.arrow];
    seen.active = {std::min(seen.active.from, step.at), step.at};
    seen.steps.push_back(std::move(step));
  }
  seen.clocks[node] = Clock(trace.nodes[node].uptime, 0, std::move(jumps), {});
  if (!trace.complete || trace.window != Interval{}) seen.active = {own(trace.active.from), own(trace.active.to)};
  seen.active.from = std::min(seen.active.from, seen.active.to);

  for (const Span& span : trace.spans) {
    if (span.node == node)
      seen.spans.push_back(
          {node, span.role, span.name, own(span.from), own(span.due), own(span.to), kNever, span.ranOut, span.label});
  }
  for (Note note : trace.notes) {
    note.at = own(note.at);
    if (note.node == node && note.knownToNode) seen.notes.push_back(std::move(note));
  }
  for (Band band : trace.bands) {
    band.during = {own(band.during.from), own(band.during.to)};
    if (band.place.node == node && band.storage != Storage::Truth) seen.bands.push_back(std::move(band));
  }
  for (const Traffic& traffic : trace.traffic) {
    if (traffic.from == laneOf(trace.nodes, node) && !trace.complete) seen.traffic.push_back(traffic);
  }
  return seen;
}

}  // namespace faultline
