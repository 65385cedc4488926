#include "views/charts/chart_layout.h"

#include "model/scenario/fault_words.h"
#include "views/charts/line_names.h"
#include "views/scene/text_layout.h"
#include "views/timeline/draw_faults.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr double kDotRadius = 3.5;

// A sweep's marker: a line down the plot, under a pill that gives its value.
constexpr double kMarkerHeadroom = 24;
constexpr QMarginsF kMarkerTargetMargins(20, kMarkerHeadroom, 20, 8);
constexpr double kMarkerLineWidth = 1.5;
constexpr double kMarkerBelowPlot = 2;
constexpr TextStyle kPillText{.pixels = 12, .bold = true};
constexpr double kPillAbovePlot = 23;
constexpr double kPillHeight = 19;
constexpr double kPillPadding = 8;
constexpr double kPillRadius = 10;
constexpr double kPillLeftOverhang = 6;
constexpr double kPillRightMargin = 2;

// The faults on a plot over time.
constexpr int kMostFaults = 20;
constexpr double kFaultTint = 0.22;
constexpr TextStyle kFaultText{.pixels = 12, .bold = true};
constexpr double kFaultLabelAbovePlot = 9;
constexpr double kFaultHeadroom = 18;
// How far above the plot labels may reach.
constexpr double kLabelReach = 9;
constexpr double kLabelReachWithFaults = 19;

void addLinesAsShapes(Scene& scene, const ChartData& data, const PlotArea& area) {
  const auto placed = [&](const QList<QPointF>& points) {
    QPolygonF line;
    for (const QPointF point : points) line << area.point(point.x(), point.y());
    return line;
  };
  for (const ChartSeries& series : data.series) {
    if (series.least.isEmpty()) continue;
    QPolygonF lower = placed(series.least);
    std::ranges::reverse(lower);
    scene.add(Polygon{.points = placed(series.most) + lower, .fill = {series.ink}}, kBandOpacity);
  }
  for (const ChartSeries& series : data.series) {
    if (series.joined)
      scene.add(Polygon{.points = placed(series.points), .stroke = {series.ink, series.width, series.style}});
  }
}

void drawMarker(Scene& scene, const PlotArea& area, double value, const QString& words, const QRectF& room) {
  const double x = area.point(std::clamp(value, area.x.least, area.x.most), 0).x();
  const double width = measure(words, kPillText).width() + 2 * kPillPadding;
  const double leftmost = area.rect.left() - kPillLeftOverhang;
  const double rightmost = room.right() - width - kPillRightMargin;
  const double left = std::max(leftmost, std::min(x - width / 2, rightmost));
  const QRectF pill(left, area.rect.top() - kPillAbovePlot, width, kPillHeight);
  scene.add(Line{{x, pill.bottom(), x, area.rect.bottom() + kMarkerBelowPlot}, {Ink::Text, kMarkerLineWidth}});
  scene.add(Box{.rect = pill, .fill = {Ink::Text}, .radius = kPillRadius});
  scene.write(pill.center(), words, kPillText, Ink::Paper, Qt::AlignHCenter);
}

bool lastsAWhile(const Fault& fault) { return specOf(fault.kind).shape == FaultShape::Interval; }

/// Shades each fault's time. Returns the grips, which go on top of the lines.
Scene drawFaultsOnPlot(Scene& scene, LabelPlacer& labels, const Scenario& scenario, const PlotArea& area,
                       const Target* hovered) {
  const TimeScale scale = area.timeScale();
  const int count = std::min(kMostFaults, static_cast<int>(scenario.faults.size()));
  Scene grips;
  for (int i = 0; i < count; ++i) {
    const Fault& fault = scenario.faults[i];
    if (!lastsAWhile(fault) || !scale.shows(fault.at)) continue;
    const double left = scale.x(fault.at);
    const double right = std::max(left + 1, scale.clampedX(fault.during().to));
    const QRectF bar(QPointF(left, area.rect.top()), QPointF(right, area.rect.bottom()));
    scene.add(Box{.rect = bar, .fill = {inkOfFault(fault.kind), kFaultTint}});
    labels.request({.words = translated(describeFault(fault, scenario.nodes())),
                    .style = kFaultText,
                    .ink = inkOfFault(fault.kind),
                    .priority = priority::kFaultOnChart,
                    .spots = {LabelSpot::above({bar.center().x(), bar.top()}, kFaultLabelAbovePlot)}});
    if (!hovered) continue;
    scene.targets.push_back({.kind = Target::Kind::FaultBody, .index = i, .at = fault.at, .rect = bar});
    addFaultGrips(grips, fault, i, bar, scale, *hovered, /*runIndex=*/0);
  }
  return grips;
}

}  // namespace

Symbol dotSymbolOf(const ChartSeries& series) { return series.style == Qt::DashLine ? Symbol::Diamond : Symbol::Dot; }

void layOutSeries(Scene& scene, const Chart& chart, const PlotArea& area, double opacity) {
  if (chart.canvas) {
    const auto paint = [chart](QPainter& painter, const QRectF& rect, const Theme& theme) {
      chart.canvas->paint(painter, rect, chart.data, theme);
    };
    scene.add(Inset{.rect = area.rect, .paint = paint, .subject = chart.data.get()}, opacity);
  } else {
    addLinesAsShapes(scene, *chart.data, area);
  }
  for (const ChartSeries& series : chart.data->series) {
    if (!series.dotted) continue;
    for (const QPointF point : series.points)
      scene.add(Glyph{area.point(point.x(), point.y()), dotSymbolOf(series), series.ink, kDotRadius}, opacity);
  }
}

PlotArea layOutSweep(Scene& scene, const Chart& chart, const Value& present, const QRectF& room, bool interactive,
                     double opacity) {
  const PlotArea area = layOutAxes(scene, *chart.data, room, kMarkerHeadroom, opacity);
  layOutSeries(scene, chart, area, opacity);
  if (interactive) scene.targets.push_back({.kind = Target::Kind::Marker, .rect = area.rect + kMarkerTargetMargins});
  if (const std::optional<double> value = present.number()) {
    QString words = spell(*value, chart.data->xUnits);
    if (interactive) words = "‹ " + words + " ›";
    drawMarker(scene, area, *value, words, room);
  }
  return area;
}

PlotArea layOutPlot(Scene& scene, const Chart& chart, const Scenario& scenario, const QRectF& room,
                    const Target* hovered, const TimeScale* alignedWith) {
  const bool hasFaults = std::ranges::any_of(scenario.faults, lastsAWhile);
  const PlotArea area = layOutAxes(scene, *chart.data, room, hasFaults ? kFaultHeadroom : 0, kOpaque, alignedWith);
  if (hovered) scene.targets.push_back({.kind = Target::Kind::Plot, .rect = area.rect});
  const double labelReach = hasFaults ? kLabelReachWithFaults : kLabelReach;
  LabelPlacer labels(area.rect.adjusted(0, -labelReach, 0, 0));
  Scene grips = drawFaultsOnPlot(scene, labels, scenario, area, hovered);
  layOutSeries(scene, chart, area, kOpaque);
  nameLines(labels, *chart.data, area);
  scene.append(std::move(grips));
  labels.placeAll(scene);
  return area;
}

}  // namespace faultline
