#include "scenarios/comments.h"

#include <map>
#include <utility>
#include <vector>

#include "model/base/names.h"
#include "scenarios/reader.h"
#include "scenarios/writer.h"

namespace faultline {
namespace {

/// A line of TOML, or several where a string runs over them.
struct Line {
  std::string_view code;
  std::string_view comment;
  std::string place;  // its table, which one of that name it is, and its key; empty for a line with no key
};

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

std::vector<Line> linesOf(std::string_view content) {
  if (content.starts_with("\xEF\xBB\xBF")) content.remove_prefix(3);
  std::vector<Line> lines;
  std::map<std::string, int> tables;
  std::string table;
  while (!content.empty()) {
    std::size_t end = 0;
    while (end < content.size() && content[end] != '\n' && content[end] != '#') {
      end = content[end] == '"' || content[end] == '\'' ? endOfString(content, end) : end + 1;
    }
    const std::size_t lineEnd = std::min(content.find('\n', end), content.size());
    Line line{content.substr(0, end), trimmed(content.substr(end, lineEnd - end))};
    const std::string start = normalName(line.code.substr(0, line.code.find('=')));
    if (start.starts_with('[')) line.place = table = start + std::to_string(++tables[start]);
    if (!start.empty() && start.find_first_of("[]{") == std::string::npos) line.place = table + start;
    lines.push_back(std::move(line));
    content.remove_prefix(std::min(lineEnd + 1, content.size()));
  }
  return lines;
}

}  // namespace

std::string withCommentsOf(std::string_view previous, std::string_view fresh) {
  const std::vector<Line> lines = linesOf(fresh);
  std::map<std::string, std::size_t> lineAt;
  for (std::size_t i = 0; i < lines.size(); ++i) lineAt.try_emplace(lines[i].place, i);
  lineAt.erase("");

  std::vector<std::string> above(lines.size());
  std::vector<std::string_view> beside(lines.size());
  std::string waiting;
  bool atTop = true;
  for (const Line& old : linesOf(previous)) {
    const auto found = lineAt.find(old.place);
    if (atTop && !old.place.empty()) above.front() = std::exchange(waiting, {});
    atTop &= old.place.empty();
    if (found != lineAt.end()) above[found->second] += std::exchange(waiting, {});
    if (found != lineAt.end() && beside[found->second].empty()) {
      beside[found->second] = old.comment;
    } else if (!old.comment.empty()) {
      waiting.append(old.comment).append("\n");
    }
  }

  std::string out;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    out.append(above[i]).append(lines[i].code).append(beside[i].empty() ? "" : "  ").append(beside[i]).append("\n");
  }
  return out + waiting;
}

std::string keepsakeOf(std::string_view previous, const Scenario& fresh) {
  Diagnostics errors;
  const std::optional<Scenario> old = readScenario(previous, "", errors);
  std::string lost(previous);  // all of it, if there is no telling what it says
  if (old) {
    Scenario words(old->lab);
    if (old->title != fresh.title) words.title = old->title;
    if (old->about != fresh.about) words.about = old->about;
    std::ranges::copy_if(old->expect, std::back_inserter(words.expect),
                         [&](const Expectation& each) { return std::ranges::count(fresh.expect, each) == 0; });
    lost = writeScenario(words).substr(writeScenario(Scenario(old->lab)).size());
  }
  std::string comments;
  for (const Line& line : linesOf(lost)) {
    for (const std::string& part : split(line.code, '\n')) comments += part.empty() ? "" : "# " + part + "\n";
  }
  return comments.empty() ? "" : "\n# This file said before:\n" + comments;
}

}  // namespace faultline
