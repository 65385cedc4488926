// Values worked out by hand from each lab's rules, beyond those in cases/.
#include "model/labs/catalogue.h"
#include "tests/support/helpers.h"

using namespace faultline;
using namespace faultline::test;

class LabsTest : public QObject {
  Q_OBJECT

  static std::string word(const Scenario& scenario, const char* key) {
    return std::get<std::string>(run(scenario).metrics[*scenario.lab->metricIndex(key)]);
  }

 private slots:
  void leaseWriteTurnsLateAndThenStale() {
    const auto after = [](const char* length, const char* key) {
      return metric(make("lease", {length}, "{kind='pause', node='A', at='1s', for='1s'}"), key);
    };
    QCOMPARE(after("fault.1.for=13.999s", "late_writes"), 0);
    QCOMPARE(after("fault.1.for=14s", "late_writes"), 1);
    QCOMPARE(after("fault.1.for=17.2s", "stale_writes"), 0);
    QCOMPARE(after("fault.1.for=17.201s", "stale_writes"), 1);
  }

  void aRestartedHolderStartsNothing() {
    const Scenario scenario = make("lease", {}, "{kind='crash', node='B', at='17s', for='1s'}");
    QCOMPARE(metric(scenario, "applied_writes"), 1);
    QCOMPARE(verdict(scenario, "progress"), "violated");
  }

  void aReplyAtTheMomentOfItsTimeoutIsIgnored() {
    QCOMPARE(metric(make("retry", {"timeout=400ms"}), "unknown"), 1);
    QCOMPARE(metric(make("retry", {"timeout=401ms"}), "confirmed"), 1);
  }

  void aRepeatWaitsForTheFirstResult() {
    const Scenario scenario = make("retry", {"request_id=per_intent", "work=1500ms"});
    QCOMPARE(metric(scenario, "effects"), 1);
    QCOMPARE(metric(scenario, "deduplicated"), 1);
    QCOMPARE(metric(scenario, "confirmed"), 1);
  }

  void aRestartedClientGoesOn() {
    const Scenario scenario = make("retry", {"ops=3"}, "{kind='crash', node='client', at='450ms', for='1s'}");
    QCOMPARE(metric(scenario, "unknown"), 1);
    QCOMPARE(metric(scenario, "confirmed"), 2);
    QCOMPARE(metric(scenario, "effects"), 3);
  }

  void aCancelVoidsWorkUnderWay() {
    const Scenario scenario = make("retry", {"on_timeout=lookup_and_cancel", "work=1500ms"});
    QCOMPARE(metric(scenario, "effects"), 0);
    QCOMPARE(verdict(scenario, "at_most_once"), "vacuous");
  }

  void attemptsMultiplyWhateverTheBackoff() {
    for (const char* jitter : {"jitter=none", "jitter=full", "jitter=equal", "jitter=decorrelated"}) {
      const Scenario scenario =
          make("fanout", {"layers=4", "attempts=[2,5,1,3]", "failure=silence", "backoff=2s", jitter});
      QCOMPARE(metric(scenario, "downstream_calls"), 30);
      QCOMPARE(metric(scenario, "peak_in_flight"), 1);
    }
  }

  void aPathSinglesOutOneCall() {
    QCOMPARE(metric(make("fanout", {}, "{kind='drop', message='call', path=[2,3]}"), "downstream_calls"), 24);
  }

  void aTenthBuysTheTwentyEighthRetryOnlyWithCall271() {
    Scenario scenario = loaded("fanout-ten-percent");
    QCOMPARE(metric(scenario, "downstream_calls"), 270 + 27);
    assign(scenario, "calls", 271);
    QCOMPARE(metric(scenario, "downstream_calls"), 271 + 28);
  }

  void overlappingWritesAreNotLost() {
    const Scenario scenario =
        make("lww", {"writes.2.at=1010ms", "writes.2.overlap=true"}, "{kind='skew', node='B', by='250ms'}");
    QCOMPARE(word(scenario, "final_value"), "from-B");
    QCOMPARE(metric(scenario, "lost_writes"), 0);
  }

  void aReadResolvesSiblings() {
    const Scenario scenario = make("lww", {"order_by=version_vector",
                                           "writes=[{node='A', at='1s', value='a'}, {node='B', at='2s', value='b'}, "
                                           "{node='C', at='3s', value='c', read_first=true}]"});
    QCOMPARE(word(scenario, "final_value"), "c");
  }

  void aWallClockTtlFollowsAForwardStep() {
    const Scenario scenario = make("clock", {}, "{kind='skew', node='A', by='500ms', at='150ms'}");
    QCOMPARE(metric(scenario, "ttl_fired_after_ms"), 50);
    QCOMPARE(metric(scenario, "wall_duration_ms"), 620);
  }

  void theSampleWithTheLeastDelayIsKept() {
    const Scenario scenario =
        make("clock", {"samples=3", "processing=7ms"},
             "{kind='delay', message='probe', op=1, by='30ms'}, {kind='delay', message='echo', op=3, by='8ms'}");
    QCOMPARE(metric(scenario, "offset_ms"), 0);
    QCOMPARE(metric(scenario, "uncertainty_ms"), 20);
  }

  void anAgedEstimateIsJudgedWhenItIsUsed() {
    QCOMPARE(verdict(loaded("clock-drift"), "interval_holds_truth"), "holds");
    QCOMPARE(verdict(with(loaded("clock-drift"), {{"max_drift", 15.0}}), "interval_holds_truth"), "violated");
  }

