#include "model/labs/fanout/nodes.h"
#include "model/scenario/keys.h"
#include "model/scenario/system.h"

namespace faultline::fanout {
namespace {

bool hasBucket(const Params& params, int layer) {
  return !params.is("budget", "none") && (layer == 0 || params.is("budget_scope", "per_layer"));
}

/// Written out, since every recorded event copies one, and a name with no number to fill in costs nothing to copy.
constexpr std::array<const char*, Path::kDeepest> kLayerNames{"layer 1", "layer 2", "layer 3",
                                                              "layer 4", "layer 5", "layer 6"};

std::vector<NodeSpec> nodes(const Params& params) {
  std::vector<NodeSpec> all;
  for (int layer = 0; layer < params.count("layers"); ++layer) {
    all.push_back({"layer" + std::to_string(layer + 1), text("Layer {}", layer + 1), Tone::First});
    all.back().inSentence = text(kLayerNames.at(layer));
    if (hasBucket(params, layer)) all.back().rows = {Row::Gauge};
  }
  all.push_back({.name = "db", .label = "Database", .inSentence = "the database"});
  return all;
}

std::vector<Handle> handles(const Params& params) {
  std::vector<Handle> counters(static_cast<std::size_t>(params.count("layers")));
  for (NodeId layer = 0; layer < std::ssize(counters); ++layer) {
    counters[layer] = {Handle::Kind::Counter, layer, itemKey("attempts", layer), "attempt", "attempts"};
  }
  return counters;
}

Config configure(const Params& params) {
  Config config{.layers = params.count("layers"),
                .calls = params.count("calls"),
                .backoff = Backoff::from(params),
                .failureRate = params.number("failure_rate"),
                .mostAmplification = params.number("max_amplification"),
                .failsSilently = params.is("failure", "silence"),
                .propagatesDeadline = params.flag("propagate_deadline"),
                .sharesBudget = params.is("budget_scope", "shared")};
  constexpr Duration kMargin = 100ms;
  Duration nested = 1s;
  for (int layer = config.layers - 1; layer >= 0; --layer) {
    const int attempts = config.attempts[layer] = static_cast<int>(params.item("attempts", layer).as<std::int64_t>());
    const Value& given = params.item("timeouts", layer);
    config.timeouts[layer] = given.is<Duration>() ? given.as<Duration>() : nested;
    nested = fromSeconds(attempts * toSeconds(config.timeouts[layer]) + config.backoff.longestTotal(attempts - 1) +
                         toSeconds(2 * params.duration("latency") + kMargin));
  }
  return config;
}

double fewestEvents(const Params& params) {
  double events = params.count("calls");
  if (params.number("failure_rate") < 1 || !params.is("budget", "none") || params.flag("propagate_deadline"))
    return events;
  for (int layer = 0; layer < params.count("layers"); ++layer) events *= *params.item("attempts", layer).number();
  return 2 * events;
}

class FanoutSystem final : public System {
 public:
  FanoutSystem(const Params& params, World& world) : lab_(world, configure(params), Budget(params)) {
    const Config& config = lab_.config;
    for (int layer = 0; layer < config.layers; ++layer) {
      addNode<Layer>(world, lab_);
      if (hasBucket(params, layer))
        world.pen().declareGauge(layer, phrase(config.sharesBudget ? "shared tokens" : "tokens"),
                                 lab_.fullBudget.tokens());
    }
    addNode<Database>(world, lab_);
    world.setLatency(params.duration("latency"));
    const Duration every = params.duration("call_every");
    world.onInput = [&world, calls = config.calls, every](const Event& call) {
      if (call.name.op < calls) world.input<UserCall>(0, world.now() + every, call.name.op + 1);
    };
    world.input<UserCall>(0, {}, 1);
    world.expectEndAt(TrueTime{fromSeconds((config.calls - 1) * toSeconds(every))});
  }

  void reportFindings(Report& report) const override {
    const Monitor& seen = lab_.monitor;
    report.finding("bounded_load", seen.boundedLoad.finding(seen.downstreamCalls() > 0));
  }

