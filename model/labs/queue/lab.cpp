#include "model/scenario/lab.h"
#include "model/labs/queue/nodes.h"

namespace faultline::queue {
namespace {

std::vector<NodeSpec> nodes(const Params&) {
  return {{"broker", text("Broker"), Tone::First, {Row::Above}},
          {"consumer", text("Consumer"), Tone::Neutral, {Row::Below, Row::SecondBelow}}};
}

void run(const Params& params, World& world, Outcome& outcome) {
  Shared lab(world, {.messages = params.count("messages"),
                     .latency = params.duration("latency"),
                     .publishEvery = params.duration("publish_every"),
                     .work = params.duration("work"),
                     .redeliverAfter = params.duration("redeliver_after"),
                     .replayAt = params.duration("replay_at"),
                     .deadline = params.duration("deadline"),
                     .healWithin = params.duration("heal_within"),
                     .horizon = later(params.moment("horizon"), world.options().grace),
                     .delivery = params.choice<Delivery>("delivery"),
                     .dedup = params.choice<Dedup>("dedup"),
                     .rejectsAll = params.is("gate", "reject_all")});
  addNode<Broker>(world, lab);
  addNode<Consumer>(world, lab);
  world.setLatency(lab.config.latency);
  world.run(lab.config.horizon);

  const Monitor& seen = lab.monitor;
  const auto assumptions = seen.assumptions();
  const auto broken = std::ranges::find(assumptions, false, &Monitor::Assumption::holds);
  outcome.metrics = {measured(seen.deliveries),
                     measured(seen.effects),
                     measured(seen.duplicates),
                     measured(seen.neverEffected()),
                     60 * static_cast<double>(seen.effects) / toSeconds(lab.config.horizon),
                     broken == assumptions.end() ? "none" : broken->key};
  outcome.findings = {seen.atMostOnce.finding(seen.effects > 0), seen.progress()};
  if (world.options().explain) seen.conclude(outcome);
}

}  // namespace

Lab declare() {
  using enum Property::Kind;
  return {
      .name = "queue",
      .title = "Safety and liveness",
      .summary = "Either can fail while the other holds.",
      .params =
          {
              choice("dedup", "Dedup record", "Where the consumer notes what it has applied.",
                     {{"durable", "On disk"}, {"memory", "In memory"}, {"none", "None"}})
                  .guard(),
              choice("delivery", "Delivery", "Manual: what is unacknowledged is listed, and resent once.",
                     {{"at_least_once", "At least once"}, {"at_most_once", "At most once"}, {"manual", "Manual"}})
                  .guard(),
              choice("gate", "Gate", "Reject all: no effect, and no ack.",
                     {{"open", "Open"}, {"reject_all", "Reject all"}})
                  .guard(),
              count("messages", "Messages", "How many the broker publishes.", 2, 1, 1e6).usually(1, 10).featured(),
              duration("publish_every", "A message every", "The first is published at 0.", 2s, 5s),
              duration("work", "Work", "How long the consumer takes over each delivery.", 300ms, 4s),
              duration("redeliver_after", "Resend after", "How long the broker waits for an ack.", 1500ms, 5s)
                  .positive(),
              duration("replay_at", "Manual replay at", "When an operator resends what is unacknowledged.", 8s, 20s),
              duration("latency", "Latency", "How long every message takes.", 100ms, 1s),
              duration("deadline", "Deadline", "From each message's publication to its effect.", 10s, 20s),
              duration("heal_within", "Outages end within", "What the liveness promise assumes.", 5s, 20s),
              duration("horizon", "Run ends at", "Nothing later is simulated.", 20s, 60s).positive(),
          },
      .messages = Signals<Deliver, Ack>::list(),
      .metrics = {{"deliveries", "Deliveries", true},
                  {"effects", "Effects", true},
                  {"duplicates", "Duplicates", true},
                  {"never_effected", "Never took effect"},
                  {"effects_per_minute", "Effects a minute, whole run"},
                  {"assumption_broken", "Assumption broken", true, true}},
      .properties = {{"at_most_once", Safety, "At most once",
                      "No message takes effect twice, however often it is delivered."},
                     {"progress", Liveness, "Progress", "Every message takes effect by its deadline."}},
      .fix = {text("Dedup on disk"), {{"dedup", "durable"}}},
      .unguarded = {text("No dedup"), {{"dedup", "none"}}},
      .chart = {"effects", "redeliver_after", "redeliver_after"},
      .thresholds = {"work", "redeliver_after", "heal_within"},
      .progressMetric = "effects",
      .showsMatrix = true,
      .nodes = nodes,
      .run = run,
  };
}

}  // namespace faultline::queue
