#include "views/scene/damage.h"

#include <span>

#include "views/scene/geometry.h"

namespace faultline {
namespace {

/// Letters and charts may paint a little outside their rectangles.
constexpr double kOverhang = 6;
/// With its strokes, a glyph reaches this many times its radius, and one pixel more.
constexpr double kGlyphReach = 1.5;

QRectF around(const QRectF& rect, double by) { return grown(rect.normalized(), by); }

QRectF reach(const Line& line) { return around({line.line.p1(), line.line.p2()}, line.stroke.width + line.head); }
QRectF reach(const Box& box) { return around(box.rect, box.stroke.width); }
QRectF reach(const Polygon& polygon) { return around(polygon.points.boundingRect(), polygon.stroke.width); }
QRectF reach(const Glyph& glyph) { return around({glyph.at, glyph.at}, kGlyphReach * glyph.radius + 1); }
QRectF reach(const Label& label) { return around(label.rect, kOverhang); }
QRectF reach(const Inset& inset) { return around(inset.rect, kOverhang); }

bool lookAlike(const Item& a, const Item& b) { return a.opacity == b.opacity && a.shape == b.shape; }

}  // namespace

QRectF reachOf(const Shape& shape) {
  constexpr double kAntialiasing = 2;
  return around(std::visit([](const auto& each) { return reach(each); }, shape), kAntialiasing);
}

QRectF damageBetween(const Scene& before, const Scene& after) {
  std::span<const Item> old = before.items;
  std::span<const Item> fresh = after.items;
  while (!old.empty() && !fresh.empty() && lookAlike(old.back(), fresh.back())) {
    old = old.first(old.size() - 1);
    fresh = fresh.first(fresh.size() - 1);
  }
  QRectF damage;
  for (std::size_t i = 0; i < std::max(old.size(), fresh.size()); ++i) {
    if (i < old.size() && i < fresh.size() && lookAlike(old[i], fresh[i])) continue;
    if (i < old.size()) damage |= reachOf(old[i].shape);
    if (i < fresh.size()) damage |= reachOf(fresh[i].shape);
  }
  return damage;
}

}  // namespace faultline
