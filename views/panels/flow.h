#pragma once

#include <QRectF>
#include <algorithm>

namespace faultline {

/// Lays things out left to right, and goes on below when a line is full.
struct Flow {
  static constexpr double kItemHeight = 18;
  static constexpr double kItemGap = 4;
  static constexpr double kLineHeight = 20;

  double left;
  double right;
  double y;  // the top of the present line
  double x = left;

  QRectF take(double width) {
    width = std::min(width, right - left);
    if (x + width > right) {
      x = left;
      y += kLineHeight;
    }
    const QRectF taken(x, y, width, kItemHeight);
    x = taken.right() + kItemGap;
    return taken;
  }
};

}  // namespace faultline
