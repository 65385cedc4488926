#include "views/charts/chart_data.h"

#include "views/words.h"

namespace faultline {
namespace {

constexpr std::size_t kMostPoints = 320;

void fitVertically(ChartData& data) {
  Field::Range y;
  bool whole = true;
  for (const ChartSeries& series : data.series) {
    for (const auto* points : {&series.points, &series.least, &series.most}) {
      for (const QPointF point : *points) {
        y = {std::min(y.least, point.y()), std::max(y.most, point.y())};
        whole &= point.y() == std::floor(point.y());
      }
    }
  }
  if (y.most == y.least) y.most = 1;
  if (whole && data.yUnits == Units::Number) data.yUnits = Units::Count;
  data.y = {y.least, y.most + (y.most - y.least) * 0.06};
}

/// Means of neighbours, since more points than pixels only cost time. Spiky counts keep their peaks instead.
QList<QPointF> thinned(const std::vector<std::pair<double, double>>& points) {
  const std::size_t group = (points.size() + kMostPoints - 1) / kMostPoints;
  const bool spiky =
      2 * std::ranges::count(points, 0.0, [](const auto& point) { return point.second; }) > std::ssize(points);
  QList<QPointF> kept;
  for (std::size_t from = 0; from < points.size(); from += group) {
    const std::size_t to = std::min(from + group, points.size());
    QPointF mean;
    double peak = points[from].second;
    for (std::size_t i = from; i < to; ++i) {
      mean += QPointF(points[i].first, points[i].second) / static_cast<double>(to - from);
      peak = std::max(peak, points[i].second);
    }
    kept.append({mean.x(), spiky ? peak : mean.y()});
  }
  return kept;
}

QString seedSummary(const ChartSeries& series) {
  double sum = 0;
  for (const QPointF point : series.points) sum += point.y();
  const auto [least, most] = std::ranges::minmax(series.points, {}, &QPointF::y);
  return translated("{}: mean {}, {} to {}", series.name.toStdString(),
                    std::round(10 * sum / static_cast<double>(series.points.size())) / 10, least.y(), most.y());
}

}  // namespace

ChartData chartOfCurves(const Scenario& scenario, const ChartChoice& choice, Field::Range range,
                        const std::vector<Curve>& curves) {
  const Field field = *fieldAt(scenario, choice.against);
  const Metric& metric = scenario.lab->metrics[*scenario.lab->metricIndex(choice.metric)];
  const bool inMillis = metric.unit == Metric::Unit::Milliseconds;
  const bool bySeed = choice.against == "seed";
  ChartData data{.title = translated("{}, by “{}”", metric.label, field.label),
                 .x = range,
                 .xUnits = unitsOf(field.type),
                 .yUnits = inMillis ? Units::Seconds : Units::Number};
  constexpr std::array kInks{Ink::Bad, Ink::First, Ink::Second, Ink::Warning, Ink::Third, Ink::Text};
  constexpr std::array kStyles{Qt::SolidLine,      Qt::DashDotLine, Qt::DotLine,
                               Qt::DashDotDotLine, Qt::SolidLine,   Qt::DotLine};
  std::size_t next = curves.size() == 1 ? 1 : 0;
  for (const Curve& curve : curves) {
    const std::size_t look = curve.isFix ? 0 : next++ % kInks.size();
    ChartSeries series{.name = translated(curve.name),
                       .ink = curve.isFix ? Ink::Good : kInks[look],
                       .style = curve.isFix          ? Qt::DashLine
                                : curves.size() == 1 ? Qt::SolidLine
                                                     : kStyles[look],
                       .width = curve.isCurrent ? 3.0 : 2.0,
                       .joined = !bySeed,
                       .dotted = bySeed || (field.type == Field::Type::Count && curve.points.size() <= 12)};
    const double unit = inMillis ? 1e-3 : 1;
    for (const Curve::Point& point : curve.points) {
      series.points.append({point.x, point.y * unit});
      if (scenario.seeds == 1 || bySeed) continue;
      series.least.append({point.x, point.least * unit});
      series.most.append({point.x, point.most * unit});
    }
    if (series.points.isEmpty()) continue;
    if (bySeed && !inMillis) series.name = seedSummary(series);
    data.series.push_back(std::move(series));
  }
  fitVertically(data);
  return data;
}

ChartData chartOfPlot(const RunSet& runSet, std::size_t exhibit) {
  ChartData data;
  const std::size_t runs = runSet.runs.size() == 2 ? 2 : 1;
  for (std::size_t i = 0; i < runs; ++i) {
    const Run& run = runSet.runs[i];
    if (!run.outcome || exhibit >= run.outcome->exhibits.size()) continue;
    const Plot* plot = std::get_if<Plot>(&run.outcome->exhibits[exhibit].figure);
    if (!plot) continue;
    if (i == 0) data.title = translated(plot->title);
    data.yUnits = plot->showsDurations ? Units::Seconds : Units::Number;
    data.x.most = std::max(data.x.most, toSeconds(run.outcome->end));
    for (const Series& series : plot->series) {
      const bool isGuide = series.tone == Tone::Neutral;
      const QList<QPointF> points = thinned(series.points);
      if (i > 0 && isGuide && std::ranges::count(data.series, points, &ChartSeries::points) > 0) continue;
      // Dots do not show on a noisy line, so a compared one is thin instead.
      const bool isNoisy = points.size() > 50 && !isGuide;
      const Ink other = series.tone == Tone::Bad ? Ink::Warning : Ink::Third;
      data.series.push_back(
          {.name = runs > 1 && !isGuide ? translated("{} ({})", series.name, run.caption) : translated(series.name),
           .ink = i > 0 && !isGuide ? other : inkOf(series.tone),
           .style = series.dashed       ? Qt::DashLine
                    : i > 0 && !isNoisy ? Qt::DotLine
                                        : Qt::SolidLine,
           .width = i > 0 && isNoisy   ? 1.0
                    : isGuide || i > 0 ? 1.5
                    : isNoisy          ? 2.0
                                       : 2.5,
           .points = points});
    }
  }
  if (data.x.most <= 0) data.x.most = 1;
  fitVertically(data);
  return data;
}

QString readOff(const ChartData& data, double x) {
  QStringList lines;
  for (const ChartSeries& series : data.series) {
    if (series.points.isEmpty()) continue;
    const QPointF nearest = std::ranges::min(series.points, {}, [x](QPointF point) { return std::abs(point.x() - x); });
    lines << translated("{}: {} at {}", series.name.toStdString(), spell(nearest.y(), data.yUnits).toStdString(),
                        spell(nearest.x(), data.xUnits).toStdString());
  }
  return lines.join('\n');
}

}  // namespace faultline
