#include "views/charts/chart_layout.h"

#include "views/scene/text_layout.h"
#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

/// Returns where the title and the legend end.
double layOutHeading(Scene& scene, const ChartData& data, const QRectF& room) {
  constexpr TextStyle kTitle{13, true};
  constexpr TextStyle kKey{12, true};
  constexpr double kSwatch = 22;
  const double titleHeight =
      scene.paragraph({room.left(), room.top(), room.width(), 2 * lineHeight(kTitle)}, data.title, kTitle);
  double legendWidth = 0;
  for (const ChartSeries& series : data.series) legendWidth += kSwatch + 14 + measure(series.name, kKey).width();
  const bool fitsBeside = measure(data.title, kTitle).width() + legendWidth + 10 < room.width();
  QPointF at(fitsBeside ? room.right() - legendWidth + 10 : room.left(),
             room.top() + (fitsBeside ? 0 : titleHeight) + 8);
  for (const ChartSeries& series : data.series) {
    const QString name = elided(series.name, kKey, room.width() - kSwatch - 4);
    if (at.x() + kSwatch + 4 + measure(name, kKey).width() > room.right() + 1) at = {room.left(), at.y() + 16};
    if (series.joined) {
      scene.add(Line{{at, at + QPointF(kSwatch, 0)}, {series.ink, 2.5, series.style}});
    } else {
      scene.add(Glyph{at + QPointF(kSwatch - 6, 0), series.style == Qt::DashLine ? Symbol::Diamond : Symbol::Dot,
                      series.ink, 4});
    }
    at.rx() = scene.write(at + QPointF(kSwatch + 4, 0), name, kKey, series.ink).right() + 10;
  }
  return at.y() + 9;
}

/// Each name goes on its line, where that is furthest from the others, since in grey print a legend cannot tell them.
void nameLines(LabelPlacer& labels, const ChartData& data, const PlotArea& area) {
  constexpr std::size_t kFewestToName = 3;
  constexpr TextStyle kName{11, true};
  if (data.series.size() < kFewestToName) return;
  // The top and bottom of a line between two x.
  const auto bandOf = [&](const ChartSeries& series, double left, double right) {
    const auto at = [&](double x) {
      return std::ranges::lower_bound(series.points, area.data({x, 0}).x(), {}, &QPointF::x);
    };
    const auto from = at(left) - (at(left) == series.points.begin() ? 0 : 1);
    const auto [low, high] =
        std::ranges::minmax(std::span(from, at(right) + (at(right) == series.points.end() ? 0 : 1)), {}, &QPointF::y);
    return std::pair(area.point(0, high.y()).y(), area.point(0, low.y()).y());
  };
  for (const ChartSeries& series : data.series) {
    if (series.points.isEmpty()) continue;
    const double half = measure(series.name, kName).width() / 2;
    std::vector<std::pair<double, QPointF>> places;  // by their distance from any other line
    for (const double share : {0.85, 0.7, 0.55, 0.4, 0.25}) {
      const double x = area.rect.left() + share * area.rect.width();
      if (x > area.point(series.points.back().x(), 0).x()) continue;
      const auto [top, bottom] = bandOf(series, x - half, x + half);
      for (const double y : {top - 9, bottom + 9}) {
        double clear = 30;
        for (const ChartSeries& other : data.series) {
          if (&other == &series || other.points.isEmpty()) continue;
          const auto [otherTop, otherBottom] = bandOf(other, x - half, x + half);
          clear = std::min(clear, std::max(otherTop - y, y - otherBottom));
        }
        if (clear > 6) places.emplace_back(clear, QPointF(x, y));
      }
    }
    std::ranges::stable_sort(places, std::greater{}, [](const auto& place) { return place.first; });
    LabelPlacer::Request label{.words = series.name, .type = kName, .ink = series.ink, .importance = -1};
    for (const auto& [clear, at] : places) label.spots.push_back({at});
    labels.request(std::move(label));
  }
}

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

}  // namespace

