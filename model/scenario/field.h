#pragma once

#include "model/base/named.h"
#include "model/scenario/value.h"

namespace faultline {

struct Choice {
  std::string name;
  Text label;
};

/// Declares one parameter, or one field of a fault. Controls, validation and `describe` all come from it.
struct Field {
  enum class Type : std::uint8_t { Flag, Count, Number, Share, Duration, Choice, Words, Record };
  enum class Role : std::uint8_t { Guard, Featured, More };
  enum class Shape : std::uint8_t { Single, SingleOrList, List };
  struct Range {
    double least = 0;  // durations in seconds
    double most = 0;

    bool operator==(const Range&) const = default;
  };

  std::string key;
  Text label;
  Text help;
  Type type = Type::Flag;
  Value initial;
  Range allowed;
  Range usual;  // what a slider or a chart covers
  Role role = Role::More;
  Shape shape = Shape::Single;
  Text unit;
  std::string word;       // accepted in place of a number, such as "forever"
  std::string lengthKey;  // the parameter that gives the length of its list
  bool required = false;
  std::vector<Choice> choices;
  // For a list of records.
  std::vector<Field> members;
  std::string nodeMember;  // the member that says whose record it is, if there is one
  std::string timeMember;  // the member that says when it happens, if there is one

  bool isNumeric() const {
    return type == Type::Count || type == Type::Number || type == Type::Share || type == Type::Duration;
  }
  /// The value at a point of its axis, kept inside what is allowed.
  Value at(double number) const;
  /// The place of a member among a record's values.
  std::optional<std::size_t> memberIndex(std::string_view name) const;

  Field guard() && {
    role = Role::Guard;
    return std::move(*this);
  }
  Field featured() && {
    role = Role::Featured;
    return std::move(*this);
  }
  Field needed() && {
    required = true;
    return std::move(*this);
  }
  Field list() && {
    shape = Shape::List;
    return std::move(*this);
  }
  Field in(Text units) && {
    unit = std::move(units);
    return std::move(*this);
  }
  Field usually(double least, double most) && {
    usual = {least, most};
    return std::move(*this);
  }
  Field atLeast(Duration least) &&;
  Field positive() && { return std::move(*this).atLeast(1us); }
  Field orWord(std::string alternative) && {
    word = std::move(alternative);
    return std::move(*this);
  }
  /// Also makes the word its default.
  Field unless(const std::string& alternative) && {
    initial = alternative;
    return std::move(*this).orWord(alternative);
  }
  Field orOneFor(std::string countKey) && {
    shape = Shape::SingleOrList;
    lengthKey = std::move(countKey);
    return std::move(*this);
  }
  /// Each record belongs to a node and a time, so it can be shown as a pin on a lane.
  Field placedBy(std::string node, std::string time) && {
    nodeMember = std::move(node);
    timeMember = std::move(time);
    return std::move(*this);
  }
};

Field flag(std::string key, Text label, Text help, bool initial);
Field count(std::string key, Text label, Text help, int initial, double least, double most);
Field number(std::string key, Text label, Text help, double initial, double least, double most);
Field share(std::string key, Text label, Text help, double initial);
Field duration(std::string key, Text label, Text help, Duration initial, Duration usualMost);
/// The first choice is the default.
Field choice(std::string key, Text label, Text help, std::vector<Choice> choices);
/// A choice among the values of an enum, which `Params::chosen` reads with the same table.
template <class Enum, std::size_t kCount>
Field choice(std::string key, Text label, Text help, const std::array<Named<Enum>, kCount>& table) {
  std::vector<Choice> choices;
  choices.reserve(kCount);
  for (const Named<Enum>& row : table) choices.push_back({row.name, text(row.label)});
  return choice(std::move(key), std::move(label), std::move(help), std::move(choices));
}
Field words(std::string key, Text label, Text help);
Field records(std::string key, Text label, Text help, std::vector<Field> members, Value::List initial);

/// For people: "17.2 s", "On disk", "10%".
Text display(const Field& field, const Value& value);
/// As typed in a file or after `--set`, without quotes, and exact: "17.2s", "durable", "0.1".
std::string spelling(const Value& value);
/// "1 to 12", "none, writes or strict".
Text describeAllowed(const Field& field);

}  // namespace faultline
