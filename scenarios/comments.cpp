#include "scenarios/comments.h"

#include <algorithm>
#include <map>

#include "model/base/names.h"
#include "scenarios/reader.h"
#include "scenarios/toml_lines.h"
#include "scenarios/writer.h"

namespace faultline {
namespace {

constexpr std::size_t kRemoved = SIZE_MAX;

/// For each old fault, its place among the new ones, or kRemoved. Those that are unchanged are matched first, then
/// those that were only moved or resized, and then any of the same kind that stayed in its place.
std::vector<std::size_t> followFaults(const std::vector<Fault>& old, const std::vector<Fault>& fresh) {
  std::vector<std::size_t> places(old.size(), kRemoved);
  std::vector<bool> isTaken(fresh.size());
  const auto matchBy = [&](auto isSame) {
    for (std::size_t from = 0; from < old.size(); ++from) {
      for (std::size_t to = 0; to < fresh.size() && places[from] == kRemoved; ++to) {
        if (isTaken[to] || !isSame(from, to)) continue;
        places[from] = to;
        isTaken[to] = true;
      }
    }
  };
  const auto target = [](const Fault& fault) { return std::tie(fault.kind, fault.node, fault.peer, fault.message); };
  matchBy([&](std::size_t from, std::size_t to) { return old[from] == fresh[to]; });
  matchBy([&](std::size_t from, std::size_t to) { return target(old[from]) == target(fresh[to]); });
  if (old.size() == fresh.size())
    matchBy([&](std::size_t from, std::size_t to) { return from == to && old[from].kind == fresh[to].kind; });
  return places;
}

std::vector<Fault> faultsOfHistories(const Scenario& scenario) {
  std::vector<Fault> all;
  for (const History& history : scenario.histories) all.insert(all.end(), history.faults.begin(), history.faults.end());
  return all;
}

/// By the header of a kind of table: where each old one has gone.
using TableMoves = std::map<std::string, std::vector<std::size_t>>;

TableMoves movesBetween(std::string_view previous, std::string_view fresh) {
  Diagnostics errors;
  const std::optional<Scenario> before = readScenario(previous, "", errors);
  const std::optional<Scenario> after = readScenario(fresh, "", errors);
  if (!before || !after) return {};
  return {{"[[fault]]", followFaults(before->faults, after->faults)},
          {"[[history.fault]]", followFaults(faultsOfHistories(*before), faultsOfHistories(*after))}};
}

std::size_t newIndexOf(const TomlLine& line, const TableMoves& moves) {
  const auto found = moves.find(line.table);
  return found == moves.end() ? line.tableIndex : found->second.at(line.tableIndex);
}

bool hasPlace(const TomlLine& line) { return line.isHeader || (!line.key.empty() && !line.continuesAValue); }

std::string asComments(std::string_view toml) {
  std::string comments;
  for (const TomlLine& line : linesOf(toml)) {
    for (const std::string& part : split(line.code, '\n')) comments += part.empty() ? "" : "# " + part + "\n";
  }
  return comments;
}

}  // namespace

std::string withCommentsOf(std::string_view previous, std::string_view fresh) {
  if (previous.find('#') == std::string_view::npos) return std::string(fresh);
  const std::vector<TomlLine> lines = linesOf(fresh);
  std::map<std::tuple<std::string, std::size_t, std::string>, std::size_t> lineAt;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (hasPlace(lines[i])) lineAt.try_emplace({lines[i].table, lines[i].tableIndex, lines[i].key}, i);
  }

  const TableMoves moves = movesBetween(previous, fresh);
  std::vector<std::string> above(lines.size());
  std::vector<std::string_view> beside(lines.size());
  std::string waiting;  // for the next line that is still there
  std::string orphans;  // of faults that are not
  bool atTop = true;
  for (const TomlLine& old : linesOf(previous)) {
    if (atTop && hasPlace(old)) above.front() = std::exchange(waiting, {});
    atTop &= !hasPlace(old);
    const std::size_t table = newIndexOf(old, moves);
    const auto found = hasPlace(old) ? lineAt.find({old.table, table, old.key}) : lineAt.end();
    const bool isStillThere = found != lineAt.end();
    if (isStillThere) above[found->second] += std::exchange(waiting, {});
    if (isStillThere && beside[found->second].empty()) {
      beside[found->second] = old.comment;
    } else if (!old.comment.empty()) {
      waiting.append(old.comment).append("\n");
    }
    if (table == kRemoved && hasPlace(old)) orphans += std::exchange(waiting, {});
  }

  std::string out;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    out.append(above[i]).append(lines[i].code).append(beside[i].empty() ? "" : "  ").append(beside[i]).append("\n");
  }
  return out + waiting +
         (orphans.empty() ? "" : "\n# These comments were on a fault that has been removed:\n" + orphans);
}

std::string keepsakeOf(std::string_view previous, const Scenario& fresh) {
  Diagnostics errors;
  const std::optional<Scenario> old = readScenario(previous, "", errors);
  std::string lost(previous);  // all of it, if there is no telling what it says
  if (old) {
    Scenario words(old->lab);
    words.values = old->values;
    const std::string withNoWords = writeScenario(words);
    if (old->histories.size() > fresh.histories.size()) words.histories = old->histories;
    if (old->view.caption != fresh.view.caption) words.view.caption = old->view.caption;
    std::ranges::copy_if(old->expect, std::back_inserter(words.expect),
                         [&](const Expectation& each) { return std::ranges::count(fresh.expect, each) == 0; });
    Scenario heading(old->lab);
    if (old->title != fresh.title) heading.title = old->title;
    if (old->about != fresh.about) heading.about = old->about;
    lost = writeScenario(heading).substr(writeScenario(Scenario(old->lab)).size()) +
           writeScenario(words).substr(withNoWords.size());
  }
  const std::string comments = asComments(lost);
  return comments.empty() ? "" : "\n# This file said before:\n" + comments;
}

}  // namespace faultline
