#pragma once

#include <algorithm>
#include <cassert>
#include <string_view>

namespace faultline {

/// One value of an enum, with the word that files use for it and the label that people see.
/// A table of these ties the three together, so that neither the enum's order nor the table's matters.
template <class Enum>
struct Named {
  Enum value;
  const char* name;
  const char* label = "";
};

/// `name` must be in the table.
constexpr auto valueNamed(const auto& table, std::string_view name) {
  const auto row = std::ranges::find_if(table, [name](const auto& each) { return name == each.name; });
  assert(row != table.end());
  return row->value;
}

/// `value` must be in the table.
constexpr const auto& rowFor(const auto& table, auto value) {
  const auto row = std::ranges::find_if(table, [value](const auto& each) { return each.value == value; });
  assert(row != table.end());
  return *row;
}

}  // namespace faultline
