#include "views/charts/chart_data.h"

#include "views/words.h"

namespace faultline {
namespace {

constexpr std::size_t kMostPoints = 320;
/// The share of the data's range that is left free above it.
constexpr double kHeadroomShare = 0.06;
constexpr double kSecondsPerMillisecond = 1e-3;

constexpr double kCurveWidth = 2;
constexpr double kCurrentCurveWidth = 3;
/// A curve over a count has a dot at each value, unless there are more than this.
constexpr std::size_t kMostDottedPoints = 12;

/// A plot's line with more points than this counts as noisy.
constexpr qsizetype kMostSmoothPoints = 50;
constexpr double kSmoothLineWidth = 2.5;
constexpr double kNoisyLineWidth = 2;
constexpr double kSecondaryLineWidth = 1.5;  // of a guide, or of a compared run
constexpr double kComparedNoisyLineWidth = 1;

struct LineLook {
  Ink ink;
  Qt::PenStyle style;
};

constexpr LineLook kFixLook{Ink::Good, Qt::DashLine};
constexpr LineLook kOnlyCurveLook{Ink::First, Qt::SolidLine};
/// Any other curves take these in turn.
constexpr std::array kCurveLooks{LineLook{Ink::Bad, Qt::SolidLine},   LineLook{Ink::First, Qt::DashDotLine},
                                 LineLook{Ink::Second, Qt::DotLine},  LineLook{Ink::Warning, Qt::DashDotDotLine},
                                 LineLook{Ink::Third, Qt::SolidLine}, LineLook{Ink::Text, Qt::DotLine}};

void fitVertically(ChartData& data) {
  Field::Range y;
  bool allWhole = true;
  for (const ChartSeries& series : data.series) {
    for (const auto* points : {&series.points, &series.least, &series.most}) {
      for (const QPointF point : *points) {
        y = {std::min(y.least, point.y()), std::max(y.most, point.y())};
        allWhole &= point.y() == std::floor(point.y());
      }
    }
  }
  if (y.most == y.least) y.most = 1;
  if (allWhole && data.yUnits == Units::Number) data.yUnits = Units::Count;
  data.y = {y.least, y.most + (y.most - y.least) * kHeadroomShare};
}

/// Means of neighbours, since more points than pixels only cost time. Spiky counts keep their peaks instead.
QList<QPointF> thinned(const std::vector<std::pair<double, double>>& points) {
  const std::size_t group = (points.size() + kMostPoints - 1) / kMostPoints;
  const auto zeros = std::ranges::count(points, 0.0, [](const auto& point) { return point.second; });
  const bool spiky = 2 * zeros > std::ssize(points);
  QList<QPointF> fewer;
  for (std::size_t from = 0; from < points.size(); from += group) {
    const std::size_t to = std::min(from + group, points.size());
    QPointF mean;
    double peak = points[from].second;
    for (std::size_t i = from; i < to; ++i) {
      mean += QPointF(points[i].first, points[i].second) / static_cast<double>(to - from);
      peak = std::max(peak, points[i].second);
    }
    fewer.append({mean.x(), spiky ? peak : mean.y()});
  }
  return fewer;
}

QString seedSummary(const ChartSeries& series) {
  double sum = 0;
  for (const QPointF point : series.points) sum += point.y();
  const auto [least, most] = std::ranges::minmax(series.points, {}, &QPointF::y);
  constexpr double kTenths = 10;
  const double mean = std::round(kTenths * sum / static_cast<double>(series.points.size())) / kTenths;
  return translated("{}: mean {}, {} to {}", series.name.toStdString(), mean, least.y(), most.y());
}

/// A look for each curve.
std::vector<LineLook> looksOf(const std::vector<Curve>& curves) {
  std::vector<LineLook> looks;
  std::size_t turn = 0;
  for (const Curve& curve : curves) {
    if (curve.isFix) {
      looks.push_back(kFixLook);
    } else if (curves.size() == 1) {
      looks.push_back(kOnlyCurveLook);
    } else {
      looks.push_back(kCurveLooks[turn % kCurveLooks.size()]);
      ++turn;
    }
  }
  return looks;
}

/// `unit` is what one of the curve's y is on the chart.
void addPoints(ChartSeries& series, const Curve& curve, double unit, bool withBand) {
  for (const Curve::Point& point : curve.points) {
    series.points.append({point.x, point.y * unit});
    if (!withBand) continue;
    series.least.append({point.x, point.least * unit});
    series.most.append({point.x, point.most * unit});
  }
}

/// A guide is a line to read the others against, such as a capacity.
bool isGuide(const Series& series) { return series.tone == Tone::Neutral; }

/// A plot's series as the first run shows it.
ChartSeries mainLineOf(const Series& series) {
  ChartSeries line{.name = translated(series.name),
                   .ink = inkOf(series.tone),
                   .style = series.dashed ? Qt::DashLine : Qt::SolidLine,
                   .width = kSecondaryLineWidth,
                   .points = thinned(series.points)};
  if (!isGuide(series)) line.width = line.points.size() > kMostSmoothPoints ? kNoisyLineWidth : kSmoothLineWidth;
  return line;
}

/// The same for the second run. Its lines are dotted, but dots do not show on a noisy line, so that is thin instead.
ChartSeries comparedLineOf(const Series& series) {
  ChartSeries line = mainLineOf(series);
  const bool isNoisy = !isGuide(series) && line.points.size() > kMostSmoothPoints;
  line.width = isNoisy ? kComparedNoisyLineWidth : kSecondaryLineWidth;
  if (!series.dashed && !isNoisy) line.style = Qt::DotLine;
  if (!isGuide(series)) line.ink = series.tone == Tone::Bad ? Ink::Warning : Ink::Third;
  return line;
}

/// Null if the run has no such exhibit, or it is not a plot.
const Plot* plotOf(const Run& run, std::size_t exhibit) {
  if (!run.outcome || exhibit >= run.outcome->exhibits.size()) return nullptr;
  return std::get_if<Plot>(&run.outcome->exhibits[exhibit].figure);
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
  const double unit = inMillis ? kSecondsPerMillisecond : 1;
  const bool withBands = scenario.seeds != 1 && !bySeed;
  const std::vector<LineLook> looks = looksOf(curves);
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const Curve& curve = curves[i];
    const bool hasFewCounts = field.type == Field::Type::Count && curve.points.size() <= kMostDottedPoints;
    ChartSeries series{.name = translated(curve.name),
                       .ink = looks[i].ink,
                       .style = looks[i].style,
                       .width = curve.isCurrent ? kCurrentCurveWidth : kCurveWidth,
                       .joined = !bySeed,
                       .dotted = bySeed || hasFewCounts};
    addPoints(series, curve, unit, withBands);
    if (series.points.isEmpty()) continue;
    if (bySeed && !inMillis) series.name = seedSummary(series);
    data.series.push_back(std::move(series));
  }
  fitVertically(data);
  return data;
}

ChartData chartOfPlot(const RunSet& runSet, std::size_t exhibit) {
  ChartData data;
  const bool areCompared = runSet.runs.size() == 2;
  for (const Run& run : std::span(runSet.runs).first(areCompared ? 2 : 1)) {
    const Plot* plot = plotOf(run, exhibit);
    if (!plot) continue;
    const bool isMain = &run == &runSet.main();
    if (isMain) data.title = translated(plot->title);
    data.yUnits = plot->showsDurations ? Units::Seconds : Units::Number;
    data.x.most = std::max(data.x.most, toSeconds(run.outcome->end));
    for (const Series& series : plot->series) {
      ChartSeries line = isMain ? mainLineOf(series) : comparedLineOf(series);
      const bool repeatsGuide =
          !isMain && isGuide(series) && std::ranges::count(data.series, line.points, &ChartSeries::points) > 0;
      if (repeatsGuide) continue;
      if (areCompared && !isGuide(series)) line.name = translated("{} ({})", series.name, run.caption);
      data.series.push_back(std::move(line));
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
