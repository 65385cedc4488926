// Runs that are easy to describe wrongly, each with what is true of it.
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "model/analysis/search.h"
#include "model/analysis/why.h"
#include "model/compare/run_experiment.h"
#include "tests/support/helpers.h"
#include "views/panels/banner.h"
#include "views/timeline/details.h"

using namespace faultline;
using namespace faultline::test;

namespace {

QString caseFile(const QString& name) { return SOURCE_DIR "/tests/cases/sentences/" + name + ".toml"; }

QString wordsOf(const Text& words) { return QString::fromStdString(words.str()); }

QStringList whyOf(const Scenario& scenario) {
  QStringList lines;
  for (const Explanation::Item& item : allAtOnce(explainRun(scenario, run(scenario), Job())).items)
    lines << wordsOf(text("{}: {}", item.when, item.sentence));
  return lines;
}

}  // namespace

class SentencesTest : public QObject {
  Q_OBJECT

 private slots:
  void anOddRunIsToldTruly_data() {
    QTest::addColumn<QString>("says");
    QTest::addColumn<QString>("mustNotSay");
    const auto row = [](const char* name, const char* says, const char* mustNotSay) {
      QTest::newRow(name) << says << mustNotSay;
    };
    row("clock-false-violation", "The simulated truth is 500 ms", "misses");
    row("clock-negative-uncertainty", "gives no interval", "±");
    row("fanout-blames-retry", "delivered one call twice", "nothing multiplies");
    row("fanout-impossible-bound", "7 extra copies", "would become");
    row("lease-ended-in-future", "a repeat of a write that it had already applied", "lease ended");
    row("lease-forked-blames-reads", "two different locks", "raise the fence");
    row("lease-why-time", "without the lock's crash at 0 s", "rejected");
    row("lease-write-fails", "a repeat of a write that it had already applied", "fails");
    row("lesson-queue-two-faults", "lost its disk", "in memory");
    row("lesson-retry-two-faults", "lost its disk", "in memory");
    row("lww-commit-wait-cost", "2ε = 500 ms", "3.2 s");
    row("lww-no-clock-leads", "had not been acknowledged", "leads");
    row("lww-none-follows", "never arrived", "never begins");
    row("lww-vector-blames-clock", "A had lost its disk", "ahead");
    row("lww-vector-had-seen", "on the disk that was lost", "every other write");
    row("queue-amo-blames-consumer", "the design itself is at fault", "is back within");
    row("queue-blames-network", "the broker is back within 5 s", "gets through");
    row("retry-cancel-cannot-tell", "that answer is final", "cannot tell");
    row("retry-client-crash", "The client crashed", "had no reply");
    row("retry-dup-blames-lookup", "delivered one request twice", "not applied");
    row("retry-lookup-disk", "lost its disk", "after that answer");
    row("retry-only-one-attempt", "each operation took effect only once", "Only one attempt");
    row("why-omits-fault-lease", "without B's pause at 1 s", "no faults at all");
    row("why-other-violation", "without the duplicated “write” from A", "Stale");
  }
  void anOddRunIsToldTruly() {
    QFETCH(QString, says);
    QFETCH(QString, mustNotSay);
    const QJsonObject json =
        QJsonDocument::fromJson(execute("faultline", {"run", caseFile(QTest::currentDataTag()), "--json"}).out.toUtf8())
            .object();
    const QString words = json["headline"].toString() + " " + json["detail"].toString();
    QVERIFY2(words.contains(says) && !words.contains(mustNotSay), qPrintable(words));
  }

  void jsonNamesTheViolationThatItsHeadlineIsAbout() {
    const QJsonObject json =
        QJsonDocument::fromJson(execute("faultline", {"run", caseFile("why-other-violation"), "--json"}).out.toUtf8())
            .object();
    QVERIFY(json["headline"].toString().startsWith("Duplicate"));
    QCOMPARE(json["why"]["property"].toString(), "at_most_once");
    QCOMPARE(json["why"]["needed_faults"].toArray(), QJsonArray{1});
  }

  void theTwoValuesAreRight() {
    QCOMPARE(metric(loaded(caseFile("clock-false-violation")), "true_offset_ms"), 500);
    const Scenario scenario = loaded(caseFile("queue-blames-network"));
    QVERIFY(run(scenario).metrics[*scenario.lab->metricIndex("assumption_broken")] == Measure("broker"));
  }

  void aMissedDeadlineIsToldAtItsTimeWithWhatStoodInTheWay() {
    const QStringList why = whyOf(loaded(caseFile("lease-why-time")));
    QCOMPARE(why.first(), "0 s: The lock is down for ever");
    QVERIFY(why.last().startsWith("45 s: The deadline of 45 s passes"));
    // It would be late anyway, so no fault is needed, but the pause is still what kept B from its work.
    QVERIFY(whyOf(make("lease", {"deadline=5s"}, "{kind='pause', node='B', at='1s', for='forever'}"))
                .contains("1 s: B is paused for ever"));
  }

