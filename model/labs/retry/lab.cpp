#include "model/labs/retry/client.h"
#include "model/labs/retry/server.h"
#include "model/scenario/system.h"

namespace faultline::retry {
namespace {

std::vector<NodeSpec> nodes(const Params& params) {
  std::vector<Row> serverRows{Row::Below};
  if (!params.is("request_id", "none")) serverRows.push_back(Row::SecondBelow);
  return {{.name = "client", .label = "Client", .tone = Tone::First, .inSentence = "the client"},
          {.name = "server", .label = "Server", .rows = std::move(serverRows), .inSentence = "the server"}};
}

std::vector<Handle> handles(const Params&) {
  return {{Handle::Kind::Counter, kClient, "attempts", "attempt", "attempts"}};
}

constexpr std::array kIdRules{
    Named{IdRule::None, "none", "None"}, Named{IdRule::PerAttempt, "per_attempt", "Per attempt"},
    Named{IdRule::PerIntent, "per_intent", "Per intent"}, Named{IdRule::Reused, "reused", "Reused"}};
constexpr std::array kTimeoutPolicies{Named{OnTimeout::Retry, "retry", "Retry"},
                                      Named{OnTimeout::Lookup, "lookup", "Look up"},
                                      Named{OnTimeout::LookupAndCancel, "lookup_and_cancel", "Look up, cancel"},
                                      Named{OnTimeout::Fail, "fail", "Say unknown"}};

Config configure(const Params& params) {
  return {.work = params.duration("work"),
          .timeout = params.duration("timeout"),
          .recordLag = params.duration("record_lag"),
          .retention = params.duration("retention"),
          .deadline = params.moment("deadline"),
          .attempts = params.count("attempts"),
          .ops = params.count("ops"),
          .backoff = Backoff::from(params),
          .ids = params.chosen("request_id", kIdRules),
          .onTimeout = params.chosen("on_timeout", kTimeoutPolicies),
          .checkPayload = params.flag("check_payload"),
          .logOnDisk = params.is("result_log", "durable"),
          .recordsLate = params.is("record", "after_effect"),
          .rejectsExpired = params.is("expired_id", "reject")};
}

class RetrySystem final : public System {
 public:
  RetrySystem(const Params& params, World& world) : lab_(world, configure(params)) {
    addNode<Client>(world, lab_);
    addNode<Server>(world, lab_);
    world.setLatency(params.duration("latency"));
  }

  void reportFindings(Report& report) const override {
    const Monitor& seen = lab_.monitor;
    report.finding("at_most_once", seen.atMostOnce.finding(seen.effects > 0));
    report.finding("right_result", seen.rightResult.finding(seen.effects > 0));
    report.finding("completes", seen.completes());
  }

  void reportMetrics(Report& report) const override {
    const Monitor& seen = lab_.monitor;
    report.metric("attempts_sent", seen.attemptsSent);
    report.metric("effects", seen.effects);
    report.metric("duplicates", seen.duplicates);
    report.metric("deduplicated", seen.deduplications);
    report.metric("wrong_results", seen.wrongResults);
    report.metric("confirmed", seen.count(Ended::Confirmed));
    report.metric("rejected", seen.count(Ended::Rejected));
    report.metric("unknown", seen.count(Ended::Unknown));
  }

  Conclusion explain(std::string_view property) const override {
    if (property == "at_most_once") return lab_.monitor.explainDuplicate();
    if (property == "right_result") return lab_.monitor.explainWrongResult();
    return lab_.monitor.explainMissedDeadline();
  }
  Conclusion conclude() const override { return lab_.monitor.conclude(); }
  std::vector<Exhibit> exhibits() const override { return lab_.monitor.exhibits(); }

 private:
  Shared lab_;
};

}  // namespace

LabDefinition define() {
  using enum Property::Kind;
  return {
      .name = "retry",
      .title = "Retries and duplicates",
      .summary = "A timeout means “unknown”.",
      .params =
          std::vector{
              choice("request_id", "Request ID",
                     "What the server can recognise a repeat by. Reused gives every operation one ID: a bug.", kIdRules)
                  .guard(),
              choice("on_timeout", "On a timeout", "A lookup asks whether the operation was applied.", kTimeoutPolicies)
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
      .metrics = {{.key = "attempts_sent", .label = "Attempts sent", .featured = true},
                  {.key = "effects", .label = "Effects", .featured = true},
                  {.key = "duplicates", .label = "Duplicates", .featured = true},
                  {.key = "deduplicated", .label = "Deduplicated"},
                  {.key = "wrong_results", .label = "Wrong results"},
                  {.key = "confirmed", .label = "Confirmed", .featured = true},
                  {.key = "rejected", .label = "Rejected"},
                  {.key = "unknown", .label = "Unknown"}},
      .properties = {{.key = "at_most_once",
                      .kind = Safety,
                      .label = "At most once",
                      .promise = "No operation takes effect twice."},
                     {.key = "right_result",
                      .kind = Safety,
                      .label = "Right result",
                      .promise = "No operation is confirmed with another's result."},
                     {.key = "completes",
                      .kind = Liveness,
                      .label = "Completes",
                      .promise = "Every operation is confirmed by the deadline."}},
      .fix = {"One ID per intent", {{"request_id", "per_intent"}}},
      .unguarded = {"No ID", {{"request_id", "none"}}},
      .chart = {.metric = "effects", .against = "attempts", .mapAgainst = "timeout"},
      .thresholds = {"work", "timeout", "retention"},
      .progressMetric = "effects",
      .nodes = nodes,
      .handles = handles,
      .build = buildSystem<RetrySystem>,
  };
}

}  // namespace faultline::retry
