#include "model/base/text.h"

#include <fmt/args.h>
#include <fmt/format.h>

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

struct Spelling {
  Text::Translator translate;

  std::string operator()(std::int64_t number) const { return formatNumber(static_cast<double>(number)); }
  std::string operator()(double number) const { return formatNumber(number); }
  std::string operator()(Duration duration) const { return formatDuration(duration); }
  std::string operator()(const std::string& word) const { return word; }
  std::string operator()(const Text& inner) const { return inner.str(translate); }
};

}  // namespace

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

std::string Text::str(Translator translate) const {
  if (empty()) return {};
  std::string pattern = translate ? translate(pattern_) : pattern_;
  if (arguments_.empty()) return pattern;
  fmt::dynamic_format_arg_store<fmt::format_context> words;
  for (const Argument& argument : arguments_) words.push_back(std::visit(Spelling{translate}, argument.value));
  return fmt::vformat(pattern, words);
}

Text joined(const std::vector<Text>& parts, std::string_view separator) {
  if (parts.size() < 2) return parts.empty() ? Text() : parts.front();
  // Halves, so that a long list does not nest as deep as it is long.
  const auto middle = parts.begin() + std::ssize(parts) / 2;
  return text("{}{}{}", joined({parts.begin(), middle}, separator), separator,
              joined({middle, parts.end()}, separator));
}

std::string formatDuration(Duration duration, bool exact) {
  if (duration >= kForever) return "forever";
  if (duration < 0s) return std::string(kMinus) + formatDuration(-duration, exact);
  if (duration == 0s) return "0 s";
  if (!exact && duration >= 1ms) {
    const Duration grain = duration >= 1s ? Duration(1ms) : Duration(1us);
    duration = (duration + grain / 2) / grain * grain;
  }
  if (duration < 1ms) return inUnit(duration, 1us, "µs");
  if (duration < 1s) return inUnit(duration, 1ms, "ms");
  if (duration < 1h) return inUnit(duration, 1s, "s");
  std::string words = fmt::format("{} h", duration / 1h);
  if (duration % 1h >= 1min) words += fmt::format(" {} min", duration % 1h / 1min);
  if (duration % 1min > 0s) words += " " + inUnit(duration % 1min, 1s, "s");
  return words;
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
