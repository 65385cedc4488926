#include "model/base/text.h"

#include <fmt/args.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace faultline {
namespace {

constexpr std::string_view kMinus = "−";

std::string withoutTrailingZeros(std::string decimal) {
  decimal.erase(decimal.find_last_not_of('0') + 1);
  if (decimal.back() == '.') decimal.pop_back();
  return decimal;
}

std::string inUnit(Duration duration, Duration unit, std::string_view symbol) {
  const std::int64_t billionths = (duration % unit).count() * (1s / unit);
  return fmt::format("{} {}", withoutTrailingZeros(fmt::format("{}.{:09}", duration / unit, billionths)), symbol);
}

Duration rounded(Duration duration, Precision precision) {
  const Duration size = std::chrono::abs(duration);
  if (precision == Precision::Exact || size < 1ms || size >= kForever) return duration;
  Duration grain = size >= 1s ? Duration(1ms) : Duration(1us);
  if (precision == Precision::Fine) grain /= 1000;
  const Duration roundedSize = (size + grain / 2) / grain * grain;
  return duration < 0s ? -roundedSize : roundedSize;
}

}  // namespace

struct Text::Spelling {
  Translator translate;
  Precision precision;

  std::string operator()(std::int64_t number) const { return formatNumber(static_cast<double>(number)); }
  std::string operator()(double number) const { return formatNumber(number); }
  std::string operator()(Duration duration) const { return formatDuration(duration, precision); }
  std::string operator()(const std::string& word) const { return word; }
  std::string operator()(const Text& inner) const { return inner.spelled(*this); }
};

Text::Text() = default;
Text::Text(const char* pattern, std::vector<Argument> arguments)
    : pattern_(pattern), arguments_(std::move(arguments)) {}
Text Text::withoutArguments(const char* pattern) { return {pattern, {}}; }
Text::Text(const Text&) = default;
Text::Text(Text&&) noexcept = default;
Text& Text::operator=(const Text&) = default;
Text& Text::operator=(Text&&) noexcept = default;
Text::~Text() = default;

bool Text::operator==(const Text& other) const {
  if (empty() || other.empty()) return empty() == other.empty();
  return std::string_view(pattern_) == other.pattern_ && arguments_ == other.arguments_;
}

void Text::collectDurations(std::vector<Duration>& durations) const {
  for (const Argument& argument : arguments_) {
    if (const auto* duration = std::get_if<Duration>(&argument.value)) durations.push_back(*duration);
    if (const auto* inner = std::get_if<Text>(&argument.value)) inner->collectDurations(durations);
  }
}

std::string Text::str(Translator translate) const {
  std::vector<Duration> durations;
  collectDurations(durations);
  return spelled({translate, precisionToTellApart(std::move(durations))});
}

std::string Text::spelled(const Spelling& spelling) const {
  if (empty()) return {};
  std::string words = spelling.translate ? spelling.translate(pattern_) : pattern_;
  if (!arguments_.empty()) {
    fmt::dynamic_format_arg_store<fmt::format_context> slots;
    for (const Argument& argument : arguments_) slots.push_back(std::visit(spelling, argument.value));
    words = fmt::vformat(words, slots);
  }
  const bool startsSmall = !words.empty() && words[0] >= 'a' && words[0] <= 'z';
  if (startsWithCapital_ && startsSmall) words[0] = static_cast<char>(words[0] - 'a' + 'A');
  return words;
}

Text capitalised(Text words) {
  words.startsWithCapital_ = true;
  return words;
}

Text listed(std::vector<Text> items) {
  if (items.size() < 2) return joined(items);
  const Text last = std::move(items.back());
  items.pop_back();
  return text("{} and {}", joined(items), last);
}

Text sentences(std::vector<Text> each) {
  std::erase_if(each, [](const Text& sentence) { return sentence.empty(); });
  for (Text& sentence : each) sentence = capitalised(std::move(sentence));
  return joined(each, " ");
}

Text joined(const std::vector<Text>& parts, std::string_view separator) {
  if (parts.size() < 2) return parts.empty() ? Text() : parts.front();
  // Halves, so that a long list does not nest as deep as it is long.
  const auto middle = parts.begin() + std::ssize(parts) / 2;
  return text("{}{}{}", joined({parts.begin(), middle}, separator), separator,
              joined({middle, parts.end()}, separator));
}

Precision precisionToTellApart(std::vector<Duration> durations) {
  std::ranges::sort(durations);
  for (const Precision precision : {Precision::Usual, Precision::Fine}) {
    const auto readAlike = [precision](Duration a, Duration b) {
      return a != b && rounded(a, precision) == rounded(b, precision);
    };
    if (std::ranges::adjacent_find(durations, readAlike) == durations.end()) return precision;
  }
  return Precision::Exact;
}

std::string formatDuration(Duration duration, Precision precision, Duration minutesFrom) {
  if (duration >= kForever) return "forever";
  if (duration < 0s) return std::string(kMinus) + formatDuration(-duration, precision, minutesFrom);
  if (duration == 0s) return "0 s";
  duration = rounded(duration, precision);
  if (duration < 1ms) return inUnit(duration, 1us, "µs");
  if (duration < 1s) return inUnit(duration, 1ms, "ms");
  if (duration < minutesFrom) return inUnit(duration, 1s, "s");
  std::vector<std::string> parts;
  if (duration >= 1h) parts.push_back(fmt::format("{} h", duration / 1h));
  if (duration % 1h >= 1min) parts.push_back(fmt::format("{} min", duration % 1h / 1min));
  if (duration % 1min > 0s) parts.push_back(inUnit(duration % 1min, 1s, "s"));
  return fmt::to_string(fmt::join(parts, " "));
}

std::string formatNumber(double number) {
  const double size = std::abs(number);
  std::string digits = withoutTrailingZeros(fmt::format("{:.{}f}", size, size >= 100 ? 1 : 3));
  if (size >= 10'000) {
    for (auto end = std::min(digits.find('.'), digits.size()); end > 3; end -= 3) digits.insert(end - 3, ",");
  }
  return number < 0 && digits != "0" ? std::string(kMinus) + digits : digits;
}

}  // namespace faultline
