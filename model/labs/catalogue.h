#pragma once

#include "model/scenario/lab.h"

namespace faultline {

/// Every lab, in the order of the gallery.
const std::vector<SharedLab>& labs();
Parsed<SharedLab> findLab(std::string_view typed);

}  // namespace faultline
