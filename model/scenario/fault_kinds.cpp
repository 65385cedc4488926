#include "model/scenario/fault_kinds.h"

namespace faultline {
namespace {

constexpr const char* kAny = "any";

Value orAny(const std::string& word) { return word.empty() ? kAny : word; }
Value orAny(int count) { return count == 0 ? Value(kAny) : Value(count); }
int countOrAny(const Value& value) { return value.is<std::int64_t>() ? static_cast<int>(value.as<std::int64_t>()) : 0; }

Field declareField(std::string_view key, FaultKind kind, const Lab& lab, std::span<const NodeSpec> nodes) {
  const auto node = [&](const char* name, const Text& label, const Text& help) {
    std::vector<Choice> choices;
    for (const NodeSpec& each : nodes) choices.push_back({each.name, each.label});
    return choice(name, label, help, std::move(choices));
  };
  if (key == "node") return node("node", "Node", "The node that it strikes.").needed();
  if (key == "between")
    return node("between", "Between", "The two nodes that cannot reach each other.").list().needed();
  if (key == "from") return node("from", "From", "The sender.").unless(kAny);
  if (key == "to") return node("to", "To", "The receiver.").unless(kAny);
  if (key == "at") {
    Field at = duration("at", "Starts at", "In true time.", 0s, 0s);
    return kind == FaultKind::Skew ? at : std::move(at).needed();
  }
  if (key == "for")
    return duration("for", "Lasts", "How long it lasts, or “forever”.", 0s, 0s).orWord("forever").needed();
  if (key == "by" && kind == FaultKind::Skew) {
    return duration("by", "By", "How far the wall clock moves; negative is back.", 0s, 500ms)
        .atLeast(-kLongestDuration)
        .needed();
  }
  if (key == "by") return duration("by", "By", "How much later it arrives.", 0s, 0s).needed();
  if (key == "ppm") {
    return number("ppm", "Drift", "Parts per million; negative is slow.", 0, -500'000, 500'000)
        .usually(-500, 500)
        .in("ppm")
        .needed();
  }
  if (key == "lose_disk") return flag("lose_disk", "Disk is lost", "It restarts with an empty disk.", false);
  if (key == "op") return count("op", "Operation", "Counts from 1.", 1, 1, 2e9).unless(kAny);
  if (key == "attempt") return count("attempt", "Attempt", "Counts from 1.", 1, 1, 2e9).unless(kAny);
  if (key == "copy")
    return count("copy", "Copy", "Which of several messages of this name, from 1.", 1, 1, 2e9).unless(kAny);
  if (key == "path")
    return count("path", "Path", "The attempt at each layer so far.", 1, 1, Path::kMostAttempts).list().unless(kAny);
  std::vector<Choice> messages;
  messages.reserve(lab.messages.size());
  for (const auto& message : lab.messages) messages.push_back({message->name, message->label});
  return choice("message", "Message", "The kind of message.", std::move(messages)).needed();
}

}  // namespace

const std::vector<FaultKindSpec>& faultKinds() {
  using enum FaultKind;
  using Shape = FaultShape;
  static const std::vector<FaultKindSpec> kinds{
      {Pause,
       "pause",
       Shape::Interval,
       "Pause",
       "The node handles nothing. Its clocks keep running.",
       {"node", "at", "for"},
       "for"},
      {Suspend,
       "suspend",
       Shape::Interval,
       "Suspend",
       "A pause in which the monotonic clock stands still, as Linux's CLOCK_MONOTONIC does.",
       {"node", "at", "for"},
       "for"},
      {Crash,
       "crash",
       Shape::Interval,
       "Crash",
       "Memory and timers are gone, and messages to it are lost.",
       {"node", "at", "for", "lose_disk"},
       "for"},
      {Partition,
       "partition",
       Shape::Interval,
       "Partition",
       "Messages sent between two nodes are lost.",
       {"between", "at", "for"},
       "for"},
      {Skew,
       "skew",
       Shape::Instant,
       "Clock skew",
       "The wall clock reads more, or less, from then on.",
       {"node", "by", "at"},
       "by"},
      {Drift, "drift", Shape::Instant, "Clock drift", "Both clocks run fast or slow.", {"node", "ppm"}, "ppm"},
      {Drop,
       "drop",
       Shape::Message,
       "Drop",
       "The message is lost.",
       {"message", "from", "to", "op", "attempt", "path", "copy"},
       ""},
      {Delay,
       "delay",
       Shape::Message,
       "Delay",
       "The message arrives later.",
       {"message", "from", "to", "op", "attempt", "path", "copy", "by"},
       "by"},
      {Duplicate,
       "duplicate",
       Shape::Message,
       "Duplicate",
       "A second copy arrives after the first.",
       {"message", "from", "to", "op", "attempt", "path", "copy", "by"},
       "by"},
  };
  return kinds;
}

std::vector<Field> faultFields(FaultKind kind, const Lab& lab, std::span<const NodeSpec> nodes) {
  std::vector<Field> fields;
  for (const std::string_view key : specOf(kind).keys) {
    if (key != "path" || lab.namesPaths) fields.push_back(declareField(key, kind, lab, nodes));
  }
  return fields;
}

Value fieldOf(const Fault& fault, std::string_view key) {
  if (key == "node" || key == "from") return orAny(fault.node);
  if (key == "to") return orAny(fault.peer);
  if (key == "between") return Value::List{fault.node, fault.peer};
  if (key == "at") return fault.at.time_since_epoch();
  if (key == "for") return fault.length >= kForever ? Value("forever") : Value(fault.length);
  if (key == "by") return fault.by;
  if (key == "ppm") return fault.ppm;
  if (key == "lose_disk") return fault.loseDisk;
  if (key == "message") return fault.message;
  if (key == "op") return orAny(fault.name.op);
  if (key == "attempt") return orAny(fault.name.attempt);
  if (key == "copy") return orAny(fault.copy);
  assert(key == "path");
  Value::List attempts;
  for (int layer = 0; layer < fault.name.path.depth(); ++layer) attempts.emplace_back(fault.name.path[layer]);
  return attempts.empty() ? Value(kAny) : Value(std::move(attempts));
}

void setField(Fault& fault, std::string_view key, const Value& value) {
  const auto word = [&] { return value == Value(kAny) ? std::string() : value.as<std::string>(); };
  if (key == "node" || key == "from") fault.node = word();
  if (key == "to") fault.peer = word();
  if (key == "between") {
    fault.node = value.as<Value::List>()[0].as<std::string>();
    fault.peer = value.as<Value::List>()[1].as<std::string>();
  }
  if (key == "at") fault.at = TrueTime{value.as<Duration>()};
  if (key == "for") fault.length = value.is<Duration>() ? value.as<Duration>() : kForever;
  if (key == "by") fault.by = value.as<Duration>();
  if (key == "ppm") fault.ppm = value.as<double>();
  if (key == "lose_disk") fault.loseDisk = value.as<bool>();
  if (key == "message") fault.message = word();
  if (key == "op") fault.name.op = countOrAny(value);
  if (key == "attempt") fault.name.attempt = countOrAny(value);
  if (key == "copy") fault.copy = countOrAny(value);
  if (key == "path") {
    fault.name.path = {};
    if (!value.is<Value::List>()) return;
    for (const Value& attempt : value.as<Value::List>()) fault.name.path = fault.name.path.then(countOrAny(attempt));
  }
}

std::optional<Text> faultListProblem(std::string_view key, const Value& value) {
  if (!value.is<Value::List>()) return std::nullopt;
  const Value::List& items = value.as<Value::List>();
  if (key == "between" && (items.size() != 2 || items[0] == items[1])) return text("name exactly two different nodes");
  if (key == "path" && (items.empty() || items.size() > Path::kDeepest || std::ranges::count(items, Value(kAny)) > 0)) {
    return text("give an attempt number for each of 1 to {} layers", Path::kDeepest);
  }
  return std::nullopt;
}

bool isAimedAt(const Fault& fault, const Address& message, std::span<const NodeSpec> nodes) {
  const auto matches = [](const auto& wanted, const auto& actual) {
    return wanted == std::decay_t<decltype(wanted)>() || wanted == actual;
  };
  const bool hasBothNodes = std::max(message.from, message.to) < std::ssize(nodes);
  return hasBothNodes && fault.message == message.signal->name && matches(fault.node, nodes[message.from].name) &&
         matches(fault.peer, nodes[message.to].name) && matches(fault.name.op, message.name.op) &&
         matches(fault.name.attempt, message.name.attempt) && matches(fault.name.path, message.name.path);
}

Fault faultOn(FaultKind kind, const Address& message, int copy, std::span<const NodeSpec> nodes) {
  return {.kind = kind,
          .node = nodes[message.from].name,
          .peer = nodes[message.to].name,
          .message = message.signal->name,
          .name = message.name,
          .copy = copy};
}

}  // namespace faultline
