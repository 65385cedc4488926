// The verdict over two keys, as a grid of shaded cells.

#include <set>

#include "model/analysis/expectations.h"
#include "views/charts/chart_layout.h"
#include "views/scene/geometry.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr double kLegendHeadroom = 24;
constexpr double kLegendAbovePlot = 15;
constexpr TextStyle kLegendText{.pixels = 11};
constexpr QSizeF kSwatch(12, 10);
constexpr double kLegendTextIndent = 16;
constexpr double kLegendGap = 10;
constexpr double kWidestLegendEntry = 110;

/// Each cell reaches this far under its later neighbours, so that no seam shows when the figure is scaled.
constexpr double kCellOverlap = 0.8;
constexpr double kLightestMetricTint = 0.05;
constexpr double kMetricTintRange = 0.9;
/// So that a metric which is zero everywhere is not divided by zero.
constexpr double kLeastPeak = 1e-9;

constexpr double kMarkerRadius = 7;
constexpr double kMarkerDotRadius = 3;
constexpr double kMarkerTargetMargin = 8;

enum class Shade : std::uint8_t { Holds, Undecided, LivenessViolated, SafetyViolated };

struct ShadeLook {
  Shade value;
  Fill fill;
  const char* meaning;
};

// They differ in darkness as well as in hue.
constexpr std::array kShades{
    ShadeLook{.value = Shade::Holds, .fill = {Ink::Good, 0.12}, .meaning = "holds"},
    ShadeLook{.value = Shade::Undecided, .fill = {Ink::Neutral, 0.28}, .meaning = "pending or vacuous"},
    ShadeLook{.value = Shade::LivenessViolated, .fill = {Ink::Warning, 0.5}, .meaning = "liveness violated"},
    ShadeLook{.value = Shade::SafetyViolated, .fill = {Ink::Bad, 0.85}, .meaning = "safety violated"}};

/// The worst that can be said of a cell.
Shade shadeOf(const Lab& lab, const Summary& cell) {
  bool isViolated = false;
  bool allHold = true;
  for (std::size_t property = 0; property < cell.verdicts.size(); ++property) {
    const Verdict verdict = cell.verdicts[property];
    if (verdict == Verdict::Violated && lab.properties[property].kind == Property::Kind::Safety)
      return Shade::SafetyViolated;
    isViolated |= verdict == Verdict::Violated;
    allHold &= verdict == Verdict::Holds;
  }
  if (isViolated) return Shade::LivenessViolated;
  return allHold ? Shade::Holds : Shade::Undecided;
}

/// Where the cell at `index` begins: halfway from the value before. The outer cells end at their own values.
double edgeBefore(const Axis& axis, std::size_t index) {
  const auto valueOf = [&](std::size_t i) { return *axis.values[std::min(i, axis.values.size() - 1)].number(); };
  return index == 0 ? valueOf(0) : (valueOf(index - 1) + valueOf(index)) / 2;
}

Field::Range rangeOf(const Axis& axis) { return {edgeBefore(axis, 0), edgeBefore(axis, axis.values.size())}; }

std::size_t nearestIn(const Axis& axis, double value) {
  const auto distance = [value](const Value& each) { return std::abs(*each.number() - value); };
  return std::ranges::min_element(axis.values, {}, distance) - axis.values.begin();
}

QRectF cellRect(const VerdictMap& map, const PlotArea& area, std::size_t cell) {
  const auto cornerOf = [&](std::size_t column, std::size_t row) {
    return area.point(edgeBefore(map.across, column), edgeBefore(map.up, row)).toPoint().toPointF();
  };
  const std::size_t column = cell / map.up.values.size();
  const std::size_t row = cell % map.up.values.size();
  const QRectF rect = QRectF(cornerOf(column, row), cornerOf(column + 1, row + 1)).normalized();
  return rect.adjusted(0, -kCellOverlap, kCellOverlap, 0);
}

QPointF legendStart(const PlotArea& area) { return area.rect.topLeft() - QPointF(0, kLegendAbovePlot); }

void drawLegend(Scene& scene, const std::set<Shade>& used, QPointF at, double right) {
  for (const ShadeLook& shade : kShades) {
    if (!used.contains(shade.value) || at.x() + kWidestLegendEntry > right) continue;
    scene.add(Box{.rect = anchoredRect(at, kSwatch, Qt::AlignLeft), .fill = shade.fill, .stroke = {Ink::Line}});
    const QRectF written =
        scene.write(at + QPointF(kLegendTextIndent, 0), translated(shade.meaning), kLegendText, Ink::Muted);
    at.setX(written.right() + kLegendGap);
  }
}

