#include "model/labs/queue/nodes.h"
#include "model/scenario/system.h"

namespace faultline::queue {
namespace {

std::vector<NodeSpec> nodes(const Params&) {
  return {
      {.name = "broker", .label = "Broker", .tone = Tone::First, .rows = {Row::Above}, .inSentence = "the broker"},
      {.name = "consumer", .label = "Consumer", .rows = {Row::Below, Row::SecondBelow}, .inSentence = "the consumer"}};
}

constexpr std::array kDedups{Named{Dedup::Durable, "durable", "On disk"}, Named{Dedup::Memory, "memory", "In memory"},
                             Named{Dedup::None, "none", "None"}};
constexpr std::array kDeliveries{Named{Delivery::AtLeastOnce, "at_least_once", "At least once"},
                                 Named{Delivery::AtMostOnce, "at_most_once", "At most once"},
                                 Named{Delivery::Manual, "manual", "Manual"}};

Config configure(const Params& params, Duration grace) {
  return {.messages = params.count("messages"),
          .latency = params.duration("latency"),
          .publishEvery = params.duration("publish_every"),
          .work = params.duration("work"),
          .redeliverAfter = params.duration("redeliver_after"),
          .replayAt = params.duration("replay_at"),
          .deadline = params.duration("deadline"),
          .healWithin = params.duration("heal_within"),
          .horizon = later(params.moment("horizon"), grace),
          .delivery = params.chosen("delivery", kDeliveries),
          .dedup = params.chosen("dedup", kDedups),
          .rejectsAll = params.is("gate", "reject_all")};
}

class QueueSystem final : public System {
 public:
  QueueSystem(const Params& params, World& world) : lab_(world, configure(params, world.options().grace)) {
    addNode<Broker>(world, lab_);
    addNode<Consumer>(world, lab_);
    world.setLatency(lab_.config.latency);
    world.setHorizon(lab_.config.horizon);
  }

  std::vector<WhatIf> whatIfs() override { return lab_.monitor.assumptions.whatIfs(lab_.monitor.progress()); }
  void learn(const std::vector<bool>& stillViolated) override { lab_.monitor.assumptions.learn(stillViolated); }

  void reportFindings(Report& report) const override {
    const Monitor& seen = lab_.monitor;
    report.finding("at_most_once", seen.atMostOnce.finding(seen.effects > 0));
    report.finding("progress", seen.progress());
  }

  void reportMetrics(Report& report) const override {
    const Monitor& seen = lab_.monitor;

    report.metric("deliveries", seen.deliveries);
    report.metric("effects", seen.effects);
    report.metric("duplicates", seen.duplicates);
    report.metric("never_effected", seen.neverEffected());
    report.metric("effects_per_minute", 60 * static_cast<double>(seen.effects) / toSeconds(lab_.config.horizon));
    report.metric("assumption_broken", seen.assumptions.culprit());
  }

  Conclusion explain(std::string_view property) const override {
    return property == "at_most_once" ? lab_.monitor.explainDuplicate() : lab_.monitor.explainMissedDeadline();
  }
  Conclusion conclude() const override { return lab_.monitor.conclude(); }
  std::vector<Exhibit> exhibits() const override { return {{"Assumptions", lab_.monitor.assumptions.checklist()}}; }

 private:
  Shared lab_;
};

}  // namespace

LabDefinition define() {
  using enum Metric::Unit;
  using enum Property::Kind;
  return {
      .name = "queue",
      .title = "Safety and liveness",
      .summary = "Either can fail while the other holds.",
      .params =
          {
              choice("dedup", "Dedup record", "Where the consumer notes what it has applied.", kDedups).guard(),
              choice("delivery", "Delivery", "Manual: what is unacknowledged is listed, and resent once.", kDeliveries)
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
      .metrics = {{.key = "deliveries", .label = "Deliveries", .featured = true},
                  {.key = "effects", .label = "Effects", .featured = true},
                  {.key = "duplicates", .label = "Duplicates", .featured = true},
                  {.key = "never_effected", .label = "Never took effect"},
                  {.key = "effects_per_minute", .label = "Effects a minute, whole run"},
                  {.key = "assumption_broken", .label = "Assumption broken", .unit = Word, .featured = true}},
      .properties = {{.key = "at_most_once",
                      .kind = Safety,
                      .label = "At most once",
                      .promise = "No message takes effect twice, however often it is delivered."},
                     {.key = "progress",
                      .kind = Liveness,
                      .label = "Progress",
                      .promise = "Every message takes effect by its deadline."}},
      .fix = {"Dedup on disk", {{"dedup", "durable"}}},
      .unguarded = {"No dedup", {{"dedup", "none"}}},
      .chart = {.metric = "effects", .against = "redeliver_after", .mapAgainst = "redeliver_after"},
      .thresholds = {"work", "redeliver_after", "heal_within"},
      .progressMetric = "effects",
      .showsMatrix = true,
      .nodes = nodes,
      .build = buildSystem<QueueSystem>,
  };
}

}  // namespace faultline::queue
