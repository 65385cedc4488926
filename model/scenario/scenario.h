#pragma once

#include "model/scenario/lab.h"

namespace faultline {

inline constexpr std::size_t kMostFaults = 10'000;

/// What a metric or a property should come to. A range is a list of two numbers.
struct Expectation {
  std::string key;
  Value wanted;

  bool operator==(const Expectation&) const = default;
};

/// How a scenario is first shown. It changes no result.
struct ViewHints {
  std::string chartMetric;
  std::string chartAgainst;
  std::string viewpoint;  // the node through whose eyes it opens
  std::string caption;    // its name among its other histories

  std::vector<Setting> versus;  // the values of a run to compare it with
  bool operator==(const ViewHints&) const = default;
};

/// The same system under other faults, laid beside the scenario's own run.
struct History {
  std::string caption;
  std::vector<Fault> faults;

  bool operator==(const History&) const = default;
};

/// Causes only, never results.
struct Scenario {
  SharedLab lab;
  std::string title;
  std::string about;
  std::int64_t seed = 1;
  std::int64_t seeds = 1;
  std::vector<Value> values;
  std::vector<Fault> faults;
  std::vector<Expectation> expect;
  ViewHints view;
  std::vector<History> histories;

  Scenario() = default;
  explicit Scenario(SharedLab ofLab) : lab(std::move(ofLab)) {
    for (const Field& field : lab->params) values.push_back(field.initial);
  }

  Params params() const { return {lab->params, values}; }
  std::vector<NodeSpec> nodes() const { return lab->nodes(params()); }
  std::vector<Handle> handles() const { return lab->handles ? lab->handles(params()) : std::vector<Handle>{}; }
  bool operator==(const Scenario&) const = default;
};

/// Whether two scenarios give the same runs, whatever they are called.
inline bool sameCauses(const Scenario& a, const Scenario& b) {
  return a.lab == b.lab && a.seed == b.seed && a.seeds == b.seeds && a.values == b.values && a.faults == b.faults;
}

}  // namespace faultline
