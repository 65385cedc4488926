#pragma once

#include <cassert>
#include <span>

#include "model/base/names.h"
#include "model/scenario/field.h"

namespace faultline {

/// Values, read by the keys of the fields that declare them: a lab's parameters, or the members of one record.
class Params {
 public:
  /// There is one value for each field, and both must outlive it.
  Params(std::span<const Field> fields, std::span<const Value> values) : fields_(fields), values_(values) {}

  const Value& operator[](std::string_view key) const { return values_[indexOf(key)]; }
  bool flag(std::string_view key) const { return (*this)[key].as<bool>(); }
  int count(std::string_view key) const { return static_cast<int>((*this)[key].as<std::int64_t>()); }
  double number(std::string_view key) const { return (*this)[key].as<double>(); }
  /// A word in place of a duration means that it never ends.
  Duration duration(std::string_view key) const {
    const Value& value = (*this)[key];
    return value.is<Duration>() ? value.as<Duration>() : kForever;
  }
  TrueTime moment(std::string_view key) const { return TrueTime{duration(key)}; }
  const std::string& word(std::string_view key) const { return (*this)[key].as<std::string>(); }
  bool is(std::string_view key, std::string_view choice) const { return word(key) == choice; }
  /// The enum value of a choice that was declared with this table.
  auto chosen(std::string_view key, const auto& table) const { return valueNamed(table, word(key)); }

  /// Item `index` of a list, or the one value that stands for all.
  const Value& item(std::string_view key, std::size_t index) const {
    const Value& value = (*this)[key];
    if (!value.is<Value::List>()) return value;
    // Between two edits, a list can be shorter than the count that it goes with.
    const Value::List& items = value.as<Value::List>();
    return items[std::min(index, items.size() - 1)];
  }

  std::size_t recordCount(std::string_view key) const { return (*this)[key].as<Value::List>().size(); }
  Params record(std::string_view key, std::size_t index) const {
    const std::size_t list = indexOf(key);
    return {fields_[list].members, values_[list].as<Value::List>()[index].as<Value::List>()};
  }

 private:
  std::size_t indexOf(std::string_view key) const {
    const std::optional<std::size_t> index = indexOfKey(fields_, key);
    assert(index);
    return *index;
  }

  std::span<const Field> fields_;
  std::span<const Value> values_;
};

}  // namespace faultline
