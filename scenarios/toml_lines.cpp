#include "scenarios/toml_lines.h"

#include <map>

#include "model/base/names.h"

namespace faultline {
namespace {

std::size_t endOfString(std::string_view content, std::size_t start) {
  const char quote = content[start];
  const std::string fence(content.compare(start, 3, std::string(3, quote)) == 0 ? 3 : 1, quote);
  std::size_t at = start + fence.size();
  while (at < content.size() && content.compare(at, fence.size(), fence) != 0)
    at += quote == '"' && content[at] == '\\' ? 2 : 1;
  at += fence.size();
  while (fence.size() == 3 && at < content.size() && content[at] == quote) ++at;
  return std::min(at, content.size());
}

/// Where the code of a line ends. `depth` follows the brackets that are open.
std::size_t endOfCode(std::string_view content, int& depth) {
  std::size_t end = 0;
  while (end < content.size() && content[end] != '\n' && content[end] != '#') {
    const char letter = content[end];
    if (letter == '[' || letter == '{') ++depth;
    if (letter == ']' || letter == '}') --depth;
    end = letter == '"' || letter == '\'' ? endOfString(content, end) : end + 1;
  }
  return end;
}

/// As the reader would take it, whatever its case, spaces and quotes.
std::string plainName(std::string_view written) {
  std::string name = normalName(written);
  std::erase_if(name, [](char letter) { return letter == ' ' || letter == '\t' || letter == '"' || letter == '\''; });
  return name;
}

}  // namespace

std::vector<TomlLine> linesOf(std::string_view content) {
  if (content.starts_with("\xEF\xBB\xBF")) content.remove_prefix(3);
  std::vector<TomlLine> lines;
  std::map<std::string, std::size_t> tablesSeen;
  TomlLine line;
  int depth = 0;
  while (!content.empty()) {
    line.continuesAValue = depth > 0;
    const std::size_t end = endOfCode(content, depth);
    const std::size_t lineEnd = std::min(content.find('\n', end), content.size());
    line.whole = content.substr(0, lineEnd + 1);
    line.code = content.substr(0, end);
    line.comment = trimmed(content.substr(end, lineEnd - end));
    const std::string start = plainName(line.code.substr(0, line.code.find('=')));
    line.isHeader = !line.continuesAValue && start.starts_with('[');
    if (line.isHeader) {
      line.table = start;
      line.tableIndex = tablesSeen[start]++;
    }
    if (!line.continuesAValue) line.key = line.isHeader ? "" : start;
    lines.push_back(line);
    content.remove_prefix(line.whole.size());
  }
  return lines;
}

}  // namespace faultline
