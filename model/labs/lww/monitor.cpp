#include "model/labs/lww/monitor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace faultline::lww {

Monitor::Monitor(World& world, const Config& config) : world_(world), config_(config), writes_(config.writes.size()) {
  for (int op = 1; op <= std::ssize(writes_); ++op) {
    if (op == 1 || config.write(op).overlaps) release(op);
  }
  world.onCrash = [this](NodeId node, bool loseDisk) { crashed(node, loseDisk); };
}

void Monitor::crashed(NodeId node, bool loseDisk) {
  if (!loseDisk) return;
  anyDiskWasLost_ = true;
  if (node != config_.store()) {
    stampsForgotten_[node] = stampsMade_[node];
    return;
  }
  if (wiped_ == 0 && !held_.empty()) wiped_ = held_.front();
  held_.clear();
}

Duration Monitor::clockError(int op, TrueTime at) const {
  return world_.clock(config_.write(op).writer).wall(at).time_since_epoch() - at.time_since_epoch();
}

void Monitor::sent(int op) {
  of(op).sentAt = world_.now();
  longestWait = std::max(longestWait, world_.now() - of(op).stampedAt);
}

void Monitor::release(int op) { world_.input<Begin>(config_.write(op).writer, config_.write(op).at, op); }

void Monitor::began(int op) {
  of(op).began = world_.now();
  const Planned& write = config_.write(op);
  if (op == 1 || write.overlaps || of(op - 1).acknowledged <= write.at) return;
  world_.pen().judge(
      write.writer, Fate::Noted, phrase("Write {} starts only now: it follows write {}'s ack", op, op - 1),
      phrase("{} starts write {}, which was set to follow the ack of write {}", writerOf(op), op, op - 1));
}

void Monitor::stamped(int op, const Stamp& stamp) {
  of(op).stamp = stamp;
  of(op).stampedAt = world_.now();
  const NodeId writer = config_.write(op).writer;
  of(op).forgotten = stampsForgotten_[writer];
  stampsMade_[writer] = stampsMade_[writer].mergedWith(stamp, config_.order);
  if (config_.order != Order::CommitWait || !world_.pen().drawsBands()) return;

  // Where the writer takes true time to be, drawn on the axis of true time.
  const TrueTime latest{Duration{stamp.parts[0]}};
  const auto draw = [&](Tone tone, const char* label) {
    world_.pen().bandDuring({writer, Row::Below}, tone, Storage::Truth, phrase(label, config_.epsilon),
                            {latest - 2 * config_.epsilon, latest});
  };
  const Duration error = std::chrono::abs(clockError(op, world_.now()));
  if (error < config_.epsilon) return draw(world_.nodes()[writer].tone, "clock ± {}");
  if (error == config_.epsilon) return draw(Tone::Warning, "clock ± {}: the truth is on its very edge");
  draw(Tone::Bad, "clock ± {}: misses the truth");
}

void Monitor::acknowledged(int op) {
  if (of(op).acknowledged != kNever) return;
  of(op).acknowledged = world_.now();
  if (op < std::ssize(writes_) && !config_.write(op + 1).overlaps) release(op + 1);
}

void Monitor::discarded(int op, int inFavourOf) {
  if (of(op).lost) return;
  if (of(inFavourOf).acknowledged > of(op).began) {
    if (overlap_.loser == 0 && of(op).began > of(inFavourOf).began) overlap_ = {op, inFavourOf};
    return;
  }
  of(op).lost = true;
  ++lostWrites;
  const Planned& lost = config_.write(op);
  const Planned& won = config_.write(inFavourOf);
  const auto reason = phrase("Lost write: {} wrote later, but {}'s earlier write wins (write {} gives way to write {})",
                             writerOf(op), writerOf(inFavourOf), op, inFavourOf);
  if (noLostWrite.violate(world_, {.op = op}, reason)) loss_ = {op, inFavourOf};
  if (!world_.options().recording) return;
  const Text comparison = text(of(op).stamp == of(inFavourOf).stamp ? "{} ties with {}" : "{} < {}",
                               config_.label(of(op).stamp), config_.label(of(inFavourOf).stamp));
  world_.pen().because(of(inFavourOf).storedIn);
  world_.pen().judge(config_.store(), Fate::Violating, text("Later, yet thrown away: {}", comparison),
                     text("{} throws away “{}”, which began after “{}” was acknowledged, since {}",
                          world_.mention(config_.store()), lost.value, won.value, comparison));
}

std::string Monitor::finalValue() const {
  std::vector<std::string_view> values;
  values.reserve(held_.size());
  for (const int op : held_) values.push_back(config_.write(op).value);
  std::ranges::sort(values);
  return fmt::to_string(fmt::join(values, " | "));
}

std::optional<Duration> Monitor::wallStamp(int op) const {
  if (config_.order != Order::Wall || of(op).stampedAt == kNever) return {};
  return Duration{of(op).stamp.parts[0]};
}

Table Monitor::trueOrder() const {
  std::vector<int> ops(writes_.size());
  std::iota(ops.begin(), ops.end(), 1);
  std::ranges::stable_sort(ops, {}, [this](int op) { return of(op).began; });
  Table table{text("The writes, in their true order"), {text("Write"), text("Began at"), text("Stamp"), text("Fate")}};
  for (const int op : ops) {
    const Fact& fact = of(op);
    const char* fate = fact.storedIn != 0 ? "stored for a time" : "not stored";
    if (fact.lost) fate = "LOST";
    if (std::ranges::count(held_, op) > 0) fate = "kept";
    table.rows.push_back({verbatim(config_.write(op).value),
                          fact.began == kNever ? text("never") : text("{}", fact.began),
                          fact.stampedAt == kNever ? verbatim("–") : config_.label(fact.stamp), text(fate)});
  }
  return table;
}

}  // namespace faultline::lww
