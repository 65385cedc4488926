// Faults. They come from the scenario and not from the trace, so they follow the hand while a big run is under way.
#include "model/scenario/keys.h"
#include "views/scene/text_layout.h"
#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

using Kind = Target::Kind;
constexpr int kMostInFull = 60;

/// Null if it is not in view.
QRectF barOf(const RunDrawing& drawing, const Fault& fault) {
  if (specOf(fault.kind).shape != FaultShape::Interval || !drawing.scale.range.touches(fault.at, fault.during().to))
    return {};
  const Lanes::Lane* lane = drawing.lanes.of(findNode(drawing.lanes.nodes(), fault.node));
  const Lanes::Lane* other = fault.peer.empty() ? lane : drawing.lanes.of(findNode(drawing.lanes.nodes(), fault.peer));
  if (!lane || !other) return {};
  const double half = drawing.lanes.half() - 1;
  QRectF bar = drawing.stretch(fault.during(), lane->y - half, lane->y + half);
  if (lane != other) {
    const double middle = (std::min(lane, other)->bottom + std::next(std::min(lane, other))->top) / 2;
    bar = drawing.stretch(fault.during(), middle - half, middle + half);
  }
  bar.setWidth(std::max(bar.width(), 2.0));
  return bar;
}

/// Which pixels the plain bars of many faults have filled, so that one that would add none is left out.
class Coverage {
 public:
  explicit Coverage(double right) : columns_(static_cast<std::size_t>(right) + 4) {}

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

void drawBar(RunDrawing& drawing, const QRectF& bar, Ink ink, const Text& words, Qt::PenStyle edge, bool inFull) {
  if (bar.width() < 8 || !inFull) return drawing.scene.add(Box{bar, {ink}});
  drawing.scene.add(Box{bar, {ink, 0.14}, {ink, 1.5, edge}, 0, true});
  drawing.labels.avoid(bar.adjusted(-4, 0, 4, 0));
  LabelPlacer::Request label{
      .words = translated(words), .type = {bar.height() < 18 ? 11 : 13, true}, .ink = ink, .importance = 90};
  const QPointF side(bar.width() / 4, 0);
  if (measure(label.words, label.type).width() < bar.width() - 16) {
    label.spots = {{bar.center()}, {bar.center() - side}, {bar.center() + side}};
    label.within = bar.adjusted(8, 0, -8, 0);
    label.plate = {ink, 0.14};
  } else {
    const QPointF up(0, bar.height() / 2 + 10);
    label.type.pixels = std::min(label.type.pixels, 12);
    if (drawing.detail < 1) label.plate = {Ink::Paper};
    label.spots = {{bar.center() - up},
                   {bar.center() + up},
                   {bar.topRight() + QPointF(0, -10), Qt::AlignLeft},
                   {bar.topLeft() + QPointF(0, -10), Qt::AlignRight},
                   {bar.center() - 2 * up},
                   {bar.center() + 2 * up},
                   {bar.center() + 3 * up}};
  }
  drawing.labels.request(std::move(label));
}

}  // namespace

Ink inkOfFault(FaultKind kind) {
  return kind == FaultKind::Crash || kind == FaultKind::Partition ? Ink::Bad : Ink::Warning;
}

void addFaultGrips(Scene& scene, const Fault& fault, int index, const QRectF& bar, const TimeScale& scale,
                   const Target& hovered, int runIndex) {
  const double reach = std::min(bar.height() / 2 + 3, 18.0);
  for (const Kind kind : {Kind::FaultStart, Kind::FaultEnd}) {
    const bool isEnd = kind == Kind::FaultEnd;
    // An end that is out of sight can be taken hold of at the edge.
    const TrueTime at = isEnd ? std::min(fault.during().to, scale.range.to) : fault.at;
    if (!scale.shows(at)) continue;
    const double x = isEnd ? bar.right() : bar.left();
    const double inward = std::min(6.0, bar.width() / 4);
    const Target grip{.kind = kind,
                      .index = index,
                      .runIndex = runIndex,
                      .at = at,
                      .rect = {x - (isEnd ? inward : 8), bar.top() - 3, 8 + inward, bar.height() + 6}};
    const double width = grip.is(hovered) ? 8 : 6;
    const double outward = bar.width() < 12 ? (isEnd ? 3 : -3) : 0;
    scene.targets.push_back(grip);
    scene.add(
        Box{{x + outward - width / 2, bar.center().y() - reach, width, 2 * reach}, {inkOfFault(fault.kind)}, {}, 3});
  }
}

void drawFaults(RunDrawing& drawing) {
  if (drawing.viewpoint != kNoNode) return;
  const std::vector<Fault>& faults = drawing.run.scenario.faults;
  int drawn = 0;
  Coverage coverage(drawing.scale.right);
  for (int i = 0; i < std::ssize(faults); ++i) {
    const Fault& fault = faults[i];
    const QRectF bar = barOf(drawing, fault);
    if (bar.isNull()) continue;
    const bool inFull = ++drawn <= kMostInFull;
    const bool picked = drawing.options.selection.fault == i && drawing.options.selection.runIndex == drawing.index;
    if (!inFull && !coverage.add(bar, inkOfFault(fault.kind)) && !picked) continue;
    const bool hovered =
        drawing.canEdit() && drawing.offer({.kind = Kind::FaultBody, .index = i, .at = fault.at, .rect = bar});
    if (picked || hovered)
      drawing.scene.add(Box{bar.adjusted(-3, -3, 3, 3), {inkOfFault(fault.kind), picked ? 0.55 : 0.3}, {}, 4});
    drawBar(drawing, bar, inkOfFault(fault.kind), inFull ? describeFault(fault, drawing.lanes.nodes()) : Text(),
            fault.kind == FaultKind::Suspend ? Qt::DashLine : Qt::SolidLine, inFull);
  }
  if (drawing.trace) {
    for (const LabPause& labPause : drawing.trace->labPauses) {
      const Fault pause{.node = drawing.lanes.nodes()[labPause.node].name,
                        .at = labPause.during.from,
                        .length = labPause.during.length()};
      if (const QRectF bar = barOf(drawing, pause); !bar.isNull())
        drawBar(drawing, bar, Ink::Warning, describeFault(pause, drawing.lanes.nodes()), Qt::SolidLine,
                bar.width() > 40);
    }
  }
}

void drawGrips(RunDrawing& drawing) {
  if (drawing.viewpoint != kNoNode) return;
  const std::vector<Fault>& faults = drawing.run.scenario.faults;
  for (int i = 0, drawn = 0; i < std::ssize(faults) && drawn < kMostInFull; ++i) {
    const bool isStep =
        faults[i].kind == FaultKind::Skew && faults[i].at > TrueTime{} && drawing.scale.shows(faults[i].at);
    const QRectF bar = barOf(drawing, faults[i]);
    drawn += isStep || !bar.isNull() ? 1 : 0;
    if (isStep) drawClockStep(drawing, faults[i], i);
    if (!bar.isNull() && drawing.canEdit())
      addFaultGrips(drawing.scene, faults[i], i, bar, drawing.scale, drawing.options.hovered, drawing.index);
  }
}

}  // namespace faultline
