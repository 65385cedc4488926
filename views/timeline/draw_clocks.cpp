// Wall clocks that are wrong: a ruler on the lane, and a mark at each step.
#include "model/scenario/fault_kinds.h"
#include "views/scene/text_layout.h"
#include "views/ticks.h"
#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

using Kind = Target::Kind;

/// The lane's wall clock, as a second ruler that slides against true time. Each step starts a new stretch.
void drawRuler(RunDrawing& drawing, const Lanes::Lane& lane) {
  const Scenario& scenario = drawing.run.scenario;
  const std::vector<NodeSpec>& nodes = drawing.lanes.nodes();
  std::vector<std::pair<TrueTime, int>> starts{{TrueTime{}, -1}};
  std::vector<Clock::Step> steps;
  double ppm = 0;
  for (int i = 0; i < std::ssize(scenario.faults); ++i) {
    const Fault& fault = scenario.faults[i];
    if (specOf(fault.kind).shape != FaultShape::Instant ||
        hostOf(nodes, findNode(nodes, fault.node)) != hostOf(nodes, lane.node))
      continue;
    ppm += fault.ppm;
    if (fault.kind != FaultKind::Skew) continue;
    steps.push_back({fault.at, fault.by});
    starts.emplace_back(fault.at, i);
  }
  std::ranges::sort(starts);
  const Clock clock({}, ppm, steps, {});
  const Clock skewOnly({}, 0, steps, {});
  const Ink ink = drawing.inkOfNode(lane.node);
  for (std::size_t s = 0; s < starts.size(); ++s) {
    const Interval during{std::max(starts[s].first, drawing.scale.range.from),
                          std::min(s + 1 < starts.size() ? starts[s + 1].first : kNever, drawing.scale.range.to)};
    const QRectF strip = drawing.stretch(during, lane.ruler.top(), lane.ruler.bottom());
    if (strip.width() < 2) continue;
    const bool hovered = drawing.canEdit() &&
                         drawing.offer({.kind = Kind::Ruler,
                                        .index = starts[s].second,
                                        .key = nodes[lane.node].name,
                                        .rect = strip,
                                        .tip = translated("This node's wall clock. Slide it left to put it ahead.")});
    drawing.scene.add(Box{strip, {ink, hovered ? 0.16 : 0.07}, {hovered ? ink : Ink::Line, 1}, 3});
    drawing.labels.avoid(strip);
    const Duration lead = skewOnly.wall(during.from).time_since_epoch() - during.from.time_since_epoch();
    Text chip = lead == 0s ? text("true time") : text(lead > 0s ? "+{}" : "{}", lead);
    if (ppm != 0) chip = text("{}, drifting {} ppm", chip, ppm);
    if (lead != 0s || ppm != 0) chip = text("{} MOCK", chip);
    const QRectF inside = strip.adjusted(4, 0, -4, 0);
    const TextStyle bold{12, true};
    const QString full = translated(drawing.canEdit() ? "‹ wall clock: {} ›" : "wall clock: {}", chip);
    drawing.labels.request({.words = measure(full, bold).width() < inside.width() ? full : translated(chip),
                            .type = bold,
                            .ink = ink,
                            .importance = 92,
                            .spots = {{{inside.left(), strip.center().y()}, Qt::AlignLeft}, {strip.center()}},
                            .within = inside,
                            .plate = {ink, hovered ? 0.16 : 0.07}});
    const Field::Range readings{toSeconds(clock.wall(during.from).time_since_epoch()),
                                toSeconds(clock.wall(during.to - 1ns).time_since_epoch())};
    if (readings.most <= readings.least) continue;
    for (const Tick& tick : ticksAlong(readings, Units::Seconds, strip.width())) {
      const double x = strip.left() + strip.width() * (tick.value - readings.least) / (readings.most - readings.least);
      drawing.scene.add(Line{{x, strip.bottom() - 4, x, strip.bottom() + 2}, {ink, 1}});
      drawing.labels.request(
          {.words = tick.label,
           .type = {11},
           .ink = ink,
           .importance = 50,
           .spots = {{{x - measure(tick.label, {11}).width() / 2, strip.center().y() - 2}, Qt::AlignLeft}},
           .within = inside,
           .plate = {ink, hovered ? 0.16 : 0.07}});
    }
  }
}

}  // namespace

void drawRulers(RunDrawing& drawing) {
  for (const Lanes::Lane& lane : drawing.lanes.all()) {
    if (!lane.ruler.isNull()) drawRuler(drawing, lane);
  }
}

void drawClockStep(RunDrawing& drawing, const Fault& fault, int index) {
  const Lanes::Lane* lane = drawing.lanes.of(findNode(drawing.lanes.nodes(), fault.node));
  if (!lane || !drawing.scale.shows(fault.at)) return;
  const double x = drawing.scale.x(fault.at);
  const bool hovered =
      drawing.canEdit() && drawing.offer({.kind = Kind::FaultBody,
                                          .index = index,
                                          .at = fault.at,
                                          .rect = {QPointF(x - 7, lane->top), QPointF(x + 7, lane->y + 9)}});
  drawing.scene.add(Line{{x, lane->top, x, lane->y}, {Ink::Warning, hovered ? 3.0 : 2.0}});
  drawing.scene.add(Glyph{{x, lane->y}, Symbol::Diamond, Ink::Warning, hovered ? 10.0 : 8.0});
  drawing.labels.reserve({QPointF(x - 1, lane->top), QPointF(x + 1, lane->y + 8)});
  const double y = lane->y + drawing.lanes.half() + 8;
  drawing.labels.request(
      {.words = translated(fault.by > 0s ? "step +{}" : "step {}", fault.by),
       .type = {12, true},
       .ink = Ink::Warning,
       .importance = 88,
       .spots = {{{x, y}}, {{x - 6, y}, Qt::AlignRight}, {{x + 6, y}, Qt::AlignLeft}, {{x, y + 15}}}});
}

}  // namespace faultline
