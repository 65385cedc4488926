// The parameters that have a handle on a lane, and the hint that shows where to drag.
#include "model/scenario/keys.h"
#include "views/scene/geometry.h"
#include "views/timeline/measures.h"
#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

using namespace measures;
using Kind = Target::Kind;

bool hasCompactCounters(const QRectF& room) { return room.width() < counter::kNarrowRoom; }

QString counterWords(const RunDrawing& drawing, const Handle& handle) {
  const std::int64_t count = valueAt(drawing.run.scenario, handle.key).as<std::int64_t>();
  if (hasCompactCounters(drawing.room)) return translated("×{}", count);
  return translated("{} {}", count, count == 1 ? handle.singular : handle.plural);
}

void drawCounter(RunDrawing& drawing, const Handle& handle, const Lanes::Lane& lane) {
  if (drawing.lanes.halfHeight() < lane::kLeastHalfHeightForWords) return;
  const double halfHeight = std::min(counter::kMostHalfHeight, drawing.lanes.halfHeight());
  const double width = counterWidth(drawing.room);
  const QRectF pill(drawing.scale.left - width - counter::kRightMargin, lane.y - halfHeight, width, 2 * halfHeight);
  const bool hovered = drawing.canEdit() && drawing.addTarget({.kind = Kind::Counter,
                                                               .key = handle.key,
                                                               .rect = pill,
                                                               .tip = translated("Drag sideways, or click an arrow.")});
  const double tint = hovered ? counter::kHoveredTint : 0;
  drawing.scene.add(Box{.rect = pill, .fill = {Ink::First, tint}, .stroke = {Ink::First}, .radius = halfHeight});
  QString words = counterWords(drawing, handle);
  if (drawing.canEdit()) words = "‹ " + words + " ›";
  drawing.scene.paragraph(narrowed(pill, counter::kTextPadding), words, counter::kText, Ink::First, Qt::AlignCenter);
}

void labelPin(RunDrawing& drawing, const Handle& handle, std::size_t record, TrueTime at, QPointF centre) {
  const QPointF beside = centre - QPointF(0, pin::kLabelRaisedBy);
  const QPointF under = centre + QPointF(0, pin::kSecondLabelRow);
  drawing.labels.request(
      {.words = translated("{} {}, at {}", handle.singular, record + 1, at),
       .style = pin::kText,
       .ink = drawing.inkOfNode(handle.node),
       .priority = priority::kPin,
       .spots = {LabelSpot::leftOf(beside, pin::kLabelGap), LabelSpot::rightOf(beside, pin::kLabelGap),
                 LabelSpot::leftOf(under, pin::kRadius)}});
}

/// `timeKey` is the key of the record's time, which dragging the pin changes.
void drawPin(RunDrawing& drawing, const Handle& handle, const Lanes::Lane& lane, std::size_t record,
             const std::string& timeKey) {
  const TrueTime at{valueAt(drawing.run.scenario, timeKey).as<Duration>()};
  if (!drawing.scale.shows(at)) return;
  const QPointF centre(drawing.scale.x(at), lane.y - pin::kAboveLane);
  const QRectF target(centre - QPointF(pin::kHoveredRadius, pin::kHoveredRadius), pin::kTarget);
  const bool hovered =
      drawing.canEdit() && drawing.addTarget({.kind = Kind::Pin,
                                              .index = static_cast<int>(record),
                                              .key = timeKey,
                                              .at = at,
                                              .rect = target,
                                              .tip = translated("Drag to move this {}.", handle.singular)});
  const double radius = hovered ? pin::kHoveredRadius : pin::kRadius;
  drawing.scene.add(Glyph{centre, Symbol::Pin, drawing.inkOfNode(handle.node), radius});
  drawing.labels.reserve(target - pin::kTargetMargins);
  labelPin(drawing, handle, record, at, centre);
}

/// A pin for each record of the handle's list that belongs to the handle's node.
void drawPins(RunDrawing& drawing, const Handle& handle, const Lanes::Lane& lane) {
  const Scenario& scenario = drawing.run.scenario;
  const Field& list = scenario.lab->params[scenario.lab->paramIndex(handle.key)];
  const Value nodeName(drawing.lanes.nodes()[handle.node].name);
  const std::size_t count = std::min(scenario.params().recordCount(list.key), pin::kMostShown);
  for (std::size_t record = 0; record < count; ++record) {
    if (valueAt(scenario, itemKey(handle.key, record, list.nodeMember)) == nodeName)
      drawPin(drawing, handle, lane, record, itemKey(handle.key, record, list.timeMember));
  }
}

/// The best thing to try dragging first, or null.
const Target* targetToHintAt(const Scene& scene) {
  for (const Kind kind : {Kind::FaultEnd, Kind::Pin, Kind::SpanEnd}) {
    for (const Target& target : scene.targets) {
      if (target.kind == kind && target.rect.height() > drag_hint::kLeastTargetHeight) return &target;
    }
  }
  return nullptr;
}

void hintAtDragging(RunDrawing& drawing) {
  const Target* target = targetToHintAt(drawing.scene);
  if (!target) return;
  const QPointF at = target->rect.center();
  LabelRequest hint{.words = translated("‹ drag me ›"),
                    .style = drag_hint::kText,
                    .ink = Ink::First,
                    .priority = priority::kDragHint,
                    .pointsAt = at};
  for (const QPointF offset : drag_hint::kOffsets) hint.spots.push_back(LabelSpot::centredOn(at + offset));
  drawing.labels.request(std::move(hint));
}

}  // namespace

double counterWidth(const QRectF& room) {
  return hasCompactCounters(room) ? counter::kCompactWidth : counter::kFullWidth;
}

void drawHandles(RunDrawing& drawing) {
  if (drawing.hasViewpoint()) return;
  for (const Handle& handle : drawing.handles) {
    if (handle.kind == Handle::Kind::Counter) drawCounter(drawing, handle, *drawing.lanes.of(handle.node));
    if (handle.kind == Handle::Kind::Pins) drawPins(drawing, handle, *drawing.lanes.of(handle.node));
  }
  drawFaultGrips(drawing);
  if (drawing.options.hintsAtDragging && drawing.runIndex == 0) hintAtDragging(drawing);
}

}  // namespace faultline
