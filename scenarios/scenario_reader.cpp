#include "scenarios/scenario_reader.h"

#include "model/base/names.h"
#include "model/labs/catalogue.h"
#include "model/scenario/keys.h"
#include "scenarios/reader.h"

namespace faultline {
namespace {

constexpr std::size_t kMostHistories = 5;

Field oneOf(const std::string& key, const std::vector<std::string>& names) {
  std::vector<Choice> choices;
  choices.reserve(names.size());
  for (const std::string& name : names) choices.push_back({name, Text()});
  return choice(key, "", "", std::move(choices));
}

}  // namespace

bool ScenarioReader::formatIsKnown(const toml::node& root) {
  const toml::node* node = TomlSource::find(root, "format");
  const std::optional<Value> format =
      node ? source_.value(count("format", "", "", kFormat, 1, 1e9), *node) : Value(kFormat);
  if (!format || *format == Value(kFormat)) return true;
  source_.error(*node, text("this file has format {}, and this Faultline reads format {}; use a newer Faultline",
                            spelling(*format), kFormat));
  return false;
}

std::optional<Scenario> ScenarioReader::whole(const toml::node& root) {
  enum Key : std::uint8_t { Format, LabName, Title, About, Seed, Seeds, Parameters, Faults, Expect, View, Histories };
  if (!formatIsKnown(root)) return std::nullopt;
  const auto top = source_.lookUp(
      root, {"format", "lab", "title", "about", "seed", "seeds", "params", "fault", "expect", "view", "history"},
      text("key"));
  if (!top[LabName]) {
    source_.error(root,
                  text("lab is missing; add a line lab = \"…\" with {}", alternatives(namesOf(labs(), &Lab::name))));
    return std::nullopt;
  }
  const Parsed<SharedLab> lab = findLab(source_.words(top[LabName], "lab"));
  if (!lab) {
    source_.error(*top[LabName], lab.error());
    return std::nullopt;
  }
  Scenario scenario(*lab);
  scenario.title = source_.words(top[Title], "title");
  scenario.about = source_.words(top[About], "about");
  for (const auto& [key, node] : {std::pair{"seed", top[Seed]}, {"seeds", top[Seeds]}}) {
    if (const auto value = node ? source_.value(*fieldAt(scenario, key), *node) : std::nullopt)
      assign(scenario, key, *value);
  }
  params(scenario, top[Parameters]);
  checkTogether(scenario, root);
  const bool soundSoFar = !source_.failed();
  scenario.faults = faults(scenario, top[Faults]);
  for (const toml::node* table : source_.tables(top[Histories], "history")) {
    const auto parts = source_.lookUp(*table, {"caption", "fault"}, text("key"));
    scenario.histories.push_back({source_.words(parts[0], "caption"), faults(scenario, parts[1])});
    if (scenario.histories.size() == kMostHistories + 1)
      source_.error(*table, text("a scenario may have at most {} other histories", kMostHistories));
  }
  if (soundSoFar && !source_.failed()) checkTogether(scenario, root);
  scenario.expect = expectations(**lab, top[Expect]);
  scenario.view = view(scenario, top[View]);
  if (!scenario.view.versus.empty() && !source_.failed()) {
    for (const Conflict& conflict : conflicts(with(scenario, scenario.view.versus)))
      source_.error(*top[View], conflict.message);
  }
  return scenario;
}

void ScenarioReader::params(Scenario& scenario, const toml::node* table) {
  if (!table) return;
  const std::vector<Field>& fields = scenario.lab->params;
  for (const auto [index, node] : source_.entries(*table, namesOf(fields, &Field::key), text("parameter"))) {
    places_[fields[index].key] = node;
    if (auto value = source_.value(fields[index], *node)) scenario.values[index] = std::move(*value);
  }
}

void ScenarioReader::checkTogether(const Scenario& scenario, const toml::node& root) {
  for (Conflict& conflict : conflicts(scenario)) {
    const auto fault = faultIndexOf(conflict.key);
    const auto place = places_.find(fault ? faultKey(*fault, "") : conflict.key);
    source_.error(place != places_.end() ? *place->second : root, std::move(conflict.message));
  }
}

std::vector<Fault> ScenarioReader::faults(const Scenario& scenario, const toml::node* array) {
  std::vector<Fault> read;
  const std::vector<const toml::node*> tables = source_.tables(array, "fault");
  if (tables.size() > kMostFaults) {
    source_.error(*tables[kMostFaults], text("a scenario may have at most {} faults", kMostFaults));
    return read;
  }
  const std::vector<NodeSpec> nodes = scenario.nodes();
  const std::vector<std::string> kinds = namesOf(faultKinds(), &FaultKindSpec::name);
  std::map<FaultKind, std::vector<Field>> fieldsOf;
  for (const toml::node* table : tables) {
    const toml::node* kindNode = TomlSource::find(*table, "kind");
    const Parsed<std::size_t> kind = kindNode ? findName(source_.words(kindNode, "kind"), kinds, text("fault kind"))
                                              : text("kind is missing; give {}", alternatives(kinds));
    if (!kind) {
      source_.error(kindNode ? *kindNode : *table, kind.error());
      continue;
    }
    Fault fault{faultKinds()[*kind].kind};
    std::vector<Field>& fields = fieldsOf[fault.kind];
    if (fields.empty()) fields = faultFields(fault.kind, *scenario.lab, nodes) + std::vector{words("kind", "", "")};
    const auto values = source_.record(fields, *table, text("{} field", kinds[*kind]));
    for (std::size_t i = 0; values && i < fields.size(); ++i) {
      if (const auto problem = faultListProblem(fields[i].key, (*values)[i])) {
        source_.error(*TomlSource::find(*table, fields[i].key), text("{}: {}", fields[i].key, *problem));
      } else {
        setField(fault, fields[i].key, (*values)[i]);
      }
    }
    places_.try_emplace(faultKey(read.size(), ""), table);
    read.push_back(std::move(fault));
  }
  return read;
}

std::optional<Value> ScenarioReader::wanted(const Metric& metric, const toml::node& node) {
  if (metric.isWord()) return source_.value(words(metric.key, "", ""), node);
  Field field = number(metric.key, "", "", 0, -1e18, 1e18);
  field.shape = Field::Shape::SingleOrList;
  std::optional<Value> value = source_.value(field, node);
  if (!value || !value->is<Value::List>()) return value;
  const Value::List& ends = value->as<Value::List>();
  if (ends.size() == 2 && *ends[0].number() <= *ends[1].number()) return value;
  source_.error(node, text("{}: a range is [low, high], with the lower number first", metric.key));
  return std::nullopt;
}

std::vector<Expectation> ScenarioReader::expectations(const Lab& lab, const toml::node* table) {
  std::vector<Expectation> read;
  if (!table) return read;
  std::vector<std::string> names = namesOf(lab.metrics, &Metric::key);
  for (const Property& property : lab.properties) names.emplace_back(property.key);
  for (const auto [index, node] : source_.entries(*table, names, text("metric or property"))) {
    const auto value = index < lab.metrics.size() ? wanted(lab.metrics[index], *node)
                                                  : source_.value(choice(names[index], "", "", kVerdicts), *node);
    if (value) read.push_back({names[index], *value});
  }
  return read;
}

std::vector<Setting> ScenarioReader::settings(Scenario scenario, const toml::node* list, const char* key) {
  std::vector<Setting> read;
  for (const std::string& typed : source_.strings(list, key)) {
    const Parsed<Setting> setting = readSetting(scenario, typed);
    if (!setting) {
      source_.error(*list, text("{}: {}", inQuotes(typed), setting.error()));
      continue;
    }
    assign(scenario, setting->key, setting->value);
    read.push_back(*setting);
  }
  return read;
}

ViewHints ScenarioReader::view(const Scenario& scenario, const toml::node* table) {
  if (!table) return {};
  const auto parts = source_.lookUp(*table, {"chart", "against", "eye", "caption", "versus"}, text("key"));
  const auto chosen = [&](const toml::node* node, const char* key, const std::vector<std::string>& names) {
    const std::optional<Value> value = node ? source_.value(oneOf(key, names), *node) : std::nullopt;
    return value ? value->as<std::string>() : std::string();
  };
  return {chosen(parts[0], "chart", scenario.lab->numericMetrics()), chosen(parts[1], "against", numericKeys(scenario)),
          chosen(parts[2], "eye", namesOf(scenario.nodes(), &NodeSpec::name)), source_.words(parts[3], "caption"),
          settings(scenario, parts[4], "versus")};
}

}  // namespace faultline
