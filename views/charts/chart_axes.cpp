// A chart's frame: its title, legend, grid and axes.
#include "views/charts/chart_layout.h"
#include "views/scene/geometry.h"
#include "views/scene/text_layout.h"

namespace faultline {
namespace {

constexpr QMarginsF kChartMargins(12, 6, 14, 4);

constexpr TextStyle kTitleText{.pixels = 13, .bold = true};
constexpr TextStyle kLegendText{.pixels = 12, .bold = true};
constexpr double kLegendRowHeight = 16;
constexpr double kBelowLegend = 9;  // from the middle of its last row
constexpr double kLegendGap = 10;
constexpr double kSwatchWidth = 22;
constexpr double kSwatchGap = 4;
constexpr double kSwatchLineWidth = 2.5;
constexpr double kSwatchDotX = 16;
constexpr double kSwatchDotRadius = 4;

constexpr double kLeastHeadroom = 9;
constexpr double kLeastPlotSide = 10;
constexpr double kPlotRightMargin = 6;
constexpr TextStyle kTickText{.pixels = kTickPixels};

constexpr double kLevelSpacing = 24;
constexpr double kLeastLevelLabelWidth = 16;
constexpr double kLevelLabelGap = 8;
constexpr double kGutterPadding = 10;
constexpr double kGridTint = 0.3;
constexpr double kZeroLineTint = 0.9;

// These are measured down from the bottom of the plot.
constexpr double kTickTop = 2;
constexpr double kTickBottom = 7;
constexpr double kTickLabelY = 16;
constexpr double kAxisHeight = 20;
constexpr double kGapBetweenTickLabels = 4;

/// `at` is the middle of its left end.
void drawSwatch(Scene& scene, const ChartSeries& series, QPointF at) {
  if (series.joined) {
    scene.add(Line{{at, at + QPointF(kSwatchWidth, 0)}, {series.ink, kSwatchLineWidth, series.style}});
  } else {
    scene.add(Glyph{at + QPointF(kSwatchDotX, 0), dotSymbolOf(series), series.ink, kSwatchDotRadius});
  }
}

/// With a gap after each entry.
double legendWidthOf(const ChartData& data) {
  double width = 0;
  for (const ChartSeries& series : data.series)
    width += kSwatchWidth + kSwatchGap + kLegendGap + measure(series.name, kLegendText).width();
  return width;
}

/// The legend stands beside the title if it fits there, and else under it. Returns where the two end.
double layOutHeading(Scene& scene, const ChartData& data, const QRectF& room) {
  const QRectF titleRoom(room.left(), room.top(), room.width(), 2 * lineHeight(kTitleText));
  const double titleHeight = scene.paragraph(titleRoom, data.title, kTitleText);
  const double legendWidth = legendWidthOf(data);
  const bool fitsBeside = measure(data.title, kTitleText).width() + legendWidth + kLegendGap < room.width();
  QPointF at = fitsBeside ? QPointF(room.right() - legendWidth + kLegendGap, room.top())
                          : QPointF(room.left(), room.top() + titleHeight);
  at.ry() += kLegendRowHeight / 2;
  for (const ChartSeries& series : data.series) {
    const QString name = elided(series.name, kLegendText, room.width() - kSwatchWidth - kSwatchGap);
    const double end = at.x() + kSwatchWidth + kSwatchGap + measure(name, kLegendText).width();
    if (end > room.right() + 1) at = {room.left(), at.y() + kLegendRowHeight};
    drawSwatch(scene, series, at);
    const QRectF written = scene.write(at + QPointF(kSwatchWidth + kSwatchGap, 0), name, kLegendText, series.ink);
    at.setX(written.right() + kLegendGap);
  }
  return at.y() + kBelowLegend;
}

double widestLabel(const std::vector<Tick>& levels) {
  double widest = kLeastLevelLabelWidth;
  for (const Tick& level : levels) widest = std::max(widest, measure(level.label, kTickText).width());
  return widest;
}

Field::Range neverEmpty(Field::Range range) {
  if (range.most <= range.least) range.most = range.least + 1;
  return range;
}

/// Only if the plot then stays in its room, and keeps more than half of its width.
void alignTimeAxis(PlotArea& area, const TimeScale& scale, double roomRight) {
  const double left = scale.x(TrueTime{fromSeconds(area.x.least)});
  const double right = scale.x(TrueTime{fromSeconds(area.x.most)});
  if (left >= area.rect.left() && right <= roomRight && right - left > area.rect.width() / 2)
    area.rect = {QPointF(left, area.rect.top()), QPointF(right, area.rect.bottom())};
}

void drawLevels(Scene& scene, const PlotArea& area, const std::vector<Tick>& levels, double gridOpacity) {
  for (const Tick& level : levels) {
    const double y = area.point(0, level.value).y();
    const QRectF gridLine(area.rect.left(), std::round(y), area.rect.width(), 1);
    scene.add(Box{.rect = gridLine, .fill = {Ink::Line, level.value == 0 ? kZeroLineTint : kGridTint}}, gridOpacity);
    scene.write({area.rect.left() - kLevelLabelGap, pixelCentre(y)}, level.label, kTickText, Ink::Muted,
                Qt::AlignRight);
  }
}

void drawTicks(Scene& scene, const PlotArea& area, Units units, const QRectF& room) {
  const double bottom = area.rect.bottom();
  double freeFrom = room.left();
  for (const Tick& tick : ticksAlong(area.x, units, area.rect.width())) {
    const double x = pixelCentre(area.point(tick.value, 0).x());
    scene.add(Line{{x, bottom + kTickTop, x, bottom + kTickBottom}, {Ink::Muted}});
    const double halfWidth = measure(tick.label, kTickText).width() / 2;
    const bool fits = x - halfWidth > freeFrom && x + halfWidth < room.right();
    if (!fits) continue;
    const QRectF written = scene.write({x, bottom + kTickLabelY}, tick.label, kTickText, Ink::Muted, Qt::AlignHCenter);
    freeFrom = written.right() + kGapBetweenTickLabels;
  }
}

}  // namespace

PlotArea layOutAxes(Scene& scene, const ChartData& data, const QRectF& room, double headroom, double gridOpacity,
                    const TimeScale* alignedWith) {
  const QRectF inside = room - kChartMargins;
  const double top = std::round(layOutHeading(scene, data, inside) + std::max(headroom, kLeastHeadroom));
  const double bottom = std::max(top + kLeastPlotSide, std::round(inside.bottom() - kAxisHeight));
  const std::vector<Tick> levels = ticksOver(data.y, data.yUnits, (bottom - top) / kLevelSpacing);
  const double left = std::round(inside.left() + widestLabel(levels) + kGutterPadding);
  const double right = std::max(left + kLeastPlotSide, std::round(inside.right() - kPlotRightMargin));
  PlotArea area{.rect = {QPointF(left, top), QPointF(right, bottom)}, .x = neverEmpty(data.x), .y = neverEmpty(data.y)};
  if (alignedWith) alignTimeAxis(area, *alignedWith, room.right());
  drawLevels(scene, area, levels, gridOpacity);
  drawTicks(scene, area, data.xUnits, room);
  return area;
}

}  // namespace faultline
