// Faults. They come from the scenario and not from the trace, so they follow the hand while a big run is under way.
#include "views/timeline/draw_faults.h"

#include "model/scenario/fault_words.h"
#include "model/scenario/keys.h"
#include "views/scene/geometry.h"
#include "views/scene/text_layout.h"
#include "views/timeline/measures.h"
#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

using namespace measures;
using Kind = Target::Kind;

/// A fault between two nodes lies in the gap under the upper of their lanes.
double barCentreY(const Lanes::Lane* lane, const Lanes::Lane* peer) {
  if (lane == peer) return lane->y;
  const Lanes::Lane* upper = std::min(lane, peer);
  return (upper->bottom + std::next(upper)->top) / 2;
}

/// Null if it is not in view.
QRectF barOf(const RunDrawing& drawing, const Fault& fault) {
  if (specOf(fault.kind).shape != FaultShape::Interval || !drawing.scale.range.touches(fault.at, fault.during().to))
    return {};
  const Lanes::Lane* lane = drawing.laneNamed(fault.node);
  const Lanes::Lane* peer = fault.peer.empty() ? lane : drawing.laneNamed(fault.peer);
  if (!lane || !peer) return {};
  const double y = barCentreY(lane, peer);
  const double halfHeight = drawing.lanes.halfHeight() - fault::kInsetInLane;
  QRectF bar = drawing.rectOver(fault.during(), y - halfHeight, y + halfHeight);
  bar.setWidth(std::max(bar.width(), fault::kLeastWidth));
  return bar;
}

/// Which pixels the plain bars of many faults have filled, so that one that would add none is left out.
class Coverage {
 public:
  /// A bar that starts at `right` still has its least width, and both ends are rounded.
  explicit Coverage(double right) : columns_(static_cast<std::size_t>(right + fault::kLeastWidth) + 2) {}

  /// Whether it fills any more.
  bool add(const QRectF& bar, Ink ink) {
    std::vector<std::uint8_t>& row = rows_.try_emplace({bar.top(), ink}, columns_).first->second;
    const auto from = row.begin() + qRound(bar.left());
    const auto to = row.begin() + qRound(bar.right());
    if (std::find(from, to, 0) == to) return false;
    std::fill(from, to, 1);
    return true;
  }

 private:
  std::size_t columns_;
  std::map<std::pair<double, Ink>, std::vector<std::uint8_t>> rows_;
};

std::vector<LabelSpot> spotsAroundBar(const QRectF& bar) {
  const double row = bar.height() / 2 + fault::kLabelDistance;
  const QPointF raised(0, -fault::kLabelDistance);
  return {LabelSpot::above(bar.center(), row),
          LabelSpot::below(bar.center(), row),
          LabelSpot::rightOf(bar.topRight() + raised),
          LabelSpot::leftOf(bar.topLeft() + raised),
          LabelSpot::above(bar.center(), 2 * row),
          LabelSpot::below(bar.center(), 2 * row),
          LabelSpot::below(bar.center(), fault::kLastResortLabelRow * row)};
}

void labelBar(RunDrawing& drawing, const Fault& fault, const QRectF& bar) {
  const bool isLow = bar.height() < fault::kLeastHeightForFullText;
  LabelRequest label{.words = translated(describeFault(fault, drawing.lanes.nodes())),
                     .style = isLow ? fault::kSmallText : fault::kTextInside,
                     .ink = inkOfFault(fault.kind),
                     .priority = priority::kFault};
  const bool fitsInside = measure(label.words, label.style).width() < bar.width() - 2 * fault::kTextPadding;
  if (fitsInside) {
    label.spots = LabelSpot::along(bar);
    label.within = narrowed(bar, fault::kTextPadding);
    label.background = {label.ink, fault::kTint};
  } else {
    label.style = isLow ? fault::kSmallText : fault::kTextOutside;
    label.spots = spotsAroundBar(bar);
    if (drawing.showsDensity()) label.background = {Ink::Paper};
  }
  drawing.labels.request(std::move(label));
}

/// In full, a bar is hatched and labelled. Otherwise, or if it is too narrow for that, it is plain.
void drawBar(RunDrawing& drawing, const Fault& fault, const QRectF& bar, bool inFull) {
  const Ink ink = inkOfFault(fault.kind);
  if (!inFull || bar.width() < fault::kLeastFullWidth) {
    drawing.scene.add(Box{.rect = bar, .fill = {ink}});
    return;
  }
  const Stroke edge{ink, fault::kEdgeWidth, fault.kind == FaultKind::Suspend ? Qt::DashLine : Qt::SolidLine};
  drawing.scene.add(Box{.rect = bar, .fill = {ink, fault::kTint}, .stroke = edge, .hatched = true});
  drawing.labels.avoid(widened(bar, fault::kClearance));
  labelBar(drawing, fault, bar);
}

void drawHalo(RunDrawing& drawing, const QRectF& bar, Ink ink, bool isSelected) {
  const double tint = isSelected ? fault::kSelectedHaloTint : fault::kHoveredHaloTint;
  drawing.scene.add(Box{.rect = grown(bar, fault::kHaloWidth), .fill = {ink, tint}, .radius = fault::kHaloRadius});
}

