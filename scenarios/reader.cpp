#include "scenarios/reader.h"

#include "model/base/names.h"
#include "model/scenario/keys.h"
#include "model/scenario/parse.h"
#include "scenarios/scenario_reader.h"

namespace faultline {
namespace {

/// A list of tables is typed as it is in a file.
Parsed<Value> readRecords(const Field& field, std::string_view typed) {
  Diagnostics errors;
  TomlSource source("value = " + std::string(typed), "", errors);
  const std::optional<Value> value = source.root() ? source.value(field, *source.root()->get("value")) : std::nullopt;
  return value ? Parsed<Value>(*value) : errors.front().message;
}

}  // namespace

std::optional<Scenario> readScenario(std::string_view content, const std::string& source, Diagnostics& errors) {
  TomlSource toml(content, source, errors);
  std::optional<Scenario> scenario = toml.root() ? ScenarioReader(toml).whole(*toml.root()) : std::nullopt;
  toml.sortErrors();
  return toml.failed() ? std::nullopt : scenario;
}

Parsed<Setting> readSetting(const Scenario& scenario, std::string_view typed) {
  const std::size_t equals = typed.find('=');
  if (equals == std::string_view::npos)
    return text("write KEY=VALUE, such as {}={}", scenario.lab->params.front().key,
                spelling(scenario.lab->params.front().initial));
  const Parsed<Field> field = fieldAt(scenario, typed.substr(0, equals));
  if (!field) return field.error();
  const std::string_view words = typed.substr(equals + 1);
  const Parsed<Value> value =
      field->type == Field::Type::Record ? readRecords(*field, words) : readTyped(*field, words);
  if (!value) return value.error();
  if (faultIndexOf(field->key)) {
    if (auto problem = faultListProblem(split(field->key, '.').back(), *value)) return *problem;
  }
  return Setting{field->key, *value};
}

std::optional<Scenario> withOverrides(Scenario scenario, const std::vector<std::string>& overrides,
                                      std::string_view flag, Diagnostics& errors) {
  const std::size_t errorsBefore = errors.size();
  for (const std::string& typed : overrides) {
    if (const Parsed<Setting> setting = readSetting(scenario, typed)) {
      assign(scenario, setting->key, setting->value);
    } else {
      errors.push_back({.source = std::string(flag) + " " + inQuotes(typed), .message = setting.error()});
    }
  }
  if (errors.size() == errorsBefore && !overrides.empty()) {
    for (Conflict& conflict : conflicts(scenario))
      errors.push_back({.source = std::string(flag), .message = std::move(conflict.message)});
  }
  return errors.size() == errorsBefore ? std::optional(std::move(scenario)) : std::nullopt;
}

}  // namespace faultline
