#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/base/parsed.h"

namespace faultline {

/// The value of a parameter or of a fault's field. Choices, and words such as "forever", are strings;
/// a record is the list of its members' values.
class Value {
 public:
  using List = std::vector<Value>;

  Value() = default;
  Value(bool flag) : held_(flag) {}
  Value(int count) : held_(std::int64_t{count}) {}
  Value(std::int64_t count) : held_(count) {}
  Value(double number) : held_(number) {}
  template <std::integral Count, class Period>
  Value(std::chrono::duration<Count, Period> duration) : held_(Duration(duration)) {}
  Value(std::string word) : held_(std::move(word)) {}
  Value(const char* word) : held_(std::string(word)) {}
  Value(List items) : held_(std::move(items)) {}

  template <class T>
  bool is() const {
    return std::holds_alternative<T>(held_);
  }
  template <class T>
  const T& as() const {
    return std::get<T>(held_);
  }
  List& items() { return std::get<List>(held_); }

  /// Its place on an axis, with durations in seconds. Words and lists have none.
  std::optional<double> number() const {
    if (is<Duration>()) return toSeconds(as<Duration>());
    if (is<std::int64_t>()) return static_cast<double>(as<std::int64_t>());
    if (is<double>()) return as<double>();
    return std::nullopt;
  }

  bool operator==(const Value&) const = default;

 private:
  std::variant<bool, std::int64_t, double, Duration, std::string, List> held_;
};

}  // namespace faultline
