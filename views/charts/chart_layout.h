#pragma once

#include "views/charts/chart_canvas.h"
#include "views/scene/scene.h"
#include "views/timeline/scale.h"

namespace faultline {

/// Where data goes.
struct PlotArea {
  QRectF rect;
  Field::Range x{0, 1}, y{0, 1};

  /// From data to pixels.
  QPointF point(double across, double up) const {
    return {rect.left() + rect.width() * (across - x.least) / (x.most - x.least),
            rect.bottom() - rect.height() * (up - y.least) / (y.most - y.least)};
  }
  /// From pixels to data.
  QPointF data(QPointF at) const {
    return {x.least + (at.x() - rect.left()) / rect.width() * (x.most - x.least),
            y.least + (rect.bottom() - at.y()) / rect.height() * (y.most - y.least)};
  }
  /// For a plot over time, whose x is in seconds from zero.
  TimeScale timeScale() const {
    return {.range = {TrueTime{}, TrueTime{fromSeconds(x.most)}}, .left = rect.left(), .right = rect.right()};
  }
};

/// A chart ready to be shown.
struct Chart {
  std::shared_ptr<const ChartData> data;
  /// On screen, Qt Charts draws the lines, and this keeps its picture. A figure has none, and is made of plain shapes,
  /// so that any thread can draw it.
  std::shared_ptr<ChartCanvas> canvas;

  static Chart forFigure(ChartData data) { return {std::make_shared<const ChartData>(std::move(data)), nullptr}; }
  static Chart forScreen(std::shared_ptr<const ChartData> data) {
    return {std::move(data), std::make_shared<ChartCanvas>()};
  }
};

/// Title, legend, axes and grid. `headroom` is left free above the plot.
PlotArea layOutAxes(Scene& scene, const ChartData& data, const QRectF& room, double headroom, double gridOpacity,
                    const TimeScale* alignedWith = nullptr);
/// The shape of a series' dots, which sets a dashed series apart where there is no line to be dashed.
Symbol dotSymbolOf(const ChartSeries& series);
void layOutSeries(Scene& scene, const Chart& chart, const PlotArea& area, double opacity);

/// A sweep's chart, with a marker at the scenario's own value.
PlotArea layOutSweep(Scene& scene, const Chart& chart, const Value& present, const QRectF& room, bool interactive,
                     double opacity);
/// A plot over time, with the faults' intervals on it. `hovered` is null for a figure.
/// If it can, its time axis lines up with `alignedWith`.
PlotArea layOutPlot(Scene& scene, const Chart& chart, const Scenario& scenario, const QRectF& room,
                    const Target* hovered, const TimeScale* alignedWith = nullptr);
/// The verdict over two keys, with a marker at the scenario's own point.
PlotArea layOutMap(Scene& scene, const VerdictMap& map, const Scenario& scenario, const ChartChoice& choice,
                   const QRectF& room, double opacity);
QString readOff(const VerdictMap& map, const Scenario& scenario, const ChartChoice& choice, QPointF data);

}  // namespace faultline
