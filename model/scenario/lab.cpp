#include "model/scenario/lab.h"

#include <set>

#include "model/scenario/keys.h"
#include "model/scenario/parse.h"

namespace faultline {
namespace {

using Problem = std::optional<Text>;

/// Files, `--set` and the window all find things by name, so each needs one of its own.
Problem checkNames(const std::vector<std::string>& names, const Text& what) {
  std::set<std::string> seen;
  for (const std::string& name : names) {
    if (name.empty()) return text("every {} needs a name", what);
    if (!seen.insert(normalName(name)).second) return text("more than one {} is named {}", what, inQuotes(name));
  }
  return std::nullopt;
}

/// Whether a file could have given this value to this field.
bool accepts(const Field& field, const Value& value) {
  if (!value.is<Value::List>()) {
    const Parsed<Value> read = readItem(field, value);
    return field.shape != Field::Shape::List && read && *read == value;
  }
  Field single = field;
  single.shape = Field::Shape::Single;
  const auto acceptsItem = [&](const Value& item) {
    if (field.type != Field::Type::Record) return accepts(single, item);
    return item.is<Value::List>() && std::ranges::equal(field.members, item.as<Value::List>(), accepts);
  };
  const Value::List& items = value.as<Value::List>();
  return field.shape != Field::Shape::Single && !items.empty() && std::ranges::all_of(items, acceptsItem);
}

bool hasField(std::span<const Field> fields, std::string_view key, Field::Type type) {
  const std::optional<std::size_t> index = indexOfKey(fields, key);
  return index && fields[*index].type == type;
}

Problem checkParameter(const Field& field, const Lab& lab) {
  const std::string key = inQuotes(field.key);
  if (field.key == "seed" || field.key == "seeds" || field.key == "fault")
    return text("a parameter cannot be named {}, since every scenario has that key already", key);
  if (field.key != normalName(field.key) || field.key.find_first_of(".= ") != std::string::npos)
    return text("the parameter {} needs a name of small letters, digits and underscores", key);
  if (!accepts(field, field.initial))
    return text("the default of the parameter {} is not among its values: {}", key, describeAllowed(field));
  if (!field.lengthKey.empty() && !hasField(lab.params, field.lengthKey, Field::Type::Count))
    return text("the length of {} is given by {}, which is not a whole-number parameter", key,
                inQuotes(field.lengthKey));
  if (!field.nodeMember.empty() && !hasField(field.members, field.nodeMember, Field::Type::Choice))
    return text("the records of {} have no choice of node named {}", key, inQuotes(field.nodeMember));
  if (!field.timeMember.empty() && !hasField(field.members, field.timeMember, Field::Type::Duration))
    return text("the records of {} have no time named {}", key, inQuotes(field.timeMember));
  return checkNames(namesOf(field.members, &Field::key), "field of a record");
}

/// What can be checked without calling the lab's own functions.
Problem checkTables(const Lab& lab) {
  if (lab.name.empty()) return text("it has no name");
  if (!lab.nodes || !lab.build) return text("it must say what its nodes are, and how to build them");
  if (lab.messages.empty()) return text("it has no kind of message");

  if (Problem problem = checkNames(namesOf(lab.params, &Field::key), "parameter")) return problem;
  for (const Field& field : lab.params) {
    if (Problem problem = checkParameter(field, lab)) return problem;
  }
  if (Problem problem = checkNames(namesOf(lab.messages, &Signal::name), "message")) return problem;
  // `[expect]` names metrics and properties side by side.
  std::vector<std::string> results = namesOf(lab.metrics, &Metric::key);
  for (const Property& property : lab.properties) results.push_back(property.key);
  if (Problem problem = checkNames(results, "metric or property")) return problem;

  if (std::ranges::count(lab.numericMetrics(), lab.chart.metric) == 0)
    return text("its chart shows {}, which is not one of its numeric metrics", inQuotes(lab.chart.metric));
  if (!lab.progressMetric.empty() && !lab.metricIndex(lab.progressMetric))
    return text("its measure of progress, {}, is not one of its metrics", inQuotes(lab.progressMetric));
  for (const std::string& key : lab.thresholds) {
    if (!hasField(lab.params, key, Field::Type::Duration))
      return text("its threshold {} is not a parameter that holds a duration", inQuotes(key));
  }
  return std::nullopt;
}

Problem checkVariant(const Variant& variant, const Scenario& defaults) {
  if (variant.settings.empty()) return text("its fix, the lack of it and each curve of its chart must set a parameter");
  for (const auto& [key, value] : variant.settings) {
    const Parsed<Field> field = fieldAt(defaults, key);
    if (!field || field->key != key) return text("“{}” sets {}, which is not a parameter", variant.name, inQuotes(key));
    if (!accepts(*field, value))
      return text("“{}” gives {} a value that is not among {}", variant.name, inQuotes(key), describeAllowed(*field));
  }
  return std::nullopt;
}

Problem checkHandle(const Handle& handle, const Scenario& defaults, std::size_t nodeCount) {
  if (handle.node < 0 || static_cast<std::size_t>(handle.node) >= nodeCount)
    return text("one of its handles is on a node that it does not have");
  if (handle.kind == Handle::Kind::Ruler) return std::nullopt;
  const Parsed<Field> field = fieldAt(defaults, handle.key);
  if (handle.kind == Handle::Kind::Counter && (!field || field->type != Field::Type::Count))
    return text("its counter {} is not a whole-number parameter", inQuotes(handle.key));
  if (handle.kind == Handle::Kind::Pins && (!field || field->nodeMember.empty() || field->timeMember.empty()))
    return text("its pins {} are not records that are placed by a node and a time", inQuotes(handle.key));
  return std::nullopt;
}

/// What the lab says of a scenario that changes nothing.
Problem checkDefaults(const Scenario& defaults) {
  const Lab& lab = *defaults.lab;
  const std::vector<NodeSpec> nodes = defaults.nodes();
  if (nodes.empty()) return text("it has no nodes");
  if (Problem problem = checkNames(namesOf(nodes, &NodeSpec::name), "node")) return problem;
  if (const std::vector<Conflict> found = conflicts(defaults); !found.empty()) return found.front().message;

  const std::vector<std::string> axes = numericKeys(defaults);
  const auto checkAxis = [&](const std::string& key) -> Problem {
    if (std::ranges::count(axes, key) > 0) return std::nullopt;
    return text("its chart varies {}, which is not a numeric parameter", inQuotes(key));
  };
  if (Problem problem = checkAxis(lab.chart.against)) return problem;
  if (Problem problem = lab.chart.mapAgainst.empty() ? Problem() : checkAxis(lab.chart.mapAgainst)) return problem;

  if (Problem problem = checkVariant(lab.fix, defaults)) return problem;
  if (Problem problem = checkVariant(lab.unguarded, defaults)) return problem;
  for (const Variant& curve : lab.chart.curves) {
    if (Problem problem = checkVariant(curve, defaults)) return problem;
  }
  for (const Handle& handle : defaults.handles()) {
    if (Problem problem = checkHandle(handle, defaults, nodes.size())) return problem;
  }
  return std::nullopt;
}

}  // namespace

Parsed<SharedLab> makeLab(LabDefinition definition) {
  const SharedLab lab = std::make_shared<const Lab>(Lab(std::move(definition)));
  Problem problem = checkTables(*lab);
  if (!problem) problem = checkDefaults(Scenario(lab));
  if (problem) return text("the lab {} cannot be used: {}", inQuotes(lab->name), *problem);
  return lab;
}

std::vector<std::string> Lab::numericMetrics() const {
  std::vector<std::string> keys;
  for (const Metric& metric : metrics) {
    if (!metric.isWord()) keys.push_back(metric.key);
  }
  return keys;
}

}  // namespace faultline
