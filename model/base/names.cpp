#include "model/base/names.h"

#include <numeric>

namespace faultline {
namespace {

constexpr std::size_t kLongestQuote = 60;

std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = row[j];
      row[j] = best;
    }
  }
  return row.back();
}

}  // namespace

std::string_view trimmed(std::string_view words) {
  const auto isVisible = [](char byte) { return byte > ' ' && byte <= '~'; };
  if (words.empty() || (isVisible(words.front()) && isVisible(words.back()))) return words;
  for (std::size_t before = 0; before != words.size();) {
    before = words.size();
    for (const std::string_view space : {" ", "\t", "\r", "\n", "\u00a0", "\u202f", "\u2009"}) {
      if (words.starts_with(space)) words.remove_prefix(space.size());
      if (words.ends_with(space)) words.remove_suffix(space.size());
    }
  }
  return words;
}

std::string normalName(std::string_view name) {
  std::string normal(trimmed(name));
  for (char& letter : normal) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    if (letter == '-') letter = '_';
  }
  return normal;
}

std::vector<std::string> split(std::string_view words, char separator) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= words.size();) {
    const std::size_t end = std::min(words.find(separator, start), words.size());
    parts.emplace_back(trimmed(words.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

void replaceAll(std::string& words, std::string_view from, std::string_view to) {
  for (auto at = words.find(from); at != std::string::npos; at = words.find(from, at + to.size())) {
    words.replace(at, from.size(), to);
  }
}

std::string inQuotes(std::string_view typed) {
  std::size_t end = std::min(typed.size(), kLongestQuote);
  while (end > 0 && end < typed.size() && (typed[end] & 0xC0) == 0x80) --end;  // not inside a UTF-8 character
  std::string shown(typed.substr(0, end));
  std::ranges::replace_if(shown, [](char letter) { return letter >= 0 && letter < ' '; }, ' ');
  return '"' + shown + (end < typed.size() ? "…\"" : "\"");
}

std::optional<Text> describeOddCharacter(std::string_view typed) {
  struct Range {
    std::string_view first;
    std::string_view last;
    const char* advice;
  };
  constexpr const char* kDigits = "it has digits from another script; write them as 0 to 9";
  constexpr const char* kInvisible =
      "it has an invisible character, such as a direction mark; delete it and type it again";
  constexpr const char* kCurly = "use straight quotes, not curly ones";
  // UTF-8 sorts as its characters do, so no decoding is needed. The invisible ones are given as bytes.
  static constexpr std::array kRanges{Range{"٠", "٩", kDigits},
                                      Range{"۰", "۹", kDigits},
                                      Range{"०", "९", kDigits},
                                      Range{"০", "৯", kDigits},
                                      Range{"๐", "๙", kDigits},
                                      Range{"０", "９", kDigits},
                                      Range{"\xC2\xAD", "\xC2\xAD", kInvisible},
                                      Range{"\xD8\x9C", "\xD8\x9C", kInvisible},
                                      Range{"\xE2\x80\x8B", "\xE2\x80\x8F", kInvisible},
                                      Range{"\xE2\x80\xA8", "\xE2\x80\xAF", kInvisible},
                                      Range{"\xE2\x81\xA0", "\xE2\x81\xAF", kInvisible},
                                      Range{"\xEF\xBB\xBF", "\xEF\xBB\xBF", kInvisible},
                                      Range{"‘", "‟", kCurly}};
  for (std::size_t at = 0; at < typed.size(); ++at) {
    for (const Range& range : kRanges) {
      const std::string_view here = typed.substr(at, range.first.size());
      // A narrow space is in that block too, and is read like any other space.
      if (range.first <= here && here <= range.last && here != "\u202f") return text(range.advice);
    }
  }
  return std::nullopt;
}

Text alternatives(const std::vector<std::string>& names) {
  constexpr std::size_t kMostListed = 24;
  if (names.size() < 2) return verbatim(names.empty() ? "" : names.front());
  std::string list = names.front();
  for (std::size_t i = 1; i < std::min(names.size() - 1, kMostListed); ++i) list += ", " + names[i];
  return text("{} or {}", names.size() - 1 > kMostListed ? list + ", …" : list, names.back());
}

std::optional<std::string> nearestName(std::string_view typed, const std::vector<std::string>& names) {
  const std::string wanted = normalName(typed);
  const auto distance = [&](const std::string& name) {
    const std::string normal = normalName(name);
    const bool isItsStart = wanted.size() > 2 && normal.starts_with(wanted);
    return isItsStart ? 1 : editDistance(wanted.substr(0, kLongestQuote), normal);
  };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (nearest == names.end() || nearest->size() <= 2) return std::nullopt;
  const std::size_t slipsAllowed = std::max<std::size_t>(2, nearest->size() / 3);
  if (distance(*nearest) > slipsAllowed) return std::nullopt;
  return *nearest;
}

Parsed<std::size_t> findName(std::string_view typed, const std::vector<std::string>& names, const Text& what) {
  if (const auto exact = std::ranges::find(names, typed); exact != names.end())
    return static_cast<std::size_t>(exact - names.begin());
  const std::string wanted = normalName(typed);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (normalName(names[i]) == wanted) return i;
  }
  if (const auto odd = describeOddCharacter(typed)) return text("unknown {} {}: {}", what, inQuotes(typed), *odd);
  if (names.empty()) return text("unknown {} {}; there are none here", what, inQuotes(typed));
  if (const auto nearest = nearestName(typed, names))
    return text("unknown {} {}; did you mean \"{}\"?", what, inQuotes(typed), *nearest);
  return text("unknown {} {}; use {}", what, inQuotes(typed), alternatives(names));
}

}  // namespace faultline
