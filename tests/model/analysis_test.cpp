#include "model/analysis/curves.h"
#include "model/analysis/search.h"
#include "model/analysis/why.h"
#include "model/compare/experiment.h"
#include "model/scenario/edits.h"
#include "scenarios/reader.h"
#include "scenarios/writer.h"
#include "tests/support/helpers.h"

using namespace faultline;
using namespace faultline::test;

class AnalysisTest : public QObject {
  Q_OBJECT
  using Kind = SearchResult::Kind;

  static SearchResult searched(const Scenario& scenario, SearchPlan plan, unsigned threads = 2) {
    Job job{.threads = threads};
    return allAtOnce(search(scenario, plan, job));
  }

 private slots:
  void searchFindsTheFewestFaults_data() {
    QTest::addColumn<QString>("setup");
    QTest::addColumn<QString>("property");
    QTest::addColumn<int>("fewest");  // −1: none up to 2
    const auto row = [](const char* setup, const char* property, int fewest) {
      QTest::addRow("%s %s", setup, property) << setup << property << fewest;
    };
    row("lease", "", 1);
    row("lease fence=writes fence_storage=memory", "no_stale_write", 2);
    row("lease fence=writes", "", -1);
    row("lease workload=increment fence=writes", "", 1);
    row("lease workload=increment fence=reads_and_writes", "", -1);
    row("retry", "", 1);
    row("retry request_id=per_intent", "", -1);
    row("retry request_id=per_intent result_log=memory", "", 2);
    row("queue dedup=memory", "", 2);
    row("queue", "", -1);
    row("queue", "progress", -1);
    row("queue delivery=at_most_once", "progress", 1);
    row("lww", "", 1);
    row("fanout", "", 0);
  }
  void searchFindsTheFewestFaults() {
    QFETCH(QString, setup);
    QFETCH(QString, property);
    QFETCH(int, fewest);
    std::vector<std::string> settings;
    for (const QString& each : setup.split(' ').mid(1)) settings.push_back(each.toStdString());
    const Scenario scenario = make(setup.section(' ', 0, 0).toStdString(), settings);
    SearchPlan plan;
    if (!property.isEmpty()) plan.property = propertyIndex(*scenario.lab, property.toStdString());
    const SearchResult result = searched(scenario, plan);
    QCOMPARE(result.kind, fewest < 0 ? Kind::Exhausted : Kind::Found);
    if (fewest < 0) return;
    QCOMPARE(result.faultsAdded, fewest);
    Diagnostics errors;
    const Scenario replayed = *readScenario(writeScenario(asCounterexample(result)), "", errors);
    QCOMPARE(run(replayed).findings[result.property].verdict, Verdict::Violated);
    const SearchResult alone = searched(scenario, plan, 1);
    const SearchResult many = searched(scenario, plan, 7);
    QVERIFY(alone.scenario == many.scenario && alone.runs == many.runs && alone.scenario == result.scenario);
  }

  void aDeepSearchDoesNotDependOnThreads() {
    const Scenario scenario = make("retry", {"request_id=per_intent", "attempts=3"});
    const Powers messagesOnly{.pauses = false, .crashes = false, .partitions = false, .clocks = false};
    SearchPlan plan{.mostFaults = 3, .property = propertyIndex(*scenario.lab, "completes"), .powers = messagesOnly};
    const SearchResult alone = searched(scenario, plan, 1);
    const SearchResult many = searched(scenario, plan, 7);
    QVERIFY(alone.faultsAdded == 3 && alone.scenario == many.scenario && alone.runs == many.runs);
    plan.mostRuns = alone.runs;
    QCOMPARE(searched(scenario, plan, 7).kind, Kind::Found);
    --plan.mostRuns;
    QCOMPARE(searched(scenario, plan, 7).kind, Kind::BudgetReached);
  }

