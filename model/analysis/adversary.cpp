#include "model/analysis/adversary.h"
#include "model/run/simulation.h"

namespace faultline {
namespace {

constexpr double kDriftPpm = 200'000;

/// To two significant digits.
Duration rounded(Duration duration, bool up) {
  Duration grain = 1ns;
  while (duration / grain >= 100) grain *= 10;
  return std::min(kLongestDuration, (duration + (up ? grain - 1ns : 0ns)) / grain * grain);
}

/// The roundest moment after `after`, up to `upTo`.
TrueTime roundestIn(TrueTime after, TrueTime upTo) {
  for (Duration grain = 1s; grain > 1ns; grain /= 10) {
    const TrueTime next{(after.time_since_epoch() / grain + 1) * grain};
    if (next <= upTo) return next;
  }
  return upTo;
}

/// Just over the longest silences of the scenario's own run, and just over the whole of it, where `longest` is not.
/// A clock must be off by more than the time between two events to put them in the wrong order.
std::vector<Duration> durationsBeyond(Duration longest, const Scenario& scenario) {
  constexpr std::size_t kSilencesTried = 2;
  FaultSites sites;
  run(scenario, {.explain = false, .wantsMetrics = false, .observer = &sites, .mostEvents = kMostEventsToSearch});
  std::vector<Duration> stretches;
  TrueTime last{};
  for (const FaultSites::Handler& handler : sites.handlers) {
    stretches.push_back(handler.at - last);
    last = handler.at;
  }
  std::ranges::sort(stretches, std::greater{});
  stretches.resize(std::min(stretches.size(), kSilencesTried));
  stretches.push_back(last.time_since_epoch());
  std::vector<Duration> durations;
  for (const Duration stretch : stretches) {
    if (stretch >= longest) durations.push_back(rounded(stretch + stretch / 20, true));
  }
  return durations;
}

void sortWithoutRepeats(std::vector<Duration>& durations) {
  std::ranges::sort(durations);
  durations.erase(std::unique(durations.begin(), durations.end()), durations.end());
}

/// A short one; just under, at and just over each of the lab's thresholds; and well over them all.
std::vector<Duration> durationsFor(const Scenario& scenario) {
  std::vector<Duration> thresholds;
  for (const std::string& key : scenario.lab->thresholds) {
    const Duration threshold = scenario.params().duration(key);
    if (threshold > 0s && threshold < kForever) thresholds.push_back(threshold);
  }
  if (thresholds.empty()) thresholds.emplace_back(1s);
  std::vector<Duration> durations{rounded(std::ranges::min(thresholds) / 4, true),
                                  rounded(2 * std::ranges::max(thresholds), true)};
  for (const Duration threshold : thresholds) {
    durations.insert(durations.end(), {rounded(threshold * 9 / 10, false), rounded(threshold, true),
                                       rounded(threshold * 11 / 10, true)});
  }
  sortWithoutRepeats(durations);
  return durations;
}

}  // namespace

Adversary::Adversary(const Scenario& scenario, Powers powers, bool onlyEnding)
    : nodes_(scenario.nodes()), durations_(durationsFor(scenario)), losesDisks_(powers.diskLoss) {
  skews_ = durationsBeyond(durations_.back(), scenario);
  skews_.push_back(durations_.back());
  sortWithoutRepeats(skews_);
  durations_.insert(durations_.end(), skews_.begin(), skews_.end());
  sortWithoutRepeats(durations_);

  using enum FaultKind;
  const bool skews = powers.clocks && !onlyEnding;
  for (const auto& [kind, allowed] : {std::pair{Drop, powers.messages},
                                      {Pause, powers.pauses},
                                      {Crash, powers.crashes || powers.diskLoss},
                                      {Delay, powers.messages},
                                      {Duplicate, powers.messages},
                                      {Partition, powers.partitions},
                                      {Skew, skews},
                                      {Suspend, powers.clocks},
                                      {Drift, skews}}) {
    if (allowed) kinds_.push_back(kind);
  }
}

std::vector<Adversary::Gap> Adversary::gaps(const FaultSites& sites, TrueTime from) const {
  std::vector<Gap> found;
  for (NodeId node = 0; node < std::ssize(nodes_); ++node) {
    if (from == TrueTime{}) found.push_back({node, {}});
    std::optional<TrueTime> last;
    // Early in the gap, so that a short fault is over before the next handler.
    const auto addGapUntil = [&](TrueTime next) {
      if (next < from) return;
      const TrueTime after = std::max(last.value_or(TrueTime{}), from - 1ns);
      if (next > after && (last || from > TrueTime{}))
        found.push_back({node, roundestIn(after, after + (next - after + 1ns) / 2)});
    };
    for (const FaultSites::Handler& handler : sites.handlers) {
      if (handler.node != node) continue;
      addGapUntil(handler.at);
      last = handler.at;
    }
    addGapUntil(std::max(last.value_or(from), from) + 2 * durations_.front());
  }
  return found;
}

void Adversary::onMessages(FaultKind kind, const FaultSites& sites, TrueTime from, std::vector<Move>& moves) const {
  for (auto send = sites.sends.begin(); send != sites.sends.end(); ++send) {
    if (send->at < from || send->arrives == kNever) continue;
    const auto named = [&](auto begin, auto end) {
      return static_cast<int>(std::ranges::count(begin, end, send->address, &FaultSites::Send::address));
    };
    const int copy = named(sites.sends.begin(), sites.sends.end()) > 1 ? named(sites.sends.begin(), send + 1) : 0;
    if (kind == FaultKind::Drop) {
      moves.push_back({kind, send->at, send->at, {}, send->address, copy});
      continue;
    }
    for (const Duration size : durations_) {
      moves.push_back({kind, send->at, (kind == FaultKind::Partition ? send->at : send->arrives) + size, size,
                       send->address, copy});
    }
  }
}

void Adversary::onNode(FaultKind kind, Gap gap, std::vector<Move>& moves) const {
  const Address node{.from = gap.node};
  const auto bothWays = [&](Duration size) {
    for (const int sign : {1, -1}) moves.push_back({kind, gap.at, gap.at, sign * size, node});
  };
  if (kind == FaultKind::Drift) {
    // A drift lasts for the whole run, and only the sign of its size is used.
    if (gap.at == TrueTime{}) bothWays(1s);
    return;
  }
  if (kind == FaultKind::Skew) {
    std::ranges::for_each(skews_, bothWays);
    return;
  }
  for (const Duration size : durations_) {
    moves.push_back({kind, gap.at, gap.at + size, size, node});
    if (kind == FaultKind::Crash && losesDisks_) moves.push_back({kind, gap.at, gap.at + size, size, node, 0, true});
  }
}

std::vector<Adversary::Move> Adversary::moves(const FaultSites& sites, TrueTime from) const {
  std::vector<Move> found;
  const std::vector<Gap> nodeGaps = gaps(sites, from);
  for (const FaultKind kind : kinds_) {
    if (kind == FaultKind::Partition || specOf(kind).shape == FaultShape::Message) {
      onMessages(kind, sites, from, found);
    } else {
      for (const Gap gap : nodeGaps) onNode(kind, gap, found);
    }
  }
  return found;
}

Fault Adversary::faultOf(const Move& move) const {
  const FaultShape shape = specOf(move.kind).shape;
  Fault fault{.kind = move.kind, .node = nodes_[move.target.from].name, .loseDisk = move.loseDisk};
  if (shape == FaultShape::Message) fault = faultOn(move.kind, move.target, move.copy, nodes_);
  if (shape != FaultShape::Message) fault.at = move.at;
  if (move.kind == FaultKind::Partition) fault.peer = nodes_[move.target.to].name;
  if (move.kind == FaultKind::Drift) {
    fault.ppm = move.size > 0s ? kDriftPpm : -kDriftPpm;
  } else {
    (shape == FaultShape::Interval ? fault.length : fault.by) = move.size;
  }
  return fault;
}

}  // namespace faultline
