#pragma once

#include <QObject>
#include <functional>
#include <memory>

#include "app/skew/measurement.h"

namespace faultline::platform {

using OnMeasured = std::function<void(const Parsed<Measurement>&)>;

/// Asks the server at `HOST[:PORT]` for its time. This is the only use of the network, and it sets no clock.
/// It returns at once, and calls `done` later from the event loop. Destroying the result stops it.
std::unique_ptr<QObject> measureSkew(const QString& server, int samples, OnMeasured done);

}  // namespace faultline::platform
