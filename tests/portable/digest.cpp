// Prints traces, sweeps and searches of random scenarios, using the model alone. Two builds must print the same.
#include <fmt/format.h>

#include "model/analysis/expectations.h"
#include "model/analysis/search.h"
#include "model/analysis/sweep.h"
#include "model/labs/catalogue.h"
#include "model/run/simulation.h"
#include "tests/support/random_scenario.h"

using namespace faultline;

namespace {

void printMetrics(const std::vector<Measure>& metrics) {
  for (const Measure& measure : metrics) fmt::print("{} ", spelling(measure));
  fmt::print("\n");
}

void digest(const SharedLab& lab) {
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    const Outcome outcome = run(test::randomScenario(seed, lab), {.recording = Recording{}});
    printMetrics(outcome.metrics);
    if (!outcome.trace) continue;
    for (const Step& step : outcome.trace->steps)
      fmt::print("{} {}\n", step.at.time_since_epoch().count(), step.sentence().str());
  }
  printMetrics(run(Scenario(lab)).metrics);

  Job job;
  job.threads = 4;
  Scenario scenario = test::randomScenario(1, lab);
  scenario.seeds = 3;
  const Field field = *fieldAt(scenario, lab->chart.mapAgainst);
  for (const Summary& point : allAtOnce(sweep(scenario, std::array{evenAxis(field, field.usual, 6)}, job)))
    printMetrics(point.metrics);
  printMetrics(allAtOnce(runAllSeeds(scenario, job)).metrics);
  const SearchPlan plan{.mostRuns = 20'000};
  fmt::print("{}\n", describeSearch(allAtOnce(search(with(Scenario(lab), lab->fix.settings), plan, job)), plan).str());
}

}  // namespace

int main() try {
  for (const SharedLab& lab : labs()) digest(lab);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
