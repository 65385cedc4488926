#include "app/cli/console.h"
#include "model/analysis/expectations.h"
#include "model/analysis/sweep.h"

namespace faultline::cli {
namespace {

Status checkOne(const std::string& input, const Options& options) {
  const std::optional<FileContent> loaded = loadInput(input, options);
  if (!loaded) return kBadInput;
  if (loaded->lesson && !options.set.empty()) return fail(input, text("--set cannot change a lesson; edit its steps"));
  const Scenario& scenario = loaded->scenario;
  Foreground work(options);
  std::vector<Text> differences{text("it has no [expect] table, so there is nothing to check")};
  if (loaded->lesson) {
    const auto found = work.resultOf(verify(*loaded->lesson, work.job));
    if (!found) return kInterrupted;
    differences = *found;
  } else if (!scenario.expect.empty()) {
    const std::optional<Outcome> outcome = work.resultOf(runAllSeeds(scenario, work.job));
    if (!outcome) return kInterrupted;
    if (!outcome->finished()) return fail(input, outcome->diagnosis.detail());
    differences = unmet(*scenario.lab, scenario.expect, *outcome);
  }
  print(text(differences.empty() ? "ok    {}" : "FAIL  {}", input));
  for (const Text& difference : differences) print(text("      {}", difference));
  return differences.empty() ? kDone : kDifferent;
}

}  // namespace

Status check(const Options& options) {
  Status worst = kDone;
  for (const std::string& input : options.inputs) {
    if (worst != kInterrupted) worst = std::max(worst, checkOne(input, options));
  }
  return worst;
}

}  // namespace faultline::cli
