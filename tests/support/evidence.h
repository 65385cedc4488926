#pragma once

#include <algorithm>
#include <functional>
#include <map>

#include "tests/support/helpers.h"

namespace faultline::test {

/// A recorded run, with the questions that it takes to check a claim about it. It looks only at the scenario, the
/// trace and other runs, and never at what the lab's monitor noted down.
struct Evidence {
  using ArrowTest = std::function<bool(const Arrow&)>;

  explicit Evidence(Scenario given) : scenario(std::move(given)), outcome(record(scenario)) {
    if (outcome.diagnosis.property) finding = outcome.findings[*outcome.diagnosis.property];
    if (!outcome.diagnosis.property) finding.at = kNever;
  }

  Scenario scenario;
  Outcome outcome;
  /// The one that is diagnosed. With none, its time is kNever.
  Finding finding;

  const Trace& trace() const { return *outcome.trace; }
  int op() const { return finding.id.op; }
  bool is(const char* key, const Value& value) const { return valueAt(scenario, key) == value; }
  Duration duration(const char* key) const { return scenario.params().duration(key); }
  double figure(const char* key) const { return metric(scenario, outcome, key); }
  NodeId node(std::string_view name) const { return findNode(trace().nodes, name); }
  const Step& culminatingStep() const { return *trace().step(finding.step); }
  Duration clockError(NodeId of, TrueTime at) const {
    return trace().clocks[of].wall(at).time_since_epoch() - at.time_since_epoch();
  }

  /// The messages of one kind that were sent by the time of the finding. An `op` of 0 matches all.
  std::vector<Arrow> arrows(std::string_view kind, int op = 0, const ArrowTest& test = {}) const {
    std::vector<Arrow> found;
    for (const Arrow& arrow : trace().arrows) {
      const bool isWanted = arrow.address.signal->name == kind && (op == 0 || arrow.address.name.op == op);
      if (isWanted && arrow.sent <= finding.at && (!test || test(arrow))) found.push_back(arrow);
    }
    return found;
  }
  bool any(std::string_view kind, int op = 0, const ArrowTest& test = {}) const {
    return !arrows(kind, op, test).empty();
  }
  bool anyCopyHandled(std::string_view kind, int op = 0) const {
    return any(kind, op, [this](const Arrow& arrow) { return arrow.duplicatedBy >= 0 && wasHandled(arrow); });
  }
  bool anyResent(std::string_view kind, int op = 0) const {
    return any(kind, op, [](const Arrow& arrow) { return arrow.address.name.attempt > 1; });
  }
  bool wasHandled(const Arrow& arrow) const { return arrow.handled != kNever && arrow.handled <= finding.at; }

  /// The events at which a node noted this fate. An `op` of 0 matches all.
  std::vector<const Step*> events(Fate fate, int op = 0) const {
    std::vector<const Step*> found;
    for (const Note& note : trace().notes) {
      const Step* step = trace().step(note.step);
      if (note.fate == fate && note.knownToNode && (op == 0 || step->name.op == op)) found.push_back(step);
    }
    return found;
  }

  /// Whether such a fault began on the node from `from` until the time of the finding. No name matches all nodes.
  bool struck(FaultKind kind, std::string_view name = {}, TrueTime from = {}, bool mustLoseDisk = false) const {
    return std::ranges::any_of(scenario.faults, [&](const Fault& fault) {
      const bool isOnIt = name.empty() || fault.node == name;
      return fault.kind == kind && isOnIt && fault.at >= from && fault.at <= finding.at &&
             (fault.loseDisk || !mustLoseDisk);
    });
  }
  bool lostDisk(std::string_view name, TrueTime from = {}) const { return struck(FaultKind::Crash, name, from, true); }
  bool stoppedForEver(std::string_view name = {}) const {
    return std::ranges::any_of(scenario.faults, [&](const Fault& fault) {
      return stopsNode(fault.kind) && fault.length >= kForever && (name.empty() || fault.node == name);
    });
  }

  /// Whether the diagnosed violation also happens in another scenario.
  bool recursIn(const Scenario& other) const {
    return run(other, {.lookFor = finding.id}).findings[*outcome.diagnosis.property].verdict == Verdict::Violated;
  }
  bool recursWith(const std::vector<Setting>& settings) const { return recursIn(with(scenario, settings)); }
  bool recursWithout(std::initializer_list<FaultKind> kinds) const {
    Scenario other = scenario;
    std::erase_if(other.faults, [&](const Fault& fault) { return std::ranges::count(kinds, fault.kind) > 0; });
    return recursIn(other);
  }
};

/// For each kind of claim, what must be so in a run that it is said of.
using ClaimChecks = std::map<std::string, std::function<bool(const Evidence&)>>;

}  // namespace faultline::test
