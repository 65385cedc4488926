#include "model/compare/experiment.h"

#include <utility>

#include "model/scenario/keys.h"

namespace faultline {
namespace {

Text captionOf(const Scenario& scenario, const std::vector<Setting>& differing) {
  const Lab& lab = *scenario.lab;
  for (const Variant* known : {&lab.fix, &lab.unguarded}) {
    const auto isFixKey = [&](const Setting& each) {
      return std::ranges::count(lab.fix.settings, each.key, &Setting::key) > 0;
    };
    if (matches(scenario, known->settings) && std::ranges::all_of(differing, isFixKey)) return known->name;
  }
  std::vector<Text> parts;
  for (const Setting& setting : differing) {
    const Field field = *fieldAt(scenario, setting.key);
    parts.push_back(text("{}: {}", field.label, display(field, valueAt(scenario, setting.key))));
  }
  return joined(parts);
}

}  // namespace

Experiment experimentOf(Scenario scenario) {
  std::vector<Setting> versus = std::exchange(scenario.view.versus, {});
  // `--set` may have taken away what they name.
  std::erase_if(versus, [&](const Setting& each) { return !fieldAt(scenario, each.key); });
  if (!versus.empty() && !conflicts(with(scenario, versus)).empty()) versus.clear();
  return {std::move(scenario), std::move(versus)};
}

std::optional<Scenario> asOneScenario(const Experiment& experiment) {
  Scenario scenario = experiment.scenario;
  scenario.view.versus = experiment.versus;
  if (!experiment.pinned) return scenario;
  if (auto settings = settingsBetween(scenario, *experiment.pinned)) {
    scenario.view.versus = std::move(*settings);
    return scenario;
  }
  Scenario sameSystem = scenario;
  sameSystem.faults = experiment.pinned->faults;
  if (!sameCauses(sameSystem, *experiment.pinned)) return std::nullopt;
  const std::vector<Run> runs = runsOf(experiment);
  scenario.view.caption = runs[0].caption.str();
  scenario.histories = {{runs[1].caption.str(), experiment.pinned->faults}};
  return scenario;
}

void dropBuiltinText(Scenario& scenario) {
  scenario.title.clear();
  scenario.about.clear();
  scenario.expect.clear();
}

std::vector<Setting> naturalOpposite(const Scenario& scenario) {
  return (matches(scenario, scenario.lab->fix.settings) ? scenario.lab->unguarded : scenario.lab->fix).settings;
}

std::vector<Value> valuesToCompareWith(const Scenario& scenario, const Field& field) {
  const Value present = valueAt(scenario, field.key);
  std::vector<Value> others;
  if (field.type == Field::Type::Flag) others = {false, true};
  for (const Choice& choice : field.choices) others.emplace_back(choice.name);
  if (const std::optional<double> number = present.number()) others = {field.at(*number / 2), field.at(*number * 2)};
  std::erase_if(others, [&](const Value& other) {
    return other == present || !conflicts(edited(scenario, field.key, other)).empty();
  });
  return others;
}

std::vector<Run> runsOf(const Experiment& experiment) {
  const Scenario& main = experiment.scenario;
  std::vector<Run> runs;
  if (experiment.pinned) {
    runs.push_back({main, text("What if")});
    runs.push_back({*experiment.pinned, text("Pinned"), false});
    return runs;
  }
  if (!experiment.versus.empty()) {
    runs.push_back({main, captionOf(main, experiment.versus)});
    runs.push_back({with(main, experiment.versus)});
    runs.back().caption = captionOf(runs.back().scenario, experiment.versus);
    return runs;
  }
  runs.push_back({main, verbatim(main.view.caption)});
  for (const History& history : main.histories) {
    runs.push_back({main, verbatim(history.caption)});
    runs.back().scenario.faults = history.faults;
  }
  return runs;
}

RunSet notYetRun(const Experiment& experiment, NodeId viewpoint) {
  RunSet runSet{.runs = runsOf(experiment), .divergenceIsKnown = false, .viewpoint = viewpoint};
  const auto lacksIt = [&](const Run& run) { return viewpoint >= std::ssize(run.scenario.nodes()); };
  if (viewpoint != kNoNode && std::ranges::any_of(runSet.runs, lacksIt)) runSet.viewpoint = kNoNode;
  return runSet;
}

Experiment afterEdit(Experiment experiment, int runIndex, Scenario scenario) {
  if (runIndex > 0 && experiment.pinned) return experiment;
  if (runIndex > 0 && experiment.versus.empty()) {
    scenario.histories[runIndex - 1].faults = std::exchange(scenario.faults, experiment.scenario.faults);
  }
  const bool lostFault = scenario.faults.size() < experiment.scenario.faults.size();
  std::erase_if(experiment.versus, [&](const Setting& each) {
    return !fieldAt(scenario, each.key) || (lostFault && faultIndexOf(each.key));
  });
  if (runIndex > 0) {
    // The second run's own values go back into `versus`, and all else that changed is the first run's too.
    for (Setting& setting : experiment.versus) {
      setting.value = valueAt(scenario, setting.key);
      assignAndFit(scenario, setting.key, valueAt(experiment.scenario, setting.key));
    }
  }
  // Choosing the other run's value swaps the two, since a run compared with itself shows nothing.
  if (runIndex == 0 && !experiment.versus.empty() && matches(scenario, experiment.versus)) {
    for (Setting& setting : experiment.versus) setting.value = valueAt(experiment.scenario, setting.key);
  }
  experiment.scenario = std::move(scenario);
  return experiment;
}

}  // namespace faultline
