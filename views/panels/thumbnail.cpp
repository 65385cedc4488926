#include "views/panels/thumbnail.h"

#include <QPainter>

#include "views/charts/chart_layout.h"
#include "views/scene/painter.h"
#include "views/timeline/layout.h"

namespace faultline {
namespace {

/// The scene is laid out large, and then drawn this much smaller.
constexpr double kShrink = 0.42;
constexpr QMarginsF kPlotMargins(6, 10, 6, 6);
constexpr double kPlotLineWidth = 2.5;

Scene sketchOfPlot(const RunSet& runSet, const QRectF& room) {
  const ChartData data = chartOfPlot(runSet, /*exhibit=*/0);
  const PlotArea area{.rect = room - kPlotMargins, .x = data.x, .y = data.y};
  Scene scene;
  for (const ChartSeries& series : data.series) {
    for (qsizetype i = 1; i < series.points.size(); ++i) {
      const auto at = [&](qsizetype index) { return area.point(series.points[index].x(), series.points[index].y()); };
      scene.add(Line{{at(i - 1), at(i)}, {series.ink, kPlotLineWidth, series.style}});
    }
  }
  return scene;
}

Scene sketchOf(const RunSet& runSet, const QRectF& room) {
  if (runSet.main().scenario.lab->leadsWithPlot) return sketchOfPlot(runSet, room);
  return layOutTimeline(runSet, {.range = fitted(runSet), .thumbnail = true}, room).scene;
}

}  // namespace

Thumbnail thumbnailOf(const ThumbnailOrder& order, const Outcome& outcome) {
  const RunSet runSet{.runs = {Run{.scenario = order.scenario, .outcome = std::make_shared<const Outcome>(outcome)}}};
  const QRectF room({}, order.size / kShrink);
  QImage picture((order.size * order.pixelRatio).toSize(), QImage::Format_RGB32);
  picture.fill(order.theme->colour(Ink::Paper));
  QPainter painter(&picture);
  painter.scale(order.pixelRatio * kShrink, order.pixelRatio * kShrink);
  paintScene(painter, sketchOf(runSet, room), *order.theme);
  painter.end();
  return {.picture = picture, .verdict = outcome.worst()};
}

}  // namespace faultline
