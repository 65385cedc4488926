// Random scenarios in every lab, with each thing that is said of them checked against the run itself.

#include <bit>

#include "model/analysis/blame.h"
#include "model/analysis/why.h"
#include "model/labs/catalogue.h"
#include "model/scenario/fault_words.h"
#include "scenarios/builtins.h"
#include "scenarios/writer.h"
#include "tests/model/claims/clock.h"
#include "tests/model/claims/lease.h"
#include "tests/model/claims/load.h"
#include "tests/model/claims/lww.h"
#include "tests/model/claims/queue.h"
#include "tests/model/claims/retry.h"
#include "tests/support/random_scenario.h"

using namespace faultline;
using namespace faultline::test;

namespace {

ClaimChecks checksFor(const std::string& lab) {
  if (lab == "retry") return retryChecks();
  if (lab == "lease" || lab == "day") return leaseChecks();
  if (lab == "lww") return lwwChecks();
  if (lab == "queue") return queueChecks();
  return lab == "clock" ? clockChecks() : loadChecks();
}

bool isSmall(const Scenario& scenario) { return run(scenario, {.explain = false, .mostEvents = 3000}).finished(); }

Scenario withRandomWrites(std::uint64_t seed, Scenario scenario) {
  RandomStream draw(seed);
  Value::List writes;
  for (std::size_t count = 1 + below(draw, 4); writes.size() < count;) {
    const auto at = 1s + 50ms * static_cast<int>(2 * writes.size() + below(draw, 3));
    writes.emplace_back(Value::List{anyOf(draw, std::array{"A", "B"}), at, "v" + std::to_string(writes.size()),
                                    draw.uniform() < 0.4, draw.uniform() < 0.3});
  }
  assign(scenario, "writes", writes);
  return scenario;
}

/// Half are wholly random. The others are built-in scenarios with faults added, which reach the rarer mechanisms.
std::vector<Scenario> oddScenarios(const SharedLab& lab, int count) {
  std::vector<Scenario> starts;
  for (const Builtin& each : builtins()) {
    if (each.scenario.lab == lab && isSmall(each.scenario)) starts.push_back(each.scenario);
  }
  std::vector<Scenario> all;
  for (std::uint64_t seed = 1; std::ssize(all) < count; ++seed) {
    Scenario scenario = seed % 2 == 0 && !starts.empty() ? starts[seed / 2 % starts.size()] : randomScenario(seed, lab);
    if (lab->name == "lww" && seed % 3 != 0) scenario = withRandomWrites(seed, std::move(scenario));
    if (lab->name == "storm")
      scenario = with(scenario, {{"rate", 4.0}, {"capacity", 3.0 + static_cast<double>(seed % 5)}});
    if (!isSmall(scenario)) continue;
    const Duration span = std::clamp(run(scenario).end.time_since_epoch(), Duration(100ms), Duration(100s));
    scenario = withOddFaults(seed, std::move(scenario), span);
    if (isSmall(scenario)) all.push_back(std::move(scenario));
  }
  return all;
}

Scenario withOnly(unsigned chosen, Scenario scenario) {
  std::vector<Fault> faults;
  for (std::size_t i = 0; i < scenario.faults.size(); ++i) {
    if (chosen >> i & 1U) faults.push_back(scenario.faults[i]);
  }
  scenario.faults = std::move(faults);
  return scenario;
}

void addLabs() {
  QTest::addColumn<int>("lab");
  QTest::addColumn<int>("count");
  for (int i = 0; i < std::ssize(labs()); ++i) {
    const std::string& name = labs()[i]->name;
    const bool hasLongRuns = name == "day" || name == "storm" || name == "herd" || name == "fanout";
    QTest::newRow(name.c_str()) << i << (hasLongRuns ? 200 : 2500);
  }
}

QByteArray describeCase(const Evidence& run, const std::string& what) {
  const Diagnosis& diagnosis = run.outcome.diagnosis;
  return QByteArray::fromStdString(what + ": " + diagnosis.headline.str() + ". " + diagnosis.detail().str() + "\n" +
                                   writeScenario(run.scenario));
}

}  // namespace

class DiagnosisTest : public QObject {
  Q_OBJECT

