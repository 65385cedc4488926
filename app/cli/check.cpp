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
    differences = verify(*loaded->lesson, work.job);
  } else if (!scenario.expect.empty()) {
    const Outcome outcome = runAllSeeds(scenario, work.job);
    if (!outcome.finished()) return work.finish() ? kInterrupted : fail(input, outcome.detail);
    differences = unmet(*scenario.lab, scenario.expect, outcome);
  }
  if (work.finish()) return kInterrupted;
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
