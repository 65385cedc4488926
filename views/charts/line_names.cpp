#include "views/charts/line_names.h"

#include "views/scene/text_layout.h"

namespace faultline {
namespace {

constexpr std::size_t kFewestLinesToName = 3;
constexpr TextStyle kNameText{.pixels = 11, .bold = true};
/// Where across the plot a name may go, best first.
constexpr std::array kSharesAcross{0.85, 0.7, 0.55, 0.4, 0.25};
constexpr double kDistanceFromLine = 9;
constexpr double kLeastClearance = 6;
/// More clearance than this makes a place no better.
constexpr double kAmpleClearance = 30;

struct VerticalReach {
  double top;
  double bottom;
};

/// How high and how low a line goes within `halfWidth` of x, counting the point before and the point after.
VerticalReach reachOf(const ChartSeries& series, const PlotArea& area, double x, double halfWidth) {
  const auto firstFrom = [&](double pixel) {
    return std::ranges::lower_bound(series.points, area.data({pixel, 0}).x(), {}, &QPointF::x);
  };
  auto from = firstFrom(x - halfWidth);
  auto to = firstFrom(x + halfWidth);
  if (from != series.points.begin()) --from;
  if (to != series.points.end()) ++to;
  const auto [lowest, highest] = std::ranges::minmax(std::span(from, to), {}, &QPointF::y);
  return {.top = area.point(0, highest.y()).y(), .bottom = area.point(0, lowest.y()).y()};
}

/// How far a name that is centred on this point is from every line but its own.
double clearanceAt(QPointF centre, double halfWidth, const ChartSeries& own, const ChartData& data,
                   const PlotArea& area) {
  double clearance = kAmpleClearance;
  for (const ChartSeries& other : data.series) {
    if (&other == &own || other.points.isEmpty()) continue;
    const VerticalReach reach = reachOf(other, area, centre.x(), halfWidth);
    clearance = std::min(clearance, std::max(reach.top - centre.y(), centre.y() - reach.bottom));
  }
  return clearance;
}

/// Above and below the line, with the clearest first.
std::vector<LabelSpot> spotsForName(const ChartSeries& series, const ChartData& data, const PlotArea& area) {
  struct Candidate {
    QPointF centre;
    double clearance;
  };
  std::vector<Candidate> candidates;
  const double halfWidth = measure(series.name, kNameText).width() / 2;
  const double lineEnd = area.point(series.points.back().x(), 0).x();
  for (const double share : kSharesAcross) {
    const double x = area.rect.left() + share * area.rect.width();
    if (x > lineEnd) continue;
    const VerticalReach reach = reachOf(series, area, x, halfWidth);
    for (const double y : {reach.top - kDistanceFromLine, reach.bottom + kDistanceFromLine}) {
      const double clearance = clearanceAt({x, y}, halfWidth, series, data, area);
      if (clearance > kLeastClearance) candidates.push_back({.centre = {x, y}, .clearance = clearance});
    }
  }
  std::ranges::stable_sort(candidates, std::greater{}, &Candidate::clearance);
  std::vector<LabelSpot> spots;
  spots.reserve(candidates.size());
  for (const Candidate& candidate : candidates) spots.push_back(LabelSpot::centredOn(candidate.centre));
  return spots;
}

}  // namespace

void nameLines(LabelPlacer& labels, const ChartData& data, const PlotArea& area) {
  if (data.series.size() < kFewestLinesToName) return;
  for (const ChartSeries& series : data.series) {
    if (series.points.isEmpty()) continue;
    labels.request({.words = series.name,
                    .style = kNameText,
                    .ink = series.ink,
                    .priority = priority::kLineOnChart,
                    .spots = spotsForName(series, data, area)});
  }
}

}  // namespace faultline
