#include "model/labs/herd/nodes.h"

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
                   .tone = static_cast<Tone>(std::min(i, kOwnLanes)),
                   .drawnWith = i > kOwnLanes ? kOwnLanes : kNoNode});
  }
  all.push_back({"server", text("Server")});
  return all;
}

void conclude(const Shared& lab, int clients, TrueTime end, Outcome& outcome) {
  const Monitor& seen = lab.monitor;
  Histogram writes = seen.writes;
  writes.extendTo(end);
  const Text title = text("Writes reaching the server, in each {}", writes.binWidth());
  outcome.exhibits = {
      {text("Arrivals"), Plot{title, {seriesOf({"arrivals", text("writes"), Tone::First}, writes, end, false)}}}};
  Bars attempts{text("Clients, by the attempts that they needed")};
  for (int bar = 0; bar < std::ssize(seen.byAttempts); ++bar) {
    const int from = bar * Monitor::kAttemptsInABar + 1;
    attempts.bars.push_back({text(bar + 1 < std::ssize(seen.byAttempts) ? "{} to {}" : "{} or more", from,
                                  from + Monitor::kAttemptsInABar - 1),
                             static_cast<double>(seen.byAttempts[bar]), text("{}", seen.byAttempts[bar]), Tone::First});
  }
  outcome.exhibits.push_back({text("Attempts"), std::move(attempts)});
  const Text calls = plural(seen.writeCalls, "{} write", "{} writes");
  if (seen.finishedClients < clients) {
    return outcome.say(text("Only {} of {} clients finish, after {}", seen.finishedClients, clients, calls),
                       text("These clients have no timeout, so one that loses a message waits for ever."));
  }
  const char* cause = seen.writeCalls == clients ? "No write met a conflict, so nobody had to back off."
                      : lab.backoff.base == 0s   ? "With no backoff, every loser comes straight back."
                      : lab.backoff.jitter == Backoff::Jitter::None
                          ? "Backoff alone keeps the waves: clients that fail together wait alike, and return together."
                          : "Jitter spreads the load over time. It does not bound it.";
  outcome.say(text("{}: {}, done after {}", plural(clients, "{} client", "{} clients"), calls,
                   std::chrono::round<std::chrono::milliseconds>(seen.finishedAt.time_since_epoch())),
              text(cause));
}

void run(const Params& params, World& world, Outcome& outcome) {
  const int clients = params.count("clients");
  Shared lab{clients, Backoff::from(params), Monitor(world)};
  for (int i = 0; i < clients; ++i) addNode<Client>(world, lab);
  addNode<Server>(world, lab);
  world.setLatency(params.duration("latency"), params.duration("latency_spread"));
  world.run();

  const Monitor& seen = lab.monitor;
  outcome.metrics = {measured(seen.writeCalls), toMillis(seen.finishedAt.time_since_epoch()),
                     measured(seen.finishedClients)};
  if (world.options().explain) conclude(lab, clients, world.now(), outcome);
}

Variant curve(const char* name, Duration backoff, const char* jitter) {
  return {text(name), {{"backoff", backoff}, {"jitter", jitter}}};
}

}  // namespace

Lab declare() {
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
      .metrics = {{"write_calls", "Write calls", true},
                  {"finished_ms", "Finished after", true},
                  {"finished_clients", "Clients finished", true}},
      .fix = {text("Full jitter"), {{"jitter", "full"}}},
      .unguarded = {text("No jitter"), {{"jitter", "none"}}},
      // The study's decorrelated variant starts from 5 ms, and its others from 10 ms.
      .chart = {"write_calls",
                "clients",
                "backoff",
                {curve("No backoff", 0s, "none"), curve("No jitter", 10ms, "none"), curve("Equal", 10ms, "equal"),
                 curve("Decorrelated, from 5 ms", 5ms, "decorrelated"), curve("Full", 10ms, "full")}},
      .thresholds = {"backoff_cap"},
      .leadsWithPlot = true,
      .nodes = nodes,
      .run = run,
  };
}

}  // namespace faultline::herd