  void reportMetrics(Report& report) const override {
    const Monitor& seen = lab_.monitor;
    report.metric("downstream_calls", seen.downstreamCalls());
    report.metric("amplification", seen.amplification());
    report.metric("successes", seen.successes);
    report.metric("success_rate", static_cast<double>(seen.successes) / lab_.config.calls);
    report.metric("shed", seen.shed);
    report.metric("peak_in_flight", seen.peakInFlight);
  }

  Conclusion explain(std::string_view) const override { return lab_.monitor.explainOverload(); }
  Conclusion conclude() const override { return lab_.monitor.conclude(); }
  std::vector<Exhibit> exhibits() const override { return lab_.monitor.exhibits(); }
  void addClosingMarks() const override { lab_.monitor.captionLanes(); }

 private:
  Shared lab_;
};

}  // namespace

LabDefinition define() {
  return {
      .name = "fanout",
      .title = "Fan-out",
      .summary = "Retries multiply through layers.",
      .params =
          Budget::fields() +
          std::vector{
              choice("budget_scope", "One bucket for", "A shared bucket is fed by the first layer only.",
                     {{"per_layer", "Each layer"}, {"shared", "All layers"}}),
              flag("propagate_deadline", "Pass the deadline down",
                   "No layer waits or retries past the deadline of its caller.", false)
                  .guard(),
              count("layers", "Layers", "How many services stand between the user and the database.", 3, 1,
                    Path::kDeepest)
                  .featured(),
              count("attempts", "Attempts", "At each layer, outermost first. The first try counts.", 3, 1,
                    Path::kMostAttempts)
                  .usually(1, 6)
                  .orOneFor("layers")
                  .featured(),
              share("failure_rate", "Database failure rate", "The chance that each call to it fails.", 1.0).featured(),
              choice("failure", "The database fails with", "Silence is noticed only by a timeout.",
                     {{"error", "An error"}, {"silence", "Silence"}}),
              duration("timeouts", "Timeouts",
                       "Outermost first. Nested: 1 s innermost, and each layer above waits for all below.", 1s, 5s)
                  .positive()
                  .unless("nested")
                  .orOneFor("layers"),
              duration("latency", "Latency", "How long every message takes.", 10ms, 100ms),
              count("calls", "User calls", "How many calls enter the first layer.", 1, 1, 1e8).usually(1, 300),
              duration("call_every", "A user call every", "The time between user calls.", 100ms, 1s),
              number("max_amplification", "Load limit",
                     "The whole run may make this many times as many database calls as user calls.", 3, 1, 1e7)
                  .usually(1, 30)
                  .in("×"),
          } +
          Backoff::fields(),
      .messages = Signals<Call, Ok, Error>::list(),
      .metrics = {{.key = "downstream_calls", .label = "Database calls", .featured = true},
                  {.key = "amplification", .label = "Calls per user call"},
                  {.key = "successes", .label = "Successes", .featured = true},
                  {.key = "success_rate", .label = "Success rate"},
                  {.key = "shed", .label = "Retries shed", .featured = true},
                  {.key = "peak_in_flight", .label = "Most at once", .featured = true}},
      .properties = {{.key = "bounded_load",
                      .kind = Property::Kind::Safety,
                      .label = "Bounded load",
                      .promise = "Over the whole run, the database gets no more calls than the load limit times the "
                                 "number of user calls."}},
      .fix = {"One shared budget", {{"budget", "ratio"}, {"budget_scope", "shared"}}},
      .unguarded = {"No budget", {{"budget", "none"}}},
      .chart = {.metric = "downstream_calls", .against = "attempts", .mapAgainst = "layers"},
      .progressMetric = "successes",
      .namesPaths = true,
      .nodes = nodes,
      .handles = handles,
      .fewestEvents = fewestEvents,
      .build = buildSystem<FanoutSystem>,
  };
}

}  // namespace faultline::fanout
