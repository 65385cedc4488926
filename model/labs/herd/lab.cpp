#include "model/labs/herd/nodes.h"
#include "model/scenario/system.h"

namespace faultline::herd {
namespace {

constexpr int kOwnLanes = 2;

std::vector<NodeSpec> nodes(const Params& params) {
  const int clients = params.count("clients");
  std::vector<NodeSpec> all;
  all.reserve(clients + 1);
  for (int i = 0; i < clients; ++i) {
    all.push_back({.name = "client" + std::to_string(i + 1),
                   .label = text("Client {}", i + 1),
                   .tone = actorTone(i),
                   .drawnWith = i > kOwnLanes ? kOwnLanes : kNoNode,
                   .inSentence = text("client {}", i + 1)});
  }
  all.push_back({.name = "server", .label = "Server", .inSentence = "the server"});
  return all;
}

std::vector<Exhibit> exhibitsOf(const Monitor& seen, TrueTime end) {
  Histogram writes = seen.writes;
  writes.extendTo(end);
  const Text title = text("Writes reaching the server, in each {}", writes.binWidth());
  Plot arrivals{title, {seriesOf({"arrivals", text("writes"), Tone::First}, writes, end, false)}};
  Bars attempts{text("Clients, by the attempts that they needed")};
  for (int bar = 0; bar < std::ssize(seen.byAttempts); ++bar) {
    const int from = bar * Monitor::kAttemptsInABar + 1;
    attempts.bars.push_back({text(bar + 1 < std::ssize(seen.byAttempts) ? "{} to {}" : "{} or more", from,
                                  from + Monitor::kAttemptsInABar - 1),
                             static_cast<double>(seen.byAttempts[bar]), text("{}", seen.byAttempts[bar]), Tone::First});
  }
  return {{"Arrivals", std::move(arrivals)}, {"Attempts", std::move(attempts)}};
}

Claim describeBackoff(const Shared& lab) {
  if (lab.monitor.clashes == 0) return {"no_conflict", "No write met a conflict, so nobody had to back off."};
  if (lab.backoff.base == 0s || lab.backoff.cap == 0s)
    return {"no_backoff", "With no backoff, every client that meets a conflict comes straight back."};
  if (lab.backoff.jitter == Backoff::Jitter::None)
    return {"no_jitter",
            "Without jitter, clients that have failed equally often wait equally long, so they tend to come back "
            "together."};
  return {"jitter",
          "Jitter makes each wait random, which spreads the writes over time. It sets no limit on their number."};
}

bool isStoppedForEver(const World& world, NodeId node) {
  return std::ranges::any_of(world.faults(), [&](const Fault& fault) {
    return stopsNode(fault.kind) && fault.length >= kForever && fault.node == world.nodes()[node].name;
  });
}

Conclusion conclusionOf(const World& world, const Shared& lab, int clients) {
  const Monitor& seen = lab.monitor;
  const Text writes = plural(seen.writeCalls, "{} write", "{} writes");
  const auto done = std::ranges::count(seen.standings, Monitor::Standing::Done);
  if (done == clients) {
    const auto finishedAt = std::chrono::round<std::chrono::milliseconds>(seen.finishedAt.time_since_epoch());
    return {
        text(clients == 1 ? "{} client makes {}, and is done after {}" : "{} clients make {}, and are done after {}",
             clients, writes, finishedAt),
        {describeBackoff(lab)}};
  }
  Conclusion conclusion{text("Only {} of {} clients finish, after {}", done, clients, writes)};
  std::optional<NodeId> stopped;
  bool anyWaitsInVain = false;
  for (NodeId client = 0; client < clients; ++client) {
    if (seen.standings[client] == Monitor::Standing::Done) continue;
    if (isStoppedForEver(world, client)) {
      stopped = stopped.value_or(client);
    } else if (seen.standings[client] == Monitor::Standing::MessageLost) {
      anyWaitsInVain = true;
    }
  }
  if (isStoppedForEver(world, lab.server)) stopped = lab.server;
  if (stopped) conclusion.claim("node_stopped", text("{} is stopped, and never runs again.", world.mention(*stopped)));
  if (anyWaitsInVain)
    conclusion.claim("message_lost",
                     "A message was lost. These clients have no timeout, so one that gets no answer waits for ever.");
  return conclusion;
}

class HerdSystem final : public System {
 public:
  HerdSystem(const Params& params, World& world)
      : world_(world),
        clients_(params.count("clients")),
        lab_{.server = clients_, .backoff = Backoff::from(params), .monitor = Monitor(world, clients_)} {
    for (int i = 0; i < clients_; ++i) addNode<Client>(world, lab_);
    addNode<Server>(world, lab_);
    world.setLatency(params.duration("latency"), params.duration("latency_spread"));
  }

  void reportMetrics(Report& report) const override {
    const Monitor& seen = lab_.monitor;
    report.metric("write_calls", seen.writeCalls);
    report.metric("finished_ms", seen.finishedAt.time_since_epoch());
    report.metric("finished_clients", seen.finishedClients);
  }

  Conclusion conclude() const override { return conclusionOf(world_, lab_, clients_); }
  std::vector<Exhibit> exhibits() const override { return exhibitsOf(lab_.monitor, world_.now()); }

 private:
  const World& world_;
  int clients_;
  Shared lab_;
};

Variant curve(const char* name, Duration backoff, const char* jitter) {
  return {text(name), {{"backoff", backoff}, {"jitter", jitter}}};
}

}  // namespace

LabDefinition define() {
  using enum Metric::Unit;
  return {
      .name = "herd",
      .title = "Herds and jitter",
      .summary = "Clients that fail together come back together.",
      .params = Backoff::fields(10ms, 2s, Field::Role::Guard) +
                std::vector{
                    count("clients", "Clients", "All start at 0, and each must write the row once.", 100, 1, 5000)
                        .usually(10, 190)
                        .featured(),
                    duration("latency", "Latency", "The mean time of each hop.", 10ms, 50ms),
                    duration("latency_spread", "Latency spread", "Its standard deviation.", 2ms, 10ms),
                },
      .messages = Signals<Read, Version, Write, Ok, Clash>::list(),
      .metrics = {{.key = "write_calls", .label = "Write calls", .featured = true},
                  {.key = "finished_ms", .label = "Finished after", .unit = Milliseconds, .featured = true},
                  {.key = "finished_clients", .label = "Clients finished", .featured = true}},
      .fix = {"Full jitter", {{"jitter", "full"}}},
      .unguarded = {"No jitter", {{"jitter", "none"}}},
      // The study's decorrelated variant starts from 5 ms, and its others from 10 ms.
      .chart = {.metric = "write_calls",
                .against = "clients",
                .mapAgainst = "backoff",
                .curves = {curve("No backoff", 0s, "none"), curve("No jitter", 10ms, "none"),
                           curve("Equal", 10ms, "equal"), curve("Decorrelated, from 5 ms", 5ms, "decorrelated"),
                           curve("Full", 10ms, "full")}},
      .thresholds = {"backoff_cap"},
      .leadsWithPlot = true,
      .nodes = nodes,
      .build = buildSystem<HerdSystem>,
  };
}

}  // namespace faultline::herd
