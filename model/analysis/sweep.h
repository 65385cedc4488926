#pragma once

#include "model/run/job.h"
#include "model/scenario/keys.h"

namespace faultline {

inline constexpr std::size_t kMostSweepPoints = 100'000;

/// A scenario's result over all its seeds.
struct Summary {
  Ending ending = Ending::UnderWay;
  std::vector<Measure> metrics;      // means; a word is kept only if every run gives it
  std::vector<Field::Range> spread;  // the least and the most of each
  std::vector<Verdict> verdicts;     // the worst of each
  std::vector<std::int64_t> worstSeeds;
  /// Set instead, where the values do not go together.
  Text conflict;

  bool finished() const { return hasResult(ending); }
};

using MakePoint = std::function<Scenario(std::size_t index)>;
/// Runs every seed of every scenario that `point` makes.
Resumable<std::vector<Summary>> summarise(std::size_t points, const MakePoint& point, Job& job);
Resumable<Summary> summarise(const Scenario& scenario, Job& job);

/// The outcome of the first seed's run, with the metrics and verdicts of all seeds.
Resumable<Outcome> withOtherSeeds(const Scenario& scenario, Outcome firstSeed, Job& job);
Resumable<Outcome> runAllSeeds(const Scenario& scenario, Job& job, std::optional<Recording> recording = std::nullopt);

struct Axis {
  std::string key;
  std::vector<Value> values;
};

/// Reads `KEY=FROM:TO:STEP` or `KEY=a,b,c`.
Parsed<Axis> parseAxis(const Scenario& scenario, std::string_view typed);
/// About `points` round values over `range`.
Axis evenAxis(const Field& field, Field::Range range, int points);
/// 1, 2 or 5 times a power of ten, at least `least`.
double roundStep(double least);

/// The settings of one point of a grid, whose last axis varies fastest.
std::vector<Setting> gridPoint(std::span<const Axis> axes, std::size_t index);
Resumable<std::vector<Summary>> sweep(const Scenario& scenario, std::span<const Axis> axes, Job& job);

}  // namespace faultline
