// Over random fault schedules, each sound guard keeps its property, and each weakened one loses it.
#include <rapidcheck.h>

#include "scenarios/writer.h"
#include "tests/support/helpers.h"
#include "tests/support/random_scenario.h"

using namespace faultline;
using namespace faultline::test;

namespace {

using enum FaultKind;
using Kinds = std::vector<FaultKind>;
const Kinds kAll{Pause, Suspend, Crash, Partition, Skew, Drift, Drop, Delay, Duplicate};
const Kinds kNoClockFaults{Pause, Crash, Partition, Drop, Delay, Duplicate};
const Kinds kNoDuplicates{Pause, Suspend, Crash, Partition, Skew, Drift, Drop, Delay};
const std::string kReadsFirst =
    "writes=[{node='B', at='1s', value='z', read_first=true}, {node='A', at='1100ms', value='m', read_first=true}, "
    "{node='C', at='1200ms', value='a', read_first=true}]";

struct Guarantee {
  const char* lab;
  std::vector<std::string> guard;
  const char* property;
  Duration span;
  Kinds assumption;  // the faults under which it is sound
  std::vector<std::string> weakenings;
};

std::vector<Guarantee> guarantees() {
  return {
      {"retry",
       {"request_id=per_intent", "ops=2", "attempts=3"},
       "at_most_once",
       3s,
       kAll,
       {"request_id=none", "request_id=per_attempt", "result_log=memory", "record=after_effect", "retention=500ms"}},
      {"retry",
       {"request_id=per_intent", "retention=500ms", "expired_id=reject"},
       "at_most_once",
       3s,
       kNoClockFaults,
       {"expired_id=apply"}},
      {"retry", {"request_id=reused", "ops=3"}, "right_result", 3s, kAll, {"check_payload=false"}},
      {"retry",
       {"on_timeout=lookup_and_cancel", "attempts=3"},
       "at_most_once",
       3s,
       kNoDuplicates,
       {"on_timeout=lookup"}},
      {"retry", {"on_timeout=fail"}, "at_most_once", 3s, kNoDuplicates, {"on_timeout=retry"}},
      {"fanout", {"attempts=[1,1,3]"}, "bounded_load", 300ms, kNoDuplicates, {"attempts=[1,2,3]"}},
      {"fanout",
       {"budget=ratio", "budget_scope=shared", "calls=8"},
       "bounded_load",
       1s,
       kNoDuplicates,
       {"budget_scope=per_layer", "budget=none"}},
      {"fanout",
       {"failure=silence", "timeouts=1s", "propagate_deadline=true"},
       "bounded_load",
       3s,
       {Pause, Crash, Partition, Drop, Delay},
       {"propagate_deadline=false"}},
      {"lww",
       {"order_by=version_vector"},
       "no_lost_write",
       2s,
       kAll,
       {"order_by=wall", "order_by=lamport", "order_by=hlc"}},
      {"lww",
       {kReadsFirst, "order_by=lamport"},
       "no_lost_write",
       2s,
       kAll,
       {"order_by=wall", "writes.2.read_first=false"}},
      {"lww", {kReadsFirst, "order_by=hlc"}, "no_lost_write", 2s, kAll, {"writes.2.read_first=false"}},
      // At most six steps of 100 ms keep every clock within ε.
      {"lww",
       {"order_by=commit_wait", "epsilon=600ms", "writes.2.at=1s"},
       "no_lost_write",
       100ms,
       {Skew, Pause, Delay, Duplicate},
       {"epsilon=10ms"}},
      {"lease",
       {"fence=writes", "ops_a=2"},
       "no_stale_write",
       30s,
       kAll,
       {"fence=none", "fence_storage=memory", "tokens=per_write", "issuer=memory", "issuer=forked"}},
      {"lease", {"fence=reads_and_writes", "workload=increment"}, "no_lost_update", 30s, kAll, {"fence=writes"}},
      {"lease", {"fence=writes"}, "at_most_once", 30s, kAll, {"dedup=false"}},
      {"lease", {"fence=writes"}, "progress", 1s, {Pause, Delay, Duplicate, Skew}, {"fence=strict"}},
      {"queue", {}, "at_most_once", 4s, kAll, {"dedup=memory", "dedup=none"}},
      {"queue", {}, "progress", 500ms, kNoClockFaults, {"delivery=at_most_once", "gate=reject_all", "work=6s"}},
      {"clock", {"time_with=monotonic"}, "duration_is_true", 300ms, {Pause, Skew, Drop, Delay}, {"time_with=wall"}},
      {"clock", {"samples=3"}, "interval_holds_truth", 300ms, kNoClockFaults, {}},
  };
}

Scenario under(Scenario scenario, const std::vector<std::uint32_t>& schedule, const Guarantee& guarantee) {
  for (const std::uint32_t seed : schedule)
    scenario.faults.push_back(randomFault(seed, scenario, guarantee.span, guarantee.assumption));
  return scenario;
}

}  // namespace

class GuardsTest : public QObject {
  Q_OBJECT
 private slots:
  void soundGuardsHold() {
    for (const Guarantee& guarantee : guarantees()) {
      const Scenario guarded = make(guarantee.lab, guarantee.guard);
      QVERIFY(rc::check(std::string(guarantee.lab) + " " + guarantee.property, [&] {
        const auto schedule = *rc::gen::resize(6, rc::gen::container<std::vector<std::uint32_t>>(
                                                      rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>())));
        const Scenario scenario = under(guarded, schedule, guarantee);
        if (verdict(scenario, guarantee.property) == "violated") RC_FAIL(writeScenario(scenario));
      }));
    }
  }

  void weakenedGuardsFail() {
    for (const Guarantee& guarantee : guarantees()) {
      for (const std::string& weakening : guarantee.weakenings) {
        std::vector<std::string> settings = guarantee.guard;
        settings.push_back(weakening);
        const Scenario weakened = make(guarantee.lab, settings);
        std::uint32_t seed = 0;
        constexpr std::uint32_t kTries = 200'000;
        while (seed < kTries && verdict(under(weakened, {seed, seed + 1, seed + 2, seed + 3}, guarantee),
                                        guarantee.property) != "violated")
          seed += 4;
        QVERIFY2(seed < kTries, weakening.c_str());
      }
    }
  }

  void pausesNeverMakeLeasesOverlap() {
    const Guarantee guarantee{.span = 30s, .assumption = {Pause, Partition, Drop, Delay, Duplicate, Skew, Crash}};
    QVERIFY(rc::check([&](std::uint32_t seed) {
      RC_ASSERT(metric(under(make("lease", {"ops_a=4"}), {seed, seed + 1, seed + 2, seed + 3}, guarantee),
                       "overlapping_holders") == 0);
    }));
  }
};

FAULTLINE_TEST_MAIN(GuardsTest)
#include "guards_test.moc"
