#include "model/scenario/parse.h"

#include <array>
#include <charconv>
#include <locale>
#include <sstream>

#include "model/base/names.h"

namespace faultline {
namespace {

struct Unit {
  std::string_view spellings;
  Duration length;
};
constexpr std::array kUnits{
    Unit{"ns nsec nanosecond nanoseconds", 1ns},
    Unit{"us \u00b5s \u03bcs usec microsecond microseconds", 1us},
    Unit{"ms msec msecs millis millisecond milliseconds", 1ms},
    Unit{"s sec secs second seconds", 1s},
    Unit{"m min mins minute minutes", 1min},
    Unit{"h hr hrs hour hours", 1h},
    Unit{"d day days", 24h},
};
constexpr std::string_view kDecimalCharacters = "0123456789.,";

bool isWordOf(std::string_view words, std::string_view word) {
  for (std::size_t start = 0; start < words.size();) {
    const std::size_t end = std::min(words.find(' ', start), words.size());
    if (words.substr(start, end - start) == word) return true;
    start = end + 1;
  }
  return false;
}

/// Removes a leading sign, and says whether it was a minus.
bool takeSign(std::string_view& words) {
  for (const std::string_view sign : {"-", "\u2212", "\u2013", "+"}) {
    if (!words.starts_with(sign)) continue;
    words = trimmed(words.substr(sign.size()));
    return sign != "+";
  }
  return false;
}

std::string_view takePrefix(std::string_view& words, std::size_t length) {
  const std::string_view prefix = words.substr(0, length);
  words.remove_prefix(prefix.size());
  return trimmed(prefix);
}

/// `digits` with a decimal point for its decimal comma, unless the comma might group thousands.
Parsed<std::string> withDecimalPoint(std::string_view digits, std::string_view typed) {
  const std::size_t comma = digits.find(',');
  std::string decimal(digits);
  if (comma == std::string_view::npos) return decimal;
  if (comma >= 1 && comma <= 3 && digits.size() == comma + 4 && digits.front() != '0') {
    const std::string_view whole = digits.substr(0, comma);
    const std::string_view rest = digits.substr(comma + 1);
    return text("{0} is ambiguous, since its comma may group thousands or start decimals; write {1}{2} or {1}.{2}",
                inQuotes(typed), whole, rest);
  }
  decimal[comma] = '.';
  return decimal;
}

std::optional<double> toDouble(const std::string& decimal) {
  // Most numbers are whole, and a stream is slow. Not every library has `from_chars` for the others.
  const char* end = decimal.data() + decimal.size();
  std::uint32_t whole = 0;
  if (const auto [stop, error] = std::from_chars(decimal.data(), end, whole); error == std::errc() && stop == end)
    return whole;

  std::istringstream stream(decimal);
  stream.imbue(std::locale::classic());
  double number = 0;
  if (!(stream >> std::noskipws >> number) || !stream.eof()) return std::nullopt;
  return number;
}

/// Whole units and their fraction are scaled apart, so that long durations stay exact.
Parsed<Duration> scaled(const std::string& decimal, Duration unit, std::string_view typed) {
  const std::size_t point = std::min(decimal.find('.'), decimal.size());
  const auto whole = toDouble("0" + decimal.substr(0, point));
  const auto fraction = toDouble("0" + decimal.substr(point) + "0");
  if (!whole || !fraction || decimal == ".")
    return text("{} is not a number with a unit; write, say, 1.5s", inQuotes(typed));
  if (*whole * toSeconds(unit) > 2 * toSeconds(kLongestDuration)) {
    return text("{} is too long; the longest duration is 366 days", inQuotes(typed));
  }
  const double nanoseconds = *fraction * static_cast<double>(unit.count());
  if (*whole == 0 && nanoseconds > 0 && nanoseconds < 0.5)
    return text("{} is too short; the shortest duration is 1ns", inQuotes(typed));
  return unit * static_cast<std::int64_t>(*whole) + Duration{std::llround(nanoseconds)};
}

Parsed<Value> readNumeric(const Field& field, const Value& raw) {
  const std::string typed = spelling(raw);
  if (field.type == Field::Type::Duration) {
    const auto parsed = parseDuration(typed);
    return parsed ? Parsed<Value>(*parsed) : parsed.error();
  }
  std::string_view digits = trimmed(typed);
  const bool percent = field.type == Field::Type::Share && digits.ends_with('%');
  if (percent) digits.remove_suffix(1);
  const auto parsed = parseNumber(digits);
  if (!parsed) return parsed.error();
  if (field.type != Field::Type::Count) return Value(percent ? *parsed / 100 : *parsed);
  if (*parsed != std::floor(*parsed))
    return text("{} is not a whole number; use {}", inQuotes(typed), describeAllowed(field));
  return Value(static_cast<std::int64_t>(std::clamp(*parsed, -1e18, 1e18)));  // far outside every range
}

Parsed<Value> readFlag(const Value& raw) {
  const std::string word = normalName(spelling(raw));
  if (word == "true" || word == "yes" || word == "on") return Value(true);
  if (word == "false" || word == "no" || word == "off") return Value(false);
  return text("{} is neither true nor false; write true or false", inQuotes(spelling(raw)));
}

std::string_view unwrapped(std::string_view words, char open, char close) {
  words = trimmed(words);
  return words.size() >= 2 && words.front() == open && words.back() == close ? words.substr(1, words.size() - 2)
                                                                             : words;
}

Value unquoted(std::string_view words) { return std::string(unwrapped(unwrapped(words, '"', '"'), '\'', '\'')); }

}  // namespace

Parsed<Duration> parseDuration(std::string_view typed) {
  std::string_view rest = trimmed(typed);
  const bool negative = takeSign(rest);
  Duration total{};
  Duration lastUnit = kForever;
  do {
    const std::string_view digits = takePrefix(rest, rest.find_first_not_of(kDecimalCharacters));
    const std::string symbol = normalName(takePrefix(rest, rest.find_first_of(kDecimalCharacters)));
    if (digits.empty())
      return text("{} is not a duration; write a number with a unit, such as 15s or 250ms", inQuotes(typed));
    if (symbol.empty() && digits == "0" && lastUnit == kForever && rest.empty()) return Duration{};
    if (symbol.empty())
      return text("{0} has no unit, so it is ambiguous; write, say, \"{1}s\" or \"{1}ms\"", inQuotes(typed),
                  digits.substr(0, 20));
    const auto unit = std::ranges::find_if(kUnits, [&](const Unit& each) { return isWordOf(each.spellings, symbol); });
    if (unit == kUnits.end()) return text("{} has an unknown unit; use us, ms, s, min or h", inQuotes(typed));
    if (unit->length >= lastUnit)
      return text("{} must give larger units first, each once, as in 1m30s", inQuotes(typed));
    const auto decimal = withDecimalPoint(digits, typed);
    if (!decimal) return decimal.error();
    auto part = scaled(*decimal, unit->length, typed);
    if (!part) return part;
    total += *part;
    lastUnit = unit->length;
  } while (!rest.empty());
  return negative ? -total : total;
}

Parsed<double> parseNumber(std::string_view typed) {
  std::string_view digits = trimmed(typed);
  const bool negative = takeSign(digits);
  const auto decimal = withDecimalPoint(digits, typed);
  if (!decimal) return decimal.error();
  const bool startsWell = !digits.empty() && kDecimalCharacters.find(digits.front()) != std::string_view::npos;
  const auto number = startsWell ? toDouble(*decimal) : std::nullopt;
  if (!number) return text("{} is not a finite number; write, say, 3 or 0.25", inQuotes(typed));
  return negative && *number != 0 ? -*number : *number;
}

Parsed<Value> readItem(const Field& field, const Value& raw) {
  if (raw.is<Value::List>()) return text("a list does not fit here; use {}", describeAllowed(field));
  if (!field.word.empty() && normalName(spelling(raw)) == field.word) return Value(field.word);
  if (field.type == Field::Type::Words) return Value(spelling(raw));
  if (const std::optional<Text> odd = describeOddCharacter(spelling(raw)))
    return text("{} cannot be read: {}", inQuotes(spelling(raw)), *odd);
  if (field.type == Field::Type::Flag) return readFlag(raw);
  if (field.type == Field::Type::Record)
    return text("{} is not a table; use {}", inQuotes(spelling(raw)), describeAllowed(field));
  if (field.type == Field::Type::Choice) {
    const auto index = findName(spelling(raw), namesOf(field.choices, &Choice::name), text("value"));
    return index ? Parsed<Value>(Value(field.choices[*index].name)) : index.error();
  }
  auto value = readNumeric(field, raw);
  if (!value) return field.word.empty() ? value : text("{}, or \"{}\"", value.error(), field.word);
  if (*value->number() < field.allowed.least || *value->number() > field.allowed.most) {
    return text("{} is out of range; use {}", inQuotes(spelling(raw)), describeAllowed(field));
  }
  return value;
}

Parsed<Value> readTyped(const Field& field, std::string_view typed) {
  if (field.type == Field::Type::Words) return Value(std::string(typed));
  const std::string_view inside = unwrapped(typed, '[', ']');
  const bool bracketed = inside.size() != trimmed(typed).size();
  auto single = readItem(field, unquoted(typed));
  const bool isWord = single && *single == Value(field.word);
  if (field.shape == Field::Shape::Single || isWord) return single;
  // "0,25 s" is one duration, but "1,3" is never one count.
  const bool commaSeparates =
      typed.find(',') != std::string_view::npos && (field.type == Field::Type::Count || !single);
  if (field.shape == Field::Shape::SingleOrList && !bracketed && !commaSeparates) return single;
  Value::List items;
  for (const std::string& part : split(inside, ',')) {
    auto item = readItem(field, unquoted(part));
    if (!item) return bracketed || single || field.type == Field::Type::Count ? item : single;
    items.push_back(*item);
  }
  return Value(std::move(items));
}

}  // namespace faultline
