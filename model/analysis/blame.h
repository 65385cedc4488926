#pragma once

#include "model/run/job.h"
#include "model/scenario/scenario.h"

namespace faultline {

/// Finds a smallest set of the scenario's faults that still gives the violation in `outcome.findings[property]`.
/// The runs that it makes are capped in number and in size. Past that, the set is enough but may not be the smallest.
Resumable<Blame> findBlame(const Scenario& scenario, const Outcome& outcome, std::size_t property, const Job& job);

/// Whether an outcome's diagnosis is about a violation, and does not yet say which faults it comes from.
inline bool awaitsBlame(const Outcome& outcome) { return outcome.diagnosis.property && !outcome.diagnosis.blame; }
/// Adds that to the diagnosis, if it is awaited.
Resumable<> addBlame(const Scenario& scenario, Outcome& outcome, const Job& job);
/// Whether all the runs that this could take fit well within one frame.
bool isQuickToBlame(const Scenario& scenario, const Outcome& outcome);

}  // namespace faultline
