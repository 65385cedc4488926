#include "model/labs/queue/assumptions.h"

#include <algorithm>

namespace faultline::queue {

bool Assumptions::isOutageOf(Kind kind, const Fault& fault) const {
  if (kind == Kind::Partition) return fault.kind == FaultKind::Partition;
  const NodeId node = kind == Kind::Consumer ? kConsumer : kBroker;
  return stopsNode(fault.kind) && fault.node == world_.nodes()[node].name;
}

std::vector<Interval> Assumptions::outagesOf(Kind kind) const {
  std::vector<Interval> outages;
  for (const Fault& fault : world_.faults()) {
    if (isOutageOf(kind, fault)) outages.push_back({fault.at, std::min(fault.during().to, config_.horizon)});
  }
  return merged(std::move(outages));
}

bool Assumptions::holds(Kind kind) const {
  if (kind == Kind::Network) return !networkFailed_();
  if (kind == Kind::Capacity) return config_.work <= config_.publishEvery;
  return std::ranges::none_of(outagesOf(kind),
                              [this](Interval outage) { return outage.length() > config_.healWithin; });
}

Text Assumptions::describe(Kind kind) const {
  switch (kind) {
    case Kind::Partition: return text("a partition heals within {}", config_.healWithin);
    case Kind::Consumer: return text("{} is back within {}", world_.mention(kConsumer), config_.healWithin);
    case Kind::Network: return text("a resent message gets through within {}", config_.healWithin);
    case Kind::Capacity: return "work takes no longer than the gap between messages";
    case Kind::Broker: break;
  }
  return text("{} is back within {}", world_.mention(kBroker), config_.healWithin);
}

void Assumptions::keep(Kind kind, WhatIf& whatIf) const {
  if (kind == Kind::Capacity) return whatIf.settings.push_back({"publish_every", config_.work});
  if (kind == Kind::Network) {
    std::erase_if(whatIf.faults, [](const Fault& fault) {
      return fault.message == Deliver::signal.name && fault.kind != FaultKind::Duplicate;
    });
    return;
  }
  const std::vector<Interval> outages = outagesOf(kind);
  std::vector<Fault> kept;
  for (Fault fault : whatIf.faults) {
    const auto next = std::ranges::upper_bound(outages, fault.at, {}, &Interval::from);
    if (isOutageOf(kind, fault) && next != outages.begin() && fault.at < next[-1].to) {
      const TrueTime healed = next[-1].from + config_.healWithin;
      if (fault.at > healed) continue;
      fault.length = std::min(fault.length, healed - fault.at);
    }
    kept.push_back(std::move(fault));
  }
  whatIf.faults = std::move(kept);
}

std::vector<WhatIf> Assumptions::whatIfs(const Finding& progress) {
  if (progress.verdict != Verdict::Violated) return {};
  for (const Named<Kind>& kind : kKinds) {
    if (!holds(kind.value)) broken_.push_back(kind.value);
  }
  std::vector<WhatIf> all;
  const auto askWithKept = [&](auto isKept) {
    all.push_back(
        {.faults = {world_.faults().begin(), world_.faults().end()}, .property = "progress", .violation = progress.id});
    for (const Kind kind : broken_) {
      if (isKept(kind)) keep(kind, all.back());
    }
  };
  // First each one kept alone. If there are several, then all of them kept, and then each one broken alone.
  for (const Kind one : broken_) askWithKept([one](Kind kind) { return kind == one; });
  if (broken_.size() < 2) return all;
  askWithKept([](Kind) { return true; });
  for (const Kind one : broken_) askWithKept([one](Kind kind) { return kind != one; });
  return all;
}

void Assumptions::learn(const std::vector<bool>& stillViolated) {
  const std::size_t count = broken_.size();
  for (std::size_t i = 0; i < count && !culprit_; ++i) {
    if (!stillViolated[i]) culprit_ = broken_[i];
  }
  if (culprit_ || count < 2 || stillViolated[count]) return;
  // Keeping them all saves the deadline, but no one of them does. So the first that is enough to lose it is named.
  culprit_ = broken_.front();
  for (std::size_t i = count; i-- > 0;) {
    if (stillViolated[count + 1 + i]) culprit_ = broken_[i];
  }
}

const char* Assumptions::culprit() const { return culprit_ ? rowFor(kKinds, *culprit_).name : "none"; }

Claim Assumptions::describeCulprit() const {
  if (culprit_)
    return {"assumption_broken",
            text("The promise to meet the deadline assumes that {}, and here that is not so.", describe(*culprit_))};
  if (broken_.empty())
    return {"design_at_fault",
            "No outage or overload is worse than this design is meant to survive, so the design itself is at fault."};
  return {"design_at_fault",
          "It would be late even with no worse outage or overload than this design is meant to survive, so the design "
          "itself is at fault."};
}

Checklist Assumptions::checklist() const {
  Checklist promise{text("Each effect lands within {}, provided that:", config_.deadline)};
  for (const Named<Kind>& kind : kKinds) promise.items.push_back({describe(kind.value), holds(kind.value)});
  return promise;
}

}  // namespace faultline::queue
