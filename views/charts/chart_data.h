#pragma once

#include <QList>
#include <QPointF>

#include "model/analysis/curves.h"
#include "model/compare/run_set.h"
#include "views/theme.h"
#include "views/ticks.h"

namespace faultline {

/// Of the band that shows how far a series spreads over its seeds.
inline constexpr float kBandOpacity = 0.15F;

struct ChartSeries {
  QString name;
  Ink ink;
  Qt::PenStyle style = Qt::SolidLine;
  double width = 2.5;
  bool joined = true;
  bool dotted = false;
  QList<QPointF> points;
  QList<QPointF> least, most;  // a band around it, if any
};

/// A chart as plain series, which knows nothing of how it is drawn.
struct ChartData {
  QString title;
  std::vector<ChartSeries> series;
  Field::Range x, y;
  Units xUnits = Units::Seconds;
  Units yUnits = Units::Number;
};

ChartData chartOfCurves(const Scenario& scenario, const ChartChoice& choice, Field::Range range,
                        const std::vector<Curve>& curves);
/// One of a lab's plots over time. The same plot of a compared run is laid over it.
ChartData chartOfPlot(const RunSet& runSet, std::size_t exhibit);
/// What each series reads at x.
QString readOff(const ChartData& data, double x);

}  // namespace faultline
