#include "model/analysis/search.h"
#include "model/analysis/sweep.h"
#include "model/base/parallel.h"
#include "model/compare/run_experiment.h"
#include "model/labs/catalogue.h"
#include "tests/support/helpers.h"
#include "tests/support/random_scenario.h"

using namespace faultline;
using namespace faultline::test;

namespace {

/// The same lab, counting the runs that are begun and keeping an eye on the newest.
struct Watched {
  explicit Watched(Scenario of) : scenario(std::move(of)) {
    LabDefinition definition = *scenario.lab;
    definition.build = [this, build = definition.build](const Params& params, World& world) {
      ++runsBegun;
      return build(params, world);
    };
    scenario.lab = *makeLab(definition);
  }

  /// The most runs that any one step of the work begins.
  int mostRunsInAStep(SteppedWork&& work) {
    int most = 0;
    for (bool done = false; !done;) {
      const int before = runsBegun;
      done = work.advance();
      most = std::max(most, runsBegun - before);
    }
    return most;
  }

  Scenario scenario;
  int runsBegun = 0;
};

int stepsOf(SteppedWork&& work) {
  int steps = 1;
  while (!work.advance()) ++steps;
  return steps;
}

Resumable<> holdForEver(std::shared_ptr<int> held) {
  while (held) co_await kEndOfStep;
}

Resumable<> awaitHolder(const std::shared_ptr<int>& held) { co_await holdForEver(held); }

}  // namespace

class ResumableTest : public QObject {
  Q_OBJECT

 private slots:
  void aRunAdvancesByAFewHundredEvents() {
    const Scenario scenario = make("storm", {"horizon=30s"});
    const Blueprint blueprint(scenario);
    Simulation simulation(blueprint, scenario.faults, scenario.seed, {});
    std::int64_t events = 0;
    while (!simulation.advance()) {
      const std::int64_t now = simulation.outcomeSoFar().events;
      QVERIFY(now - events <= 500);
      events = now;
    }
    QVERIFY(events > 20'000 && simulation.takeOutcome().metrics == run(scenario).metrics);
  }

  void sweepsAndSearchesAdvanceByAFewRuns() {
    Job job;
    Watched lease(make("lease", {"fence=writes"}));
    const std::array axes{*parseAxis(lease.scenario, "lease=1s:100s:1s")};
    QCOMPARE(lease.mostRunsInAStep(sweep(lease.scenario, axes, job)), 1);

    const SearchPlan plan{.mostRuns = 30'000};
    QVERIFY(lease.mostRunsInAStep(search(lease.scenario, plan, job)) < 1000);
    QVERIFY(lease.runsBegun > plan.mostRuns);
  }

  void oneLongRunOfASweepTakesManySteps() {
    Job job;
    const Scenario storm = make("storm", {"horizon=60s"});
    const std::array axes{*parseAxis(storm, "rate=280")};
    QVERIFY(stepsOf(sweep(storm, axes, job)) > run(storm).events / 500);
  }

  void destroyingWorkLetsGoOfAllThatItHolds() {
    const auto held = std::make_shared<int>();
    const StartItem hold = [&](std::size_t) { return awaitHolder(held); };
    for (const unsigned threads : {1U, 3U}) {
      std::optional<Resumable<>> work = forEachInParallel(10, threads, hold);
      for (int step = 0; step < 3; ++step) QVERIFY(!work->advance());
      QCOMPARE(held.use_count(), 1 + threads);
      work.reset();
      QCOMPARE(held.use_count(), 1);
    }
  }

  void aGrowingPictureIsTheStartOfTheWholeOne() {
    int pictures = 0;
    for (const SharedLab& lab : labs()) {
      for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        const Experiment experiment{randomScenario(seed, lab)};
        std::vector<RunSet> seen;
        const Spectator spectator{.every = 0ms, .show = [&](RunSet runSet) { seen.push_back(std::move(runSet)); }};
        Job job;
        const RunSet whole = allAtOnce(runExperiment(experiment, {}, job, &spectator));
        QVERIFY(whole.isFinal() && whole.main().outcome->metrics == run(experiment.scenario).metrics);

        for (const RunSet& part : seen) {
          const Trace& trace = *part.main().trace();
          QVERIFY(!part.isFinal() && part.main().outcome->findings.empty());
          for (const Step& step : trace.steps)
            QVERIFY(step.at <= trace.reached && step.sentence() == whole.main().trace()->step(step.id)->sentence());
          if (!trace.steps.empty()) ++pictures;
        }
      }
    }
    QVERIFY(pictures > 100);
  }
};

FAULTLINE_TEST_MAIN(ResumableTest)
#include "resumable_test.moc"
