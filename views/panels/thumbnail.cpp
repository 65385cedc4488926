#include "views/panels/thumbnail.h"

#include <QPainter>

#include "views/charts/chart_layout.h"
#include "views/scene/painter.h"
#include "views/timeline/layout.h"

namespace faultline {
namespace {

constexpr double kShrink = 0.42;

Scene sketchOfPlot(const RunSet& runSet, const QRectF& room) {
  const ChartData data = chartOfPlot(runSet, 0);
  const PlotArea area{room.adjusted(6, 10, -6, -6), data.x, data.y};
  Scene scene;
  for (const ChartSeries& series : data.series) {
    for (qsizetype i = 1; i < series.points.size(); ++i) {
      const auto at = [&](qsizetype index) { return area.point(series.points[index].x(), series.points[index].y()); };
      scene.add(Line{{at(i - 1), at(i)}, {series.ink, 2.5, series.style}});
    }
  }
  return scene;
}

}  // namespace

Thumbnail thumbnailOf(const ThumbnailOrder& order, const Outcome& outcome) {
  const RunSet runSet{{Run{order.scenario, {}, true, std::make_shared<const Outcome>(outcome)}}};
  const QRectF room({}, order.size / kShrink);
  QImage picture((order.size * order.pixelsEach).toSize(), QImage::Format_RGB32);
  picture.fill(order.theme->colour(Ink::Paper));
  QPainter painter(&picture);
  painter.scale(order.pixelsEach * kShrink, order.pixelsEach * kShrink);
  paintScene(painter,
             order.scenario.lab->leadsWithPlot
                 ? sketchOfPlot(runSet, room)
                 : layOutTimeline(runSet, {.range = fitted(runSet), .thumbnail = true}, room).scene,
             *order.theme);
  painter.end();
  return {picture, outcome.worst()};
}

}  // namespace faultline
