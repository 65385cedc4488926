#pragma once

#include <map>

#include "model/check/outcome.h"

namespace faultline {

/// Whether a violation counts in this run.
inline bool counts(const World& world, const ViolationId& id) {
  return !world.options().lookFor || *world.options().lookFor == id;
}

/// "Nothing bad happens": remembers the first event that breaks it.
class Safety {
 public:
  /// The reason should show what `id` says. Returns whether this is the violation that the run will report.
  bool violate(const World& world, const ViolationId& id, const auto& reason) {
    if (violated()) return false;
    if (!counts(world, id)) {
      first_.followsAnother = true;
      return false;
    }
    first_.verdict = Verdict::Violated;
    first_.step = world.step();
    first_.at = world.now();
    first_.id = id;
    if (world.options().explain) first_.reason = capitalised(reason);
    return true;
  }

  bool violated() const { return first_.verdict == Verdict::Violated; }
  const Text& reason() const { return first_.reason; }

  Finding finding(bool hadEffect) const {
    if (violated()) return first_;
    if (!hadEffect) return {Verdict::Vacuous, "It is unbroken only because the run had no effect at all"};
    return {Verdict::Holds, "It holds in this run, which proves nothing about other runs"};
  }

 private:
  Finding first_;
};

/// One piece of work that a liveness property expects by a deadline.
struct DueWork {
  ViolationId id;
  TrueTime deadline;
  /// kNever for work that was left undone.
  TrueTime doneAt = kNever;
  /// When the time allowed for it began.
  TrueTime countedFrom{};
  /// The last event, up to the deadline, at which something was done about it.
  StepId lastStep = 0;
};

/// A search puts deadlines off until its faults are over.
inline TrueTime withGrace(const World& world, TrueTime deadline, TrueTime countedFrom = {}) {
  return later(deadline, std::max(Duration{}, TrueTime{world.options().grace} - countedFrom));
}

Verdict verdictOn(const World& world, const DueWork& work);
/// `awaited` is a noun phrase that shows which work it is, such as "the effect of m2".
Text describeDeadline(const World& world, const DueWork& work, Verdict verdict, const Text& awaited);

Finding liveness(const World& world, const DueWork& work, const auto& awaited) {
  Finding finding{.verdict = verdictOn(world, work), .step = work.lastStep, .at = work.deadline, .id = work.id};
  if (world.options().explain) finding.reason = describeDeadline(world, work, finding.verdict, awaited);
  return finding;
}

/// The first few faults that lost or held up each operation.
class FaultsInTheWay {
 public:
  void add(int op, int fault);
  std::vector<int> of(int op) const;

 private:
  std::map<int, std::vector<int>> faults_;
};

}  // namespace faultline
