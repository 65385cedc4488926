#pragma once

#include "views/charts/chart_layout.h"
#include "views/scene/labels.h"

namespace faultline {

/// Puts each name on its line, where that is furthest from the others, since in grey print a legend is not enough.
void nameLines(LabelPlacer& labels, const ChartData& data, const PlotArea& area);

}  // namespace faultline
