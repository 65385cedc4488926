#include "model/scenario/edits.h"

namespace faultline {
namespace {

constexpr double kNewDriftPpm = 100;
constexpr Duration kGapBetweenRecords = 100ms;

/// Its members have their defaults, but for text, which is made up so that records can be told apart.
Value::List newRecord(const Field& list, const std::string& node, TrueTime at, std::size_t number) {
  Value::List record;
  for (const Field& member : list.members) {
    if (member.key == list.nodeMember) {
      record.emplace_back(node);
    } else if (member.key == list.timeMember) {
      record.emplace_back(clampedDuration(at.time_since_epoch()));
    } else if (member.type == Field::Type::Words) {
      record.emplace_back((node.empty() ? member.key : node) + "-" + std::to_string(number));
    } else {
      record.push_back(member.initial);
    }
  }
  return record;
}

Scenario withRecordInserted(Scenario scenario, const Field& list, std::size_t place, const std::string& node,
                            TrueTime at) {
  Value::List records = valueAt(scenario, list.key).as<Value::List>();
  Value record = newRecord(list, node, at, records.size() + 1);
  records.insert(records.begin() + static_cast<std::ptrdiff_t>(place), std::move(record));
  return edited(std::move(scenario), list.key, records);
}

}  // namespace

Edit withFault(Scenario scenario, Fault fault) {
  const std::string_view size = specOf(fault.kind).sizeKey;
  std::string key = size.empty() ? "" : faultKey(scenario.faults.size(), size);
  scenario.faults.push_back(std::move(fault));
  return {std::move(scenario), std::move(key)};
}

Edit withNodeFault(Scenario scenario, FaultKind kind, NodeId node, NodeId peer, TrueTime at, Duration size) {
  const std::vector<NodeSpec> nodes = scenario.nodes();
  const FaultKindSpec& spec = specOf(kind);
  Fault fault{.kind = kind, .node = nodes[node].name};
  if (spec.has("between")) fault.peer = nodes[peer].name;
  if (spec.has("at")) fault.at = TrueTime{clampedDuration(at.time_since_epoch())};
  if (spec.has("for")) fault.length = clampedDuration(size);
  if (spec.has("by")) fault.by = clampedDuration(size);
  if (spec.has("ppm")) fault.ppm = kNewDriftPpm;
  return withFault(std::move(scenario), std::move(fault));
}

Edit withMessageFault(Scenario scenario, FaultKind kind, const Arrow& arrow, int copy, Duration size) {
  Fault fault = faultOn(kind, arrow.address, copy, scenario.nodes());
  if (specOf(kind).has("by")) fault.by = clampedDuration(size);
  return withFault(std::move(scenario), std::move(fault));
}

Edit withFirstAttemptFault(Scenario scenario, FaultKind kind, const std::string& message, Duration size) {
  Fault fault{.kind = kind, .message = message, .name = {.attempt = 1}};
  if (specOf(kind).has("by")) fault.by = clampedDuration(size);
  return withFault(std::move(scenario), std::move(fault));
}

int copyToName(const Trace& trace, const Arrow& arrow) {
  const auto isNamesake = [&](const Arrow& other) {
    return other.address == arrow.address && other.copy != arrow.copy;
  };
  return std::ranges::any_of(trace.arrows, isNamesake) ? arrow.copy : 0;
}

int faultStillOn(const Arrow& arrow, int fault, const Scenario& scenario) {
  if (fault < 0 || fault >= std::ssize(scenario.faults)) return -1;
  const Fault& now = scenario.faults[fault];
  if (now.kind == FaultKind::Partition) return fault == arrow.lostBy && now.during().contains(arrow.sent) ? fault : -1;

  const bool isOfItsKind = (now.kind == FaultKind::Drop && fault == arrow.lostBy) ||
                           (now.kind == FaultKind::Delay && fault == arrow.delayedBy) ||
                           (now.kind == FaultKind::Duplicate && fault == arrow.duplicatedBy);
  return isOfItsKind && isAimedAt(now, arrow.address, scenario.nodes()) ? fault : -1;
}

Scenario withoutFault(Scenario scenario, int fault) {
  assert(fault >= 0 && fault < std::ssize(scenario.faults));
  scenario.faults.erase(scenario.faults.begin() + fault);
  return scenario;
}

Scenario withAnotherRecord(Scenario scenario, const std::string& list) {
  const Field field = *fieldAt(scenario, list);
  const std::size_t count = scenario.params().recordCount(list);
  std::string node;
  if (!field.nodeMember.empty()) node = field.members[*field.memberIndex(field.nodeMember)].initial.as<std::string>();
  TrueTime at{};
  if (!field.timeMember.empty())
    at = scenario.params().record(list, count - 1).moment(field.timeMember) + kGapBetweenRecords;
  return withRecordInserted(std::move(scenario), field, count, node, at);
}

Scenario withRecordAt(Scenario scenario, const std::string& list, const std::string& node, TrueTime at) {
  const Field field = *fieldAt(scenario, list);
  const Params params = scenario.params();
  std::size_t place = 0;
  while (place < params.recordCount(list) && params.record(list, place).moment(field.timeMember) <= at) ++place;
  return withRecordInserted(std::move(scenario), field, place, node, at);
}

Scenario withoutRecord(Scenario scenario, const std::string& list, std::size_t index) {
  Value::List records = valueAt(scenario, list).as<Value::List>();
  if (records.size() > 1) records.erase(records.begin() + static_cast<std::ptrdiff_t>(index));
  return edited(std::move(scenario), list, records);
}

}  // namespace faultline
