#include "model/analysis/curves.h"

namespace faultline {
namespace {

constexpr int kMostEdges = 6;
constexpr int kHalvingsNearOne = 16;

bool isAxis(const Scenario& scenario, const std::string& key) {
  const auto field = fieldAt(scenario, key);
  return field && field->isNumeric() && field->shape != Field::Shape::List && key != "seeds";
}

std::vector<Variant> variantsOf(const Scenario& scenario, const std::string& against) {
  const Lab& lab = *scenario.lab;
  std::vector<Variant> variants = lab.chart.curves.empty() ? std::vector{lab.unguarded, lab.fix} : lab.chart.curves;
  std::erase_if(variants,
                [&](const Variant& each) { return std::ranges::count(each.settings, against, &Setting::key) > 0; });
  if (std::ranges::none_of(variants, [&](const Variant& each) { return matches(scenario, each.settings); })) {
    variants.push_back({text("As set")});
  }
  return variants;
}

std::optional<Curve::Point> pointOf(const Summary& summary, std::size_t metric, const Value& x) {
  const double* y = summary.finished() ? std::get_if<double>(&summary.metrics[metric]) : nullptr;
  if (!y) return std::nullopt;
  return Curve::Point{*x.number(), *y, summary.spread[metric].least, summary.spread[metric].most};
}

void traceEdges(Curve& curve, const Scenario& scenario, const Field& field, std::size_t metric, int halvings,
                Job& job) {
  if (curve.points.empty()) return;
  const auto [lowest, highest] = std::ranges::minmax(curve.points, {}, &Curve::Point::y);
  std::vector<std::size_t> edges;
  for (std::size_t i = 1; i < curve.points.size(); ++i) {
    if (std::abs(curve.points[i].y - curve.points[i - 1].y) > (highest.y - lowest.y) / 7) edges.push_back(i);
  }
  if (edges.size() > kMostEdges) return;  // a slope, not steps
  for (const std::size_t edge : edges) {
    Curve::Point low = curve.points[edge - 1];
    Curve::Point high = curve.points[edge];
    // A count often matters most near 1, where runs are also cheapest.
    const int most = field.type == Field::Type::Count && edge == 1 ? kHalvingsNearOne : halvings;
    for (int halving = 0; halving < most; ++halving) {
      const Value x = field.at((low.x + high.x) / 2);
      if (x.number() == low.x || x.number() == high.x) break;
      const auto at = [&](std::size_t) { return with(scenario, {{field.key, x}}); };
      const auto middle = pointOf(summarise(1, at, job).front(), metric, x);
      if (!middle) break;
      curve.points.push_back(*middle);
      (std::abs(middle->y - low.y) <= std::abs(middle->y - high.y) ? low : high) = *middle;
    }
  }
  std::ranges::stable_sort(curve.points, {}, &Curve::Point::x);
}

}  // namespace

ChartChoice completed(ChartChoice choice, const Scenario& scenario) {
  const Lab& lab = *scenario.lab;
  if (!lab.metricIndex(choice.metric))
    choice.metric = scenario.view.chartMetric.empty() ? lab.chart.metric : scenario.view.chartMetric;
  std::vector<std::string> keys{choice.against, scenario.view.chartAgainst};
  for (std::size_t i = 0; i < std::min<std::size_t>(scenario.faults.size(), 5); ++i) {
    const Fault& fault = scenario.faults[i];
    keys.push_back(faultKey(i, fault.length >= kForever ? "at" : specOf(fault.kind).sizeKey));
  }
  keys.emplace_back(lab.chart.against);
  choice.against = *std::ranges::find_if(keys, [&](const std::string& key) { return isAxis(scenario, key); });
  keys = numericKeys(scenario);
  keys.insert(keys.begin(), {choice.alsoAgainst, lab.chart.mapAgainst, lab.chart.against});
  choice.alsoAgainst = *std::ranges::find_if(
      keys, [&](const std::string& key) { return key != choice.against && isAxis(scenario, key); });
  return choice;
}

Field::Range rangeFor(const Field& field, const Value& present) {
  Field::Range range = field.usual;
  const double now = present.number().value_or(range.least);
  if (field.key == "seed" && now > range.most) return {now, now + range.most - range.least};
  if (now > range.most) range.most = roundStep(now * 1.1);
  if (now < range.least) range.least = now < 0 ? -roundStep(-now * 1.1) : std::min(now, field.allowed.least);
  return {std::max(range.least, field.allowed.least), std::min(range.most, field.allowed.most)};
}

std::vector<Curve> chartCurves(const Scenario& scenario, const ChartChoice& choice, Field::Range range, int points,
                               int halvings, Job& job) {
  const Field field = *fieldAt(scenario, choice.against);
  const std::size_t metric = *scenario.lab->metricIndex(choice.metric);
  const Axis axis = evenAxis(field, range, field.key == "seed" ? 2 * points : points);
  const std::vector<Variant> variants = variantsOf(scenario, field.key);
  std::vector<Scenario> bases;
  for (const Variant& variant : variants) {
    bases.push_back(with(scenario, variant.settings));
    if (field.key == "seed") bases.back().seeds = 1;
  }
  const std::size_t length = axis.values.size();
  const auto point = [&](std::size_t i) { return with(bases[i / length], {{field.key, axis.values[i % length]}}); };
  const std::vector<Summary> summaries = summarise(variants.size() * length, point, job);

  std::vector<Curve> curves;
  for (std::size_t v = 0; v < variants.size(); ++v) {
    Curve curve{variants[v].name, matches(scenario, variants[v].settings),
                !variants[v].settings.empty() && matches(bases[v], scenario.lab->fix.settings)};
    for (std::size_t i = 0; i < length; ++i) {
      if (const auto found = pointOf(summaries[v * length + i], metric, axis.values[i])) curve.points.push_back(*found);
    }
    if (halvings > 0 && field.key != "seed") traceEdges(curve, bases[v], field, metric, halvings, job);
    curves.push_back(std::move(curve));
  }
  const auto isSame = [&](const Curve& curve) {
    return std::ranges::equal(curve.points, curves.front().points, {}, &Curve::Point::y, &Curve::Point::y);
  };
  if (curves.size() > 1 && std::ranges::all_of(curves, isSame))
    return {{scenario.lab->chart.curves.empty() ? text("with or without “{}”", scenario.lab->fix.name)
                                                : text("every variant"),
             true, false, curves.front().points}};
  return curves;
}

VerdictMap verdictMap(const Scenario& scenario, const ChartChoice& choice, Field::Range across, Field::Range up,
                      int side, Job& job) {
  const std::array axes{evenAxis(*fieldAt(scenario, choice.against), across, side),
                        evenAxis(*fieldAt(scenario, choice.alsoAgainst), up, side)};
  return {axes[0], axes[1], sweep(scenario, axes, job)};
}

}  // namespace faultline
