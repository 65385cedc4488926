#include "model/labs/lww/nodes.h"
#include "model/scenario/system.h"

namespace faultline::lww {
namespace {

constexpr std::size_t kMostWrites = 1000;

constexpr NodeId kThirdWriter = 2;
constexpr std::array kWriters{Named<NodeId>{0, "A", "A"}, Named<NodeId>{1, "B", "B"}, Named{kThirdWriter, "C", "C"}};
constexpr std::array kOrders{Named{Order::Wall, "wall", "Wall clock"}, Named{Order::Lamport, "lamport", "Lamport"},
                             Named{Order::Hybrid, "hlc", "Hybrid clock"},
                             Named{Order::VersionVector, "version_vector", "Version vector"},
                             Named{Order::CommitWait, "commit_wait", "Commit wait"}};

std::vector<Planned> plannedWrites(const Params& params) {
  std::vector<Planned> writes;
  for (std::size_t i = 0, count = params.recordCount("writes"); i < count; ++i) {
    const Params write = params.record("writes", i);
    writes.push_back({.writer = write.chosen("node", kWriters),
                      .at = write.moment("at"),
                      .value = write.word("value"),
                      .readFirst = write.flag("read_first"),
                      .overlaps = write.flag("overlap")});
  }
  return writes;
}

/// The third writer exists only if it writes.
int writerCount(const Params& params) {
  for (std::size_t i = 0, count = params.recordCount("writes"); i < count; ++i) {
    if (params.record("writes", i).chosen("node", kWriters) == kThirdWriter) return 3;
  }
  return 2;
}

std::vector<NodeSpec> nodes(const Params& params) {
  std::vector<NodeSpec> all;
  for (NodeId writer = 0; writer < writerCount(params); ++writer) {
    all.push_back({writerName(writer), verbatim(writerName(writer)), actorTone(writer)});
    if (params.is("order_by", "commit_wait")) all.back().rows = {Row::Below};
  }
  all.push_back({.name = "store", .label = "Store", .rows = {Row::Below}, .inSentence = "the store"});
  return all;
}

std::vector<Handle> handles(const Params& params) {
  std::vector<Handle> all;
  for (NodeId writer = 0; writer < writerCount(params); ++writer) {
    all.push_back({Handle::Kind::Ruler, writer});
    all.push_back({Handle::Kind::Pins, writer, "writes", "write", "writes"});
  }
  return all;
}

std::optional<Conflict> conflict(const Params& params) {
  const std::size_t writes = params.recordCount("writes");
  if (writes >= 1 && writes <= kMostWrites) return std::nullopt;
  return Conflict{"writes", text("there are {} writes; list 1 to {}", writes, kMostWrites)};
}

Config configure(const Params& params) {
  return {.order = params.chosen("order_by", kOrders),
          .epsilon = params.duration("epsilon"),
          .writers = writerCount(params),
          .writes = plannedWrites(params)};
}

class LwwSystem final : public System {
 public:
  LwwSystem(const Params& params, World& world) : lab_(world, configure(params)) {
    for (int writer = 0; writer < lab_.config.writers; ++writer) addNode<Writer>(world, lab_);
    addNode<Store>(world, lab_);
    world.setLatency(params.duration("latency"));
  }

  void reportFindings(Report& report) const override {
    const Monitor& seen = lab_.monitor;
    report.finding("no_lost_write", seen.noLostWrite.finding(seen.anyStored()));
  }

  void reportMetrics(Report& report) const override {
    const Monitor& seen = lab_.monitor;
    report.metric("final_value", seen.finalValue());
    report.metric("lost_writes", seen.lostWrites);
    report.metric("conflicts", seen.conflicts());
    report.metric("commit_wait_ms", seen.longestWait);
    report.metric("first_stamp_ms", seen.wallStamp(1));
    report.metric("last_stamp_ms", seen.wallStamp(static_cast<int>(lab_.config.writes.size())));
  }

  Conclusion explain(std::string_view) const override { return lab_.monitor.explainLostWrite(); }
  Conclusion conclude() const override { return lab_.monitor.conclude(); }
  std::vector<Exhibit> exhibits() const override { return lab_.monitor.exhibits(); }

 private:
  Shared lab_;
};

}  // namespace

LabDefinition define() {
  using enum Metric::Unit;
  using List = Value::List;
  return {
      .name = "lww",
      .title = "Last write wins",
      .summary = "With skewed clocks, the last write may not be the one that wins.",
      .params =
          {
              choice("order_by", "Order writes by", "What each write is stamped with. The store keeps the greatest.",
                     kOrders)
                  .guard(),
              duration("epsilon", "Clock bound ε", "For commit wait: every clock is taken to be off by less than this.",
                       250ms, 500ms),
              duration("latency", "Latency", "How long every message takes.", 20ms, 100ms),
              records("writes", "Writes",
                      "Each starts at its time, or when the one before is acknowledged if that is later.",
                      {choice("node", "Writer", "The node that writes.", kWriters).needed(),
                       duration("at", "Time of write", "In true time.", 0s, 2s).usually(0.8, 1.6).needed(),
                       words("value", "Value", "What is written.").needed(),
                       flag("read_first", "Reads first", "It reads the store, and is stamped after that.", false),
                       flag("overlap", "May overlap", "It does not wait for the write before it.", false)},
                      {List{"B", 1s, "from-B", false, false}, List{"A", 1100ms, "from-A", false, false}})
                  .placedBy("node", "at")
                  .featured(),
          },
      .messages = Signals<Read, Reading, Write, Ack>::list(),
      .metrics = {{.key = "final_value", .label = "Final value", .unit = Word, .featured = true},
                  {.key = "lost_writes", .label = "Lost writes", .featured = true},
                  {.key = "conflicts", .label = "Conflicts"},
                  {.key = "commit_wait_ms", .label = "Longest commit wait", .unit = Milliseconds},
                  {.key = "first_stamp_ms", .label = "First write's stamp", .unit = Milliseconds},
                  {.key = "last_stamp_ms", .label = "Last write's stamp", .unit = Milliseconds}},
      .properties = {{.key = "no_lost_write",
                      .kind = Property::Kind::Safety,
                      .label = "No lost write",
                      .promise = "No write is thrown away for one that was acknowledged before it began."}},
      .fix = {"Version vectors", {{"order_by", "version_vector"}}},
      .unguarded = {"Wall clock", {{"order_by", "wall"}}},
      .chart = {.metric = "lost_writes", .against = "latency", .mapAgainst = "writes.2.at"},
      .thresholds = {"epsilon"},
      .nodes = nodes,
      .handles = handles,
      .conflict = conflict,
      .build = buildSystem<LwwSystem>,
  };
}

}  // namespace faultline::lww
