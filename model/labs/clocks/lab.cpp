#include "model/labs/clocks/nodes.h"
#include "model/scenario/system.h"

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

Config configure(const Params& params) {
  return {.samples = params.count("samples"),
          .processing = params.duration("processing"),
          .jobAt = params.duration("job_at"),
          .work = params.duration("work"),
          .ttl = params.duration("ttl"),
          .sampleTimeout = params.duration("sample_timeout"),
          .useAfter = params.duration("use_after"),
          .mostDriftPpm = params.number("max_drift"),
          .timesOnWall = params.is("time_with", "wall"),
          .oneHost = params.is("hosts", "one")};
}

class ClocksSystem final : public System {
 public:
  ClocksSystem(const Params& params, World& world) : lab_(world, configure(params)) {
    addNode<Measurer>(world, lab_);
    addNode<Reference>(world, lab_);
    world.setLatencyFrom(kA, params.duration("out_latency"));
    world.setLatencyFrom(kB, params.duration("back_latency"));
  }

  void reportFindings(Report& report) const override {
    const Monitor& seen = lab_.monitor;
    report.finding("interval_holds_truth", seen.intervalHoldsTruth());
    report.finding("duration_is_true", seen.durationIsTrue.finding(seen.wallDuration.has_value()));
  }

  void reportMetrics(Report& report) const override {
    const Monitor& seen = lab_.monitor;
    if (seen.best) {
      report.metric("offset_ms", seen.best->sample.offset());
      report.metric("uncertainty_ms", seen.best->sample.uncertainty());
      report.metric("true_offset_ms", seen.best->truth);
    }
    report.metric("wall_duration_ms", seen.wallDuration);
    report.metric("monotonic_duration_ms", seen.monotonicDuration);
    report.metric("ttl_fired_after_ms", seen.ttlFiredAfter);
    report.metric("monotonic_gap_ms", seen.monotonicGap);
    if (seen.aged) report.metric("aged_uncertainty_ms", seen.aged->uncertainty);
  }

  Conclusion explain(std::string_view property) const override {
    return property == "duration_is_true" ? lab_.monitor.explainFalseDuration() : lab_.monitor.explainMissedTruth();
  }
  Conclusion conclude() const override { return lab_.monitor.conclude(); }
  std::vector<Exhibit> exhibits() const override { return lab_.monitor.exhibits(); }

 private:
  Shared lab_;
};

}  // namespace

LabDefinition define() {
  using enum Metric::Unit;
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
      .metrics =
          {{.key = "offset_ms", .label = "Estimated offset", .unit = Milliseconds, .featured = true},
           {.key = "uncertainty_ms", .label = "Uncertainty", .unit = Milliseconds, .featured = true},
           {.key = "true_offset_ms", .label = "True offset (simulated)", .unit = Milliseconds, .featured = true},
           {.key = "wall_duration_ms", .label = "Job, on the wall clock", .unit = Milliseconds, .featured = true},
           {.key = "monotonic_duration_ms",
            .label = "Job, on the monotonic clock",
            .unit = Milliseconds,
            .featured = true},
           {.key = "ttl_fired_after_ms", .label = "TTL fired after", .unit = Milliseconds, .featured = true},
           {.key = "monotonic_gap_ms", .label = "Gap between uptimes", .unit = Milliseconds, .featured = true},
           {.key = "aged_uncertainty_ms", .label = "Uncertainty when used", .unit = Milliseconds}},
      .properties = {{.key = "interval_holds_truth",
                      .kind = Safety,
                      .label = "Interval holds the truth",
                      .promise = "The true offset lies within the estimate's uncertainty."},
                     {.key = "duration_is_true",
                      .kind = Safety,
                      .label = "Duration is true",
                      .promise = "The job's time on the chosen clock is within 1 ms of the truth."}},
      .fix = {"Monotonic clock", {{"time_with", "monotonic"}}},
      .unguarded = {"Wall clock", {{"time_with", "wall"}}},
      .chart = {.metric = "offset_ms", .against = "out_latency", .mapAgainst = "work"},
      .thresholds = {"work", "ttl"},
      .realSkewGoesTo = "lww-skew",
      .nodes = nodes,
      .handles = handles,
      .build = buildSystem<ClocksSystem>,
  };
}

}  // namespace faultline::clocks