void drawScenarioFaults(RunDrawing& drawing) {
  const std::vector<Fault>& faults = drawing.run.scenario.faults;
  int countInView = 0;
  Coverage coverage(drawing.scale.right);
  for (int i = 0; i < std::ssize(faults); ++i) {
    const Fault& fault = faults[i];
    const QRectF bar = barOf(drawing, fault);
    if (bar.isNull()) continue;
    ++countInView;
    const Ink ink = inkOfFault(fault.kind);
    const bool inFull = countInView <= fault::kMostInFull;
    const bool isSelected = drawing.hasSelection() && drawing.options.selection.fault == i;
    if (!inFull) {
      const bool addsPixels = coverage.add(bar, ink);
      if (!addsPixels && !isSelected) continue;
    }
    const bool hovered =
        drawing.canEdit() && drawing.addTarget({.kind = Kind::FaultBody, .index = i, .at = fault.at, .rect = bar});
    if (isSelected || hovered) drawHalo(drawing, bar, ink, isSelected);
    drawBar(drawing, fault, bar, inFull);
  }
}

/// They look like the scenario's pauses, but cannot be dragged.
void drawLabPauses(RunDrawing& drawing) {
  for (const LabPause& labPause : drawing.trace->labPauses) {
    const Fault pause{.kind = FaultKind::Pause,
                      .node = drawing.lanes.nodes()[labPause.node].name,
                      .at = labPause.during.from,
                      .length = labPause.during.length()};
    const QRectF bar = barOf(drawing, pause);
    const bool inFull = bar.width() > fault::kLeastFullLabPauseWidth;
    if (!bar.isNull()) drawBar(drawing, pause, bar, inFull);
  }
}

/// `end` is FaultStart or FaultEnd.
QRectF gripTargetRect(const QRectF& bar, Kind end) {
  const double inside = std::min(fault_grip::kTargetInside, bar.width() * fault_grip::kMostShareOfBar);
  const double left = end == Kind::FaultEnd ? bar.right() - inside : bar.left() - fault_grip::kTargetOutside;
  return {left, bar.top() - fault_grip::kOverhang, fault_grip::kTargetOutside + inside,
          bar.height() + 2 * fault_grip::kOverhang};
}

QRectF gripRect(const QRectF& bar, Kind end, bool hovered) {
  const double shift = bar.width() < fault_grip::kNarrowBar ? fault_grip::kShiftOutwards : 0;
  const double x = end == Kind::FaultEnd ? bar.right() + shift : bar.left() - shift;
  const double width = hovered ? fault_grip::kHoveredWidth : fault_grip::kWidth;
  const double halfHeight = std::min(bar.height() / 2 + fault_grip::kOverhang, fault_grip::kMostHalfHeight);
  return rectAround({x, bar.center().y()}, {width, 2 * halfHeight});
}

}  // namespace

Ink inkOfFault(FaultKind kind) {
  return kind == FaultKind::Crash || kind == FaultKind::Partition ? Ink::Bad : Ink::Warning;
}

void addFaultGrips(Scene& scene, const Fault& fault, int index, const QRectF& bar, const TimeScale& scale,
                   const Target& hovered, int runIndex) {
  for (const Kind end : {Kind::FaultStart, Kind::FaultEnd}) {
    // An end that is out of sight can be taken hold of at the edge.
    const TrueTime at = end == Kind::FaultEnd ? std::min(fault.during().to, scale.range.to) : fault.at;
    if (!scale.shows(at)) continue;
    const Target target{.kind = end, .index = index, .runIndex = runIndex, .at = at, .rect = gripTargetRect(bar, end)};
    scene.targets.push_back(target);
    scene.add(Box{.rect = gripRect(bar, end, target.is(hovered)),
                  .fill = {inkOfFault(fault.kind)},
                  .radius = fault_grip::kRadius});
  }
}

void drawFaults(RunDrawing& drawing) {
  if (drawing.hasViewpoint()) return;
  drawScenarioFaults(drawing);
  if (drawing.trace) drawLabPauses(drawing);
}

void drawFaultGrips(RunDrawing& drawing) {
  const std::vector<Fault>& faults = drawing.run.scenario.faults;
  int countInView = 0;
  for (int i = 0; i < std::ssize(faults) && countInView < fault::kMostInFull; ++i) {
    const Fault& fault = faults[i];
    const bool isClockStep = fault.kind == FaultKind::Skew && fault.at > TrueTime{} && drawing.scale.shows(fault.at);
    const QRectF bar = barOf(drawing, fault);
    if (isClockStep || !bar.isNull()) ++countInView;
    if (isClockStep) drawClockStep(drawing, fault, i);
    if (!bar.isNull() && drawing.canEdit())
      addFaultGrips(drawing.scene, fault, i, bar, drawing.scale, drawing.options.hovered, drawing.runIndex);
  }
}

}  // namespace faultline
