#pragma once

#include <QJsonObject>

#include "model/analysis/why.h"

namespace faultline {

/// "safety" or "liveness".
const char* kindOf(const Property& property);
/// What `faultline run --json` prints. It lists the events if the outcome has a trace.
QJsonObject jsonOf(const Scenario& scenario, const Outcome& outcome, const Explanation& explanation);

}  // namespace faultline
