#include "views/scene/labels.h"

#include "views/scene/text_layout.h"

namespace faultline {
namespace {

constexpr QMarginsF kFrame(8, 4, 8, 4);

bool crosses(const QLineF& line, const QRectF& rect) {
  const double top = std::max(rect.top(), std::min(line.y1(), line.y2()));
  const double bottom = std::min(rect.bottom(), std::max(line.y1(), line.y2()));
  if (top > bottom) return false;
  const auto xAt = [&](double y) { return line.x1() + (y - line.y1()) * line.dx() / line.dy(); };
  const double a = line.dy() == 0 ? line.x1() : xAt(top);
  const double b = line.dy() == 0 ? line.x2() : xAt(bottom);
  return std::min(a, b) <= rect.right() && std::max(a, b) >= rect.left();
}

}  // namespace

std::optional<QRectF> LabelPlacer::find(const Request& request, bool mayCoverLines) const {
  const QSizeF size = measure(request.words, request.type).grownBy(request.pointsAt ? kFrame : QMarginsF());
  const QRectF bounds = request.within.isNull() ? room_ : request.within;
  if (size.width() > bounds.width()) return std::nullopt;
  for (const Spot& spot : request.spots) {
    const double shift = spot.side & Qt::AlignRight     ? size.width()
                         : spot.side & Qt::AlignHCenter ? size.width() / 2
                                                        : 0;
    QRectF rect({spot.anchor.x() - shift, spot.anchor.y() - size.height() / 2}, size);
    if (spot.side & Qt::AlignHCenter)
      rect.moveLeft(std::clamp(rect.left(), bounds.left(), bounds.right() - size.width()));
    const bool inRoom = rect.left() >= bounds.left() - 0.01 && rect.right() <= bounds.right() + 0.01 &&
                        rect.top() >= room_.top() && rect.bottom() <= room_.bottom();
    const auto hits = [&](const QRectF& other) { return rect.adjusted(-2, 0, 2, 0).intersects(other); };
    if (!inRoom || std::ranges::any_of(taken_, hits)) continue;
    if (request.within.isNull() && std::ranges::any_of(shapes_, hits)) continue;
    if (spot.ownerX && request.importance < kImportant) {
      const double beside = *spot.ownerX + (spot.anchor.x() < *spot.ownerX ? -0.5 : 0.5);
      const QRectF between = QRectF(spot.anchor, QPointF(beside, spot.anchor.y())).normalized();
      if (std::ranges::any_of(lines_, [&](const QLineF& line) { return crosses(line, between); })) continue;
    }
    if (mayCoverLines || std::ranges::none_of(lines_, [&](const QLineF& line) { return crosses(line, rect); }))
      return rect;
  }
  return std::nullopt;
}

void LabelPlacer::placeAll(Scene& scene) {
  std::ranges::stable_sort(requests_, std::greater{}, &Request::importance);
  for (Request& request : requests_) {
    std::optional<QRectF> rect = find(request, false);
    if (!rect && request.importance >= kImportant) {
      rect = find(request, true);
      if (request.plate.ink == Ink::None) request.plate = {Ink::Paper};
    }
    if (!rect) continue;
    taken_.push_back(*rect);
    if (request.pointsAt) {
      const QPointF tip = *request.pointsAt;
      const QLineF leader(tip, {std::clamp(tip.x(), rect->left() + 6, rect->right() - 6),
                                std::clamp(tip.y(), rect->top(), rect->bottom())});
      lines_.push_back(leader);
      if (leader.length() > 10)
        scene.add(Line{{leader.pointAt(10 / leader.length()), leader.p2()}, {request.ink, 1.5}}, request.opacity,
                  request.onset);
      scene.add(Box{*rect, {request.ink, 0.1}, {request.ink, 1.5}, 6}, request.opacity, request.onset);
      *rect -= kFrame;
      request.plate = {};
    }
    scene.add(Label{*rect, request.words, request.type, request.ink, request.plate}, request.opacity, request.onset);
  }
}

}  // namespace faultline