 private slots:
  void everyClaimIsBorneOutByItsRun_data() { addLabs(); }
  void everyClaimIsBorneOutByItsRun() {
    QFETCH(int, lab);
    QFETCH(int, count);
    const ClaimChecks checks = checksFor(labs()[lab]->name);
    std::set<std::string> seen;
    for (const Scenario& scenario : oddScenarios(labs()[lab], count)) {
      const Evidence run(scenario);
      const Diagnosis& diagnosis = run.outcome.diagnosis;
      QCOMPARE(diagnosis.property.has_value(), run.outcome.worst() == Verdict::Violated);
      QVERIFY2(!diagnosis.headline.empty() && !diagnosis.claims.empty(), describeCase(run, "nothing is said"));
      for (const Claim& claim : diagnosis.claims) {
        QVERIFY2(checks.contains(claim.kind), describeCase(run, "there is no check for " + claim.kind));
        QVERIFY2(checks.at(claim.kind)(run), describeCase(run, claim.kind));
        seen.insert(claim.kind);
      }
    }
    QVERIFY2(seen.size() >= 4, "the scenarios reach too few kinds of claim");
  }

  void theBlamedFaultsAreTheFewestThatGiveTheSameViolation_data() { addLabs(); }
  void theBlamedFaultsAreTheFewestThatGiveTheSameViolation() {
    QFETCH(int, lab);
    QFETCH(int, count);
    for (const Scenario& scenario : oddScenarios(labs()[lab], count / 8)) {
      Evidence run(scenario);
      if (!run.outcome.diagnosis.property) continue;
      allAtOnce(addBlame(scenario, run.outcome, Job()));
      const Blame& blame = *run.outcome.diagnosis.blame;
      const unsigned all = (1U << scenario.faults.size()) - 1;
      unsigned blamed = 0;
      for (const int fault : blame.faults) blamed |= 1U << fault;
      QVERIFY2(run.recursIn(withOnly(blamed, scenario)), describeCase(run, "they are not enough"));
      for (unsigned others = 0; others <= all; ++others) {
        if (std::popcount(others) < std::popcount(blamed))
          QVERIFY2(!run.recursIn(withOnly(others, scenario)), describeCase(run, "fewer would do"));
      }

      const Explanation why = allAtOnce(explainRun(scenario, run.outcome, Job()));
      QVERIFY(why.property == run.outcome.diagnosis.property && why.neededFaults == blame.faults);
      QVERIFY(std::ranges::is_sorted(why.items, {}, &Explanation::Item::at));
      const QString detail = QString::fromStdString(run.outcome.diagnosis.detail().str());
      bool eachIsNeeded = true;
      for (const int fault : blame.faults) {
        eachIsNeeded &= !run.recursIn(withOnly(all & ~(1U << fault), scenario));
        const QString mention = QString::fromStdString(mentionFault(scenario.faults[fault], scenario.nodes()).str());
        QVERIFY2(detail.contains(mention, Qt::CaseInsensitive), describeCase(run, "the sub-line leaves one out"));
        QVERIFY2(std::ranges::count(why.items, fault, &Explanation::Item::fault) == 1,
                 describeCase(run, "Why leaves one out"));
      }
      QCOMPARE(blame.necessity == Blame::Necessity::EachIsNeeded, eachIsNeeded);
    }
  }

  void aSmallerSetIsFoundEvenWhereEliminationStopsAtALargerOne() {
    // The first two together keep both attempts from the server, and so does the third alone.
    const Scenario scenario =
        make("retry", {},
             "{kind='drop', message='request', attempt=1}, {kind='drop', message='request', attempt=2},"
             "{kind='crash', node='server', at='0s', for='forever'}");
    QCOMPARE(allAtOnce(explainRun(scenario, run(scenario), Job())).neededFaults, std::vector{2});
  }

  void blameIsFoundAmongThousandsOfFaults() {
    Scenario scenario = loaded("lease-pause");
    for (int i = 0; i < 5000; ++i)
      scenario.faults.push_back({.node = "lock", .at = TrueTime{40s + 1ms * i}, .length = 1us});
    Outcome outcome = run(scenario);
    allAtOnce(addBlame(scenario, outcome, Job()));
    QCOMPARE(outcome.diagnosis.blame->faults, std::vector{0});
    QCOMPARE(outcome.diagnosis.blame->necessity, Blame::Necessity::EachIsNeeded);
  }
};

FAULTLINE_TEST_MAIN(DiagnosisTest)
#include "diagnosis_test.moc"
