// Lanes, their names, and the state that is shown beside them.
#include "model/analysis/sweep.h"
#include "views/scene/text_layout.h"
#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr TextStyle kName{14, true};
constexpr std::size_t kMostMoments = 6;
constexpr std::size_t kMostBandsLabelledOutside = 24;

QString nameOf(const Lanes::Lane& lane, std::span<const NodeSpec> nodes) {
  return lane.nodesDrawn > 1 ? translated("{} more", lane.nodesDrawn) : translated(nodes[lane.node].label);
}

/// Inside it if the words fit. If not, just its value where an earlier band says what that is of, and else beside it.
void labelBand(RunDrawing& drawing, const Band& band, const QRectF& rect, std::set<Place>& spelledOut) {
  const Ink ink = inkOf(band.tone);
  LabelPlacer::Request label{.words = translated(band.label),
                             .type = {rect.height() < 17 ? 11 : 12, true},
                             .ink = ink,
                             .importance = 70,
                             .onset = {band.during.from}};
  const QRectF inside = rect.adjusted(2, 0, -2, 0);
  const auto fits = [&] { return measure(label.words, label.type).width() <= inside.width(); };
  if (!fits()) label.type.pixels = 11;
  const bool followsAnother = !spelledOut.insert(band.place).second;
  if (!fits() && followsAnother && !band.brief.empty()) label.words = translated(band.brief);
  if (fits()) {
    const QPointF side(rect.width() / 4, 0);
    label.spots = {{rect.center()}, {rect.center() - side}, {rect.center() + side}};
    label.within = inside;
    label.plate = {ink, 0.12};
    return drawing.labels.request(std::move(label));
  }
  if (drawing.trace->bands.size() > kMostBandsLabelledOutside) return;
  label.words = translated(band.label);
  label.importance = 51;
  const double y = rect.center().y();
  const double away = band.place.row == Row::Above ? -rect.height() : rect.height();
  label.spots = {{{rect.right() + 4, y}, Qt::AlignLeft},
                 {{rect.left() - 4, y}, Qt::AlignRight},
                 {{rect.center().x(), y + away}},
                 {{rect.center().x(), y - away}}};
  drawing.labels.request(std::move(label));
}

void drawBands(RunDrawing& drawing) {
  std::set<Place> spelledOut;
  double lastRight = -1;
  const QRectF* lastRow = nullptr;
  for (const Band& band : drawing.trace->bands) {
    const Lanes::Lane* lane = drawing.lanes.of(band.place.node);
    if (!lane || !drawing.scale.range.touches(band.during.from, band.during.to)) continue;
    const QRectF& row = lane->rows[static_cast<std::size_t>(band.place.row)];
    const QRectF rect = drawing.stretch(drawing.soFar(band.during), row.top(), row.bottom());
    if (row.isNull() || (&row == lastRow && rect.right() < lastRight + 1)) continue;
    lastRow = &row;
    lastRight = rect.right();
    const Ink ink = inkOf(band.tone);
    const Onset onset{band.during.from};
    if (rect.width() < 12) {
      drawing.scene.add(Box{rect.adjusted(0, 0, rect.width() < 1 ? 1 : 0, 0), {ink, 0.4}}, 1, onset);
    } else {
      const Stroke edge{ink, 1, band.storage == Storage::Memory ? Qt::DashLine : Qt::SolidLine};
      drawing.scene.add(Box{rect, {ink, 0.12}, edge, 4}, 1, onset);
    }
    if (rect.width() < 4) continue;
    const QString words = translated(band.label);
    drawing.offer({.kind = Target::Kind::Info,
                   .rect = rect,
                   .tip = band.storage == Storage::Memory ? translated("{} (in memory)", band.label) : words});
    if (rect.width() < 12) continue;
    drawing.labels.avoid(rect);
    labelBand(drawing, band, rect, spelledOut);
  }
}

