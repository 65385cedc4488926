#include "views/scene/labels.h"

#include "views/scene/geometry.h"
#include "views/scene/text_layout.h"

namespace faultline {
namespace {

constexpr double kSideClearance = 2;
constexpr double kRoundingError = 0.01;
/// The search for lines between a label and what it names stops this short, or it would find that line itself.
constexpr double kShortOfOwner = 0.5;

constexpr QMarginsF kCalloutPadding(8, 4, 8, 4);
constexpr double kCalloutRadius = 6;
constexpr double kCalloutTint = 0.1;
constexpr double kCalloutLineWidth = 1.5;
/// A callout's line stops this short of its point, so as not to cover the mark there.
constexpr double kLeaderGap = 10;

bool crosses(const QLineF& line, const QRectF& rect) {
  const double top = std::max(rect.top(), std::min(line.y1(), line.y2()));
  const double bottom = std::min(rect.bottom(), std::max(line.y1(), line.y2()));
  if (top > bottom) return false;
  const auto xAt = [&](double y) { return line.x1() + (y - line.y1()) * line.dx() / line.dy(); };
  const bool isLevel = line.dy() == 0;
  const double enters = isLevel ? line.x1() : xAt(top);
  const double leaves = isLevel ? line.x2() : xAt(bottom);
  return std::min(enters, leaves) <= rect.right() && std::max(enters, leaves) >= rect.left();
}

bool touchesAny(const QRectF& rect, const std::vector<QRectF>& others) {
  const QRectF withClearance = widened(rect, kSideClearance);
  return std::ranges::any_of(others, [&](const QRectF& other) { return withClearance.intersects(other); });
}

/// A centred label slides sideways to stay within the bounds.
QRectF rectAt(const LabelSpot& spot, QSizeF size, const QRectF& bounds) {
  QRectF rect = anchoredRect(spot.anchor, size, spot.side);
  if (spot.side & Qt::AlignHCenter)
    rect.moveLeft(std::clamp(rect.left(), bounds.left(), bounds.right() - size.width()));
  return rect;
}

bool mayCoverLines(const LabelRequest& request) { return request.priority >= priority::kMayCoverLines; }

void addLabel(Scene& scene, const LabelRequest& request, const QRectF& rect, Fill background) {
  scene.add(
      Label{.rect = rect, .words = request.words, .style = request.style, .ink = request.ink, .background = background},
      request.opacity, request.onset);
}

}  // namespace

bool LabelPlacer::liesInRoom(const QRectF& rect, const QRectF& bounds) const {
  return rect.left() >= bounds.left() - kRoundingError && rect.right() <= bounds.right() + kRoundingError &&
         rect.top() >= room_.top() && rect.bottom() <= room_.bottom();
}

bool LabelPlacer::isCrossedByLine(const QRectF& rect) const {
  return std::ranges::any_of(lines_, [&](const QLineF& line) { return crosses(line, rect); });
}

bool LabelPlacer::isCutOffFromOwner(const LabelSpot& spot) const {
  if (!spot.ownerX) return false;
  const bool isOnTheLeft = spot.anchor.x() < *spot.ownerX;
  const double besideOwner = isOnTheLeft ? *spot.ownerX - kShortOfOwner : *spot.ownerX + kShortOfOwner;
  return isCrossedByLine(QRectF(spot.anchor, QPointF(besideOwner, spot.anchor.y())).normalized());
}

std::optional<QRectF> LabelPlacer::findPlace(const LabelRequest& request, Lines lines) const {
  const QMarginsF padding = request.pointsAt ? kCalloutPadding : QMarginsF();
  const QSizeF size = measure(request.words, request.style).grownBy(padding);
  const bool sitsOnShape = !request.within.isNull();
  const QRectF bounds = sitsOnShape ? request.within : room_;
  if (size.width() > bounds.width()) return std::nullopt;
  for (const LabelSpot& spot : request.spots) {
    const QRectF rect = rectAt(spot, size, bounds);
    if (!liesInRoom(rect, bounds) || touchesAny(rect, taken_)) continue;
    if (!sitsOnShape && touchesAny(rect, shapes_)) continue;
    if (!mayCoverLines(request) && isCutOffFromOwner(spot)) continue;
    if (lines == Lines::Covered || !isCrossedByLine(rect)) return rect;
  }
  return std::nullopt;
}

void LabelPlacer::addCallout(Scene& scene, const LabelRequest& request, const QRectF& frame) {
  const Stroke stroke{request.ink, kCalloutLineWidth};
  const QPointF tip = *request.pointsAt;
  const QPointF onFrame(std::clamp(tip.x(), frame.left() + kCalloutRadius, frame.right() - kCalloutRadius),
                        std::clamp(tip.y(), frame.top(), frame.bottom()));
  const QLineF leader(tip, onFrame);
  lines_.push_back(leader);
  if (leader.length() > kLeaderGap)
    scene.add(Line{{leader.pointAt(kLeaderGap / leader.length()), onFrame}, stroke}, request.opacity, request.onset);
  scene.add(Box{.rect = frame, .fill = {request.ink, kCalloutTint}, .stroke = stroke, .radius = kCalloutRadius},
            request.opacity, request.onset);
  addLabel(scene, request, frame - kCalloutPadding, Fill{});
}

void LabelPlacer::placeAll(Scene& scene) {
  std::ranges::stable_sort(requests_, std::greater{}, &LabelRequest::priority);
  for (const LabelRequest& request : requests_) {
    Fill background = request.background;
    std::optional<QRectF> rect = findPlace(request, Lines::Avoided);
    if (!rect && mayCoverLines(request)) {
      rect = findPlace(request, Lines::Covered);
      if (background.ink == Ink::None) background = {Ink::Paper};
    }
    if (!rect) continue;
    taken_.push_back(*rect);
    if (request.pointsAt) {
      addCallout(scene, request, *rect);
    } else {
      addLabel(scene, request, *rect, background);
    }
  }
}

}  // namespace faultline
