#pragma once

#include "model/scenario/scenario.h"

namespace faultline {

/// A metric for people: "27", "from-A", or "250 ms" for one in milliseconds.
Text displayMeasure(const Metric& metric, const Measure& measure);
/// A metric in full, for files.
std::string spelling(const Measure& measure);

/// One sentence for each expectation that the outcome does not meet.
std::vector<Text> unmet(const Lab& lab, const std::vector<Expectation>& expectations, const Outcome& outcome);

}  // namespace faultline