  void searchSaysWhyItFoundNothing() {
    const Scenario guarded = make("retry", {"request_id=per_intent"});
    for (const unsigned threads : {1U, 5U}) {
      const SearchResult result = searched(guarded, {.mostRuns = 3000}, threads);
      QVERIFY(result.kind == Kind::BudgetReached && result.runs == 3000 && result.faultsCovered == 1);
    }
    QCOMPARE(searched(make("day"), {}).kind, Kind::TooBig);
    QCOMPARE(searched(guarded, {.powers = {.diskLoss = true}}).kind, Kind::Found);
    QCOMPARE(searched(make("retry"), {.powers = {false, false, false, false, false}}).kind, Kind::Exhausted);
  }

  void whyNamesTheNeededFaultsAndNoOther() {
    int explained = 0;
    for (const QString& path : caseFiles("core") + caseFiles("guards")) {
      Scenario scenario = loaded(path);
      const auto own = static_cast<int>(scenario.faults.size());
      const std::string node = scenario.nodes().back().name;
      scenario.faults.push_back({.node = node, .at = TrueTime{1h}, .length = 1s});
      scenario.faults.push_back(
          {.kind = FaultKind::Delay, .by = 1ns, .message = scenario.lab->messages.front()->name, .name = {1, 1}});
      const Outcome outcome = run(scenario);
      for (std::size_t p = 0; p < outcome.findings.size(); ++p) {
        if (outcome.findings[p].verdict != Verdict::Violated ||
            run(loaded(path)).findings[p].verdict != Verdict::Violated)
          continue;
        const Explanation explanation = allAtOnce(explainViolation(scenario, outcome, p, Job()));
        QVERIFY2(!explanation.items.empty() && explanation.items.size() <= 8, qPrintable(path));
        const auto recursIn = [&](const Scenario& other) {
          return run(other, {.lookFor = outcome.findings[p].id}).findings[p].verdict == Verdict::Violated;
        };
        Scenario named = scenario;
        named.faults.clear();
        for (int fault = 0; fault < std::ssize(scenario.faults); ++fault) {
          const bool isNeeded = !recursIn(withoutFault(scenario, fault));
          const bool isNamed = std::ranges::count(explanation.neededFaults, fault) > 0;
          QVERIFY(!isNamed || std::ranges::count(explanation.items, fault, &Explanation::Item::fault) > 0);
          QVERIFY2((isNamed || !isNeeded) && (!isNamed || fault < own), qPrintable(path));
          if (isNamed) named.faults.push_back(scenario.faults[fault]);
        }
        // Where two faults would each do, neither is needed alone. What is named must be enough, with none to spare.
        QCOMPARE(run(named).findings[p].verdict, Verdict::Violated);
        for (int fault = 0; fault < std::ssize(named.faults); ++fault) QVERIFY(!recursIn(withoutFault(named, fault)));
        ++explained;
      }
    }
    QVERIFY(explained > 35);
  }

  void whyKeepsOneOfTwoFaultsThatWouldEachDo() {
    const Scenario scenario = make(
        "retry", {}, "{kind='drop', message='reply', attempt=1}, {kind='delay', message='reply', attempt=1, by='5s'}");
    const Explanation explanation = allAtOnce(explainRun(scenario, run(scenario), Job()));
    QCOMPARE(explanation.neededFaults.size(), 1U);
    QVERIFY(explanation.aboutFaults.str().find("the other faults also") != std::string::npos);
  }

  void comparedRunsPartWhereTheyFirstBehaveDifferently() {
    const auto partsAt = [](const char* name) {
      const Scenario scenario = loaded(name);
      return toSeconds(
          allAtOnce(firstDivergence(scenario, with(scenario, naturalOpposite(scenario)), Job())).value().at);
    };
    QCOMPARE(partsAt("lease-pause"), 24.3);
    QCOMPARE(partsAt("retry-reply-lost"), 1.1);
    QCOMPARE(partsAt("lww-skew"), 1.12);
    QCOMPARE(partsAt("queue-no-dedup"), 1.9);
    QCOMPARE(partsAt("clock-step"), 0.22);
    QCOMPARE(partsAt("fanout-27"), 0.32);  // ten retries spend the bucket, and the error of call 11 is not retried
    QVERIFY(partsAt("herd-waves") > 0.02 && partsAt("herd-waves") < 0.06);
    QVERIFY(partsAt("storm-metastable") >= 20 && partsAt("storm-metastable") < 20.01);
    QCOMPARE(partsAt("day-no-fence"), toSeconds(run(loaded("day-no-fence")).findings.front().at));
    QVERIFY(!allAtOnce(firstDivergence(make("lease"), make("lease", {"fence=writes"}), Job())));
  }

