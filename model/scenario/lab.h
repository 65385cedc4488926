#pragma once

#include <cassert>

#include "model/check/outcome.h"
#include "model/scenario/field.h"

namespace faultline {

struct Lab;

/// A lab's parameter values, in the order of its table.
class Params {
 public:
  Params(const Lab& lab, const std::vector<Value>& values) : lab_(lab), values_(values) {}

  const Value& operator[](std::string_view key) const;
  bool flag(std::string_view key) const { return (*this)[key].as<bool>(); }
  int count(std::string_view key) const { return static_cast<int>((*this)[key].as<std::int64_t>()); }
  double number(std::string_view key) const { return (*this)[key].as<double>(); }
  /// A word in place of a duration means that it never ends.
  Duration duration(std::string_view key) const {
    const Value& value = (*this)[key];
    return value.is<Duration>() ? value.as<Duration>() : kForever;
  }
  TrueTime moment(std::string_view key) const { return TrueTime{duration(key)}; }
  bool is(std::string_view key, std::string_view word) const { return (*this)[key].as<std::string>() == word; }
  /// For an enum whose values are in the order of the choices.
  template <class Enum>
  Enum choice(std::string_view key) const {
    return static_cast<Enum>(choiceIndex(key));
  }
  /// Item `index` of a list, or the one value that stands for all.
  const Value& item(std::string_view key, std::size_t index) const {
    const Value& value = (*this)[key];
    if (!value.is<Value::List>()) return value;
    // Between two edits, a list can be shorter than the count that it goes with.
    return value.as<Value::List>()[std::min(index, value.as<Value::List>().size() - 1)];
  }

 private:
  std::size_t choiceIndex(std::string_view key) const;

  const Lab& lab_;
  const std::vector<Value>& values_;
};

struct Metric {
  const char* key;
  const char* label;
  /// Shown among this run's figures even when it is zero.
  bool featured = false;
  bool isWord = false;
};

struct Property {
  enum class Kind : std::uint8_t { Safety, Liveness };
  const char* key;
  Kind kind;
  const char* label;
  const char* promise;
};

/// A parameter that can be dragged on a lane.
struct Handle {
  enum class Kind : std::uint8_t {
    Counter,  // a count beside the lane's name
    Pins,     // a list of records with a `node` and an `at`
    Ruler,    // the lane's wall clock, whose skew is a fault
  };
  Kind kind;
  NodeId node;
  std::string key;
  /// For a counter: "{} attempt" and "{} attempts".
  const char* one = nullptr;
  const char* many = nullptr;
};

struct Setting {
  std::string key;
  Value value;

  bool operator==(const Setting&) const = default;
};

/// A named set of parameter values: a curve on a chart, or one side of a comparison.
struct Variant {
  Text name;
  std::vector<Setting> settings;
};

/// Parameters that are each in range, but do not go together.
struct Conflict {
  std::string key;
  Text message;
};

/// A lab, declared once. Nothing outside its folder knows it by name.
struct Lab {
  const char* name;
  const char* title;
  const char* summary;
  std::vector<Field> params;
  std::vector<const Signal*> messages;
  std::vector<Metric> metrics;
  std::vector<Property> properties;
  /// The guard setting that its lesson arrives at, and the same keys without the guard.
  Variant fix;
  Variant unguarded;
  struct {
    const char* metric;
    const char* against;          // used when no fault has a size to vary
    const char* mapAgainst = "";  // left out: the first other key
    std::vector<Variant> curves;  // in place of "without and with the fix"
  } chart;
  /// The durations around which behaviour changes, from which a search takes the sizes of its faults.
  std::vector<const char*> thresholds;
  /// The figure that stands beside the safety light, since no effects also means no duplicates.
  const char* progressMetric = nullptr;
  /// If set, the window offers to measure real skew, and to use it as the first fault of this built-in scenario.
  const char* realSkewGoesTo = nullptr;
  bool namesPaths = false;
  bool showsMatrix = false;
  /// Its first exhibit, not its timeline, tells the story.
  bool leadsWithPlot = false;

  std::vector<NodeSpec> (*nodes)(const Params&);
  std::vector<Handle> (*handles)(const Params&) = nullptr;
  std::optional<Conflict> (*conflict)(const Params&) = nullptr;
  /// Roughly the fewest events that a run needs, so that one far over the limit is refused at once.
  double (*fewestEvents)(const Params&) = nullptr;
  void (*run)(const Params&, World&, Outcome&);

  std::size_t paramIndex(std::string_view key) const {
    const auto found = std::ranges::find(params, key, &Field::key);
    assert(found != params.end());
    return static_cast<std::size_t>(found - params.begin());
  }
  /// The keys of those that a chart can show.
  std::vector<std::string> numericMetrics() const {
    std::vector<std::string> keys;
    for (const Metric& metric : metrics) {
      if (!metric.isWord) keys.emplace_back(metric.key);
    }
    return keys;
  }
  std::optional<std::size_t> metricIndex(std::string_view key) const {
    const auto found = std::ranges::find_if(metrics, [&](const Metric& metric) { return key == metric.key; });
    return found == metrics.end() ? std::nullopt : std::optional<std::size_t>(found - metrics.begin());
  }
};

inline const Value& Params::operator[](std::string_view key) const { return values_[lab_.paramIndex(key)]; }

inline std::size_t Params::choiceIndex(std::string_view key) const {
  const std::size_t index = lab_.paramIndex(key);
  const std::vector<Choice>& choices = lab_.params[index].choices;
  return std::ranges::find(choices, values_[index].as<std::string>(), &Choice::name) - choices.begin();
}

/// A metric's value from a counter.
inline Measure measured(std::int64_t count) { return static_cast<double>(count); }

/// Joins a lab's own parameters with those of the parts that it uses.
inline std::vector<Field> operator+(std::vector<Field> first, const std::vector<Field>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace faultline
