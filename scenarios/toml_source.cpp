#include "scenarios/toml_source.h"

#include "model/base/names.h"
#include "model/scenario/parse.h"
#include "scenarios/reader.h"

namespace faultline {
namespace {

constexpr std::size_t kLongestLine = 10'000;

std::string_view lineOf(std::string_view content, std::size_t number) {
  for (; number > 1 && !content.empty(); --number)
    content.remove_prefix(std::min(content.find('\n'), content.size() - 1) + 1);
  return content.substr(0, content.find('\n'));
}

/// The commonest slip is a duration or a name without its quotes.
Text adviceFor(std::string_view line) {
  const std::size_t equals = line.find('=');
  const std::string_view value =
      equals == std::string_view::npos ? "" : trimmed(line.substr(equals + 1, line.find('#') - equals - 1));
  if (const std::optional<Text> odd = describeOddCharacter(line)) return *odd;
  if (value.find(',') != std::string_view::npos && value.find_first_not_of("+-0123456789,.") == std::string_view::npos)
    return text("write a number with a decimal point and no comma, as in 0.1");
  if (!value.empty() && !parseNumber(value) && value.find_first_of("\"'[{") == std::string_view::npos) {
    return text("words and durations go in quotes, like {}", inQuotes(value));
  }
  return text("a scenario is TOML, saved as UTF-8, with lines like key = \"value\"");
}

std::optional<Value> rawOf(const toml::node& node) {
  if (const auto* word = node.as_string()) return Value(word->get());
  if (const auto* count = node.as_integer()) return Value(count->get());
  if (const auto* number = node.as_floating_point()) return Value(number->get());
  if (const auto* flag = node.as_boolean()) return Value(flag->get());
  if (node.is_array()) return Value(Value::List{});
  return std::nullopt;
}

}  // namespace

TomlSource::TomlSource(std::string_view content, std::string name, Diagnostics& errors)
    : name_(std::move(name)), errors_(errors), errorsBefore_(errors.size()) {
  if (!withinLimits(content)) return;
  try {
    root_ = toml::parse(content);
  } catch (const toml::parse_error& problem) {
    error(problem.source(),
          text("{}; {}", problem.description(), adviceFor(lineOf(content, problem.source().begin.line))));
  }
}

bool TomlSource::withinLimits(std::string_view content) {
  if (content.size() > kMostScenarioBytes) {
    errors_.push_back({name_, 1, 1, text("the file is larger than 1 MiB, the limit for a scenario")});
    return false;
  }
  if (content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF")) {
    errors_.push_back(
        {name_, 1, 1, text("the file is saved as UTF-16, which Notepad calls Unicode; save it as UTF-8")});
    return false;
  }
  std::size_t line = 1;
  std::size_t characters = 0;
  for (const char byte : content) {
    line += byte == '\n' ? 1 : 0;
    const bool startsACharacter = (byte & 0xC0) != 0x80 && byte != '\r';
    if (startsACharacter) ++characters;
    if (byte == '\n') characters = 0;
    if (characters <= kLongestLine) continue;
    errors_.push_back(
        {name_, line, characters, text("the line is longer than {} characters; break it up", kLongestLine)});
    return false;
  }
  return true;
}

void TomlSource::error(const toml::source_region& where, Text message) {
  errors_.push_back({name_, std::max<std::size_t>(1, where.begin.line), std::max<std::size_t>(1, where.begin.column),
                     std::move(message)});
}

void TomlSource::sortErrors() {
  std::stable_sort(
      errors_.begin() + static_cast<std::ptrdiff_t>(errorsBefore_), errors_.end(),
      [](const Diagnostic& a, const Diagnostic& b) { return std::tie(a.line, a.column) < std::tie(b.line, b.column); });
}

std::vector<TomlSource::Entry> TomlSource::entries(const toml::node& table, const std::vector<std::string>& names,
                                                   const Text& what) {
  std::vector<Entry> found;
  if (!table.is_table()) {
    error(table, text("this must be a table of {} = value lines", what));
    return found;
  }
  for (const auto& [key, node] : *table.as_table()) {
    const auto index = findName(key.str(), names, what);
    if (!index) {
      error(key.source(), index.error());
    } else if (std::ranges::count(found, *index, &Entry::index) > 0) {
      error(key.source(), text("{} is given twice; keep one", names[*index]));
    } else {
      found.push_back({*index, &node});
    }
  }
  std::sort(found.begin(), found.end(),
            [](Entry a, Entry b) { return a.node->source().begin < b.node->source().begin; });
  return found;
}

std::vector<const toml::node*> TomlSource::lookUp(const toml::node& table, const std::vector<std::string>& names,
                                                  const Text& what) {
  std::vector<const toml::node*> nodes(names.size());
  for (const Entry entry : entries(table, names, what)) nodes[entry.index] = entry.node;
  return nodes;
}

std::vector<const toml::node*> TomlSource::tables(const toml::node* array, std::string_view name) {
  std::vector<const toml::node*> found;
  if (!array || (array->is_array() && array->as_array()->empty())) return found;
  if (!array->is_array_of_tables()) {
    error(*array, text("each {0} starts with a line [[{0}]], in double brackets", name));
    return found;
  }
  for (const toml::node& table : *array->as_array()) found.push_back(&table);
  return found;
}

const toml::node* TomlSource::find(const toml::node& table, std::string_view key) {
  if (!table.is_table()) return nullptr;
  for (const auto& [name, node] : *table.as_table()) {
    if (normalName(name.str()) == key) return &node;
  }
  return nullptr;
}

std::optional<Value> TomlSource::item(const Field& field, const toml::node& node) {
  if (field.type == Field::Type::Record && node.is_table()) {
    auto members = record(field.members, node, text("field"));
    return members ? std::optional(Value(std::move(*members))) : std::nullopt;
  }
  const std::optional<Value> raw = rawOf(node);
  const Parsed<Value> read =
      raw ? readItem(field, *raw) : text("a table or a date does not fit here; use {}", describeAllowed(field));
  if (read) return *read;
  error(node, text("{}: {}", field.key, read.error()));
  return std::nullopt;
}

std::optional<Value> TomlSource::value(const Field& field, const toml::node& node) {
  if (field.shape == Field::Shape::Single || !node.is_array()) {
    std::optional<Value> single = item(field, node);
    if (!single || field.shape != Field::Shape::List || *single == Value(field.word)) return single;
    error(node, text("{}: put this in a list, with square brackets", field.key));
    return std::nullopt;
  }
  if (node.as_array()->empty()) {
    error(node, text("{}: the list is empty; give {}", field.key, describeAllowed(field)));
    return std::nullopt;
  }
  Value::List items;
  for (const toml::node& element : *node.as_array()) {
    if (auto read = item(field, element)) items.push_back(std::move(*read));
  }
  return items.size() == node.as_array()->size() ? std::optional(Value(std::move(items))) : std::nullopt;
}

std::string TomlSource::words(const toml::node* node, const char* key) {
  const std::optional<Value> read = node ? value(faultline::words(key, "", ""), *node) : std::nullopt;
  return read ? read->as<std::string>() : std::string();
}

std::vector<std::string> TomlSource::strings(const toml::node* node, const char* key) {
  const std::optional<Value> list = node ? value(faultline::words(key, "", "").list(), *node) : std::nullopt;
  return list && list->is<Value::List>() ? namesOf(list->as<Value::List>(), &Value::as<std::string>)
                                         : std::vector<std::string>{};
}

std::optional<Value::List> TomlSource::record(const std::vector<Field>& fields, const toml::node& table,
                                              const Text& what) {
  const std::size_t errorsSoFar = errors_.size();
  const std::vector<const toml::node*> nodes = lookUp(table, namesOf(fields, &Field::key), what);
  Value::List values;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!nodes[i] && fields[i].required)
      error(table, text("{} is missing; give {}", fields[i].key, describeAllowed(fields[i])));
    values.push_back(nodes[i] ? value(fields[i], *nodes[i]).value_or(Value()) : fields[i].initial);
  }
  return errors_.size() == errorsSoFar ? std::optional(std::move(values)) : std::nullopt;
}

}  // namespace faultline
