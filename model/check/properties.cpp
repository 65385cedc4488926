#include "model/check/properties.h"

#include <algorithm>

namespace faultline {

Verdict verdictOn(const World& world, const DueWork& work) {
  const TrueTime deadline = withGrace(world, work.deadline, work.countedFrom);
  if (work.doneAt <= deadline && work.doneAt != kNever) return Verdict::Holds;
  const bool cutShort = work.doneAt == kNever && world.ending() == Ending::Horizon && world.now() < deadline;
  return cutShort ? Verdict::Pending : Verdict::Violated;
}

Text describeDeadline(const World& world, const DueWork& work, Verdict verdict, const Text& awaited) {
  if (verdict == Verdict::Holds)
    return capitalised(text("{} comes at {}, within the deadline of {}", awaited, work.doneAt, work.deadline));
  if (verdict == Verdict::Pending) {
    return text("The run ends at {}, before the deadline of {}, while it is still waiting for {}", world.now(),
                work.deadline, awaited);
  }
  const Text missed =
      text("The deadline of {} passes while the system is still waiting for {}", work.deadline, awaited);
  if (work.doneAt != kNever) return text("{}, which comes at {}", missed, work.doneAt);
  return world.ending() == Ending::Quiet ? text("{}, which never comes", missed) : missed;
}

void FaultsInTheWay::add(int op, int fault) {
  constexpr std::size_t kMostKept = 3;
  std::vector<int>& kept = faults_[op];
  if (fault >= 0 && kept.size() < kMostKept && std::ranges::count(kept, fault) == 0) kept.push_back(fault);
}

std::vector<int> FaultsInTheWay::of(int op) const {
  const auto found = faults_.find(op);
  return found == faults_.end() ? std::vector<int>() : found->second;
}

}  // namespace faultline
