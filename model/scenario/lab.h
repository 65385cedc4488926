#pragma once

#include "model/check/outcome.h"
#include "model/scenario/params.h"

namespace faultline {

/// A figure that every run of a lab reports.
struct Metric {
  enum class Unit : std::uint8_t { Number, Milliseconds, Word };

  std::string key;
  Text label;
  Unit unit = Unit::Number;
  /// Shown among this run's figures even when it is zero.
  bool featured = false;

  bool isWord() const { return unit == Unit::Word; }
};

/// A promise that every run of a lab is judged by.
struct Property {
  enum class Kind : std::uint8_t { Safety, Liveness };

  std::string key;
  Kind kind;
  Text label;
  Text promise;
};

/// A parameter that can be dragged on a lane.
struct Handle {
  enum class Kind : std::uint8_t {
    Counter,  // a count beside the lane's name
    Pins,     // the records of a list that is `placedBy` a node and a time
    Ruler,    // the lane's wall clock, whose skew is a fault
  };

  Kind kind;
  NodeId node;
  std::string key;
  /// What a counter counts, or what a pin stands for: "attempt" and "attempts".
  Text singular;
  Text plural;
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

/// The chart that a lab's scenarios open with.
struct DefaultChart {
  std::string metric;
  /// The key along the chart, when no fault has a size to vary.
  std::string against;
  /// The key up the side of the map. If it is left out, the first other key is used.
  std::string mapAgainst;
  /// In place of "without and with the fix".
  std::vector<Variant> curves;
};

class System;

/// Everything that an author says about a lab. `makeLab` checks it, and turns it into a Lab.
struct LabDefinition {
  std::string name;
  Text title;
  Text summary;
  std::vector<Field> params;
  MessageKinds messages;
  std::vector<Metric> metrics;
  std::vector<Property> properties;

  /// The guard setting that its lesson arrives at, and the same keys without the guard.
  Variant fix;
  Variant unguarded;
  DefaultChart chart;
  /// The durations around which behaviour changes, from which a search takes the sizes of its faults.
  std::vector<std::string> thresholds;
  /// The figure that stands beside the safety light, since no effects also means no duplicates.
  std::string progressMetric;
  /// If set, the window offers to measure real skew, and to use it as the first fault of this built-in scenario.
  std::string realSkewGoesTo;
  /// Its messages are named by the attempt at each layer, so a fault may give a `path`.
  bool namesPaths = false;
  bool showsMatrix = false;
  /// Its first exhibit is a plot over time, which says more than its timeline and stands above it.
  bool leadsWithPlot = false;

  std::function<std::vector<NodeSpec>(const Params&)> nodes;
  /// May be left out.
  std::function<std::vector<Handle>(const Params&)> handles;
  /// May be left out.
  std::function<std::optional<Conflict>(const Params&)> conflict;
  /// Roughly the fewest events that a run needs, so that one far over the limit is refused at once. May be left out.
  std::function<double(const Params&)> fewestEvents;
  /// Puts the nodes of one run into its world.
  std::function<std::unique_ptr<System>(const Params&, World&)> build;
};

class Lab;
/// A lab never changes, and is shared by the scenarios that use it.
using SharedLab = std::shared_ptr<const Lab>;

/// The lab, or the first thing that is wrong with its definition.
Parsed<SharedLab> makeLab(LabDefinition definition);

/// A definition that has been checked. Nothing outside a lab's own folder knows it by name.
class Lab : public LabDefinition {
 public:
  std::size_t paramIndex(std::string_view key) const { return indexOfKey(params, key).value(); }
  std::optional<std::size_t> metricIndex(std::string_view key) const { return indexOfKey(metrics, key); }
  std::optional<std::size_t> propertyIndex(std::string_view key) const { return indexOfKey(properties, key); }
  /// The keys of the metrics that a chart can show.
  std::vector<std::string> numericMetrics() const;

 private:
  friend Parsed<SharedLab> makeLab(LabDefinition definition);
  explicit Lab(LabDefinition definition) : LabDefinition(std::move(definition)) {}
};

/// Joins a lab's own parameters with those of the parts that it uses.
inline std::vector<Field> operator+(std::vector<Field> first, const std::vector<Field>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace faultline
