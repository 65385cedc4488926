// What can be drawn only once the run is over: when each lease ended, and how long its token still got through.
#include "model/labs/lease/monitor.h"

#include <algorithm>

namespace faultline::lease {

void Monitor::drawOpenFence(const Lease& lease, const std::vector<Interval>& storeIsDown) const {
  const auto draw = [&](Interval during) {
    if (during.length() > 0s)
      world_.pen().bandDuring({kStore, Row::Above}, Tone::Warning, Storage::Truth,
                              phrase("token {} is still accepted", lease.token), during);
  };
  auto next = std::ranges::upper_bound(fenceLevels_, lease.ends, {}, &std::pair<TrueTime, TokenNumber>::first);
  TokenNumber level = next == fenceLevels_.begin() ? 0 : next[-1].second;
  for (TrueTime from = lease.ends;; from = next->first, level = next++->second) {
    const TrueTime to = next == fenceLevels_.end() ? kNever : next->first;
    if (config_.fence == Fence::Strict ? lease.token > level : lease.token >= level) {
      for (const Interval down : storeIsDown) {
        if (down.to <= from || down.from >= to) continue;
        draw({from, down.from});
        from = down.to;
      }
      draw({from, to});
    } else if (storeIsDown.empty()) {
      return;  // only a crash lowers the fence again
    }
    if (next == fenceLevels_.end()) return;
  }
}

void Monitor::addClosingMarks() const {
  std::vector<Interval> storeIsDown;
  for (const Fault& fault : world_.faults()) {
    if (fault.kind == FaultKind::Crash && findNode(world_.nodes(), fault.node) == kStore)
      storeIsDown.push_back(fault.during());
  }
  storeIsDown = merged(std::move(storeIsDown));
  constexpr std::size_t kMostOldTokensDrawn = 1000;
  for (std::size_t i = 0; i + 1 < grants_.size(); ++i) {
    world_.pen().moment(grants_[i].ends, phrase(grants_[i].forgotten ? "{1} forgets {0}'s lease" : "{}'s lease ends",
                                                world_.mention(grants_[i].holder), world_.mention(grants_[i].lock)));
    if (config_.fence != Fence::None && !config_.tokenPerWrite && i < kMostOldTokensDrawn)
      drawOpenFence(grants_[i], storeIsDown);
  }
}

}  // namespace faultline::lease
