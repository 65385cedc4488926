#include "scenarios/writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <sstream>

#include "model/scenario/keys.h"
#include "scenarios/reader.h"

namespace faultline {
namespace {

std::string tomlString(std::string_view words);
std::string tomlValue(const Field& field, const Value& value);

std::string line(std::string_view key, const std::string& value) { return fmt::format("{} = {}\n", key, value); }
std::string lineIfSet(std::string_view key, const std::string& words) {
  return words.empty() ? "" : line(key, tomlString(words));
}
std::string section(std::string_view name, const std::string& body) {
  return body.empty() ? "" : fmt::format("\n[{}]\n{}", name, body);
}

std::string tomlRecord(const Field& field, const Value::List& values) {
  std::vector<std::string> members;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Field& member = field.members[i];
    if (member.required || values[i] != member.initial)
      members.push_back(member.key + " = " + tomlValue(member, values[i]));
  }
  return fmt::format("{{ {} }}", fmt::join(members, ", "));
}

std::string tomlView(const Scenario& scenario) {
  const ViewHints& view = scenario.view;
  // An edit may have taken away what a hint points at.
  const bool hasAxis = std::ranges::count(numericKeys(scenario), view.chartAgainst) > 0;
  const bool hasEye = findNode(scenario.nodes(), view.viewpoint) != kNoNode;
  Value::List versus;
  for (const Setting& each : view.versus) {
    if (fieldAt(scenario, each.key)) versus.emplace_back(writeSetting(scenario, each));
  }
  return lineIfSet("chart", view.chartMetric) + lineIfSet("against", hasAxis ? view.chartAgainst : "") +
         lineIfSet("eye", hasEye ? view.viewpoint : "") + lineIfSet("caption", view.caption) +
         (versus.empty() ? "" : line("versus", tomlValue({}, versus)));
}

std::string tomlString(std::string_view words) {
  std::ostringstream out;
  const bool isLong = words.find('\n') != std::string_view::npos && words.front() != '\n';
  out << toml::toml_formatter(toml::value<std::string>(words),
                              toml::format_flags::allow_unicode_strings |
                                  (isLong ? toml::format_flags::allow_multi_line_strings : toml::format_flags::none));
  // XML allows neither of these, and an SVG carries its scenario.
  std::string written = out.str();
  replaceAll(written, "\xEF\xBF\xBE", "\\uFFFE");
  replaceAll(written, "\xEF\xBF\xBF", "\\uFFFF");
  return written;
}

std::string tomlValue(const Field& field, const Value& value) {
  if (value.is<std::string>() || value.is<Duration>()) return tomlString(spelling(value));
  if (!value.is<Value::List>()) return spelling(value);
  std::vector<std::string> items;
  for (const Value& item : value.as<Value::List>()) {
    items.push_back(item.is<Value::List>() ? tomlRecord(field, item.as<Value::List>()) : tomlValue(field, item));
  }
  if (field.type == Field::Type::Record) return fmt::format("[\n  {},\n]", fmt::join(items, ",\n  "));
  return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string tomlFaults(const Scenario& scenario, const std::vector<Fault>& faults, std::string_view header) {
  const std::vector<NodeSpec> nodes = scenario.nodes();
  std::map<FaultKind, std::vector<Field>> fieldsOf;
  std::string out;
  for (const Fault& fault : faults) {
    std::vector<Field>& fields = fieldsOf[fault.kind];
    if (fields.empty()) fields = faultFields(fault.kind, *scenario.lab, nodes);
    out += fmt::format("\n[[{}]]\nkind = \"{}\"\n", header, specOf(fault.kind).name);
    for (const Field& field : fields) {
      const Value value = fieldOf(fault, field.key);
      if (field.required || value != field.initial) out += line(field.key, tomlValue(field, value));
    }
  }
  return out;
}

}  // namespace

std::string writeScenario(const Scenario& scenario, const std::string& table) {
  const std::string prefix = table.empty() ? "" : table + ".";
  std::string out = (table.empty() ? line("format", std::to_string(kFormat)) : "\n[" + table + "]\n") +
                    lineIfSet("lab", scenario.lab->name) + lineIfSet("title", scenario.title) +
                    lineIfSet("about", scenario.about);
  if (scenario.seed != 1) out += line("seed", std::to_string(scenario.seed));
  if (scenario.seeds != 1) out += line("seeds", std::to_string(scenario.seeds));
  std::string params;
  for (std::size_t i = 0; i < scenario.values.size(); ++i) {
    const Field& field = scenario.lab->params[i];
    if (scenario.values[i] != field.initial) params += line(field.key, tomlValue(field, scenario.values[i]));
  }
  out += section(prefix + "params", params) + tomlFaults(scenario, scenario.faults, prefix + "fault");
  for (const History& history : scenario.histories) {
    out += "\n[[" + prefix + "history]]\n" + lineIfSet("caption", history.caption) +
           tomlFaults(scenario, history.faults, prefix + "history.fault");
  }
  std::string expected;
  for (const auto& [key, wanted] : scenario.expect) expected += line(key, tomlValue({}, wanted));
  return out + section(prefix + "view", tomlView(scenario)) + section(prefix + "expect", expected);
}

std::string writeSetting(const Scenario& scenario, const Setting& setting) {
  const Field field = *fieldAt(scenario, setting.key);
  return setting.key + "=" +
         (field.type == Field::Type::Record ? tomlValue(field, setting.value) : spelling(setting.value));
}

std::string writeLessonStep(const std::string& lessonTitle, const LessonStep& step) {
  const std::string head =
      lessonTitle.empty() ? "" : line("format", std::to_string(kFormat)) + lineIfSet("lesson", lessonTitle);
  return head + "\n[[step]]\n" + line("title", tomlString(step.title)) +
         (step.view == LessonStep::View::Why ? line("view", tomlString("why")) : "") +
         (step.hidden ? line("hidden", "true") : "") + writeScenario(step.scenario, "step.scenario");
}

}  // namespace faultline
