#pragma once

#include "model/scenario/keys.h"

// Scenarios that nobody tuned for, from a seed. These use the model alone.
namespace faultline::test {

inline std::size_t below(RandomStream& draw, std::size_t count) {
  return static_cast<std::size_t>(draw.uniform() * static_cast<double>(count));
}

inline const auto& anyOf(RandomStream& draw, const auto& items) { return items[below(draw, std::size(items))]; }

inline Value randomValue(RandomStream& draw, const Field& field) {
  if (field.type == Field::Type::Flag) return draw.uniform() < 0.5;
  if (field.type == Field::Type::Choice) return anyOf(draw, field.choices).name;
  if (!field.isNumeric() || (!field.word.empty() && draw.uniform() < 0.3)) return field.initial;
  return field.at(field.usual.least +
                  (field.usual.most - field.usual.least) * static_cast<double>(below(draw, 41)) / 40);
}

/// Times and lengths lie on a grid over `span`, so that many coincide with events and with each other.
inline Fault randomFault(std::uint64_t seed, const Scenario& scenario, Duration span,
                         std::span<const FaultKind> kinds = {}) {
  RandomStream draw(seed);
  const std::vector<NodeSpec> nodes = scenario.nodes();
  const auto length = [&] {
    return span / 100 * static_cast<std::int64_t>(below(draw, draw.uniform() < 0.5 ? 12 : 101));
  };
  Fault fault{kinds.empty() ? anyOf(draw, faultKinds()).kind : anyOf(draw, kinds)};
  const FaultKindSpec& spec = specOf(fault.kind);
  const std::size_t node = below(draw, nodes.size());
  if (spec.shape != FaultShape::Message) fault.node = nodes[node].name;
  if (spec.has("between")) fault.peer = nodes[(node + 1 + below(draw, nodes.size() - 1)) % nodes.size()].name;
  if (spec.has("at")) fault.at = TrueTime{length()};
  if (spec.has("for")) fault.length = length();
  if (spec.has("by")) fault.by = length();
  if (fault.kind == FaultKind::Skew && draw.uniform() < 0.5) fault.by = -fault.by;
  if (spec.has("ppm")) fault.ppm = 1000 * (static_cast<double>(below(draw, 101)) - 50);
  if (spec.has("message")) {
    fault.message = anyOf(draw, scenario.lab->messages)->name;
    fault.name = {static_cast<int>(below(draw, 3)), 1 + static_cast<int>(below(draw, 2))};
  }
  return fault;
}

/// Every parameter is drawn too, but the big labs are kept small.
inline Scenario randomScenario(std::uint64_t seed, const SharedLab& lab) {
  RandomStream draw(seed);
  Scenario scenario(lab);
  for (const Field& field : lab->params) {
    const Scenario changed = edited(scenario, field.key, randomValue(draw, field));
    if (draw.uniform() < 0.4 && conflicts(changed).empty()) scenario = changed;
  }
  for (const auto& [key, most] : {std::pair{"writes", 300.0},
                                  {"pauses", 3.0},
                                  {"clients", 12.0},
                                  {"calls", 3.0},
                                  {"layers", 3.0},
                                  {"rate", 1.0},
                                  {"horizon", 60.0}}) {
    const auto field = fieldAt(scenario, key);
    if (field && valueAt(scenario, key).number() > most) assignAndFit(scenario, key, field->at(most));
  }
  const auto span = fromSeconds(std::array{0.5, 3.0, 30.0}[below(draw, 3)]);
  for (std::size_t count = below(draw, 5); count > 0; --count)
    scenario.faults.push_back(randomFault(seed * 8 + count, scenario, span));
  scenario.seed = static_cast<std::int64_t>(seed);
  return scenario;
}

/// With the odd faults that a curious student adds: lost disks, outages with no end, and faults on every attempt.
inline Scenario withOddFaults(std::uint64_t seed, Scenario scenario, Duration span) {
  RandomStream draw = RandomStream(seed).about(RandomStream::purpose("odd faults"));
  for (std::size_t count = below(draw, 4); count > 0; --count) {
    Fault fault = randomFault(seed * 16 + 8 + count, scenario, span);
    fault.loseDisk = fault.kind == FaultKind::Crash && draw.uniform() < 0.5;
    if (specOf(fault.kind).has("for") && draw.uniform() < 0.1) fault.length = kForever;
    if (draw.uniform() < 0.2) fault.name.attempt = 0;
    scenario.faults.push_back(std::move(fault));
  }
  return scenario;
}

}  // namespace faultline::test
