#include "model/scenario/lab.h"
#include "model/labs/clocks/nodes.h"

namespace faultline::clocks {
namespace {

std::vector<NodeSpec> nodes(const Params& params) {
  const bool oneHost = params.is("hosts", "one");
  return {{.name = "A", .label = text("A"), .tone = Tone::First, .uptime = params.duration("uptime_a")},
          {.name = "B",
           .label = text("B"),
           .tone = Tone::Second,
           .uptime = params.duration(oneHost ? "uptime_a" : "uptime_b"),
           .hostedBy = oneHost ? kA : kNoNode}};
}

std::vector<Handle> handles(const Params&) { return {{Handle::Kind::Ruler, kA}, {Handle::Kind::Ruler, kB}}; }

Measure inMillis(std::optional<Duration> duration) { return duration ? Measure(toMillis(*duration)) : Measure(); }

void run(const Params& params, World& world, Outcome& outcome) {
  Shared lab(world, {.samples = params.count("samples"),
                     .processing = params.duration("processing"),
                     .jobAt = params.duration("job_at"),
                     .work = params.duration("work"),
                     .ttl = params.duration("ttl"),
                     .sampleTimeout = params.duration("sample_timeout"),
                     .useAfter = params.duration("use_after"),
                     .mostDriftPpm = params.number("max_drift"),
                     .timesOnWall = params.is("time_with", "wall"),
                     .oneHost = params.is("hosts", "one")});
  addNode<Measurer>(world, lab);
  addNode<Reference>(world, lab);
  world.setLatencyFrom(kA, params.duration("out_latency"));
  world.setLatencyFrom(kB, params.duration("back_latency"));
  world.run();

  const Monitor& seen = lab.monitor;
  outcome.metrics = {{},
                     {},
                     {},
                     inMillis(seen.wallDuration),
                     inMillis(seen.monotonicDuration),
                     inMillis(seen.ttlFiredAfter),
                     inMillis(seen.monotonicGap),
                     seen.aged ? inMillis(seen.aged->uncertainty) : Measure()};
  if (seen.best) {
    outcome.metrics[0] = toMillis(seen.best->sample.offset());
    outcome.metrics[1] = toMillis(seen.best->sample.uncertainty());
    outcome.metrics[2] = toMillis(seen.best->truth);
  }
  outcome.findings = {seen.intervalHoldsTruth(), seen.durationIsTrue.finding(seen.wallDuration.has_value())};
  if (world.options().explain) seen.conclude(outcome);
}

}  // namespace

Lab declare() {
  using enum Property::Kind;
  return {
      .name = "clock",
      .title = "Clocks",
      .summary = "What a clock can tell you, and what it cannot.",
      .params =
          {
              choice("time_with", "Time the job and TTL with", "A wall clock can step; a monotonic one cannot.",
                     {{"wall", "Wall clock"}, {"monotonic", "Monotonic"}})
                  .guard(),
              duration("out_latency", "Latency, A to B", "How long the probe takes.", 20ms, 80ms).featured(),
              duration("back_latency", "Latency, B to A", "How long the echo takes.", 20ms, 80ms).featured(),
              choice("hosts", "A and B are on", "Two containers on one host share its clocks.",
                     {{"two", "Two hosts"}, {"one", "One host"}}),
              count("samples", "Samples", "A keeps the one with the least delay.", 1, 1, 10'000).usually(1, 8),
              duration("processing", "B's processing", "Between its two stamps.", 0s, 50ms),
              duration("sample_timeout", "Next sample after",
                       "How long A waits for an echo, if it has more samples to take.", 10s, 20s)
                  .positive(),
              duration("use_after", "Use the estimate after", "How old the estimate is when it is used.", 0s, 1200s),
              number("max_drift", "Drift allowed for", "How fast the interval widens as it ages.", 15, 0, 1e6)
                  .usually(0, 200)
                  .in("ppm"),
              duration("job_at", "Job starts at", "When A starts the job and the TTL.", 100ms, 500ms),
              duration("work", "Job", "How long the job really takes.", 120ms, 500ms),
              duration("ttl", "TTL", "A timer, on the chosen clock.", 200ms, 1s),
              duration("uptime_a", "A's uptime", "Where its monotonic clock starts.", 999s, 2000s),
              duration("uptime_b", "B's uptime", "Where its monotonic clock starts.", 5s, 2000s),
          },
      .messages = Signals<Probe, Echo>::list(),
      .metrics = {{"offset_ms", "Estimated offset", true},
                  {"uncertainty_ms", "Uncertainty", true},
                  {"true_offset_ms", "True offset (MOCK)", true},
                  {"wall_duration_ms", "Job, on the wall clock", true},
                  {"monotonic_duration_ms", "Job, on the monotonic clock", true},
                  {"ttl_fired_after_ms", "TTL fired after", true},
                  {"monotonic_gap_ms", "Monotonic gap (meaningless)", true},
                  {"aged_uncertainty_ms", "Uncertainty when used"}},
      .properties = {{"interval_holds_truth", Safety, "Interval holds the truth",
                      "The true offset lies within the estimate's uncertainty."},
                     {"duration_is_true", Safety, "Duration is true",
                      "The job's time on the chosen clock is within 1 ms of the truth."}},
      .fix = {text("Monotonic clock"), {{"time_with", "monotonic"}}},
      .unguarded = {text("Wall clock"), {{"time_with", "wall"}}},
      .chart = {"offset_ms", "out_latency", "work"},
      .thresholds = {"work", "ttl"},
      .realSkewGoesTo = "lww-skew",
      .nodes = nodes,
      .handles = handles,
      .run = run,
  };
}

}  // namespace faultline::clocks
