#include "model/scenario/keys.h"

#include <fmt/format.h>

#include <charconv>

#include "model/base/names.h"
#include "model/scenario/fault_words.h"

namespace faultline {
namespace {

constexpr std::string_view kFault = "fault";
constexpr std::size_t kMostListedFaults = 20;

struct Key {
  std::string head;
  std::optional<std::size_t> index;  // from 0
  std::string member;
  bool wellFormed = true;

  explicit Key(std::string_view typed) {
    const std::vector<std::string> parts = split(typed, '.');
    head = normalName(parts[0]);
    if (parts.size() == 1) return;
    std::size_t number = 0;
    const char* end = parts[1].data() + parts[1].size();
    wellFormed = parts.size() <= 3 && std::from_chars(parts[1].data(), end, number).ptr == end && number > 0;
    index = number - 1;
    if (parts.size() == 3) member = parts[2];
  }
};

Field seedField() { return count("seed", "Seed", "Every random draw follows from it.", 1, 0, 9e15).usually(1, 30); }
Field seedsField() {
  return count("seeds", "Number of seeds", "Runs from the seed up; figures are then means.", 1, 1, 100'000)
      .usually(1, 50);
}

Field topLevelField(const Lab& lab, std::string_view key) {
  if (key == "seed") return seedField();
  if (key == "seeds") return seedsField();
  return lab.params[lab.paramIndex(key)];
}

/// "A's pause", "the partition", "“write” delay".
Text shortNameOf(const Fault& fault) {
  const Text kind = text(specOf(fault.kind).name);
  if (specOf(fault.kind).shape == FaultShape::Message) return text("“{}” {}", fault.message, kind);
  return fault.peer.empty() ? text("{}'s {}", fault.node, kind) : text("the {}", kind);
}

std::size_t lengthOf(const Scenario& scenario, const Field& field) {
  if (!field.lengthKey.empty()) return static_cast<std::size_t>(scenario.params().count(field.lengthKey));
  return field.shape == Field::Shape::List ? scenario.params()[field.key].as<Value::List>().size() : 0;
}

Duration longestThreshold(const Scenario& scenario) {
  Duration longest{};
  for (const std::string& key : scenario.lab->thresholds) {
    const Duration threshold = scenario.params().duration(key);
    if (threshold < kForever) longest = std::max(longest, threshold);
  }
  return longest > 0s ? longest : 1s;
}

Parsed<Field> faultField(const Scenario& scenario, const Key& key) {
  if (!key.index || key.member.empty()) return text("a fault's field is named like fault.1.for");
  if (*key.index >= scenario.faults.size()) {
    return text("there is no fault {}; the scenario has {}", *key.index + 1, scenario.faults.size());
  }
  const Fault& fault = scenario.faults[*key.index];
  const std::vector<Field> fields = faultFields(fault.kind, *scenario.lab, scenario.nodes());
  const auto found = findName(key.member, namesOf(fields, &Field::key), text("{} field", specOf(fault.kind).name));
  if (!found) return found.error();
  Field field = fields[*found];
  if (field.type == Field::Type::Duration && field.usual.most == 0) {
    field.usual.most = 2 * toSeconds(longestThreshold(scenario));
  }
  const bool onMessage = specOf(fault.kind).shape == FaultShape::Message;
  const Text name = shortNameOf(fault);
  if (field.key == "for") field.label = text("Length of {}", name);
  if (field.key == "at") field.label = text("Start of {}", name);
  if (field.key == "by" || field.key == "ppm")
    field.label = text(onMessage ? "Size of the {}" : "{} (simulated)", name);
  field.key = faultKey(*key.index, field.key);
  return field;
}

Parsed<Field> itemField(const Scenario& scenario, const Field& list, const Key& key) {
  const std::size_t length = lengthOf(scenario, list);
  if (*key.index >= length) return text("{} has no item {}; it has {}", list.key, *key.index + 1, length);
  Field field = list;
  if (list.type == Field::Type::Record) {
    const auto found = findName(key.member, namesOf(list.members, &Field::key), text("field"));
    if (!found) return found.error();
    field = list.members[*found];
  } else if (!key.member.empty()) {
    return text("{} has no fields; name an item like {}.1", list.key, list.key);
  }
  field.label = text("{} ({})", field.label, *key.index + 1);
  field.key = itemKey(list.key, *key.index, list.type == Field::Type::Record ? field.key : "");
  field.shape = Field::Shape::Single;
  return field;
}

bool isStranded(const Fault& fault, std::span<const NodeSpec> nodes) {
  const auto missing = [&](const std::string& name) { return !name.empty() && findNode(nodes, name) == kNoNode; };
  return missing(fault.node) || missing(fault.peer);
}

void checkFaults(const std::vector<Fault>& faults, std::span<const NodeSpec> nodes, std::vector<Conflict>& found) {
  for (std::size_t i = 0; i < faults.size(); ++i) {
    if (!isStranded(faults[i], nodes)) continue;
    found.push_back({faultKey(i, "kind"), text("this fault is on a node that these parameters do not have; use {}",
                                               alternatives(namesOf(nodes, &NodeSpec::name)))});
  }
  if (std::optional<Conflict> conflict = clockConflict(faults, nodes)) found.push_back(std::move(*conflict));
}

}  // namespace

std::string faultKey(std::size_t index, std::string_view field) { return itemKey(kFault, index, field); }

std::string itemKey(std::string_view list, std::size_t index, std::string_view member) {
  return fmt::format("{}.{}{}{}", list, index + 1, member.empty() ? "" : ".", member);
}

std::optional<std::size_t> faultIndexOf(std::string_view key) {
  const Key parts(key);
  return parts.head == kFault ? parts.index : std::nullopt;
}

Parsed<Field> fieldAt(const Scenario& scenario, std::string_view typed) {
  const Key key(typed);
  if (!key.wellFormed) return text("{} is not a key; write one like lease, attempts.2 or fault.1.for", inQuotes(typed));
  if (key.head == kFault) return faultField(scenario, key);
  std::vector<std::string> names = namesOf(scenario.lab->params, &Field::key);
  names.insert(names.end(), {"seed", "seeds"});
  const auto found = findName(key.head, names, text("parameter"));
  if (!found) return found.error();
  const Field field = topLevelField(*scenario.lab, key.head);
  return key.index ? itemField(scenario, field, key) : field;
}

Value valueAt(const Scenario& scenario, std::string_view key) {
  const Key parts(key);
  if (key == "seed") return scenario.seed;
  if (key == "seeds") return scenario.seeds;
  if (parts.head == kFault) return fieldOf(scenario.faults[*parts.index], parts.member);
  if (!parts.index) return scenario.params()[key];
  const Value& item = scenario.params().item(parts.head, *parts.index);
  const Field& list = scenario.lab->params[scenario.lab->paramIndex(parts.head)];
  return parts.member.empty() ? item : item.as<Value::List>()[*list.memberIndex(parts.member)];
}

void assign(Scenario& scenario, std::string_view key, const Value& value) {
  const Key parts(key);
  if (key == "seed") {
    scenario.seed = value.as<std::int64_t>();
    return;
  }
  if (key == "seeds") {
    scenario.seeds = value.as<std::int64_t>();
    return;
  }
  if (parts.head == kFault) return setField(scenario.faults[*parts.index], parts.member, value);
  const std::size_t index = scenario.lab->paramIndex(parts.head);
  const Field& field = scenario.lab->params[index];
  Value* slot = &scenario.values[index];
  if (parts.index) {
    if (!slot->is<Value::List>()) *slot = Value::List(1, *slot);
    slot->items().resize(std::max(slot->items().size(), lengthOf(scenario, field)), Value(slot->items().back()));
    slot = &slot->items()[*parts.index];
    if (!parts.member.empty()) slot = &slot->items()[*field.memberIndex(parts.member)];
  }
  *slot = value;
}

void assignAndFit(Scenario& scenario, std::string_view key, const Value& value) {
  assign(scenario, key, value);
  for (std::size_t i = 0; i < scenario.values.size(); ++i) {
    const Field& field = scenario.lab->params[i];
    if (field.lengthKey.empty() || !scenario.values[i].is<Value::List>() || key == field.key) continue;
    Value::List& items = scenario.values[i].items();
    items.resize(lengthOf(scenario, field), Value(items.back()));
    if (std::ranges::count(items, items.front()) == std::ssize(items)) scenario.values[i] = Value(items.front());
  }
}

Scenario with(Scenario scenario, const std::vector<Setting>& settings) {
  for (const Setting& setting : settings) assignAndFit(scenario, setting.key, setting.value);
  return scenario;
}

bool matches(const Scenario& scenario, const std::vector<Setting>& settings) {
  return std::ranges::all_of(settings, [&](const Setting& each) { return valueAt(scenario, each.key) == each.value; });
}

Scenario edited(Scenario scenario, std::string_view key, const Value& value) {
  assignAndFit(scenario, key, value);
  const std::vector<NodeSpec> nodes = scenario.nodes();
  const auto stranded = [&](const Fault& fault) { return isStranded(fault, nodes); };
  std::erase_if(scenario.faults, stranded);
  for (History& history : scenario.histories) std::erase_if(history.faults, stranded);
  return scenario;
}

std::optional<std::vector<Setting>> settingsBetween(Scenario from, const Scenario& to) {
  if (from.lab != to.lab) return std::nullopt;
  std::vector<std::string> keys{"seed", "seeds"};
  for (const Field& field : to.lab->params) {
    if (field.type != Field::Type::Record) keys.push_back(field.key);
  }
  for (const std::string& key : numericKeys(to)) keys.push_back(key);
  std::vector<Setting> settings;
  for (const std::string& key : keys) {
    if (!fieldAt(from, key) || valueAt(from, key) == valueAt(to, key)) continue;
    settings.push_back({key, valueAt(to, key)});
    assign(from, key, settings.back().value);
  }
  return sameCauses(from, to) ? std::optional(settings) : std::nullopt;
}

std::vector<std::string> numericKeys(const Scenario& scenario) {
  std::vector<std::string> keys;
  for (std::size_t i = 0; i < std::min(scenario.faults.size(), kMostListedFaults); ++i) {
    for (const std::string_view key : {"for", "by", "ppm", "at"}) {
      if (specOf(scenario.faults[i].kind).has(key)) keys.push_back(faultKey(i, key));
    }
  }
  for (const Field& field : scenario.lab->params) {
    if (field.isNumeric()) keys.push_back(field.key);
    for (std::size_t i = 0; i < std::min(lengthOf(scenario, field), kMostListedFaults); ++i) {
      if (field.isNumeric()) keys.push_back(itemKey(field.key, i));
      for (const Field& member : field.members) {
        if (member.isNumeric()) keys.push_back(itemKey(field.key, i, member.key));
      }
    }
  }
  keys.emplace_back("seed");
  return keys;
}

std::optional<Conflict> clockConflict(const std::vector<Fault>& faults, std::span<const NodeSpec> nodes) {
  std::map<NodeId, double> drift;
  std::map<NodeId, double> skew;
  for (std::size_t i = 0; i < faults.size(); ++i) {
    const Fault& fault = faults[i];
    if (fault.kind != FaultKind::Drift && fault.kind != FaultKind::Skew) continue;
    const NodeId host = hostOf(nodes, findNode(nodes, fault.node));
    drift[host] += fault.ppm;
    skew[host] += std::abs(toSeconds(fault.by));
    if (std::abs(drift[host]) > 500'000)
      return Conflict{faultKey(i, "ppm"), "the drifts of one clock add up to more than 500000 ppm; use less"};
    if (skew[host] > 10 * toSeconds(kLongestDuration))
      return Conflict{faultKey(i, "by"), "the skews of one clock add up to more than 10 years; use less"};
  }
  return std::nullopt;
}

std::vector<Conflict> conflicts(const Scenario& scenario) {
  std::vector<Conflict> found;
  for (const Field& field : scenario.lab->params) {
    const Value& value = scenario.params()[field.key];
    if (field.lengthKey.empty() || !value.is<Value::List>()) continue;
    if (const std::size_t given = value.as<Value::List>().size(); given != lengthOf(scenario, field)) {
      found.push_back({field.key, text("{} lists {} values, but {} is {}; give one value, or one for each", field.key,
                                       given, field.lengthKey, lengthOf(scenario, field))});
    }
  }
  if (!found.empty()) return found;
  if (scenario.lab->conflict) {
    if (auto conflict = scenario.lab->conflict(scenario.params())) return {std::move(*conflict)};
  }
  if (scenario.faults.size() > kMostFaults)
    return {{std::string(kFault), text("a scenario may have at most {} faults", kMostFaults)}};
  const std::vector<NodeSpec> nodes = scenario.nodes();
  checkFaults(scenario.faults, nodes, found);
  for (const History& history : scenario.histories) checkFaults(history.faults, nodes, found);
  return found;
}

}  // namespace faultline
