#pragma once

#include "model/base/text.h"

namespace faultline {

struct Diagnostic {
  std::string source;    // a file, or a flag
  std::size_t line = 0;  // from 1; 0 where there are no lines
  std::size_t column = 0;
  Text message;

  /// `file:line:column: what is wrong, and what would be right`
  Text located() const {
    if (line == 0) return text("{}: {}", source, message);
    return text("{}:{}:{}: {}", source, std::to_string(line), std::to_string(column), message);
  }
};

using Diagnostics = std::vector<Diagnostic>;

}  // namespace faultline