void drawGauge(RunDrawing& drawing, const Gauge& gauge) {
  const Lanes::Lane* lane = drawing.lanes.of(gauge.node);
  const QRectF row = lane ? lane->rows[static_cast<std::size_t>(Row::Gauge)] : QRectF();
  if (row.isNull()) return;
  const auto& levels = gauge.levels;
  const auto levelAfter = [&](TrueTime time) {
    return std::ranges::upper_bound(levels, time, {}, [](const auto& level) { return level.first; });
  };
  const auto first = std::prev(levelAfter(std::max(drawing.scale.range.from, TrueTime{})));
  const auto last = levelAfter(drawing.scale.range.to);
  double peak = 0;
  for (auto level = first; level < last; ++level) peak = std::max(peak, level->second);
  // A long run's levels are samples, so the top is a round number and not the highest of them.
  const double grain = std::max(1.0, roundStep(peak / 20));
  const double full = gauge.full > 0 ? gauge.full : grain * std::max(1.0, std::ceil(peak / grain));
  double x = drawing.scale.clampedX(first->first);
  for (auto level = first; level < last; ++level) {
    const double next = drawing.scale.clampedX(level + 1 < last ? level[1].first : drawing.trace->reached);
    if (next - x < 2 && level + 1 < last) continue;
    const double height = std::max(1.0, row.height() * level->second / full);
    drawing.scene.add(Box{{QPointF(std::floor(x), row.bottom() - height), QPointF(std::floor(next), row.bottom())},
                          {Ink::Good, 0.35}},
                      1, {level->first});
    x = next;
  }
  drawing.labels.request({.words = translated("{}, 0 to {}", gauge.label, full),
                          .type = {11},
                          .ink = Ink::Good,
                          .importance = 60,
                          .spots = {{{row.right() - 4, row.center().y()}, Qt::AlignRight}},
                          .onset = {drawing.scale.range.to},
                          .within = row});
}

void drawMoments(RunDrawing& drawing) {
  std::vector<const Moment*> inView;
  for (const Moment& moment : drawing.trace->moments) {
    if (drawing.scale.shows(moment.at)) inView.push_back(&moment);
  }
  if (inView.size() > kMostMoments) return;
  const auto& lanes = drawing.lanes.all();
  for (const Moment* moment : inView) {
    const double x = std::round(drawing.scale.x(moment->at)) + 0.5;
    drawing.scene.add(Line{{x, lanes.front().y, x, lanes.back().y}, {Ink::Muted, 1, Qt::DashLine}}, 1, {moment->at});
    LabelPlacer::Request label{.words = translated(moment->label), .importance = 55, .onset = {moment->at}};
    for (std::size_t i = lanes.size() - 1; i > 0; --i) {
      const double y = (lanes[i - 1].bottom + lanes[i].top) / 2;
      label.spots.insert(label.spots.end(), {{{x - 6, y}, Qt::AlignRight}, {{x + 6, y}, Qt::AlignLeft}});
    }
    drawing.labels.request(std::move(label));
  }
}

}  // namespace

double gutterFor(std::span<const NodeSpec> nodes, std::span<const Handle> handles, const QRectF& room) {
  double widest = 44;
  for (const NodeSpec& node : nodes) {
    if (node.drawnWith == kNoNode) widest = std::max(widest, measure(translated(node.label), kName).width());
  }
  const bool hasCounters = std::ranges::count(handles, Handle::Kind::Counter, &Handle::kind) > 0;
  return 14 + widest + 14 + (hasCounters ? counterWidth(room) : 0);
}

void drawLanes(RunDrawing& drawing) {
  const TimeScale& scale = drawing.scale;
  const auto& lanes = drawing.lanes.all();
  const double half = drawing.lanes.half();
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const Lanes::Lane& lane = lanes[i];
    const QRectF strip(scale.left, lane.y - half, scale.right - scale.left, 2 * half);
    const bool hovered = drawing.offer({.kind = Target::Kind::Lane, .index = lane.node, .rect = strip});
    drawing.scene.add(
        Line{{scale.left, lane.y, scale.right, lane.y}, {hovered && drawing.canEdit() ? Ink::Muted : Ink::Line, 1}});
    drawing.labels.avoid(QLineF(scale.left, lane.y, scale.right, lane.y));
    if (half < 8) continue;
    const QString name = drawing.viewpoint == kNoNode ? nameOf(lane, drawing.lanes.nodes())
                                                      : translated(drawing.lanes.nodes()[drawing.viewpoint].label);
    drawing.scene.write({drawing.room.left() + 14, lane.y}, name, half > 8 ? kName : TextStyle{12, true});
    if (!drawing.trace || drawing.options.hidesFuture || i + 1 == lanes.size() ||
        lanes[i + 1].y - lane.y < 2 * half + 20)
      continue;
    drawing.scene.write(
        {scale.left - 12, (lane.y + lanes[i + 1].y) / 2},
        elided(translated(drawing.trace->captions[lane.node]), {13, true}, scale.left - drawing.room.left() - 16),
        {13, true}, Ink::Muted, Qt::AlignRight);
  }
}

void drawState(RunDrawing& drawing) {
  if (!drawing.trace) return;
  drawBands(drawing);
  for (const Gauge& gauge : drawing.trace->gauges) drawGauge(drawing, gauge);
  drawMoments(drawing);
}

}  // namespace faultline
