#pragma once

#include "model/base/named.h"
#include "model/check/diagnosis.h"
#include "model/world/world.h"

namespace faultline {

enum class Verdict : std::uint8_t { Holds, Vacuous, Pending, Violated };  // from best to worst
inline constexpr std::array kVerdicts{Named{Verdict::Holds, "holds"}, Named{Verdict::Vacuous, "vacuous"},
                                      Named{Verdict::Pending, "pending"}, Named{Verdict::Violated, "violated"}};
constexpr const char* nameOf(Verdict verdict) { return rowFor(kVerdicts, verdict).name; }

struct Finding {
  Verdict verdict = Verdict::Holds;
  Text reason;
  /// The first event that breaks a safety property. For liveness, the last one in time at which the work was waiting.
  StepId step = 0;
  TrueTime at{};
  /// Set where it was found with another seed than the scenario's first.
  std::optional<std::int64_t> seed;
  ViolationId id;
  /// In a run that looks for one violation: whether another of the same property came first.
  bool followsAnother = false;
  /// For a missed deadline: the faults that lost or held up that piece of work.
  std::vector<int> faultsInTheWay;
};

/// A number, a word, or nothing where the metric does not apply to the run.
using Measure = std::variant<std::monostate, double, std::string>;

// Exhibits: a lab's own small figures, as plain data.
struct Series {
  std::string key;
  Text name;
  Tone tone;
  bool dashed = false;
  std::vector<std::pair<double, double>> points;  // x in seconds of true time
};
struct Plot {
  Text title;
  std::vector<Series> series;
  bool showsDurations = false;  // y in seconds
};
struct Bars {
  struct Bar {
    Text label;
    double length;
    Text value;
    Tone tone;
  };
  Text title;
  std::vector<Bar> bars;
};
struct Ranges {
  struct Range {
    Text label;
    Duration middle;
    Duration radius;
    Duration truth;
  };
  Text title;
  std::vector<Range> ranges;
};
struct Checklist {
  struct Item {
    Text claim;
    bool holds;
  };
  Text title;
  std::vector<Item> items;
};
struct Exhibit {
  Text tab;
  std::variant<Plot, Bars, Ranges, Checklist, Table> figure;
};

/// All that one run gives. `Lab::metricIndex` and `Lab::propertyIndex` say where a key's metric or finding is.
struct Outcome {
  Ending ending = Ending::Quiet;
  std::int64_t events = 0;
  TrueTime end{};
  /// In bytes. A run with few events can still be slow to set up, if this is large.
  std::size_t largestTable = 0;
  std::vector<Measure> metrics;
  std::vector<Finding> findings;
  std::vector<int> dormantFaults;
  Diagnosis diagnosis;
  std::vector<Exhibit> exhibits;
  std::shared_ptr<const Trace> trace;

  bool finished() const { return hasResult(ending); }
  Verdict worst() const {
    return findings.empty() ? Verdict::Holds : std::ranges::max(findings, {}, &Finding::verdict).verdict;
  }
};

}  // namespace faultline
