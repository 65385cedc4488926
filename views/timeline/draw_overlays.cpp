// What is laid over a run: where it diverges from another, an explanation's numbers, and the fading of the rest.
#include "views/timeline/measures.h"
#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

using namespace measures;

/// Null if nothing in this run is being explained.
const Explanation* explanationOf(const RunDrawing& drawing) {
  return drawing.hasSelection() ? drawing.options.explanation : nullptr;
}

/// Null if the sentence's event is not in view. A fault that holds from the start is always in view.
const Lanes::Lane* laneInViewOf(const RunDrawing& drawing, const Explanation::Item& item) {
  const bool isStandingFault = item.fault >= 0 && item.at == TrueTime{};
  if (!drawing.scale.shows(item.at) && !isStandingFault) return nullptr;
  return item.node < std::ssize(drawing.lanes.nodes()) ? drawing.lanes.of(item.node) : nullptr;
}

/// Beside its event, and then moved towards the middle of the view until it is clear of the badges before it.
QRectF placeBadge(const RunDrawing& drawing, const Lanes::Lane& lane, QPointF event,
                  const std::vector<QRectF>& placed) {
  const TimeScale& scale = drawing.scale;
  const bool isLastLane = &lane == &drawing.lanes.all().back();
  const QPointF corner = event + (isLastLane ? badge::kOffsetAbove : badge::kOffsetBelow);
  QRectF rect(corner, QSizeF(2 * badge::kRadius, 2 * badge::kRadius));
  rect.moveLeft(std::max(rect.left(), scale.left));
  const bool isOnTheLeft = event.x() < (scale.left + scale.right) / 2;
  while (std::ranges::any_of(placed, [&](const QRectF& other) { return other.intersects(rect); }))
    rect.translate(isOnTheLeft ? badge::kSpacing : -badge::kSpacing, 0);
  return rect;
}

bool isAfterPlayhead(const RunDrawing& drawing, const Onset& onset) {
  const std::optional<Playhead>& playhead = drawing.options.playhead;
  if (!playhead || onset.isScenery()) return false;
  // The playhead counts the events of the first run only.
  return onset.at > playhead->at || (drawing.runIndex == 0 && onset.step > playhead->step);
}

}  // namespace

void drawDivergence(RunDrawing& drawing, const Divergence& divergence) {
  if (!drawing.scale.shows(divergence.at)) return;
  const QRectF& room = drawing.room;
  const double x = drawing.scale.x(divergence.at);
  const Onset onset{divergence.at};
  drawing.scene.add(Line{{x, room.top(), x, room.bottom()}, {Ink::Third, divergence::kLineWidth, Qt::DashDotLine}},
                    kOpaque, onset);
  if (drawing.runIndex != 0) return;
  LabelRequest label{.words = translated("the runs part here, at {}", divergence.at),
                     .style = divergence::kText,
                     .ink = Ink::Third,
                     .priority = priority::kDivergence,
                     .onset = onset};
  const double firstY = room.top() + divergence::kSpotSpacing;
  for (int row = 0; row * divergence::kSpotSpacing < room.height(); ++row) {
    const QPointF onLine(x, firstY + row * divergence::kSpotSpacing);
    label.addSpots(
        {LabelSpot::leftOf(onLine, divergence::kLabelGap), LabelSpot::rightOf(onLine, divergence::kLabelGap)});
  }
  drawing.labels.request(std::move(label));
}

Scene explanationBadges(RunDrawing& drawing) {
  Scene badges;
  const Explanation* explanation = explanationOf(drawing);
  if (!explanation) return badges;
  std::vector<QRectF> placed;
  for (std::size_t i = 0; i < explanation->items.size(); ++i) {
    const Explanation::Item& item = explanation->items[i];
    const Lanes::Lane* lane = laneInViewOf(drawing, item);
    if (!lane) continue;
    const QPointF event(drawing.scale.clampedX(item.at), lane->y);
    const QRectF rect = placeBadge(drawing, *lane, event, placed);
    placed.push_back(rect);
    drawing.labels.reserve(rect);
    badges.add(Line{{rect.center(), event}, {Ink::Text}});
    badges.add(Glyph{rect.center(), Symbol::Dot, Ink::Text, badge::kRadius});
    badges.write(rect.center(), translated("{}", i + 1), badge::kText, Ink::Paper, Qt::AlignHCenter);
  }
  return badges;
}

void fadeItems(RunDrawing& drawing) {
  if (drawing.options.hidesFuture)
    std::erase_if(drawing.scene.items, [&](const Item& item) { return isAfterPlayhead(drawing, item.onset); });
  const Explanation* explanation = explanationOf(drawing);
  for (Item& item : drawing.scene.items) {
    if (item.onset.isScenery()) continue;
    if (isAfterPlayhead(drawing, item.onset)) item.opacity *= opacity::kAfterPlayhead;
    if (!explanation || explanation->slice.contains(item.onset.step)) continue;
    const bool belongsToEvent = item.onset.step != 0;
    item.opacity *= belongsToEvent ? opacity::kOutsideExplanation : opacity::kBesideExplanation;
  }
}

}  // namespace faultline
