#include "model/labs/storm/nodes.h"
#include "model/scenario/system.h"

namespace faultline::storm {
namespace {

std::vector<NodeSpec> nodes(const Params&) {
  return {{.name = "clients", .label = "Clients", .tone = Tone::First, .inSentence = "the client pool"},
          {.name = "server", .label = "Server", .rows = {Row::Gauge}, .inSentence = "the server"}};
}

std::vector<Handle> handles(const Params&) {
  return {{Handle::Kind::Counter, kClients, "attempts", "attempt", "attempts"}};
}

Config configure(const Params& params) {
  const std::optional<double> limit = params["queue_limit"].number();
  return {.rate = params.number("rate"),
          .capacity = params.number("capacity"),
          .latency = params.duration("latency"),
          .timeout = params.duration("timeout"),
          .horizon = params.moment("horizon"),
          .attempts = params.count("attempts"),
          .queueLimit = limit ? static_cast<std::size_t>(*limit) : SIZE_MAX,
          .dropsExpired = params.flag("drop_expired"),
          .backoff = Backoff::from(params)};
}

class StormSystem final : public System {
 public:
  StormSystem(const Params& params, World& world)
      : world_(world),
        gaps_(world.draw(RandomStream::purpose("arrival"))),
        lab_(world, configure(params), Budget(params)) {
    addNode<Clients>(world, lab_);
    addNode<Server>(world, lab_);
    world.setLatency(lab_.config.latency);
    world.setHorizon(lab_.config.horizon);
    world.pen().declareGauge(kServer, phrase("queue length"), 0);
    world.onInput = [this](const Event& arrival) {
      ++lab_.monitor.requests;
      planArrival(arrival.name.op + 1);
    };
    planArrival(1);
  }

  void reportFindings(Report& report) const override {
    const Monitor& seen = lab_.monitor;
    report.finding("recovers", seen.recovers());
  }

  void reportMetrics(Report& report) const override {
    const Monitor& seen = lab_.monitor;
    report.metric("requests", seen.requests);
    report.metric("attempts_sent", seen.attemptsSent);
    report.metric("successes", seen.successes);
    report.metric("amplification", seen.amplification());
    report.metric("shed", seen.shed);
    report.metric("peak_queue", seen.peakQueue);
    report.metric("final_goodput", seen.finalGoodput());
  }

  Conclusion explain(std::string_view) const override { return lab_.monitor.explainNoRecovery(); }
  Conclusion conclude() const override { return lab_.monitor.conclude(); }
  std::vector<Exhibit> exhibits() const override { return lab_.monitor.exhibits(); }

 private:
  void planArrival(int op) {
    const Duration gap = fromSeconds(gaps_.about(op).exponential() / lab_.config.rate);
    world_.input<Arrival>(kClients, later(world_.now(), gap), op);
  }

  World& world_;
  RandomStream gaps_;
  Shared lab_;
};

}  // namespace

LabDefinition define() {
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
      .metrics = {{.key = "requests", .label = "Requests", .featured = true},
                  {.key = "attempts_sent", .label = "Attempts sent"},
                  {.key = "successes", .label = "Successes", .featured = true},
                  {.key = "amplification", .label = "Attempts per request", .featured = true},
                  {.key = "shed", .label = "Retries shed"},
                  {.key = "peak_queue", .label = "Longest queue", .featured = true},
                  {.key = "final_goodput", .label = "Final goodput", .featured = true}},
      .properties = {{.key = "recovers",
                      .kind = Property::Kind::Liveness,
                      .label = "Recovers",
                      .promise = "Over the last sixth of the run, goodput is at least 90% of the arrival rate."}},
      .fix = {"Drop expired work", {{"drop_expired", true}}},
      .unguarded = {"Serve everything", {{"drop_expired", false}}},
      .chart = {.metric = "final_goodput", .against = "rate", .mapAgainst = "budget_ratio"},
      .thresholds = {"timeout"},
      .leadsWithPlot = true,
      .nodes = nodes,
      .handles = handles,
      .fewestEvents =
          [](const Params& params) { return 1.9 * params.number("rate") * toSeconds(params.duration("horizon")); },
      .build = buildSystem<StormSystem>,
  };
}

}  // namespace faultline::storm
