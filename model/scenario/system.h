#pragma once

#include "model/scenario/lab.h"

namespace faultline {

/// Takes a run's metrics and findings, each by its key. A metric that is not set does not apply to the run.
class Report {
 public:
  Report(const Lab& lab, Outcome& outcome) : lab_(lab), outcome_(outcome) {}

  void metric(std::string_view key, std::integral auto count) { metric(key, static_cast<double>(count)); }
  void metric(std::string_view key, double number) { slot(key, Metric::Unit::Number) = number; }
  void metric(std::string_view key, std::string word) { slot(key, Metric::Unit::Word) = std::move(word); }
  void metric(std::string_view key, std::optional<Duration> duration) {
    if (duration) slot(key, Metric::Unit::Milliseconds) = toMillis(*duration);
  }

  void finding(std::string_view key, Finding finding) {
    outcome_.findings[lab_.propertyIndex(key).value()] = std::move(finding);
    ++findingsSet_;
  }

  /// A property that nobody judged must not pass for one that holds.
  bool hasEveryFinding() const { return findingsSet_ == lab_.properties.size(); }

 private:
  Measure& slot(std::string_view key, [[maybe_unused]] Metric::Unit unit) {
    const std::size_t index = lab_.metricIndex(key).value();
    assert(lab_.metrics[index].unit == unit);
    return outcome_.metrics[index];
  }

  const Lab& lab_;
  Outcome& outcome_;
  std::size_t findingsSet_ = 0;
};

/// Another run of the same lab, which a System needs in order to tell what caused something in its own.
struct WhatIf {
  std::vector<Setting> settings;
  std::vector<Fault> faults;
  /// The question is whether this violation of this property still happens.
  std::string property;
  ViolationId violation;
};

/// A lab's own part of one run: its monitor, and what its nodes share. Its constructor adds the nodes to the world,
/// and somebody else then advances that world. All that a run remembers is in these two objects.
class System {
 public:
  System() = default;
  System(const System&) = delete;
  System& operator=(const System&) = delete;
  virtual ~System() = default;

  /// The lab's own small figures. They may be asked for while the run is under way.
  virtual std::vector<Exhibit> exhibits() const { return {}; }

  // These are called once the run has ended, in this order.
  /// A run that is wanted only for its verdicts skips these two.
  virtual std::vector<WhatIf> whatIfs() { return {}; }
  virtual void learn(const std::vector<bool>& /*stillViolated*/) {}
  virtual void reportFindings(Report& /*report*/) const {}
  virtual void reportMetrics(Report& report) const = 0;
  /// How the run came to violate this property, which it did.
  virtual Conclusion explain(std::string_view /*property*/) const { return {}; }
  /// What there is to say of a run that violated nothing.
  virtual Conclusion conclude() const = 0;
  /// Adds to the trace what could not be known earlier.
  virtual void addClosingMarks() const {}
};

/// For `LabDefinition::build`.
template <std::derived_from<System> LabSystem>
std::unique_ptr<System> buildSystem(const Params& params, World& world) {
  return std::make_unique<LabSystem>(params, world);
}

}  // namespace faultline