  void sentencesFitTheirRun() {
    const auto says = [](const char* name, const std::vector<Setting>& settings, const char* words) {
      const Outcome outcome = run(with(loaded(name), settings));
      return (outcome.diagnosis.headline.str() + outcome.diagnosis.detail().str()).find(words) != std::string::npos;
    };
    QVERIFY(says("queue-partition", {{"gate", "reject_all"}}, "The gate rejects everything"));
    QVERIFY(says("queue-redelivery", {{"latency", 12s}}, "the promise itself"));
    QVERIFY(says("lww-commit-wait", {{"epsilon", 130ms}}, "That is luck"));
    QVERIFY(says("lease-pause", {{"fault.1.for", 70s}}, "1 write never landed"));
    QVERIFY(says("lease-fence", {{"lease", 1s}}, "B does not finish"));
    QVERIFY(says("lease-issuer-reset", {}, "forgot A's lease when it crashed at 8 s"));
    QVERIFY(says("storm-metastable", {{"horizon", 15s}}, "says nothing about what follows"));
  }

  void aRecordThatWasNeverMadeIsNotSaidToBeWiped() {
    const Scenario scenario = make("retry", {"request_id=per_intent", "result_log=memory", "record=after_effect"},
                                   "{kind='crash', node='server', at='310ms', for='50ms'}");
    QVERIFY(QString(run(scenario).diagnosis.detail().str().c_str()).contains("before it recorded"));
    QVERIFY(QString(run(with(scenario, {{"fault.1.at", 410ms}, {"timeout", 450ms}})).diagnosis.detail().str().c_str())
                .contains("wiped"));
  }

  void theBrokenAssumptionIsNamed() {
    const auto broken = [](const std::string& faults) { return word(make("queue", {}, faults), "assumption_broken"); };
    QCOMPARE(broken("{kind='crash', node='consumer', at='0s', for='5s'}"), "none");
    // An outage that is too long is blamed only if a deadline is missed because of it.
    QCOMPARE(broken("{kind='crash', node='consumer', at='0s', for='6s'}"), "none");
    QCOMPARE(
        broken("{kind='crash', node='consumer', at='0s', for='4s'}, {kind='pause', node='consumer', at='4s', for='4s'},"
               "{kind='pause', node='consumer', at='8s', for='4s'}"),
        "consumer");
    QCOMPARE(broken("{kind='partition', between=['broker','consumer'], at='0s', for='forever'},"
                    "{kind='crash', node='consumer', at='0s', for='forever'}"),
             "partition");
    QCOMPARE(broken("{kind='partition', between=['broker','consumer'], at='11s', for='forever'},"
                    "{kind='crash', node='consumer', at='0s', for='forever'}"),
             "consumer");
    QCOMPARE(broken("{kind='drop', message='deliver', op=2}"), "network");
    QCOMPARE(broken("{kind='drop', message='ack'}"), "none");
    QCOMPARE(broken("{kind='crash', node='broker', at='1s', for='forever'}"), "broker");
    QCOMPARE(word(loaded("queue-manual"), "assumption_broken"), "none");
  }

  void aQueueLimitBoundsTheQueueOfAServerThatIsRunning() {
    Scenario overloaded = with(loaded("storm-queue-limit"), {{"rate", 400.0}, {"horizon", 60s}});
    overloaded.faults.clear();
    QCOMPARE(metric(overloaded, "peak_queue"), 200);
  }

  void theLongestQueueIsThePeakOfItsPlot() {
    const Scenario scenario = with(loaded("storm-drop-expired"), {{"horizon", 60s}});
    const Outcome outcome = run(scenario);
    const auto& points = std::get<Plot>(outcome.exhibits.at(1).figure).series.at(0).points;
    const double peak = std::ranges::max(points, {}, &std::pair<double, double>::second).second;
    QVERIFY(peak > 7000);
    QCOMPARE(metric(scenario, outcome, "peak_queue"), peak);
  }

  void theFenceRejectsExactlyTheWritesThatWereStale() {
    for (const char* seed : {"seed=3", "seed=7"}) {
      const double stale = metric(make("day", {seed}), "stale_writes");
      QVERIFY(stale > 0);
      QCOMPARE(metric(make("day", {seed, "fence=writes"}), "rejected_writes"), stale);
    }
  }

  void anOldTokenPassesOnlyWhileTheStoreIsUpAndUnfenced() {
    std::vector<Interval> passes;
    const auto trace =
        record(make("lease", {"fence=writes", "fence_storage=memory"},
                    "{kind='pause', node='A', at='1s', for='23s'}, {kind='crash', node='store', at='22s', for='1s'}"))
            .trace;
    for (const Band& band : trace->bands) {
      if (band.label.str() == "token 7 is still accepted") passes.push_back(band.during);
    }
    QVERIFY(passes == (std::vector<Interval>{{TrueTime{15300ms}, TrueTime{18500ms}}, {TrueTime{23s}, kNever}}));
  }

  void aTraceStaysSmallHoweverManyLeasesARunHas() {
    const Outcome outcome = record(make("day", {"fence=writes", "lease=30ms", "write_every=100ms", "writes=20000"}));
    QVERIFY(outcome.events > 100'000 && outcome.trace->moments.size() + outcome.trace->bands.size() <= 8000);
  }

  void runsPastALimitAreRefused() {
    QCOMPARE(run(make("storm", {"rate=1e6", "horizon=300d"})).ending, Ending::TooManyEvents);
    QCOMPARE(run(make("queue", {"gate=reject_all", "redeliver_after=1us"}), {.mostEvents = 10'000}).ending,
             Ending::TooManyEvents);
    QCOMPARE(run(make("retry", {"ops=100", "work=366d", "timeout=366d"})).ending, Ending::TooLong);
    QVERIFY(run(make("retry", {"ops=100"}), {.mostEvents = 20}).metrics.empty());
  }
};

FAULTLINE_TEST_MAIN(LabsTest)
#include "labs_test.moc"
