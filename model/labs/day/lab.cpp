// The lease lab's nodes over a day, with pauses that strike whoever holds the lease.
#include "model/labs/lease/common.h"
#include "model/scenario/system.h"

namespace faultline::day {
namespace {

using namespace lease;

/// Plans the pauses, and counts those that outlast the lease.
class Pauses {
 public:
  Pauses(const Params& params, World& world, const Monitor& monitor) : world_(world), monitor_(monitor) {
    const int pauses = params.count("pauses");
    const double slice = params.count("writes") * toSeconds(params.duration("write_every")) / std::max(pauses, 1);
    const auto shortest = std::chrono::ceil<std::chrono::seconds>(params.duration("pause_min"));
    const auto lengths =
        (std::chrono::floor<std::chrono::seconds>(params.duration("pause_max")) - shortest).count() + 1;
    for (int i = 0; i < pauses; ++i) {
      RandomStream draw = world.draw(RandomStream::purpose("pause")).about(i);
      const TrueTime at{fromSeconds((i + draw.uniform() / 2) * slice)};
      const Duration length = shortest + 1s * static_cast<std::int64_t>(draw.uniform() * static_cast<double>(lengths));
      world.cue(at, [this, length] { strike(length); });
    }
  }

  std::int64_t lateWakeups = 0;
  Duration longest{};

 private:
  void strike(Duration length) {
    const NodeId holder = monitor_.lastHolder();
    longest = std::max(longest, length);
    world_.pauseNow(holder, length);
    world_.cue(world_.now() + length,
               [this, holder] { lateWakeups += world_.now() > monitor_.leaseEnd(holder) ? 1 : 0; });
  }

  World& world_;
  const Monitor& monitor_;
};

std::optional<Conflict> conflict(const Params& params) {
  using std::chrono::seconds;
  if (std::chrono::ceil<seconds>(params.duration("pause_min")) <= params.duration("pause_max")) return std::nullopt;
  return Conflict{"pause_max", text("no whole number of seconds lies from pause_min to pause_max; raise pause_max")};
}

Conclusion explainStaleWrites(const Monitor& seen, int writes) {
  Conclusion conclusion = seen.explainStaleWrite();
  conclusion.headline = text(seen.staleWrites == 1 ? "{} stale write among {}: it landed at {}"
                                                   : "{} stale writes among {}: the first landed at {}",
                             seen.staleWrites, writes, seen.firstStale.stale.at);
  return conclusion;
}

Conclusion conclusionOf(const Config& config, const Monitor& seen, const Pauses& pauses, int writes) {
  const std::optional<Rejection>& rejection = seen.mainRejection();
  if (rejection && rejection->kind == Rejection::Kind::EqualToken) {
    return {text("The fence rejects the rightful holder: only {} of {} writes land", seen.appliedWrites, writes),
            seen.explainRejection(*rejection).claims};
  }
  const Text wakeups = plural(pauses.lateWakeups, "{} pause outlasts the lease", "{} pauses outlast the lease");
  Conclusion conclusion{text("{}, and no write is stale in this run", wakeups)};
  if (seen.rejectedWrites > 0) {
    conclusion.headline = text("{}: the fence rejects {}, and none is stale", wakeups,
                               plural(seen.rejectedWrites, "{} write", "{} writes"));
  }
  if (config.work < config.writeEvery) {
    conclusion.claim("odds", text("A pause can make a write stale if it strikes between the check of the lease and the "
                                  "sending of the write, which is {} in every {}.",
                                  config.work, config.writeEvery));
  }
  conclusion.claim("teaching_numbers", "These numbers are chosen for teaching, and are not a measurement.");
  return conclusion;
}

Exhibit funnelOf(const Monitor& seen, const Pauses& pauses) {
  const auto bar = [](const char* label, std::int64_t count, Tone tone) {
    return Bars::Bar{text(label), static_cast<double>(count), text("{}", count), tone};
  };
  return {text("Funnel"), Bars{text("From pauses to harm"),
                               {bar("Late wake-ups", pauses.lateWakeups, Tone::Warning),
                                bar("Stale arrivals", seen.staleArrivals, Tone::First),
                                bar("Rejected", seen.rejectedWrites, Tone::Good),
                                bar("Stale, and landed", seen.staleWrites, Tone::Bad)}}};
}

Config configure(const Params& params) {
  Config config = commonConfig(params);
  config.sharedWrites = params.count("writes");
  config.writeEvery = params.duration("write_every");
  return config;
}

class DaySystem final : public System {
 public:
  DaySystem(const Params& params, World& world) : lab_(world, configure(params)), pauses_(params, world, lab_.monitor) {
    const Config& config = lab_.config;
    addNodes(world, lab_);
    world.setLatency(params.duration("latency"));
    // A holder that is cut off asks for ever, so the run needs an end: far beyond any that finishes its writes.
    const Duration slowest = config.writeEvery + config.work + 2 * params.duration("latency");
    const double allowance = 2 * config.sharedWrites * toSeconds(slowest) +
                             (params.count("pauses") + 2) * toSeconds(params.duration("pause_max") + 2 * config.lease);
    world.setHorizon(TrueTime{fromSeconds(allowance)});
    world.expectEndAt(TrueTime{fromSeconds(config.sharedWrites * toSeconds(config.writeEvery))});
  }

