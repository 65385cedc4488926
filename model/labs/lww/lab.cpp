#include "model/scenario/lab.h"
#include "model/labs/lww/nodes.h"

namespace faultline::lww {
namespace {

constexpr std::size_t kMostWrites = 1000;

std::vector<Planned> plannedWrites(const Params& params) {
  std::vector<Planned> writes;
  for (const Value& record : params["writes"].as<Value::List>()) {
    const Value::List& fields = record.as<Value::List>();
    writes.push_back({fields[0].as<std::string>().front() - 'A', TrueTime{fields[1].as<Duration>()},
                      fields[2].as<std::string>(), fields[3].as<bool>(), fields[4].as<bool>()});
  }
  return writes;
}

int writerCount(const Params& params) {
  return std::ranges::count(plannedWrites(params), 2, &Planned::writer) > 0 ? 3 : 2;
}

std::vector<NodeSpec> nodes(const Params& params) {
  std::vector<NodeSpec> all;
  for (NodeId writer = 0; writer < writerCount(params); ++writer) {
    all.push_back({writerName(writer), verbatim(writerName(writer)), static_cast<Tone>(writer)});
    if (params.is("order_by", "commit_wait")) all.back().rows = {Row::Below};
  }
  all.push_back({"store", text("Store"), Tone::Neutral, {Row::Below}});
  return all;
}

std::vector<Handle> handles(const Params& params) {
  std::vector<Handle> all;
  for (NodeId writer = 0; writer < writerCount(params); ++writer) {
    all.push_back({Handle::Kind::Ruler, writer});
    all.push_back({Handle::Kind::Pins, writer, "writes", "write"});
  }
  return all;
}

std::optional<Conflict> conflict(const Params& params) {
  const std::size_t writes = params["writes"].as<Value::List>().size();
  if (writes >= 1 && writes <= kMostWrites) return std::nullopt;
  return Conflict{"writes", text("there are {} writes; list 1 to {}", writes, kMostWrites)};
}

void run(const Params& params, World& world, Outcome& outcome) {
  Shared lab(world, {params.choice<Order>("order_by"), params.duration("epsilon"), writerCount(params),
                     plannedWrites(params)});
  for (int writer = 0; writer < lab.config.writers; ++writer) addNode<Writer>(world, lab);
  addNode<Store>(world, lab);
  world.setLatency(params.duration("latency"));
  world.run();

  const Monitor& seen = lab.monitor;
  outcome.metrics = {seen.finalValue(),          measured(seen.lostWrites),
                     measured(seen.conflicts()), toMillis(seen.longestWait),
                     seen.wallStamp(1),          seen.wallStamp(static_cast<int>(lab.config.writes.size()))};
  outcome.findings = {seen.noLostWrite.finding(seen.anyStored())};
  if (world.options().explain) seen.conclude(outcome);
}

}  // namespace

Lab declare() {
  using List = Value::List;
  return {
      .name = "lww",
      .title = "Last write wins",
      .summary = "With skewed clocks, the last write may not be the one that wins.",
      .params =
          {
              choice("order_by", "Order writes by", "What each write is stamped with. The store keeps the greatest.",
                     {{"wall", "Wall clock"},
                      {"lamport", "Lamport"},
                      {"hlc", "Hybrid clock"},
                      {"version_vector", "Version vector"},
                      {"commit_wait", "Commit wait"}})
                  .guard(),
              duration("epsilon", "Clock bound ε", "For commit wait: the most that any clock is taken to be off.",
                       250ms, 500ms),
              duration("latency", "Latency", "How long every message takes.", 20ms, 100ms),
              records("writes", "Writes",
                      "Each starts at its time, or when the one before is acknowledged if that is later.",
                      {choice("node", "Writer", "The node that writes.", {{"A", "A"}, {"B", "B"}, {"C", "C"}}).needed(),
                       duration("at", "Time of write", "In true time.", 0s, 2s).usually(0.8, 1.6).needed(),
                       words("value", "Value", "What is written.").needed(),
                       flag("read_first", "Reads first", "It reads the store, and is stamped after that.", false),
                       flag("overlap", "May overlap", "It does not wait for the write before it.", false)},
                      {List{"B", 1s, "from-B", false, false}, List{"A", 1100ms, "from-A", false, false}})
                  .featured(),
          },
      .messages = Signals<Read, Reading, Write, Ack>::list(),
      .metrics = {{"final_value", "Final value", true, true},
                  {"lost_writes", "Lost writes", true},
                  {"conflicts", "Conflicts"},
                  {"commit_wait_ms", "Longest commit wait"},
                  {"first_stamp_ms", "First write's stamp"},
                  {"last_stamp_ms", "Last write's stamp"}},
      .properties = {{"no_lost_write", Property::Kind::Safety, "No lost write",
                      "No write is thrown away for one that was acknowledged before it began."}},
      .fix = {text("Version vectors"), {{"order_by", "version_vector"}}},
      .unguarded = {text("Wall clock"), {{"order_by", "wall"}}},
      .chart = {"lost_writes", "latency", "writes.2.at"},
      .thresholds = {"epsilon"},
      .nodes = nodes,
      .handles = handles,
      .conflict = conflict,
      .run = run,
  };
}

}  // namespace faultline::lww