PlotArea layOutAxes(Scene& scene, const ChartData& data, const QRectF& room, double headroom, double opacity,
                    const TimeScale* alignedWith) {
  const QRectF inside = room.adjusted(12, 6, -14, -4);
  const double top = std::round(layOutHeading(scene, data, inside) + std::max(headroom, 9.0));
  const double bottom = std::max(top + 10, std::round(inside.bottom() - 20));
  const std::vector<Tick> levels = ticksOver(data.y, data.yUnits, (bottom - top) / 24);
  double gutter = 16;
  for (const Tick& level : levels) gutter = std::max(gutter, measure(level.label, {kTickPixels}).width());
  const double left = std::round(inside.left() + gutter + 10);
  PlotArea area{
      {QPointF(left, top), QPointF(std::max(left + 10, std::round(inside.right() - 6)), bottom)}, data.x, data.y};
  if (area.x.most <= area.x.least) area.x.most = area.x.least + 1;
  if (area.y.most <= area.y.least) area.y.most = area.y.least + 1;
  if (alignedWith) {
    const double from = alignedWith->x(TrueTime{fromSeconds(area.x.least)});
    const double to = alignedWith->x(TrueTime{fromSeconds(area.x.most)});
    if (from >= left && to <= room.right() && to - from > area.rect.width() / 2)
      area.rect = {QPointF(from, top), QPointF(to, bottom)};
  }
  for (const Tick& level : levels) {
    const double y = std::round(area.point(0, level.value).y()) + 0.5;
    scene.add(Box{{area.rect.left(), y - 0.5, area.rect.width(), 1}, {Ink::Line, level.value == 0 ? 0.9 : 0.3}},
              opacity);
    scene.write({area.rect.left() - 8, y}, level.label, {kTickPixels}, Ink::Muted, Qt::AlignRight);
  }
  double free = room.left();
  for (const Tick& tick : ticksAlong(area.x, data.xUnits, area.rect.width())) {
    const double x = std::round(area.point(tick.value, 0).x()) + 0.5;
    const double half = measure(tick.label, {kTickPixels}).width() / 2;
    scene.add(Line{{x, bottom + 2, x, bottom + 7}, {Ink::Muted, 1}});
    if (x - half > free && x + half < room.right())
      free = scene.write({x, bottom + 16}, tick.label, {kTickPixels}, Ink::Muted, Qt::AlignHCenter).right() + 4;
  }
  return area;
}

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
    for (const QPointF point : series.points) {
      scene.add(Glyph{area.point(point.x(), point.y()), series.style == Qt::DashLine ? Symbol::Diamond : Symbol::Dot,
                      series.ink, 3.5},
                opacity);
    }
  }
}

PlotArea layOutSweep(Scene& scene, const Chart& chart, const Value& present, const QRectF& room, bool interactive,
                     double opacity) {
  const PlotArea area = layOutAxes(scene, *chart.data, room, 24, opacity);
  layOutSeries(scene, chart, area, opacity);
  if (interactive) scene.targets.push_back({.kind = Target::Kind::Marker, .rect = area.rect.adjusted(-20, -24, 20, 8)});
  if (!present.number()) return area;
  const double x = area.point(std::clamp(*present.number(), area.x.least, area.x.most), 0).x();
  const QString value = spell(*present.number(), chart.data->xUnits);
  const QString words = interactive ? "‹ " + value + " ›" : value;
  QRectF pill(0, area.rect.top() - 23, measure(words, {12, true}).width() + 16, 19);
  pill.moveLeft(std::max(area.rect.left() - 6, std::min(x - pill.width() / 2, room.right() - pill.width() - 2)));
  scene.add(Line{{x, pill.bottom(), x, area.rect.bottom() + 2}, {Ink::Text, 1.5}});
  scene.add(Box{pill, {Ink::Text}, {}, 10});
  scene.write(pill.center(), words, {12, true}, Ink::Paper, Qt::AlignHCenter);
  return area;
}

PlotArea layOutPlot(Scene& scene, const Chart& chart, const Scenario& scenario, const QRectF& room,
                    const Target* hovered, const TimeScale* alignedWith) {
  constexpr int kMostFaults = 20;
  const bool hasOutage = std::ranges::any_of(
      scenario.faults, [](const Fault& fault) { return specOf(fault.kind).shape == FaultShape::Interval; });
  const PlotArea area = layOutAxes(scene, *chart.data, room, hasOutage ? 18 : 0, 1, alignedWith);
  const TimeScale scale{{{}, TrueTime{fromSeconds(area.x.most)}}, area.rect.left(), area.rect.right()};
  if (hovered) scene.targets.push_back({.kind = Target::Kind::Plot, .rect = area.rect});
  Scene grips;
  LabelPlacer labels(area.rect.adjusted(0, hasOutage ? -19 : -9, 0, 0));
  for (int i = 0; i < std::min<int>(kMostFaults, static_cast<int>(scenario.faults.size())); ++i) {
    const Fault& fault = scenario.faults[i];
    if (specOf(fault.kind).shape != FaultShape::Interval || !scale.shows(fault.at)) continue;
    const QRectF bar(QPointF(scale.x(fault.at), area.rect.top()),
                     QPointF(std::max(scale.x(fault.at) + 1, scale.clampedX(fault.during().to)), area.rect.bottom()));
    scene.add(Box{bar, {inkOfFault(fault.kind), 0.22}});
    labels.request({.words = translated(describeFault(fault, scenario.nodes())),
                    .type = {12, true},
                    .ink = inkOfFault(fault.kind),
                    .spots = {{{bar.center().x(), bar.top() - 9}}}});
    if (!hovered) continue;
    scene.targets.push_back({.kind = Target::Kind::FaultBody, .index = i, .at = fault.at, .rect = bar});
    addFaultGrips(grips, fault, i, bar, scale, *hovered, 0);
  }
  layOutSeries(scene, chart, area, 1);
  nameLines(labels, *chart.data, area);
  scene.append(std::move(grips));
  labels.placeAll(scene);
  return area;
}

}  // namespace faultline
