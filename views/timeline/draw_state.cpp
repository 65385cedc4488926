// The state that is shown beside the lanes: bands, gauges, and the moments that matter on every lane.
#include "model/analysis/sweep.h"
#include "views/scene/geometry.h"
#include "views/scene/text_layout.h"
#include "views/timeline/measures.h"
#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

using namespace measures;

std::vector<LabelSpot> spotsAroundBand(const QRectF& rect, Row row) {
  const QPointF centre = rect.center();
  const double awayFromLane = row == Row::Above ? -rect.height() : rect.height();
  return {LabelSpot::rightOf({rect.right(), centre.y()}, band::kLabelGap),
          LabelSpot::leftOf({rect.left(), centre.y()}, band::kLabelGap),
          LabelSpot::centredOn({centre.x(), centre.y() + awayFromLane}),
          LabelSpot::centredOn({centre.x(), centre.y() - awayFromLane})};
}

/// Inside it if the words fit. If not, just its value where an earlier band says what that is of, and else beside it.
void labelBand(RunDrawing& drawing, const Band& band, const QRectF& rect, bool followsAnother) {
  const Ink ink = inkOf(band.tone);
  LabelRequest label{.words = translated(band.label),
                     .style = rect.height() < band::kLeastHeightForFullText ? band::kSmallText : band::kText,
                     .ink = ink,
                     .onset = {band.during.from}};
  const QRectF inside = narrowed(rect, band::kTextPadding);
  const auto fitsInside = [&] { return measure(label.words, label.style).width() <= inside.width(); };
  if (!fitsInside()) label.style = band::kSmallText;
  if (!fitsInside() && followsAnother && !band.brief.empty()) label.words = translated(band.brief);
  if (fitsInside()) {
    label.priority = priority::kInsideBand;
    label.spots = LabelSpot::along(rect);
    label.within = inside;
    label.background = {ink, band::kTint};
  } else {
    if (drawing.trace->bands.size() > band::kMostLabelledOutside) return;
    label.words = translated(band.label);
    label.priority = priority::kBesideBand;
    label.spots = spotsAroundBand(rect, band.place.row);
  }
  drawing.labels.request(std::move(label));
}

Box boxOf(const Band& band, QRectF rect) {
  const Ink ink = inkOf(band.tone);
  if (rect.width() < band::kLeastFullWidth) {
    if (rect.width() < 1) rect.setWidth(rect.width() + 1);
    return {.rect = rect, .fill = {ink, band::kSliverTint}};
  }
  const Stroke edge{.ink = ink, .style = band.storage == Storage::Memory ? Qt::DashLine : Qt::SolidLine};
  return {.rect = rect, .fill = {ink, band::kTint}, .stroke = edge, .radius = band::kRadius};
}

QString tipOf(const Band& band) {
  return band.storage == Storage::Memory ? translated("{} (in memory)", band.label) : translated(band.label);
}

void drawBands(RunDrawing& drawing) {
  std::set<Place> labelledRows;
  const QRectF* lastRow = nullptr;
  double lastRight = 0;
  for (const Band& band : drawing.trace->bands) {
    const Lanes::Lane* lane = drawing.lanes.of(band.place.node);
    if (!lane || !drawing.scale.range.touches(band.during.from, band.during.to)) continue;
    // What no node knows is the monitor's judgement, which would give a hidden outcome away.
    if (band.storage == Storage::Truth && drawing.options.hidesFuture) continue;
    const QRectF& row = lane->row(band.place.row);
    const QRectF rect = drawing.rectOver(drawing.knownPartOf(band.during), row.top(), row.bottom());
    const bool addsNoPixel = &row == lastRow && rect.right() < lastRight + 1;
    if (row.isNull() || addsNoPixel) continue;
    lastRow = &row;
    lastRight = rect.right();

    drawing.scene.add(boxOf(band, rect), kOpaque, {band.during.from});
    if (rect.width() < band::kLeastWidthForTip) continue;
    drawing.addTarget({.kind = Target::Kind::Info, .rect = rect, .tip = tipOf(band)});
    if (rect.width() < band::kLeastFullWidth) continue;
    drawing.labels.avoid(rect);
    const bool followsAnother = labelledRows.contains(band.place);
    labelledRows.insert(band.place);
    labelBand(drawing, band, rect, followsAnother);
  }
}

