#include "model/scenario/field.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/names.h"

namespace faultline {
namespace {

Field declare(std::string key, Text label, Text help, Field::Type type, Value initial, Field::Range allowed = {}) {
  return {.key = std::move(key),
          .label = std::move(label),
          .help = std::move(help),
          .type = type,
          .initial = std::move(initial),
          .allowed = allowed,
          .usual = allowed};
}

}  // namespace

Value Field::at(double number) const {
  number = std::clamp(number, allowed.least, allowed.most);
  if (type == Type::Duration) return fromSeconds(number);
  if (type == Type::Count) return static_cast<std::int64_t>(std::llround(number));
  return std::round(number * 1e9) / 1e9;  // 0.3, not 0.30000000000000004
}

std::optional<std::size_t> Field::memberIndex(std::string_view name) const { return indexOfKey(members, name); }

Field Field::atLeast(Duration least) && {
  allowed.least = toSeconds(least);
  // A slider that reached a microsecond would mostly set off enormous runs.
  usual.least = least < 0s ? -usual.most : std::max(allowed.least, usual.most / 100);
  return std::move(*this);
}

Field flag(std::string key, Text label, Text help, bool initial) {
  return declare(std::move(key), std::move(label), std::move(help), Field::Type::Flag, initial);
}

Field count(std::string key, Text label, Text help, int initial, double least, double most) {
  return declare(std::move(key), std::move(label), std::move(help), Field::Type::Count, initial, {least, most});
}

Field number(std::string key, Text label, Text help, double initial, double least, double most) {
  return declare(std::move(key), std::move(label), std::move(help), Field::Type::Number, initial, {least, most});
}

Field share(std::string key, Text label, Text help, double initial) {
  return declare(std::move(key), std::move(label), std::move(help), Field::Type::Share, initial, {0, 1});
}

Field duration(std::string key, Text label, Text help, Duration initial, Duration usualMost) {
  return declare(std::move(key), std::move(label), std::move(help), Field::Type::Duration, initial,
                 {0, toSeconds(kLongestDuration)})
      .usually(0, toSeconds(usualMost));
}

Field choice(std::string key, Text label, Text help, std::vector<Choice> choices) {
  Field field = declare(std::move(key), std::move(label), std::move(help), Field::Type::Choice, choices.front().name);
  field.choices = std::move(choices);
  return field;
}

Field words(std::string key, Text label, Text help) {
  return declare(std::move(key), std::move(label), std::move(help), Field::Type::Words, "");
}

Field records(std::string key, Text label, Text help, std::vector<Field> members, Value::List initial) {
  Field field =
      declare(std::move(key), std::move(label), std::move(help), Field::Type::Record, std::move(initial)).list();
  field.members = std::move(members);
  return field;
}

Text display(const Field& field, const Value& value) {
  if (value.is<Value::List>()) {
    std::vector<Text> items;
    for (const Value& item : value.as<Value::List>()) {
      const bool isRecord = item.is<Value::List>();
      items.push_back(isRecord ? verbatim(spelling(item)) : display(field, item));
    }
    return joined(items);
  }
  if (value.is<bool>()) return text(value.as<bool>() ? "Yes" : "No");
  if (value.is<Duration>()) return verbatim(formatDuration(value.as<Duration>(), Precision::Exact));
  if (value.is<std::string>()) {
    const auto chosen = std::ranges::find(field.choices, value.as<std::string>(), &Choice::name);
    return chosen != field.choices.end() ? chosen->label : verbatim(value.as<std::string>());
  }
  if (field.type == Field::Type::Share) return verbatim(fmt::format("{:.10g}%", value.as<double>() * 100));
  return verbatim(spelling(value));
}

std::string spelling(const Value& value) {
  if (value.is<bool>()) return value.as<bool>() ? "true" : "false";
  if (value.is<std::int64_t>()) return fmt::to_string(value.as<std::int64_t>());
  if (value.is<double>()) return fmt::to_string(value.as<double>());
  if (value.is<std::string>()) return value.as<std::string>();
  if (value.is<Duration>()) {
    // Files and JSON give anything under an hour in seconds, which other programs find easier to read.
    std::string words = formatDuration(value.as<Duration>(), Precision::Exact, 1h);
    replaceAll(words, " ", "");
    replaceAll(words, "−", "-");
    replaceAll(words, "µ", "u");
    return words;
  }
  std::vector<std::string> items;
  for (const Value& item : value.as<Value::List>()) items.push_back(spelling(item));
  return fmt::format("[{}]", fmt::join(items, ", "));
}

Text describeAllowed(const Field& field) {
  Text allowed;
  if (field.isNumeric()) {
    allowed = text("{} to {}", spelling(field.at(field.allowed.least)), spelling(field.at(field.allowed.most)));
  } else if (field.type == Field::Type::Flag) {
    allowed = text("true or false");
  } else if (field.type == Field::Type::Choice) {
    allowed = alternatives(namesOf(field.choices, &Choice::name));
  } else if (field.type == Field::Type::Record) {
    return text("a list of tables with {}", fmt::to_string(fmt::join(namesOf(field.members, &Field::key), ", ")));
  } else {
    allowed = text("any text");
  }
  if (!field.word.empty()) allowed = text("{}, or {}", allowed, field.word);
  if (field.shape == Field::Shape::SingleOrList)
    return text("{}; or a list with one for each of `{}`", allowed, field.lengthKey);
  return field.shape == Field::Shape::List ? text("a list of {}", allowed) : allowed;
}

}  // namespace faultline