  void sweepsDoNotDependOnThreads() {
    const Scenario scenario = make("herd", {"jitter=full", "seeds=9"});
    const std::array axes{*parseAxis(scenario, "clients=5:25:5"), *parseAxis(scenario, "backoff=1ms,20ms")};
    Job one, many;
    one.threads = 1;
    many.threads = 6;
    const auto alone = allAtOnce(sweep(scenario, axes, one));
    QCOMPARE(alone.size(), 10U);
    QVERIFY(
        std::ranges::equal(alone, allAtOnce(sweep(scenario, axes, many)), {}, &Summary::metrics, &Summary::metrics));
    double mean = 0;
    for (int seed = 1; seed <= 9; ++seed)
      mean += metric(make("herd", {"jitter=full", "clients=25", "backoff=20ms", "seed=" + std::to_string(seed)}),
                     "write_calls") /
              9;
    QCOMPARE(std::get<double>(alone.back().metrics.front()), mean);
  }

  void oneViolatingSeedViolates() {
    const Scenario scenario = make("fanout", {"failure_rate=0.5", "seeds=40"});
    Job job;
    QCOMPARE(verdict(scenario, "bounded_load"), "holds");
    QCOMPARE(verdict(scenario, allAtOnce(runAllSeeds(scenario, job)), "bounded_load"), "violated");
  }

  void whyTellsEveryAttemptThatACallCameFrom() {
    const Scenario scenario = loaded("fanout-27");
    const auto trace = record(scenario).trace;
    const Arrow& call = *std::ranges::find(trace->arrows, Path().then(3).then(2).then(1),
                                           [](const Arrow& arrow) { return arrow.address.name.path; });
    QString told;
    for (const Explanation::Item& item : allAtOnce(explainEvent(scenario, call.handledIn, Job())).items)
      told += item.sentence.str().c_str();
    for (const char* words : {"Layer 1 makes attempt 3", "Layer 2 makes attempt 2", "Layer 3 makes attempt 1"})
      QVERIFY2(told.contains(words), words);
  }

  void aChartOverAWideCountIsTrueNearOne() {
    Job job;
    const Scenario scenario = loaded("fanout-budget-shared");
    const std::vector<Curve> curves =
        allAtOnce(chartCurves(scenario, {"amplification", "calls"}, {1, 5000}, {.points = 4, .halvings = 4}, job));
    const std::vector<Curve::Point>& points = std::ranges::find(curves, true, &Curve::isCurrent)->points;
    const auto after = std::ranges::lower_bound(points, 100.0, {}, &Curve::Point::x);
    QVERIFY(points.front().y == 11 && after[-1].y < 1.5);
  }

  void aChartFindsItsEdge() {
    const Scenario scenario = loaded("lease-pause");
    Job job;
    const std::vector<Curve> curves =
        allAtOnce(chartCurves(scenario, completed({}, scenario), {0, 30}, {.points = 30, .halvings = 10}, job));
    QVERIFY(curves.size() == 2 && curves[0].isCurrent && curves[1].isFix);
    QVERIFY(std::abs(std::ranges::find(curves[0].points, 1, &Curve::Point::y)->x - 17.2) < 0.002);
    QCOMPARE(std::ranges::max(curves[1].points, {}, &Curve::Point::y).y, 0);
  }
};

FAULTLINE_TEST_MAIN(AnalysisTest)
#include "analysis_test.moc"
