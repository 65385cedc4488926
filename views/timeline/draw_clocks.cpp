// Wall clocks that are wrong: a ruler on the lane, and a mark at each step.
#include "model/scenario/fault_kinds.h"
#include "views/scene/geometry.h"
#include "views/scene/text_layout.h"
#include "views/timeline/measures.h"
#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

using namespace measures;
using Kind = Target::Kind;

/// A ruler is cut into stretches: one from the start of the run, and one from each step of the clock.
struct StretchStart {
  TrueTime at;
  int fault = -1;

  auto operator<=>(const StretchStart&) const = default;
};

/// What the scenario's faults do to one wall clock.
struct ClockFaults {
  std::vector<Clock::Step> steps;
  double ppm = 0;
  std::vector<StretchStart> starts{StretchStart{}};  // in order of time
};

/// Nodes on one host share a clock.
ClockFaults clockFaultsOf(const RunDrawing& drawing, NodeId node) {
  const std::vector<Fault>& faults = drawing.run.scenario.faults;
  const std::vector<NodeSpec>& nodes = drawing.lanes.nodes();
  ClockFaults found;
  for (int i = 0; i < std::ssize(faults); ++i) {
    const Fault& fault = faults[i];
    if (specOf(fault.kind).shape != FaultShape::Instant) continue;
    if (hostOf(nodes, findNode(nodes, fault.node)) != hostOf(nodes, node)) continue;
    found.ppm += fault.ppm;
    if (fault.kind != FaultKind::Skew) continue;
    found.steps.push_back({fault.at, fault.by});
    found.starts.push_back({.at = fault.at, .fault = i});
  }
  std::ranges::sort(found.starts);
  return found;
}

Text describeClockError(Duration lead, double ppm) {
  Text words = text("true time");
  if (lead > 0s) words = text("+{}", lead);
  if (lead < 0s) words = text("{}", lead);
  if (ppm != 0) words = text("{}, drifting {} ppm", words, ppm);
  if (lead != 0s || ppm != 0) words = text("{} (simulated)", words);
  return words;
}

/// Draws one stretch, and returns it so that labels can sit on it.
Box drawStrip(RunDrawing& drawing, NodeId node, int fault, const QRectF& rect) {
  const bool hovered = drawing.canEdit() &&
                       drawing.addTarget({.kind = Kind::Ruler,
                                          .index = fault,
                                          .key = drawing.lanes.nodes()[node].name,
                                          .rect = rect,
                                          .tip = translated("This node's wall clock. Slide it left to put it ahead.")});
  const Ink ink = drawing.inkOfNode(node);
  const Box strip{.rect = rect,
                  .fill = {ink, hovered ? ruler::kHoveredTint : ruler::kTint},
                  .stroke = {hovered ? ink : Ink::Line},
                  .radius = ruler::kRadius};
  drawing.scene.add(strip);
  drawing.labels.avoid(rect);
  return strip;
}

void labelClockError(RunDrawing& drawing, const Box& strip, const Text& error) {
  const QRectF inside = narrowed(strip.rect, ruler::kTextPadding);
  const QPointF centre = strip.rect.center();
  const QString inFull = translated(drawing.canEdit() ? "‹ wall clock: {} ›" : "wall clock: {}", error);
  const bool fits = measure(inFull, ruler::kErrorText).width() < inside.width();
  drawing.labels.request({.words = fits ? inFull : translated(error),
                          .style = ruler::kErrorText,
                          .ink = strip.fill.ink,
                          .priority = priority::kClockError,
                          .spots = {LabelSpot::rightOf({inside.left(), centre.y()}), LabelSpot::centredOn(centre)},
                          .within = inside,
                          .background = strip.fill});
}

/// `readings` are what the clock says at the two ends of the strip, in seconds.
void drawReadings(RunDrawing& drawing, const Box& strip, Field::Range readings) {
  if (readings.most <= readings.least) return;
  const QRectF& rect = strip.rect;
  const Ink ink = strip.fill.ink;
  for (const Tick& tick : ticksAlong(readings, Units::Seconds, rect.width())) {
    const double x = rect.left() + rect.width() * (tick.value - readings.least) / (readings.most - readings.least);
    drawing.scene.add(Line{{x, rect.bottom() - ruler::kTickInside, x, rect.bottom() + ruler::kTickOutside}, {ink}});
    // It is placed by its left end, since a centred label would slide away from its tick at the strip's ends.
    const QPointF leftEnd(x - measure(tick.label, ruler::kTickText).width() / 2,
                          rect.center().y() - ruler::kTickTextRaisedBy);
    drawing.labels.request({.words = tick.label,
                            .style = ruler::kTickText,
                            .ink = ink,
                            .priority = priority::kRulerTick,
                            .spots = {LabelSpot::rightOf(leftEnd)},
                            .within = narrowed(rect, ruler::kTextPadding),
                            .background = strip.fill});
  }
}

