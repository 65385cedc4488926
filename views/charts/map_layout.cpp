#include "model/analysis/expectations.h"
#include "views/charts/chart_layout.h"
#include "views/words.h"

namespace faultline {
namespace {

struct Shade {
  Fill fill;
  const char* meaning;
};

// They differ in darkness as well as in hue.
constexpr std::array kShades{Shade{{Ink::Good, 0.12}, "holds"}, Shade{{Ink::Neutral, 0.28}, "pending or vacuous"},
                             Shade{{Ink::Warning, 0.5}, "liveness violated"},
                             Shade{{Ink::Bad, 0.85}, "safety violated"}};

std::size_t shadeOf(const Lab& lab, const Summary& cell) {
  std::size_t shade = 0;
  for (std::size_t p = 0; p < cell.verdicts.size(); ++p) {
    const std::size_t broken = lab.properties[p].kind == Property::Kind::Safety ? 3 : 2;
    shade = std::max(shade, cell.verdicts[p] == Verdict::Violated ? broken
                            : cell.verdicts[p] == Verdict::Holds  ? 0U
                                                                  : 1U);
  }
  return shade;
}

double edge(const Axis& axis, std::size_t before) {
  const auto at = [&](std::size_t i) { return *axis.values[std::min(i, axis.values.size() - 1)].number(); };
  return before == 0 ? at(0) : (at(before - 1) + at(before)) / 2;
}

std::size_t nearestIn(const Axis& axis, double value) {
  return std::ranges::min_element(axis.values, {},
                                  [value](const Value& each) { return std::abs(*each.number() - value); }) -
         axis.values.begin();
}

}  // namespace

PlotArea layOutMap(Scene& scene, const VerdictMap& map, const Scenario& scenario, const ChartChoice& choice,
                   const QRectF& room, double opacity) {
  const Lab& lab = *scenario.lab;
  const auto across = fieldAt(scenario, map.across.key);
  const auto up = fieldAt(scenario, map.up.key);
  if (!across || !up) return {};
  const auto rangeOf = [](const Axis& axis) { return Field::Range{edge(axis, 0), edge(axis, axis.values.size())}; };
  const ChartData frame{.title = translated("Across: {}. Up: {}", across->label, up->label),
                        .x = rangeOf(map.across),
                        .y = rangeOf(map.up),
                        .xUnits = unitsOf(across->type),
                        .yUnits = unitsOf(up->type)};
  const PlotArea area = layOutAxes(scene, frame, room, 24, 0);

  // A lab with no property is mapped by its metric.
  const std::size_t metric = *lab.metricIndex(choice.metric);
  double peak = 1e-9;
  for (const Summary& cell : map.cells) peak = std::max(peak, cell.finished() ? cell.spread[metric].most : 0);
  std::array<bool, kShades.size()> used{};
  const std::size_t rows = map.up.values.size();
  for (std::size_t i = 0; i < map.cells.size(); ++i) {
    const Summary& cell = map.cells[i];
    if (!cell.finished()) continue;
    const auto corner = [&](std::size_t by) {
      return area.point(edge(map.across, i / rows + by), edge(map.up, i % rows + by)).toPoint().toPointF();
    };
    const std::size_t shade = shadeOf(lab, cell);
    used[shade] = !lab.properties.empty();
    const Fill fill =
        lab.properties.empty() ? Fill{Ink::First, 0.05 + 0.9 * cell.spread[metric].most / peak} : kShades[shade].fill;
    // Each reaches under its later neighbours, so that no seam shows when the figure is scaled.
    const double lap = 0.8;
    scene.add(Box{QRectF(corner(0), corner(1)).normalized().adjusted(0, -lap, lap, 0), fill}, opacity);
  }
  QPointF key(area.rect.left(), area.rect.top() - 15);
  if (lab.properties.empty())
    scene.write(key, translated("Darker: more of “{}”", lab.metrics[metric].label), {11}, Ink::Muted);
  for (std::size_t shade = 0; shade < kShades.size(); ++shade) {
    if (!used[shade] || key.x() + 110 > room.right()) continue;
    scene.add(Box{{key - QPointF(0, 5), QSizeF(12, 10)}, kShades[shade].fill, {Ink::Line, 1}});
    key.rx() = scene.write(key + QPointF(16, 0), translated(kShades[shade].meaning), {11}, Ink::Muted).right() + 10;
  }

  scene.targets.push_back({.kind = Target::Kind::Marker, .rect = area.rect.adjusted(-8, -8, 8, 8)});
  const auto x = valueAt(scenario, across->key).number();
  const auto y = valueAt(scenario, up->key).number();
  if (!x || !y) return area;
  const QPointF here = area.point(std::clamp(*x, area.x.least, area.x.most), std::clamp(*y, area.y.least, area.y.most));
  scene.add(Glyph{here, Symbol::Ring, Ink::Text, 7});
  scene.add(Glyph{here, Symbol::Dot, Ink::Text, 3});
  return area;
}

QString readOff(const VerdictMap& map, const Scenario& scenario, const ChartChoice& choice, QPointF data) {
  const std::size_t column = nearestIn(map.across, data.x());
  const std::size_t row = nearestIn(map.up, data.y());
  const Summary& cell = map.cells[column * map.up.values.size() + row];
  const Lab& lab = *scenario.lab;
  QStringList lines;
  for (const auto& [axis, index] : {std::pair{&map.across, column}, {&map.up, row}}) {
    if (const auto field = fieldAt(scenario, axis->key))
      lines << translated("{}: {}", field->label, display(*field, axis->values[index]));
  }
  if (!cell.finished())
    return (lines << (cell.conflict.empty() ? translated("Too big to run") : translated(cell.conflict))).join('\n');
  for (std::size_t p = 0; p < cell.verdicts.size(); ++p)
    lines << translated("{}: {}", lab.properties[p].label, text(nameOf(cell.verdicts[p])));
  const std::size_t metric = *lab.metricIndex(choice.metric);
  return (lines << translated("{}: {}", lab.metrics[metric].label,
                              displayMeasure(lab.metrics[metric], cell.metrics[metric])))
      .join('\n');
}

}  // namespace faultline