  void reportFindings(Report& report) const override {
    const Monitor& seen = lab_.monitor;
    report.finding("no_stale_write", seen.noStaleWrite.finding(seen.appliedWrites > 0));
  }

  void reportMetrics(Report& report) const override {
    const Monitor& seen = lab_.monitor;
    const auto wakeups = static_cast<double>(pauses_.lateWakeups);
    report.metric("writes", lab_.sharedWritesStarted);
    report.metric("late_wakeups", pauses_.lateWakeups);
    report.metric("longest_pause_ms", pauses_.longest);
    report.metric("stale_arrivals", seen.staleArrivals);
    report.metric("stale_writes", seen.staleWrites);
    report.metric("rejected_writes", seen.rejectedWrites);
    report.metric("stale_per_10k_wakeups", wakeups == 0 ? 0 : 1e4 * static_cast<double>(seen.staleWrites) / wakeups);
    report.metric("overlapping_holders", seen.overlaps);
    report.metric("applied_writes", seen.appliedWrites);
  }

  Conclusion explain(std::string_view) const override {
    return explainStaleWrites(lab_.monitor, lab_.sharedWritesStarted);
  }
  Conclusion conclude() const override {
    return conclusionOf(lab_.config, lab_.monitor, pauses_, lab_.sharedWritesStarted);
  }
  std::vector<Exhibit> exhibits() const override { return {funnelOf(lab_.monitor, pauses_)}; }
  void addClosingMarks() const override { lab_.monitor.addClosingMarks(); }

 private:
  Shared lab_;
  Pauses pauses_;
};

}  // namespace

LabDefinition define() {
  using enum Metric::Unit;
  return {
      .name = "day",
      .title = "A day of writes",
      .summary = "How rare a stale write is, and how certain.",
      .params =
          commonFields(24ms, 2ms) +
          std::vector{
              count("pauses", "Pauses", "One in each equal slice of the day, on whoever holds the lease.", 90, 0,
                    10'000)
                  .usually(0, 300)
                  .featured(),
              duration("pause_min", "Shortest pause", "Each pause is a whole number of seconds.", 16s, 23s),
              duration("pause_max", "Longest pause", "Each pause is a whole number of seconds.", 23s, 60s)
                  .usually(16, 60),
              count("writes", "Writes", "How many are started in all.", 240'000, 1, 1e9).usually(1000, 500'000),
              duration("write_every", "A write every", "How often the holder starts a write.", 360ms, 1s).positive(),
          },
      .messages = Signals<Acquire, Grant, Busy, Renew, Renewed, Refused, Write, Ack, Reject>::list(),
      .metrics = {{.key = "writes", .label = "Writes started", .featured = true},
                  {.key = "late_wakeups", .label = "Late wake-ups", .featured = true},
                  {.key = "longest_pause_ms", .label = "Longest pause", .unit = Milliseconds, .featured = true},
                  {.key = "stale_arrivals", .label = "Stale arrivals"},
                  {.key = "stale_writes", .label = "Stale writes landed", .featured = true},
                  {.key = "rejected_writes", .label = "Rejected writes", .featured = true},
                  {.key = "stale_per_10k_wakeups", .label = "Stale per 10,000 wake-ups", .featured = true},
                  {.key = "overlapping_holders", .label = "Overlaps, by own clocks", .featured = true},
                  {.key = "applied_writes", .label = "Writes applied"}},
      .properties = {noStaleWrite()},
      .fix = {"Fence", {{"fence", "writes"}}},
      .unguarded = {"No fence", {{"fence", "none"}}},
      .chart = {.metric = "stale_writes", .against = "seed", .mapAgainst = "lease"},
      .thresholds = {"timeout", "lease"},
      .progressMetric = "applied_writes",
      .nodes = commonNodes,
      .conflict = conflict,
      .fewestEvents = [](const Params& params) { return 3.0 * params.count("writes"); },
      .build = buildSystem<DaySystem>,
  };
}

}  // namespace faultline::day
