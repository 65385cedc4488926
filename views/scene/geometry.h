#pragma once

#include <QRectF>
#include <cmath>

// Small sums on points and rectangles that every layout needs.
namespace faultline {

/// A line of one pixel is sharp only if it runs along the middle of a row or a column of pixels.
inline double pixelCentre(double coordinate) { return std::round(coordinate) + 0.5; }

/// With `across` more on the left and on the right, and `down` more at the top and at the bottom.
inline QRectF grown(const QRectF& rect, double across, double down) {
  return rect.adjusted(-across, -down, across, down);
}
inline QRectF grown(const QRectF& rect, double by) { return grown(rect, by, by); }
inline QRectF widened(const QRectF& rect, double eachSide) { return grown(rect, eachSide, 0); }
inline QRectF narrowed(const QRectF& rect, double eachSide) { return grown(rect, -eachSide, 0); }

inline QRectF rectAround(QPointF centre, QSizeF size) {
  return {centre - QPointF(size.width() / 2, size.height() / 2), size};
}
inline QRectF squareAround(QPointF centre, double radius) { return rectAround(centre, {2 * radius, 2 * radius}); }

/// The rectangle that has the middle of its left side, of its right side or of itself at `anchor`.
inline QRectF anchoredRect(QPointF anchor, QSizeF size, Qt::Alignment side) {
  double left = anchor.x();
  if (side & Qt::AlignRight) {
    left -= size.width();
  } else if (side & Qt::AlignHCenter) {
    left -= size.width() / 2;
  }
  return {{left, anchor.y() - size.height() / 2}, size};
}

}  // namespace faultline
