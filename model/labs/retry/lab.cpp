#include "model/labs/retry/client.h"
#include "model/labs/retry/server.h"

namespace faultline::retry {
namespace {

std::vector<NodeSpec> nodes(const Params& params) {
  std::vector<Row> serverRows{Row::Below};
  if (!params.is("request_id", "none")) serverRows.push_back(Row::SecondBelow);
  return {{"client", text("Client"), Tone::First}, {"server", text("Server"), Tone::Neutral, std::move(serverRows)}};
}

std::vector<Handle> handles(const Params&) {
  return {{Handle::Kind::Counter, kClient, "attempts", "{} attempt", "{} attempts"}};
}

void run(const Params& params, World& world, Outcome& outcome) {
  Shared lab(world, {.work = params.duration("work"),
                     .timeout = params.duration("timeout"),
                     .recordLag = params.duration("record_lag"),
                     .retention = params.duration("retention"),
                     .attempts = params.count("attempts"),
                     .ops = params.count("ops"),
                     .backoff = Backoff::from(params),
                     .ids = params.choice<IdRule>("request_id"),
                     .onTimeout = params.choice<OnTimeout>("on_timeout"),
                     .checkPayload = params.flag("check_payload"),
                     .logOnDisk = params.is("result_log", "durable"),
                     .recordsLate = params.is("record", "after_effect"),
                     .rejectsExpired = params.is("expired_id", "reject")});
  addNode<Client>(world, lab);
  addNode<Server>(world, lab);
  world.setLatency(params.duration("latency"));
  world.run();

  const Monitor& seen = lab.monitor;
  outcome.metrics = {measured(seen.attemptsSent),
                     measured(seen.effects),
                     measured(seen.duplicates),
                     measured(seen.deduplications),
                     measured(seen.wrongResults),
                     measured(seen.count(Ended::Confirmed)),
                     measured(seen.count(Ended::Rejected)),
                     measured(seen.count(Ended::Unknown))};
  outcome.findings = {seen.atMostOnce.finding(seen.effects > 0), seen.rightResult.finding(seen.effects > 0),
                      seen.completes(params.moment("deadline"))};
  if (world.options().explain) seen.conclude(outcome);
}

}  // namespace

Lab declare() {
  using enum Property::Kind;
  return {
      .name = "retry",
      .title = "Retries and duplicates",
      .summary = "A timeout means “unknown”.",
      .params =
          std::vector{
              choice("request_id", "Request ID",
                     "What the server can recognise a repeat by. Reused gives every operation one ID: a bug.",
                     {{"none", "None"},
                      {"per_attempt", "Per attempt"},
                      {"per_intent", "Per intent"},
                      {"reused", "Reused"}})
                  .guard(),
              choice("on_timeout", "On a timeout", "A lookup asks whether the operation was applied.",
                     {{"retry", "Retry"},
                      {"lookup", "Look up"},
                      {"lookup_and_cancel", "Look up, cancel"},
                      {"fail", "Say unknown"}})
                  .guard(),
              duration("timeout", "Timeout", "How long the client waits for each reply.", 1s, 3s).positive().featured(),
              count("attempts", "Attempts", "The first try counts: retrying 3 times is 4 attempts.", 2, 1, 1000)
                  .usually(1, 8)
                  .featured(),
              flag("check_payload", "Compare payloads", "A known ID with another payload is rejected.", true),
              choice("result_log", "Result log kept", "The counter is always on disk.",
                     {{"durable", "On disk"}, {"memory", "In memory"}}),
              choice("record", "ID recorded", "In one step with the effect, or a moment later.",
                     {{"atomic", "With the effect"}, {"after_effect", "After it"}}),
              duration("record_lag", "Record lag", "From the effect to its record, if they are apart.", 100ms, 1s),
              duration("retention", "Results kept for", "By the server's wall clock, or “forever”.", 0s, 3s)
                  .unless("forever"),
              choice("expired_id", "An unknown old ID is", "To reject it, IDs must carry the time when they were made.",
                     {{"apply", "Applied"}, {"reject", "Rejected"}}),
              duration("latency", "Latency", "How long every message takes.", 100ms, 1s),
              duration("work", "Work", "From a request's arrival to its effect.", 200ms, 2s),
              count("ops", "Operations", "Each adds 1 to the counter, one after another.", 1, 1, 1e6).usually(1, 6),
              duration("deadline", "Deadline", "By when every operation must be confirmed.", 10s, 20s),
          } +
          Backoff::fields(),
      .messages = Signals<Request, Reply, Lookup, Answer>::list(),
      .metrics = {{"attempts_sent", "Attempts sent", true},
                  {"effects", "Effects", true},
                  {"duplicates", "Duplicates", true},
                  {"deduplicated", "Deduplicated"},
                  {"wrong_results", "Wrong results"},
                  {"confirmed", "Confirmed", true},
                  {"rejected", "Rejected"},
                  {"unknown", "Unknown"}},
      .properties = {{"at_most_once", Safety, "At most once", "No operation takes effect twice."},
                     {"right_result", Safety, "Right result", "No operation is confirmed with another's result."},
                     {"completes", Liveness, "Completes", "Every operation is confirmed by the deadline."}},
      .fix = {text("One ID per intent"), {{"request_id", "per_intent"}}},
      .unguarded = {text("No ID"), {{"request_id", "none"}}},
      .chart = {"effects", "attempts", "timeout"},
      .thresholds = {"work", "timeout", "retention"},
      .progressMetric = "effects",
      .nodes = nodes,
      .handles = handles,
      .run = run,
  };
}

}  // namespace faultline::retry