  void aDelayIsToldOnlyOfAMessageThatItReallyDelayed() {
    const QStringList why =
        whyOf(make("queue", {"messages=1", "deadline=5s"},
                   "{kind='partition', between=['broker','consumer'], at='0s', for='1s'},"
                   "{kind='delay', message='deliver', by='2s'}, {kind='delay', message='deliver', by='1.5s'}"));
    QVERIFY2(why.contains("1.5 s: The “deliver” is delayed by 2 s on top of other delays, and arrives at 5.1 s"),
             qPrintable(why.join('\n')));
  }

  void aPauseInsideACrashIsNotSaidToHoldAnythingUp() {
    const Outcome outcome = run(make(
        "queue", {},
        "{kind='crash', node='consumer', at='0s', for='forever'}, {kind='pause', node='consumer', at='1s', for='4s'}"));
    QCOMPARE(outcome.findings[*outcome.diagnosis.property].faultsInTheWay, std::vector{0});
  }

  void whyIncludesARedeliveryThatWaitedInTheInbox() {
    const QStringList why =
        whyOf(make("queue", {"work=7min", "redeliver_after=5min", "dedup=none", "horizon=1h", "messages=1"}));
    QVERIFY2(why.contains("5 min: No ack for m1 has come, so the broker sends it again"), qPrintable(why.join('\n')));
  }

  void differentTimesNeverReadTheSame() {
    QCOMPARE(wordsOf(text("{} and {}", 15300ms, 15'300'020us)), "15.3 s and 15.30002 s");
    QCOMPARE(wordsOf(text("{} and {}", 1s + 1ns, text("{}", 1s + 2ns))), "1.000000001 s and 1.000000002 s");
    QCOMPARE(wordsOf(text("{} and {}", 1'234'567us, 420'002ms)), "1.235 s and 7 min 0.002 s");
    QStringList times;
    for (const QString& line : whyOf(
             make("retry", {"latency=10us", "work=20us"},
                  "{kind='pause', node='client', at='0s', for='1s'}, {kind='duplicate', message='request', by='5us'}")))
      times << line.section(':', 0, 0);
    QVERIFY2(times.contains("1.00003 s") && times.contains("1.000035 s"), qPrintable(times.join(", ")));
  }

  void stepCaptionsTellCloseEventsApart() {
    const auto trace =
        record(make("retry", {"latency=10us", "work=20us"}, "{kind='pause', node='client', at='0s', for='1s'}")).trace;
    QVERIFY(describeWithTime(*trace, trace->steps.back()).startsWith("At 1.00004 s"));
  }

  void aRepeatThatArrivesAfterItsLeaseIsNotSaidToBeInsideIt() {
    const Scenario scenario = make("lease", {},
                                   "{kind='pause', node='A', at='1s', for='7.4s'}, {kind='delay', message='write', "
                                   "from='A', attempt=1, by='19.3s'}");
    QCOMPARE(wordsOf(run(scenario).diagnosis.headline),
             "A's write arrives again after its lease has ended, and is skipped");
  }

  void aBeliefLastsUntilItsHolderNextLooks() {
    const auto trace = record(loaded("lease-pause")).trace;
    const auto belief = std::ranges::find(trace->bands, Place{findNode(trace->nodes, "A"), Row::Above}, &Band::place);
    QVERIFY(belief->during.to == TrueTime{24s});
  }

  void stateThatChangesTooOftenIsNeverShownAsStandingStill() {
    const Scenario scenario = with(loaded("day-no-fence"), {{"lease", 4s}});
    const auto trace = record(scenario).trace;
    for (const Band& band : trace->bands) {
      if (band.during.to != kNever && band.during.length() > 1h) QVERIFY(wordsOf(band.label).contains("too often"));
      if (band.during.to == kNever) QVERIFY(band.during.from > trace->active.to - 1h);
    }
  }

  void comparedRunsThatEndDifferentlyAreNotCalledTheSame() {
    const auto compare = [](const Scenario& scenario, const Setting& versus) {
      Job job;
      const Experiment experiment{scenario, {versus}};
      return wordsOf(bannerOf(allAtOnce(runExperiment(experiment, {}, job))).detail);
    };
    QVERIFY(compare(loaded(caseFile("compare-exactly-the-same")), {"order_by", "version_vector"})
                .contains("end differently"));
    QVERIFY(compare(loaded("clock-sample"), {"hosts", "one"}).contains("250 ms in the first and 0"));
    QVERIFY(compare(make("lease"), {"fence", "writes"}).contains("end with the same verdicts and figures"));
  }

  void aSearchTriesSkewsAsLargeAsTheScenariosOwnGaps() {
    Job job;
    const Scenario scenario = loaded(caseFile("search-misses-skew"));
    const SearchPlan plan;
    const BreakingSearch answer = allAtOnce(searchToBreak(scenario, plan, job));
    QCOMPARE(answer.result.faultsAdded, 1);
    QVERIFY2(wordsOf(answer.report).contains("simulated clock"), "the report names the fault that it added");
  }
};

FAULTLINE_TEST_MAIN(SentencesTest)
#include "sentences_test.moc"
