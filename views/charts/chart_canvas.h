#pragma once

#include <memory>

#include "views/charts/chart_data.h"

class QPainter;

namespace faultline {

/// Draws series with Qt Charts, which no other file names, and only on the screen. The chart, its series and its
/// picture are kept from one call to the next, so that moving a marker over it costs nothing.
class ChartCanvas {
 public:
  ChartCanvas();
  ~ChartCanvas();

  /// `plot` is where the data's ranges go.
  void paint(QPainter& painter, const QRectF& plot, const std::shared_ptr<const ChartData>& data, const Theme& theme);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace faultline
