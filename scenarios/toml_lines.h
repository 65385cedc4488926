#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace faultline {

/// A line of TOML, or several where a string runs over them.
struct TomlLine {
  /// All of it, with its line break.
  std::string_view whole;
  std::string_view code;
  std::string_view comment;
  /// The header of the table that it is in or that it begins, such as "[[fault]]". Empty before the first.
  std::string table;
  /// Which of the tables with that header it is, from 0.
  std::size_t tableIndex = 0;
  bool isHeader = false;
  /// The key whose value it gives, or goes on giving. Empty for a header, and for a line with only a comment.
  std::string key;
  bool continuesAValue = false;
};

/// Splits a file without parsing its values, so that it can be changed and keep its comments, which the parser drops.
std::vector<TomlLine> linesOf(std::string_view content);

}  // namespace faultline
