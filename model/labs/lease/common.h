#pragma once

#include "model/labs/lease/monitor.h"
#include "model/scenario/lab.h"

// What the `lease` and `day` labs share.
namespace faultline::lease {

/// `lease`, `renew_every`, `work`, `timeout`, `latency` and `fence`.
std::vector<Field> commonFields(Duration work, Duration latency);
Config commonConfig(const Params& params);
std::vector<NodeSpec> commonNodes(const Params& params);
Property noStaleWrite();
void addNodes(World& world, Shared& lab);

}  // namespace faultline::lease
