#include "model/labs/lease/system.h"

namespace faultline::lease {
namespace {

std::vector<NodeSpec> nodes(const Params& params) {
  std::vector<NodeSpec> all = commonNodes(params);
  if (params.is("issuer", "forked"))
    all.push_back({.name = "lock2", .label = text("Lock 2"), .rows = {Row::Above}, .rank = -1});
  return all;
}

void run(const Params& params, World& world, Outcome& outcome) {
  Config config = commonConfig(params);
  config.bStarts = params.duration("b_starts");
  config.firstEpoch = params.count("first_epoch");
  config.fenceOnDisk = params.is("fence_storage", "durable");
  config.dedup = params.flag("dedup");
  config.increments = params.is("workload", "increment");
  config.tokenPerWrite = params.is("tokens", "per_write");
  config.issuer = params.choice<Issuer>("issuer");
  config.ops = {params.count("ops_a"), params.count("ops_b")};
  Shared lab(world, config);
  addNodes(world, lab);
  world.setLatency(params.duration("latency"));
  world.run(later(params.moment("horizon"), world.options().grace));

  const Monitor& seen = lab.monitor;
  seen.finish();
  outcome.metrics = {measured(seen.appliedWrites),  measured(seen.staleWrites),
                     measured(seen.lateWrites),     measured(seen.rejectedWrites),
                     measured(seen.deduplications), measured(seen.duplicates),
                     measured(seen.lostUpdates()),  seen.finalWriter == kNoNode ? "none" : holderName(seen.finalWriter),
                     measured(seen.overlaps)};
  const bool wrote = seen.appliedWrites > 0;
  outcome.findings = {seen.noStaleWrite.finding(wrote), seen.noLostUpdate.finding(wrote),
                      seen.atMostOnce.finding(wrote), seen.progress(params.moment("deadline"))};
  if (world.options().explain) seen.conclude(outcome);
}

}  // namespace

Lab declare() {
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
              choice("issuer", "The lock's state", "Forked: B asks a second lock service.",
                     {{"durable", "On disk"}, {"memory", "In memory"}, {"forked", "Forked"}}),
              count("first_epoch", "First epoch", "The epoch of the first grant.", 7, 1, 1e9).usually(1, 50),
              duration("b_starts", "B starts at", "When B first asks. A starts at 0.", 2s, 20s),
              count("ops_a", "A's operations", "How many writes A has to make.", 1, 0, 1e6).usually(1, 10),
              count("ops_b", "B's operations", "How many writes B has to make.", 2, 0, 1e6).usually(1, 10),
              duration("deadline", "Deadline", "By when B must be done.", 45s, 90s),
              duration("horizon", "Run ends at", "Nothing later is simulated.", 60s, 120s).positive(),
          },
      .messages = Messages::list(),
      .metrics = {{"applied_writes", "Writes applied", true},
                  {"stale_writes", "Stale writes", true},
                  {"late_writes", "Late writes"},
                  {"rejected_writes", "Rejected writes", true},
                  {"deduplicated", "Deduplicated"},
                  {"duplicates", "Duplicates"},
                  {"lost_updates", "Lost updates"},
                  {"final_writer", "Last writer", true, true},
                  {"overlapping_holders", "Overlaps, by own clocks", true}},
      .properties = {noStaleWrite(),
                     {"no_lost_update", Safety, "No lost update",
                      "The counter keeps every increment that was applied."},
                     {"at_most_once", Safety, "At most once", "No operation is applied twice."},
                     {"progress", Liveness, "B finishes", "All of B's writes are acknowledged by the deadline."}},
      .fix = {text("Fence"), {{"fence", "writes"}}},
      .unguarded = {text("No fence"), {{"fence", "none"}}},
      .chart = {"stale_writes", "work", "lease"},
      .thresholds = {"timeout", "lease"},
      .progressMetric = "applied_writes",
      .nodes = nodes,
      .run = run,
  };
}

}  // namespace faultline::lease
