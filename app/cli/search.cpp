#include "model/analysis/search.h"

#include <QFileInfo>
#include <QJsonArray>

#include "app/cli/console.h"
#include "app/files.h"
#include "model/base/names.h"
#include "model/scenario/fault_words.h"
#include "views/words.h"

namespace faultline::cli {
namespace {

using Kind = SearchResult::Kind;

Parsed<SearchPlan> planOf(const Options& options, const Lab& lab) {
  SearchPlan plan{.mostFaults = options.faults};
  if (options.mostRuns > 0) plan.mostRuns = options.mostRuns;
  if (!options.property.empty()) {
    const auto property = findName(options.property, namesOf(lab.properties, &Property::key), text("property"));
    if (!property) return property.error();
    plan.property = *property;
  }
  if (options.allow.empty()) return plan;
  for (const Power& power : kPowers) plan.powers.*power.granted = false;
  for (const std::string& typed : split(options.allow, ',')) {
    const auto power = findName(typed, namesOf(kPowers, &Power::name), text("kind of fault"));
    if (!power) return power.error();
    plan.powers.*kPowers[*power].granted = true;
  }
  return plan;
}

const char* wordFor(Kind kind) {
  if (kind == Kind::Found) return "found";
  return kind == Kind::Exhausted ? "exhausted" : "budget_reached";
}

QJsonObject jsonOf(const SearchResult& result, const SearchPlan& plan, const Lab& lab, const QJsonArray& added) {
  QJsonArray kinds, durations;
  for (const FaultKind kind : result.kinds) kinds.append(specOf(kind).name);
  for (const Duration duration : result.durations) durations.append(spelling(Value(duration)).c_str());
  const bool found = result.kind == Kind::Found;
  const std::optional<std::size_t> property = found ? result.property : plan.property;
  return {{"result", wordFor(result.kind)},
          {"faults_added", found ? QJsonValue(result.faultsAdded) : QJsonValue()},
          {"faults", added},
          {"property", property ? QJsonValue(lab.properties[*property].key.c_str()) : QJsonValue()},
          {"runs", static_cast<qint64>(result.runs)},
          {"summary", translated(describeSearch(result, plan))},
          {"bounds", QJsonObject{{"max_faults", plan.mostFaults},
                                 {"faults_covered", std::max(0, result.faultsCovered)},
                                 {"kinds", kinds},
                                 {"durations", durations},
                                 {"disk_loss", plan.powers.diskLoss},
                                 {"max_runs", static_cast<qint64>(plan.mostRuns)}}}};
}

}  // namespace

Status search(const Options& options) {
  const std::string& input = options.inputs.front();
  const std::optional<FileContent> loaded = loadInput(input, options);
  if (!loaded) return kBadInput;
  const Lab& lab = *loaded->scenario.lab;
  const Parsed<SearchPlan> plan = planOf(options, lab);
  if (!plan) return fail("search", plan.error());
  Foreground work(options);
  const std::optional<SearchResult> searched = work.resultOf(faultline::search(loaded->scenario, *plan, work.job));
  if (!searched) return kInterrupted;
  const SearchResult& result = *searched;
  if (result.kind == Kind::TooBig || result.kind == Kind::NothingToBreak)
    return fail(input, describeSearch(result, *plan));

  QJsonArray added;
  if (result.kind == Kind::Found) {
    Scenario answer = asCounterexample(result);
    for (const Fault& fault : std::span(answer.faults).last(static_cast<std::size_t>(result.faultsAdded)))
      added.append(translated(describeFaultFully(fault, answer.nodes())));
    // Writing onto the input must not cost it what the search has no quarrel with.
    if (QFileInfo(QString::fromStdString(options.output)) == QFileInfo(QString::fromStdString(input))) {
      answer.histories = loaded->scenario.histories;
      answer.view = loaded->scenario.view;
    }
    answer.expect = {{lab.properties[result.property].key, nameOf(Verdict::Violated)}};
    if (const auto error =
            options.output.empty() ? std::nullopt : saveScenario(QString::fromStdString(options.output), answer))
      return fail({*error});
  } else if (!options.output.empty()) {
    warn(text("{}: not written, since nothing was found", options.output));
  }
  if (options.json) {
    print(jsonOf(result, *plan, lab, added));
    return kDone;
  }
  print(describeSearch(result, *plan));
  for (const auto& fault : added) print("- " + fault.toString().toStdString());
  return kDone;
}

}  // namespace faultline::cli
