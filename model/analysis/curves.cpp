#include "model/analysis/curves.h"

namespace faultline {
namespace {

/// Two neighbouring points make an edge if they differ by more than this part of the curve's whole height.
constexpr double kEdgeShareOfHeight = 1.0 / 7;
/// With more edges than this, a curve is a slope and not a staircase.
constexpr std::size_t kMostEdges = 6;
constexpr std::size_t kMostFaultsTriedAsAxis = 5;
/// A range that is widened reaches this much further than the value that it takes in.
constexpr double kHeadroom = 1.1;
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

Resumable<> traceEdges(Curve& curve, const Scenario& scenario, const Field& field, std::size_t metric, int halvings,
                       Job& job) {
  if (curve.points.empty()) co_return;
  const auto [lowest, highest] = std::ranges::minmax(curve.points, {}, &Curve::Point::y);
  std::vector<std::size_t> edges;
  for (std::size_t i = 1; i < curve.points.size(); ++i) {
    if (std::abs(curve.points[i].y - curve.points[i - 1].y) > (highest.y - lowest.y) * kEdgeShareOfHeight)
      edges.push_back(i);
  }
  if (edges.size() > kMostEdges) co_return;
  for (const std::size_t edge : edges) {
    Curve::Point low = curve.points[edge - 1];
    Curve::Point high = curve.points[edge];
    // A count often matters most near 1, where runs are also cheapest.
    const int most = field.type == Field::Type::Count && edge == 1 ? kHalvingsNearOne : halvings;
    for (int halving = 0; halving < most; ++halving) {
      const Value x = field.at((low.x + high.x) / 2);
      if (x.number() == low.x || x.number() == high.x) break;
      const Scenario between = with(scenario, {{field.key, x}});
      const Summary summary = co_await summarise(between, job);
      const auto middle = pointOf(summary, metric, x);
      if (!middle) break;
      curve.points.push_back(*middle);
      const bool isBeforeEdge = std::abs(middle->y - low.y) <= std::abs(middle->y - high.y);
      if (isBeforeEdge) {
        low = *middle;
      } else {
        high = *middle;
      }
    }
  }
  std::ranges::stable_sort(curve.points, {}, &Curve::Point::x);
}

/// Curves that lie on top of one another become one, whose name says so.
std::vector<Curve> mergedIfAlike(std::vector<Curve> curves, const Lab& lab) {
  const auto isLikeFirst = [&](const Curve& curve) {
    return std::ranges::equal(curve.points, curves.front().points, {}, &Curve::Point::y, &Curve::Point::y);
  };
  if (curves.size() < 2 || !std::ranges::all_of(curves, isLikeFirst)) return curves;
  const Text name = lab.chart.curves.empty() ? text("with or without “{}”", lab.fix.name) : text("every variant");
  return {{.name = name, .isCurrent = true, .points = curves.front().points}};
}

}  // namespace

ChartChoice completed(ChartChoice choice, const Scenario& scenario) {
  const Lab& lab = *scenario.lab;
  if (!lab.metricIndex(choice.metric))
    choice.metric = scenario.view.chartMetric.empty() ? lab.chart.metric : scenario.view.chartMetric;
  std::vector<std::string> keys{choice.against, scenario.view.chartAgainst};
  for (std::size_t i = 0; i < std::min(scenario.faults.size(), kMostFaultsTriedAsAxis); ++i) {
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
  if (now > range.most) range.most = roundStep(now * kHeadroom);
  if (now < range.least) range.least = now < 0 ? -roundStep(-now * kHeadroom) : std::min(now, field.allowed.least);
  return {std::max(range.least, field.allowed.least), std::min(range.most, field.allowed.most)};
}

Resumable<std::vector<Curve>> chartCurves(const Scenario& scenario, const ChartChoice& choice, Field::Range range,
                                          Fineness fineness, Job& job) {
  const Field field = *fieldAt(scenario, choice.against);
  const std::size_t metric = *scenario.lab->metricIndex(choice.metric);
  const Axis axis = evenAxis(field, range, field.key == "seed" ? 2 * fineness.points : fineness.points);
  const std::vector<Variant> variants = variantsOf(scenario, field.key);
  std::vector<Scenario> bases;
  for (const Variant& variant : variants) {
    bases.push_back(with(scenario, variant.settings));
    if (field.key == "seed") bases.back().seeds = 1;
  }
  const std::size_t length = axis.values.size();
  const MakePoint point = [&](std::size_t i) {
    return with(bases[i / length], {{field.key, axis.values[i % length]}});
  };
  const std::vector<Summary> summaries = co_await summarise(variants.size() * length, point, job);

  std::vector<Curve> curves;
  for (std::size_t v = 0; v < variants.size(); ++v) {
    Curve curve{.name = variants[v].name,
                .isCurrent = matches(scenario, variants[v].settings),
                .isFix = !variants[v].settings.empty() && matches(bases[v], scenario.lab->fix.settings)};
    for (std::size_t i = 0; i < length; ++i) {
      if (const auto found = pointOf(summaries[v * length + i], metric, axis.values[i])) curve.points.push_back(*found);
    }
    if (fineness.halvings > 0 && field.key != "seed") {
      co_await traceEdges(curve, bases[v], field, metric, fineness.halvings, job);
    }
    curves.push_back(std::move(curve));
  }
  co_return mergedIfAlike(std::move(curves), *scenario.lab);
}

Resumable<VerdictMap> verdictMap(const Scenario& scenario, const ChartChoice& choice, Field::Range across,
                                 Field::Range up, int side, Job& job) {
  const std::array axes{evenAxis(*fieldAt(scenario, choice.against), across, side),
                        evenAxis(*fieldAt(scenario, choice.alsoAgainst), up, side)};
  VerdictMap map{.across = axes[0], .up = axes[1]};
  map.cells = co_await sweep(scenario, axes, job);
  co_return map;
}

}  // namespace faultline
