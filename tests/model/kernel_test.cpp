#include <set>

#include "model/compare/viewpoint.h"
#include "model/labs/catalogue.h"
#include "model/parts/backoff.h"
#include "model/world/context.h"
#include "tests/support/helpers.h"
#include "tests/support/random_scenario.h"

using namespace faultline;
using namespace faultline::test;

namespace {

struct Ping {
  static inline const Signal signal{"ping", SignalRole::Main};
};
struct Alarm {
  static inline const Signal signal{"alarm", SignalRole::Hidden};
};
struct Log {
  World& world;
  QStringList lines;
};

/// Node 0 pings node 1 at 0, 1 s and 2 s. Node 1 logs all that it handles, and sets an alarm for 1.5 s after it starts.
struct Probe {
  using Handles = Signals<Start, Ping, Alarm>;
  struct Disk {
    int pings = 0;
  };
  Log& lab;
  Disk& disk;
  int pings = 0;

  void on(Context& node, Start) { node.after(node.self() == 0 ? 0ms : 1500ms, Alarm{}, {1}); }
  void on(Context& node, Alarm) {
    if (node.self() == 1) return log("alarm");
    node.send(1, {node.name().op, 1}, Ping{});
    if (node.name().op < 3) node.after(1s, Alarm{}, {node.name().op + 1});
  }
  void on(Context& node, Ping) {
    ++pings;
    ++disk.pings;
    log(QString("ping%1").arg(node.name().op) +
        (pings == disk.pings && pings == node.name().op ? "" : QString("(%1,%2)").arg(pings).arg(disk.pings)));
  }
  void describe(NodeState&) const {}
  void log(const QString& what) const { lab.lines << what + "@" + QString::number(toSeconds(lab.world.now())); }
};

QString history(const std::vector<Fault>& faults) {
  const NodeList nodes({{.name = "a"}, {.name = "b"}});
  World world(nodes, Signals<Ping>::list(), faults, 1, {});
  Log log{world};
  addNode<Probe>(world, log);
  addNode<Probe>(world, log);
  world.setLatency(100ms);
  while (!world.advance()) {
  }
  return log.lines.join(' ');
}

Fault onB(FaultKind kind, Duration at, Duration length, bool loseDisk = false) {
  return {.kind = kind, .node = "b", .at = TrueTime{at}, .length = length, .loseDisk = loseDisk};
}
Fault onPing(FaultKind kind, int op, Duration by = {}) {
  return {.kind = kind, .by = by, .message = "ping", .name = {op}};
}

}  // namespace

