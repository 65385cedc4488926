// The parameters that have a handle on a lane, and the hint that shows where to drag.
#include "model/scenario/keys.h"
#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

using Kind = Target::Kind;
constexpr std::size_t kMostPins = 60;

void drawCounter(RunDrawing& drawing, const Handle& handle, const Lanes::Lane& lane) {
  if (drawing.lanes.half() < 8) return;
  const double half = std::min(12.0, drawing.lanes.half());
  const double width = counterWidth(drawing.room);
  const QRectF pill(drawing.scale.left - width - 10, lane.y - half, width, 2 * half);
  const std::int64_t count = valueAt(drawing.run.scenario, handle.key).as<std::int64_t>();
  const QString words = width < kFullCounterWidth
                            ? translated("×{}", count)
                            : translated("{} {}", count, count == 1 ? handle.singular : handle.plural);
  const bool hovered = drawing.canEdit() && drawing.offer({.kind = Kind::Counter,
                                                           .key = handle.key,
                                                           .rect = pill,
                                                           .tip = translated("Drag sideways, or click an arrow.")});
  drawing.scene.add(Box{pill, {Ink::First, hovered ? 0.14 : 0.0}, {Ink::First, 1}, half});
  drawing.scene.paragraph(pill.adjusted(4, 0, -4, 0), drawing.canEdit() ? "‹ " + words + " ›" : words, {12, true},
                          Ink::First, Qt::AlignCenter);
}

void drawPins(RunDrawing& drawing, const Handle& handle, const Lanes::Lane& lane) {
  const Scenario& scenario = drawing.run.scenario;
  const Field& list = scenario.lab->params[scenario.lab->paramIndex(handle.key)];
  const std::size_t count = std::min(scenario.params().recordCount(list.key), kMostPins);
  for (std::size_t i = 0; i < count; ++i) {
    const std::string key = itemKey(handle.key, i, list.timeMember);
    const TrueTime at{valueAt(scenario, key).as<Duration>()};
    if (valueAt(scenario, itemKey(handle.key, i, list.nodeMember)) != Value(drawing.lanes.nodes()[handle.node].name) ||
        !drawing.scale.shows(at))
      continue;
    const QPointF point(drawing.scale.x(at), lane.y - 9);
    const QRectF around(point - QPointF(10, 10), QSizeF(20, 22));
    const bool hovered =
        drawing.canEdit() && drawing.offer({.kind = Kind::Pin,
                                            .index = static_cast<int>(i),
                                            .key = key,
                                            .at = at,
                                            .rect = around,
                                            .tip = translated("Drag to move this {}.", handle.singular)});
    drawing.scene.add(Glyph{point, Symbol::Pin, drawing.inkOfNode(handle.node), hovered ? 10.0 : 8.0});
    drawing.labels.reserve(around.adjusted(2, 2, -2, -4));
    drawing.labels.request({.words = translated("{} {}, at {}", handle.singular, i + 1, at),
                            .type = {12, true},
                            .ink = drawing.inkOfNode(handle.node),
                            .importance = 75,
                            .spots = {{point - QPointF(13, 1), Qt::AlignRight},
                                      {point + QPointF(13, -1), Qt::AlignLeft},
                                      {point + QPointF(-8, 20), Qt::AlignRight}}});
  }
}

void hintAtDragging(RunDrawing& drawing) {
  for (const Kind kind : {Kind::FaultEnd, Kind::Pin, Kind::SpanEnd}) {
    const auto target = std::ranges::find_if(
        drawing.scene.targets, [kind](const Target& each) { return each.kind == kind && each.rect.height() > 10; });
    if (target == drawing.scene.targets.end()) continue;
    const QPointF at = target->rect.center();
    LabelPlacer::Request hint{
        .words = translated("‹ drag me ›"), .type = {11, true}, .ink = Ink::First, .importance = 49, .pointsAt = at};
    for (const QPointF offset : {QPointF(0, -30), {50, -26}, {-50, -26}, {56, 0}, {0, 32}, {50, 30}, {-50, 30}})
      hint.spots.push_back({at + offset});
    return drawing.labels.request(std::move(hint));
  }
}

}  // namespace

void drawHandles(RunDrawing& drawing) {
  if (drawing.viewpoint != kNoNode) return;
  for (const Handle& handle : drawing.handles) {
    if (handle.kind == Handle::Kind::Counter) drawCounter(drawing, handle, *drawing.lanes.of(handle.node));
    if (handle.kind == Handle::Kind::Pins) drawPins(drawing, handle, *drawing.lanes.of(handle.node));
  }
  drawGrips(drawing);
  if (drawing.options.hintsAtDragging && drawing.index == 0) hintAtDragging(drawing);
}

}  // namespace faultline
