#pragma once

#include "model/analysis/sweep.h"

// A chart or a map of a scenario, as plain data computed by running it.
namespace faultline {

struct ChartChoice {
  std::string metric;
  std::string against;
  std::string alsoAgainst;  // the map's second axis

  bool operator==(const ChartChoice&) const = default;
};

/// Keeps what still makes sense for this scenario, and fills in the rest from its hints and its lab.
ChartChoice completed(ChartChoice choice, const Scenario& scenario);
/// A field's usual range, widened to take in its present value.
Field::Range rangeFor(const Field& field, const Value& present);

struct Curve {
  struct Point {
    double x, y, least, most;
  };
  Text name;
  bool isCurrent = false;
  bool isFix = false;
  std::vector<Point> points;
};

/// How finely a chart is computed.
struct Fineness {
  /// About this many values are tried along each axis.
  int points;
  /// The gap in which a curve jumps is then halved this many times, to find where it does.
  int halvings = 0;
};

/// The metric against one key, without and with the guard, and as the scenario stands if that is neither.
Resumable<std::vector<Curve>> chartCurves(const Scenario& scenario, const ChartChoice& choice, Field::Range range,
                                          Fineness fineness, Job& job);

/// The worst verdict at each point of a grid.
struct VerdictMap {
  Axis across;
  Axis up;
  std::vector<Summary> cells;  // `up` varies fastest
};

Resumable<VerdictMap> verdictMap(const Scenario& scenario, const ChartChoice& choice, Field::Range across,
                                 Field::Range up, int side, Job& job);

}  // namespace faultline
