#include "model/labs/lease/common.h"
#include "model/scenario/system.h"

namespace faultline::lease {
namespace {

std::vector<NodeSpec> nodes(const Params& params) {
  std::vector<NodeSpec> all = commonNodes(params);
  if (params.is("issuer", "forked"))
    all.push_back(
        {.name = "lock2", .label = "Lock 2", .rows = {Row::Above}, .rank = -1, .inSentence = "the second lock"});
  return all;
}

constexpr std::array kIssuers{Named{Issuer::Durable, "durable", "On disk"},
                              Named{Issuer::Memory, "memory", "In memory"}, Named{Issuer::Forked, "forked", "Forked"}};

Config configure(const Params& params) {
  Config config = commonConfig(params);
  config.bStarts = params.duration("b_starts");
  config.deadline = params.moment("deadline");
  config.firstToken = params.count("first_epoch");
  config.fenceOnDisk = params.is("fence_storage", "durable");
  config.dedup = params.flag("dedup");
  config.increments = params.is("workload", "increment");
  config.tokenPerWrite = params.is("tokens", "per_write");
  config.issuer = params.chosen("issuer", kIssuers);
  config.ops = {params.count("ops_a"), params.count("ops_b")};
  return config;
}

class LeaseSystem final : public System {
 public:
  LeaseSystem(const Params& params, World& world) : lab_(world, configure(params)) {
    addNodes(world, lab_);
    world.setLatency(params.duration("latency"));
    world.setHorizon(later(params.moment("horizon"), world.options().grace));
  }

  void reportFindings(Report& report) const override {
    const Monitor& seen = lab_.monitor;
    const bool wrote = seen.appliedWrites > 0;
    report.finding("no_stale_write", seen.noStaleWrite.finding(wrote));
    report.finding("no_lost_update", seen.noLostUpdate.finding(wrote));
    report.finding("at_most_once", seen.atMostOnce.finding(wrote));
    report.finding("progress", seen.progress());
  }

  void reportMetrics(Report& report) const override {
    const Monitor& seen = lab_.monitor;
    report.metric("applied_writes", seen.appliedWrites);
    report.metric("stale_writes", seen.staleWrites);
    report.metric("late_writes", seen.lateWrites);
    report.metric("rejected_writes", seen.rejectedWrites);
    report.metric("deduplicated", seen.deduplications);
    report.metric("duplicates", seen.duplicates);
    report.metric("lost_updates", seen.lostUpdates());
    report.metric("final_writer", seen.finalWriter == kNoNode ? "none" : holderName(seen.finalWriter));
    report.metric("overlapping_holders", seen.overlaps);
  }

  Conclusion explain(std::string_view property) const override {
    if (property == "no_stale_write") return lab_.monitor.explainStaleWrite();
    if (property == "no_lost_update") return lab_.monitor.explainLostUpdate();
    if (property == "at_most_once") return lab_.monitor.explainDuplicate();
    return lab_.monitor.explainMissedDeadline();
  }
  Conclusion conclude() const override { return lab_.monitor.conclude(); }
  void addClosingMarks() const override { lab_.monitor.addClosingMarks(); }

 private:
  Shared lab_;
};

}  // namespace

LabDefinition define() {
  using enum Metric::Unit;
  using enum Property::Kind;
  return {
      .name = "lease",
      .title = "Leases and fencing",
      .summary = "A paused holder writes late.",
      .params =
          commonFields(2s, 300ms) +
          std::vector{
              choice("fence_storage", "Fence kept", "Where the highest token and the writes already seen are kept.",
                     {{"durable", "On disk"}, {"memory", "In memory"}})
                  .guard(),
              flag("dedup", "Skip a write seen before", "The store remembers each operation's ID.", true),
              choice("workload", "Each operation", "An increment reads the counter, works, and writes it plus 1.",
                     {{"overwrite", "Overwrites"}, {"increment", "Increments"}}),
              choice("tokens", "A token for each",
                     "A token for each write is minted with no check of who holds the lease.",
                     {{"per_lease", "Lease"}, {"per_write", "Write"}}),
              choice("issuer", "The lock's state", "Forked: B asks a second lock service.", kIssuers),
              count("first_epoch", "First token", "The token that comes with the first lease.", 7, 1, 1e9)
                  .usually(1, 50),
              duration("b_starts", "B starts at", "When B first asks. A starts at 0.", 2s, 20s),
              count("ops_a", "A's operations", "How many writes A has to make.", 1, 0, 1e6).usually(1, 10),
              count("ops_b", "B's operations", "How many writes B has to make.", 2, 0, 1e6).usually(1, 10),
              duration("deadline", "Deadline", "By when B must be done.", 45s, 90s),
              duration("horizon", "Run ends at", "Nothing later is simulated.", 60s, 120s).positive(),
          },
      .messages = Messages::list(),
      .metrics = {{.key = "applied_writes", .label = "Writes applied", .featured = true},
                  {.key = "stale_writes", .label = "Stale writes", .featured = true},
                  {.key = "late_writes", .label = "Late writes"},
                  {.key = "rejected_writes", .label = "Rejected writes", .featured = true},
                  {.key = "deduplicated", .label = "Deduplicated"},
                  {.key = "duplicates", .label = "Duplicates"},
                  {.key = "lost_updates", .label = "Lost updates"},
                  {.key = "final_writer", .label = "Last writer", .unit = Word, .featured = true},
                  {.key = "overlapping_holders", .label = "Overlaps, by own clocks", .featured = true}},
      .properties = {noStaleWrite(),
                     {.key = "no_lost_update",
                      .kind = Safety,
                      .label = "No lost update",
                      .promise = "The counter keeps every increment that was applied."},
                     {.key = "at_most_once",
                      .kind = Safety,
                      .label = "At most once",
                      .promise = "No operation is applied twice."},
                     {.key = "progress",
                      .kind = Liveness,
                      .label = "B finishes",
                      .promise = "All of B's writes are acknowledged by the deadline."}},
      .fix = {"Fence", {{"fence", "writes"}}},
      .unguarded = {"No fence", {{"fence", "none"}}},
      .chart = {.metric = "stale_writes", .against = "work", .mapAgainst = "lease"},
      .thresholds = {"timeout", "lease"},
      .progressMetric = "applied_writes",
      .nodes = nodes,
      .build = buildSystem<LeaseSystem>,
  };
}

}  // namespace faultline::lease
