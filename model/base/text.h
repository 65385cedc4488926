#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

#include "model/base/time.h"

namespace faultline {

/// A sentence as a template and its arguments, so that it is translated where it is shown.
/// Placeholders are `{}`, or `{0}`, `{1}` where the order differs. String arguments are never translated.
class Text {
 public:
  struct Argument;
  using Translator = std::string (*)(const char* pattern);

  Text();
  /// A string literal is a sentence with no arguments, so that tables of labels can be written plainly.
  template <std::size_t kLength>
  Text(const char (&literal)[kLength]) : Text(withoutArguments(literal)) {}
  Text(const char* pattern, std::vector<Argument> arguments);
  Text(const Text&);
  Text(Text&&) noexcept;
  Text& operator=(const Text&);
  Text& operator=(Text&&) noexcept;
  ~Text();

  bool empty() const { return pattern_ == nullptr; }
  std::string_view pattern() const { return empty() ? "" : pattern_; }
  /// Durations in it get as many decimals as it takes for different ones to read differently.
  std::string str(Translator translate = nullptr) const;
  bool operator==(const Text& other) const;

 private:
  friend Text capitalised(Text words);
  struct Spelling;

  static Text withoutArguments(const char* pattern);
  void collectDurations(std::vector<Duration>& durations) const;
  std::string spelled(const Spelling& spelling) const;

  const char* pattern_ = nullptr;
  std::vector<Argument> arguments_;
  bool startsWithCapital_ = false;
};

struct Text::Argument {
  std::variant<std::int64_t, double, Duration, std::string, Text> value;

  template <std::integral T>
  Argument(T number) : value(static_cast<std::int64_t>(number)) {}
  template <class Clock>
  Argument(std::chrono::time_point<Clock, Duration> time) : value(time.time_since_epoch()) {}
  template <std::integral Count, class Period>
  Argument(std::chrono::duration<Count, Period> duration) : value(Duration(duration)) {}
  template <std::convertible_to<Text> T>
  Argument(const T& text) : value(Text(text)) {}
  Argument(double number) : value(number) {}
  Argument(std::string_view word) : value(std::string(word)) {}
  Argument(const std::string& word) : value(word) {}
  Argument(const char* word) : value(std::string(word)) {}
  bool operator==(const Argument&) const = default;
};

/// A name that is kept elsewhere, such as a node's. Putting it in a `phrase` copies nothing.
using Mention = std::reference_wrapper<const Text>;

/// A Text that has not been built yet. A run that nobody records never builds it.
template <class... Arguments>
struct Phrase {
  const char* pattern;
  std::tuple<Arguments...> arguments;

  operator Text() const {
    return std::apply([this](const auto&... each) { return Text(pattern, {Text::Argument(each)...}); }, arguments);
  }
};

template <class... Arguments>
Phrase<Arguments...> phrase(const char* pattern, Arguments... arguments) {
  return {pattern, {std::move(arguments)...}};
}

/// Like `phrase`, built at once.
template <class... Arguments>
Text text(const char* pattern, const Arguments&... arguments) {
  return Text(pattern, {Text::Argument(arguments)...});
}

inline Text verbatim(std::string_view words) { return text("{}", words); }

template <std::integral T>
Text plural(T count, const char* one, const char* many) {
  return text(count == 1 ? one : many, count);
}

Text joined(const std::vector<Text>& parts, std::string_view separator = ", ");

/// "a, b and c".
Text listed(std::vector<Text> items);
/// For a sentence that may begin with a name such as "the server".
Text capitalised(Text words);
/// One after another, leaving out those that are empty.
Text sentences(std::vector<Text> each);

/// How finely a duration is rounded: to a thousandth of its unit, to a millionth, or not at all.
enum class Precision : std::uint8_t { Usual, Fine, Exact };

/// "17.2 s", "−380 ms", "7 min 2 s", "14 h 3 min".
std::string formatDuration(Duration duration, Precision precision = Precision::Usual, Duration minutesFrom = 2min);
/// The roughest at which no two different ones among these read the same.
Precision precisionToTellApart(std::vector<Duration> durations);
/// Three decimals at most, with thousands grouped from 10,000.
std::string formatNumber(double number);

}  // namespace faultline
