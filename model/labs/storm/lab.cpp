#include "model/labs/storm/nodes.h"

namespace faultline::storm {
namespace {

std::vector<NodeSpec> nodes(const Params&) {
  return {{"clients", text("Clients"), Tone::First}, {"server", text("Server"), Tone::Neutral, {Row::Gauge}}};
}

std::vector<Handle> handles(const Params&) {
  return {{Handle::Kind::Counter, kClients, "attempts", "{} attempt", "{} attempts"}};
}

void run(const Params& params, World& world, Outcome& outcome) {
  const std::optional<double> limit = params["queue_limit"].number();
  Shared lab(world,
             {.rate = params.number("rate"),
              .capacity = params.number("capacity"),
              .latency = params.duration("latency"),
              .timeout = params.duration("timeout"),
              .horizon = params.moment("horizon"),
              .attempts = params.count("attempts"),
              .queueLimit = limit ? static_cast<std::size_t>(*limit) : SIZE_MAX,
              .dropsExpired = params.flag("drop_expired"),
              .backoff = Backoff::from(params)},
             Budget(params));
  addNode<Clients>(world, lab);
  addNode<Server>(world, lab);
  world.setLatency(lab.config.latency);
  world.pen().declareGauge(kServer, phrase("queue length"), 0);
  const RandomStream gaps = world.draw(RandomStream::purpose("arrival"));
  const auto arrive = [&](int op) {
    world.input<Arrival>(kClients, later(world.now(), fromSeconds(gaps.about(op).exponential() / lab.config.rate)), op);
  };
  world.onInput = [&](const Event& arrival) {
    ++lab.monitor.requests;
    arrive(arrival.name.op + 1);
  };
  arrive(1);
  world.run(lab.config.horizon);

  const Monitor& seen = lab.monitor;
  outcome.metrics = {measured(seen.requests), measured(seen.attemptsSent), measured(seen.successes),
                     seen.amplification(),    measured(seen.shed),         measured(seen.peakQueue),
                     seen.finalGoodput()};
  outcome.findings = {seen.recovers()};
  if (world.options().explain) seen.conclude(outcome);
}

}  // namespace

Lab declare() {
  return {
      .name = "storm",
      .title = "Retry storms",
      .summary = "Overload that outlives its cause.",
      .params =
          Budget::fields() +
          std::vector{
              flag("drop_expired", "Drop expired work",
                   "The server discards a request whose reply could no longer beat its timeout.", false)
                  .guard(),
              number("rate", "Arrival rate", "New requests, at random moments.", 280, 0.001, 1e6)
                  .usually(20, 400)
                  .in("a second")
                  .featured(),
              count("attempts", "Attempts", "The first try counts.", 3, 1, 1000).usually(1, 6).featured(),
              number("capacity", "Capacity", "What the server can serve.", 300, 0.001, 1e6)
                  .usually(100, 1000)
                  .in("a second")
                  .featured(),
              count("queue_limit", "Queue limit", "At this length, arrivals are refused. Or “none”.", 1, 1, 1e9)
                  .usually(1, 1000)
                  .unless("none"),
              duration("timeout", "Timeout", "How long a client waits for each reply.", 1s, 10s).positive(),
              duration("latency", "Latency", "How long every message takes.", 1ms, 100ms),
              duration("horizon", "Run ends at", "Recovery is judged over its last sixth.", 600s, 1200s).atLeast(1ms),
          } +
          Backoff::fields(),
      .messages = Signals<Request, Reply, Refusal>::list(),
      .metrics = {{"requests", "Requests", true},
                  {"attempts_sent", "Attempts sent"},
                  {"successes", "Successes", true},
                  {"amplification", "Attempts per request", true},
                  {"shed", "Retries shed"},
                  {"peak_queue", "Longest queue", true},
                  {"final_goodput", "Final goodput", true}},
      .properties = {{"recovers", Property::Kind::Liveness, "Recovers",
                      "Over the last sixth of the run, goodput is at least 90% of the arrival rate."}},
      .fix = {text("Drop expired work"), {{"drop_expired", true}}},
      .unguarded = {text("Serve everything"), {{"drop_expired", false}}},
      .chart = {"final_goodput", "rate", "budget_ratio"},
      .thresholds = {"timeout"},
      .leadsWithPlot = true,
      .nodes = nodes,
      .handles = handles,
      .fewestEvents =
          [](const Params& params) { return 1.9 * params.number("rate") * toSeconds(params.duration("horizon")); },
      .run = run,
  };
}

}  // namespace faultline::storm