/// The lane's wall clock, as a second ruler that slides against true time.
void drawRuler(RunDrawing& drawing, const Lanes::Lane& lane) {
  const ClockFaults faults = clockFaultsOf(drawing, lane.node);
  const Clock clock({}, faults.ppm, faults.steps, {});
  const Clock withoutDrift({}, 0, faults.steps, {});
  const auto readingAt = [&](TrueTime time) { return toSeconds(clock.wall(time).time_since_epoch()); };
  const Interval inView = drawing.scale.range;
  for (std::size_t i = 0; i < faults.starts.size(); ++i) {
    const StretchStart& start = faults.starts[i];
    const TrueTime end = i + 1 < faults.starts.size() ? faults.starts[i + 1].at : kNever;
    const Interval during{std::max(start.at, inView.from), std::min(end, inView.to)};
    const QRectF rect = drawing.rectOver(during, lane.ruler.top(), lane.ruler.bottom());
    if (rect.width() < ruler::kLeastWidth) continue;
    const Box strip = drawStrip(drawing, lane.node, start.fault, rect);
    const Duration lead = withoutDrift.wall(during.from).time_since_epoch() - during.from.time_since_epoch();
    labelClockError(drawing, strip, describeClockError(lead, faults.ppm));
    // At the very end, the clock has already taken its next step.
    drawReadings(drawing, strip, {readingAt(during.from), readingAt(during.to - 1ns)});
  }
}

void labelClockStep(RunDrawing& drawing, const Fault& fault, QPointF mark) {
  const QPointF under(mark.x(), mark.y() + drawing.lanes.halfHeight() + lane::kLabelClearance);
  drawing.labels.request({.words = translated(fault.by > 0s ? "step +{}" : "step {}", fault.by),
                          .style = clock_step::kText,
                          .ink = Ink::Warning,
                          .priority = priority::kClockStep,
                          .spots = {LabelSpot::centredOn(under), LabelSpot::leftOf(under, clock_step::kLabelGap),
                                    LabelSpot::rightOf(under, clock_step::kLabelGap),
                                    LabelSpot::below(under, clock_step::kSecondLabelRow)}});
}

}  // namespace

void drawRulers(RunDrawing& drawing) {
  for (const Lanes::Lane& lane : drawing.lanes.all()) {
    if (!lane.ruler.isNull()) drawRuler(drawing, lane);
  }
}

void drawClockStep(RunDrawing& drawing, const Fault& fault, int index) {
  const Lanes::Lane* lane = drawing.laneNamed(fault.node);
  if (!lane || !drawing.scale.shows(fault.at)) return;
  const QPointF mark(drawing.scale.x(fault.at), lane->y);
  const auto column = [&](double halfWidth, double belowLane) {
    return QRectF(QPointF(mark.x() - halfWidth, lane->top), mark + QPointF(halfWidth, belowLane));
  };
  const QRectF target = column(clock_step::kTargetHalfWidth, clock_step::kTargetBelowLane);
  const bool hovered =
      drawing.canEdit() && drawing.addTarget({.kind = Kind::FaultBody, .index = index, .at = fault.at, .rect = target});
  const double lineWidth = hovered ? clock_step::kHoveredLineWidth : clock_step::kLineWidth;
  const double radius = hovered ? clock_step::kHoveredRadius : clock_step::kRadius;
  drawing.scene.add(Line{{QPointF(mark.x(), lane->top), mark}, {Ink::Warning, lineWidth}});
  drawing.scene.add(Glyph{mark, Symbol::Diamond, Ink::Warning, radius});
  drawing.labels.reserve(column(clock_step::kLineWidth / 2, clock_step::kRadius));
  labelClockStep(drawing, fault, mark);
}

}  // namespace faultline