class KernelTest : public QObject {
  Q_OBJECT
 private slots:
  void eachFaultDoesWhatItSays() {
    using enum FaultKind;
    QCOMPARE(history({}), "ping1@0.1 ping2@1.1 alarm@1.5 ping3@2.1");
    QCOMPARE(history({onB(Pause, 1s, 2s)}), "ping1@0.1 ping2@3 alarm@3 ping3@3");
    QCOMPARE(history({onB(Suspend, 1s, 2s)}), "ping1@0.1 ping2@3 ping3@3 alarm@3.5");
    QCOMPARE(history({onB(Crash, 1s, 1s)}), "ping1@0.1 ping3(1,2)@2.1 alarm@3.5");
    QCOMPARE(history({onB(Crash, 1s, 1s, true)}), "ping1@0.1 ping3(1,1)@2.1 alarm@3.5");
    QCOMPARE(history({onB(Pause, 1s, kForever)}), "ping1@0.1");
    QCOMPARE(history({{.kind = Drift, .node = "b", .ppm = 500'000}}), "ping1@0.1 alarm@1 ping2@1.1 ping3@2.1");
    QCOMPARE(history({{.kind = Skew, .node = "b", .at = TrueTime{1s}, .by = 1h}}), history({}));
    QCOMPARE(history({onPing(Drop, 3)}), "ping1@0.1 ping2@1.1 alarm@1.5");
    QCOMPARE(history({onPing(Delay, 3, 1s)}), "ping1@0.1 ping2@1.1 alarm@1.5 ping3@3.1");
    QCOMPARE(history({onPing(Duplicate, 3, 1s)}), "ping1@0.1 ping2@1.1 alarm@1.5 ping3@2.1 ping3(4,4)@3.1");
  }

  void intervalsIncludeTheirStartAndNotTheirEnd() {
    QCOMPARE(history({{.kind = FaultKind::Partition, .node = "b", .peer = "a", .at = TrueTime{1s}, .length = 1s}}),
             "ping1@0.1 alarm@1.5 ping3(2,2)@2.1");
    QCOMPARE(history({onB(FaultKind::Crash, 1100ms, 1s)}), "ping1@0.1 ping3(1,2)@2.1 alarm@3.6");
  }

  void faultsOnOneNodeMayOverlap() {
    using enum FaultKind;
    QCOMPARE(history({onB(Pause, 1s, 1s), onB(Pause, 1500ms, 1500ms)}), history({onB(Pause, 1s, 2s)}));
    QCOMPARE(history({onB(Pause, 1s, 1s), onB(Pause, 2s, 1s)}), history({onB(Pause, 1s, 2s)}));
    QCOMPARE(history({onB(Suspend, 1s, 2s), onB(Suspend, 1200ms, 1s)}), history({onB(Suspend, 1s, 2s)}));
    QCOMPARE(history({onB(Pause, 1s, 2s), onB(Crash, 1800ms, 100ms)}), "ping1@0.1 ping3(1,2)@3 alarm@4.5");
    QCOMPARE(history({onB(Pause, 1s, 1s), onB(Crash, 2s, 0s)}), "ping1@0.1 ping3(1,2)@2.1 alarm@3.5");
  }

  void queueGivesEventsByTimeAndThenByOrder() {
    EventQueue queue;
    std::set<std::pair<TrueTime, int>> expected;
    RandomStream draw(1);
    TrueTime now{};
    for (int i = 0; i < 50'000; ++i) {
      const Duration delay =
          draw.uniform() < 0.8 ? 10ms * static_cast<int>(below(draw, 6)) : 1ms * static_cast<int>(below(draw, 90));
      queue.schedule(now, now + delay, {.name = {i}});
      expected.insert({now + delay, i});
      while (!expected.empty() && draw.uniform() < 0.49) {
        const EventQueue::Entry entry = *queue.peek();
        QCOMPARE(queue[entry.ticket].name.op, expected.begin()->second);
        now = entry.due;
        queue.pop();
        queue.release(entry.ticket);
        expected.erase(expected.begin());
      }
    }
  }

  void aTimerFiresAtTheFirstMomentThatItsClockIsThere() {
    RandomStream draw(2);
    const auto some = [&] { return fromSeconds(10 * draw.uniform()); };
    for (int i = 0; i < 3000; ++i) {
      const TrueTime sleep{some()};
      const Clock clock(some(), 4e5 * (draw.uniform() - 0.5), {{TrueTime{some()}, some() - 5s}},
                        {{sleep, sleep + some()}});
      const TrueTime now{some()};
      const MonoTime mono = clock.mono(now) + some() + 1ms;
      QVERIFY(clock.mono(clock.when(mono, now)) >= mono && clock.mono(clock.when(mono, now) - 1ns) < mono);
      const WallTime wall = clock.wall(now) + some() + 1ms;
      QVERIFY(clock.wall(clock.when(wall, now)) >= wall && clock.wall(clock.when(wall, now) - 1ns) < wall);
    }
  }

  void drawsHaveTheirDistributions() {
    double exponential = 0, normal = 0, squares = 0;
    constexpr int kDraws = 200'000;
    for (int i = 0; i < kDraws; ++i) {
      QVERIFY(std::abs(RandomStream(i).exponential() + std::log(1 - RandomStream(i).uniform())) < 1e-12);
      exponential += RandomStream(i).exponential() / kDraws;
      normal += RandomStream(i).normal() / kDraws;
      squares += std::pow(RandomStream(i).normal(), 2) / kDraws;
    }
    QVERIFY(std::abs(exponential - 1) < 0.01 && std::abs(normal) < 0.01 && std::abs(squares - 1) < 0.015);
  }

  void backoffStaysWithinItsRule() {
    using enum Backoff::Jitter;
    const std::array<Duration, 6> plain{100ms, 200ms, 400ms, 800ms, 1s, 1s};
    for (int i = 0; i < 600; ++i) {
      const auto wait = [i](Backoff::Jitter jitter) {
        return Backoff{100ms, 2, 1s, jitter}.wait(i % 6 + 1, 200ms, RandomStream(i));
      };
      const Duration most = plain[i % 6];
      QVERIFY(wait(None) == most && wait(Full) <= most && wait(Equal) >= most / 2 && wait(Equal) <= most);
      QVERIFY(wait(Decorrelated) >= 100ms && wait(Decorrelated) <= (i % 6 == 0 ? 300ms : 600ms));
    }
    QVERIFY((Backoff{1ms, 100, 1s, None}.wait(1000, {}, RandomStream(1)) == 1s));
  }

  void recordingChangesNothingAndNamesAreUnique() {
    for (const SharedLab& lab : labs()) {
      for (std::uint64_t seed = 1; seed <= 300; ++seed) {
        const Scenario scenario = randomScenario(seed, lab);
        const Outcome plain = run(scenario, {.explain = false});
        const Outcome recorded = record(scenario);
        QVERIFY(plain.finished() && plain.metrics == recorded.metrics && plain.events == recorded.events);
        QVERIFY(std::ranges::equal(plain.findings, recorded.findings, {}, &Finding::verdict, &Finding::verdict));
        QVERIFY(!recorded.diagnosis.headline.str().empty() && !recorded.diagnosis.detail().str().empty());
        std::set<std::pair<Address, int>> names;
        for (const Arrow& arrow : recorded.trace->arrows)
          QVERIFY(arrow.duplicatedBy >= 0 || names.emplace(arrow.address, arrow.copy).second);
        for (const Step& step : recorded.trace->steps)
          QVERIFY(!step.sentence().str().empty() && (step.causes.empty() || step.causes.front() < step.id));
      }
    }
  }

  void aWindowHoldsTheSameEventsAsTheWholeRun() {
    const Scenario scenario = make("storm", {"horizon=8s"});
    const auto whole = record(scenario).trace;
    const auto part = record(scenario, {.window = {TrueTime{5s}, TrueTime{5100ms}}}).trace;
    QVERIFY(whole->complete && part->steps.size() > 50 && part->steps.size() < 300);
    for (const Step& step : part->steps)
      QVERIFY(whole->step(step.id)->at == step.at && whole->step(step.id)->name == step.name);
  }

  void movingAFaultMovesNoOtherDraw() {
    const auto latencies = [](const char* pause) {
      std::map<Address, Duration> all;
      const Outcome outcome =
          record(make("herd", {"clients=6", pause}, "{kind='pause', node='client1', at='5ms', for='1ms'}"));
      for (const Arrow& arrow : outcome.trace->arrows) all[arrow.address] = arrow.arrives - arrow.sent;
      return all;
    };
    const auto before = latencies("fault.1.for=1ms");
    const auto after = latencies("fault.1.for=70ms");
    QVERIFY(before != after);
    for (const auto& [message, latency] : after) QVERIFY(!before.contains(message) || before.at(message) == latency);
  }

  void oneOfTwoAnswersToADuplicateCanBeSingledOut() {
    const Outcome outcome = record(make("retry", {},
                                        "{kind='duplicate', message='request', by='50ms'}, {kind='drop', "
                                        "message='reply', copy=2}, {kind='drop', message='answer'}"));
    QCOMPARE(std::ranges::count(outcome.trace->arrows, Fate::Lost, &Arrow::fate), 1);
    QCOMPARE(outcome.trace->arrows.back().fate, Fate::Lost);
    QCOMPARE(outcome.dormantFaults, std::vector{2});
  }

  void aSuspendedNodeSeesNoGap() {
    const Trace seen = seenBy(*record(loaded("lease-suspend")).trace, 1);
    QVERIFY(seen.steps.back().at < TrueTime{4s});
    QVERIFY(std::ranges::all_of(seen.steps, [](const Step& step) { return step.node == 1 && step.judgement.empty(); }));
    QVERIFY(seen.clocks[1].wall(seen.steps.back().at) > WallTime{24s});
  }
};

FAULTLINE_TEST_MAIN(KernelTest)
#include "kernel_test.moc"
