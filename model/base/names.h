#pragma once

#include <functional>
#include <optional>

#include "model/base/parsed.h"

namespace faultline {

std::string_view trimmed(std::string_view words);
/// Lower case, without outer spaces, and with `-` as `_`.
std::string normalName(std::string_view name);
std::vector<std::string> split(std::string_view words, char separator);
void replaceAll(std::string& words, std::string_view from, std::string_view to);

/// What the user typed, in quotes and cut to a length that fits a message.
std::string inQuotes(std::string_view typed);

/// Names a character that makes typed text unreadable although it looks right, such as an invisible one.
std::optional<Text> describeOddCharacter(std::string_view typed);

/// "a, b or c".
Text alternatives(const std::vector<std::string>& names);

/// The name that `typed` is most likely a slip for, if any is close.
std::optional<std::string> nearestName(std::string_view typed, const std::vector<std::string>& names);

/// The index of `typed` among `names`, or a message with the nearest name. `what` is "lab", "node", …
Parsed<std::size_t> findName(std::string_view typed, const std::vector<std::string>& names, const Text& what);

/// The place of the item whose `key` is exactly this.
std::optional<std::size_t> indexOfKey(const auto& items, std::string_view key) {
  for (std::size_t index = 0; index < std::size(items); ++index) {
    if (items[index].key == key) return index;
  }
  return std::nullopt;
}

template <class Items, class Projection>
std::vector<std::string> namesOf(const Items& items, Projection name) {
  std::vector<std::string> names;
  names.reserve(std::size(items));
  for (const auto& item : items) names.emplace_back(std::invoke(name, item));
  return names;
}

}  // namespace faultline