/// Returns the shades that it used.
std::set<Shade> shadeByVerdict(Scene& scene, const VerdictMap& map, const Lab& lab, const PlotArea& area,
                               double opacity) {
  std::set<Shade> used;
  for (std::size_t i = 0; i < map.cells.size(); ++i) {
    if (!map.cells[i].finished()) continue;
    const Shade shade = shadeOf(lab, map.cells[i]);
    used.insert(shade);
    scene.add(Box{.rect = cellRect(map, area, i), .fill = rowFor(kShades, shade).fill}, opacity);
  }
  return used;
}

void shadeByMetric(Scene& scene, const VerdictMap& map, std::size_t metric, const PlotArea& area, double opacity) {
  double peak = kLeastPeak;
  for (const Summary& cell : map.cells) {
    if (cell.finished()) peak = std::max(peak, cell.spread[metric].most);
  }
  for (std::size_t i = 0; i < map.cells.size(); ++i) {
    if (!map.cells[i].finished()) continue;
    const double tint = kLightestMetricTint + kMetricTintRange * map.cells[i].spread[metric].most / peak;
    scene.add(Box{.rect = cellRect(map, area, i), .fill = {Ink::First, tint}}, opacity);
  }
}

void drawMarker(Scene& scene, const PlotArea& area, std::optional<double> x, std::optional<double> y) {
  scene.targets.push_back({.kind = Target::Kind::Marker, .rect = grown(area.rect, kMarkerTargetMargin)});
  if (!x || !y) return;
  const QPointF here = area.point(std::clamp(*x, area.x.least, area.x.most), std::clamp(*y, area.y.least, area.y.most));
  scene.add(Glyph{here, Symbol::Ring, Ink::Text, kMarkerRadius});
  scene.add(Glyph{here, Symbol::Dot, Ink::Text, kMarkerDotRadius});
}

QStringList describeCell(const Summary& cell, const Lab& lab, const ChartChoice& choice) {
  if (!cell.finished()) return {cell.conflict.empty() ? translated("Too big to run") : translated(cell.conflict)};
  QStringList lines;
  for (std::size_t property = 0; property < cell.verdicts.size(); ++property)
    lines << translated("{}: {}", lab.properties[property].label, text(nameOf(cell.verdicts[property])));
  const std::size_t metric = *lab.metricIndex(choice.metric);
  lines << translated("{}: {}", lab.metrics[metric].label, displayMeasure(lab.metrics[metric], cell.metrics[metric]));
  return lines;
}

}  // namespace

PlotArea layOutMap(Scene& scene, const VerdictMap& map, const Scenario& scenario, const ChartChoice& choice,
                   const QRectF& room, double opacity) {
  const Lab& lab = *scenario.lab;
  const auto across = fieldAt(scenario, map.across.key);
  const auto up = fieldAt(scenario, map.up.key);
  if (!across || !up) return {};
  const ChartData frame{.title = translated("Across: {}. Up: {}", across->label, up->label),
                        .x = rangeOf(map.across),
                        .y = rangeOf(map.up),
                        .xUnits = unitsOf(across->type),
                        .yUnits = unitsOf(up->type)};
  const PlotArea area = layOutAxes(scene, frame, room, kLegendHeadroom, /*gridOpacity=*/0);
  if (lab.properties.empty()) {
    const std::size_t metric = *lab.metricIndex(choice.metric);
    shadeByMetric(scene, map, metric, area, opacity);
    scene.write(legendStart(area), translated("Darker: more of “{}”", lab.metrics[metric].label), kLegendText,
                Ink::Muted);
  } else {
    const std::set<Shade> used = shadeByVerdict(scene, map, lab, area, opacity);
    drawLegend(scene, used, legendStart(area), room.right());
  }
  drawMarker(scene, area, valueAt(scenario, across->key).number(), valueAt(scenario, up->key).number());
  return area;
}

QString readOff(const VerdictMap& map, const Scenario& scenario, const ChartChoice& choice, QPointF data) {
  const std::size_t column = nearestIn(map.across, data.x());
  const std::size_t row = nearestIn(map.up, data.y());
  QStringList lines;
  const auto addValue = [&](const Axis& axis, std::size_t index) {
    if (const auto field = fieldAt(scenario, axis.key))
      lines << translated("{}: {}", field->label, display(*field, axis.values[index]));
  };
  addValue(map.across, column);
  addValue(map.up, row);
  lines << describeCell(map.cells[column * map.up.values.size() + row], *scenario.lab, choice);
  return lines.join('\n');
}

}  // namespace faultline