using Levels = std::span<const std::pair<TrueTime, double>>;

/// From the level that holds at the start of the range to the last that begins in it.
Levels levelsIn(const Gauge& gauge, Interval range) {
  const auto firstAfter = [&](TrueTime time) {
    return std::ranges::upper_bound(gauge.levels, time, {}, [](const auto& level) { return level.first; });
  };
  const auto first = std::prev(firstAfter(std::max(range.from, TrueTime{})));
  return {first, std::max(first, firstAfter(range.to))};
}

/// The level that fills the gauge's row.
double fullLevelOf(const Gauge& gauge, Levels levels) {
  if (gauge.full > 0) return gauge.full;
  double peak = 0;
  for (const auto& [since, level] : levels) peak = std::max(peak, level);
  // A long run's levels are samples, so the top is a round number and not the highest of them.
  const double grain = std::max(1.0, roundStep(peak / gauge::kStepsToPeak));
  return grain * std::max(1.0, std::ceil(peak / grain));
}

void drawLevels(RunDrawing& drawing, Levels levels, double full, const QRectF& row) {
  if (levels.empty()) return;
  double left = drawing.scale.clampedX(levels.front().first);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const auto& [since, level] = levels[i];
    const bool isLast = i + 1 == levels.size();
    const double right = drawing.scale.clampedX(isLast ? drawing.trace->reached : levels[i + 1].first);
    if (right - left < gauge::kNarrowestColumn && !isLast) continue;
    const double height = std::max(1.0, row.height() * level / full);
    const QRectF column(QPointF(std::floor(left), row.bottom() - height), QPointF(std::floor(right), row.bottom()));
    drawing.scene.add(Box{.rect = column, .fill = {Ink::Good, gauge::kTint}}, kOpaque, {since});
    left = right;
  }
}

void drawGauge(RunDrawing& drawing, const Gauge& gauge) {
  const Lanes::Lane* lane = drawing.lanes.of(gauge.node);
  if (!lane || lane->row(Row::Gauge).isNull()) return;
  const QRectF& row = lane->row(Row::Gauge);
  const Levels levels = levelsIn(gauge, drawing.scale.range);
  const double full = fullLevelOf(gauge, levels);
  drawLevels(drawing, levels, full, row);
  drawing.labels.request({.words = translated("{}, 0 to {}", gauge.label, full),
                          .style = gauge::kText,
                          .ink = Ink::Good,
                          .priority = priority::kGauge,
                          .spots = {LabelSpot::leftOf({row.right(), row.center().y()}, gauge::kTextRightMargin)},
                          .onset = {drawing.scale.range.to},
                          .within = row});
}

/// A line across all lanes, with its label in the lowest gap that has room.
void drawMoment(RunDrawing& drawing, const Moment& moment) {
  const std::vector<Lanes::Lane>& lanes = drawing.lanes.all();
  const double x = pixelCentre(drawing.scale.x(moment.at));
  const Onset onset{moment.at};
  drawing.scene.add(Line{{x, lanes.front().y, x, lanes.back().y}, {.ink = Ink::Muted, .style = Qt::DashLine}}, kOpaque,
                    onset);
  LabelRequest label{.words = translated(moment.label), .priority = priority::kMoment, .onset = onset};
  for (std::size_t i = lanes.size() - 1; i > 0; --i) {
    const QPointF inGap(x, (lanes[i - 1].bottom + lanes[i].top) / 2);
    label.addSpots({LabelSpot::leftOf(inGap, moment::kLabelGap), LabelSpot::rightOf(inGap, moment::kLabelGap)});
  }
  drawing.labels.request(std::move(label));
}

void drawMoments(RunDrawing& drawing) {
  std::vector<const Moment*> inView;
  for (const Moment& moment : drawing.trace->moments) {
    if (drawing.scale.shows(moment.at)) inView.push_back(&moment);
  }
  if (inView.size() > moment::kMostShown) return;
  for (const Moment* moment : inView) drawMoment(drawing, *moment);
}

}  // namespace

void drawState(RunDrawing& drawing) {
  if (!drawing.trace) return;
  drawBands(drawing);
  for (const Gauge& gauge : drawing.trace->gauges) drawGauge(drawing, gauge);
  drawMoments(drawing);
}

}  // namespace faultline
