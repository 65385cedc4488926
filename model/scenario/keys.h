#pragma once

#include "model/scenario/fault_kinds.h"

// A key names one value of a scenario: "lease", "seed", "attempts.2", "writes.1.at", "fault.1.for".
// `--set`, sweeps, charts, controls and gestures all edit through keys.
namespace faultline {

std::string faultKey(std::size_t index, std::string_view field);
std::string itemKey(std::string_view list, std::size_t index, std::string_view member = {});
/// The index of the fault that a key belongs to.
std::optional<std::size_t> faultIndexOf(std::string_view key);

/// The field that a typed key names, with the key in its proper spelling, and a label that stands alone.
Parsed<Field> fieldAt(const Scenario& scenario, std::string_view typed);

// These take a key that `fieldAt` has returned.
Value valueAt(const Scenario& scenario, std::string_view key);
void assign(Scenario& scenario, std::string_view key, const Value& value);
/// Assigns, then lengthens or shortens the lists that must have an item for each of something.
void assignAndFit(Scenario& scenario, std::string_view key, const Value& value);
Scenario with(Scenario scenario, const std::vector<Setting>& settings);
/// Whether the scenario has all of these values already.
bool matches(const Scenario& scenario, const std::vector<Setting>& settings);
/// For an edit by hand: also removes the faults on nodes that the edit took away.
Scenario edited(Scenario scenario, std::string_view key, const Value& value);

/// The settings that give `from` the causes of `to`, if any can.
std::optional<std::vector<Setting>> settingsBetween(Scenario from, const Scenario& to);

/// Every key that has a place on an axis.
std::vector<std::string> numericKeys(const Scenario& scenario);

/// Whether the faults together move some clock further than it can be simulated.
std::optional<Conflict> clockConflict(const std::vector<Fault>& faults, std::span<const NodeSpec> nodes);
/// What is wrong with the scenario as a whole, each with the key to blame.
std::vector<Conflict> conflicts(const Scenario& scenario);

}  // namespace faultline
