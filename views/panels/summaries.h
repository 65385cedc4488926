#pragma once

#include "model/analysis/why.h"
#include "model/compare/run_set.h"
#include "views/playhead.h"
#include "views/scene/scene.h"

// The parts of the window that are only there to be read: metrics, state, explanation and legend.
namespace faultline {

/// The metrics worth showing: the featured ones, and any other that is not zero.
std::vector<std::size_t> shownMetrics(const RunSet& runSet);
/// This run's metrics, with a column for each of two compared runs.
Scene layOutMetrics(const RunSet& runSet, const QRectF& room);
inline constexpr double kMetricRowHeight = 20;

/// The event at the playhead, and each node's clocks, memory and disk. It may run past the room's bottom.
Scene layOutNodes(const Run& run, std::optional<Playhead> playhead, const QRectF& room);
/// Numbered sentences. It may run past the room's bottom.
Scene layOutExplanation(const Explanation& explanation, const QRectF& room);
/// The shapes that these runs use. It may run past the room's bottom.
Scene layOutLegend(const RunSet& runSet, const QRectF& room);

/// Where a scene's content ends.
double bottomOf(const Scene& scene);

}  // namespace faultline
