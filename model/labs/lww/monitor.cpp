#include "model/labs/lww/monitor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace faultline::lww {

Monitor::Monitor(World& world, const Config& config) : world_(world), config_(config), writes_(config.writes.size()) {
  for (int op = 1; op <= std::ssize(writes_); ++op) {
    if (op == 1 || config.write(op).overlaps) release(op);
  }
  world.onCrash = [this](NodeId node, bool loseDisk) {
    if (node == config_.store() && loseDisk) held_.clear();
  };
}

void Monitor::release(int op) { world_.input<Begin>(config_.write(op).writer, config_.write(op).at, op); }

void Monitor::began(int op) {
  of(op).began = world_.now();
  const Planned& write = config_.write(op);
  if (op == 1 || write.overlaps || of(op - 1).acknowledged <= write.at) return;
  world_.pen().judge(
      write.writer, Fate::Noted, phrase("Write {} starts only now: it follows write {}'s ack", op, op - 1),
      phrase("{} starts write {}, which was set to follow the ack of write {}", writerName(write.writer), op, op - 1));
}

void Monitor::stamped(int op, const Stamp& stamp) {
  of(op).stamp = stamp;
  of(op).stampedAt = world_.now();
  if (config_.order != Order::CommitWait) return;
  // Where the writer takes true time to be, drawn on the axis of true time.
  const TrueTime latest{Duration{stamp.parts[0]}};
  const NodeId writer = config_.write(op).writer;
  const Interval interval{latest - 2 * config_.epsilon, latest};
  const bool isTrue = interval.touches(world_.now(), world_.now());
  boundWasFalse_ |= !isTrue;
  world_.pen().bandDuring({writer, Row::Below}, isTrue ? world_.nodes()[writer].tone : Tone::Bad, Storage::Truth,
                          phrase(isTrue ? "clock ± {}" : "clock ± {}: misses the truth", config_.epsilon), interval);
}

void Monitor::acknowledged(int op) {
  if (of(op).acknowledged != kNever) return;
  of(op).acknowledged = world_.now();
  if (op < std::ssize(writes_) && !config_.write(op + 1).overlaps) release(op + 1);
}

Text Monitor::whyLost(int op, int winner) const {
  const char* loser = writerName(config_.write(op).writer);
  const char* earlier = writerName(config_.write(winner).writer);
  const Fact& lost = of(op);
  const Fact& won = of(winner);
  if (config_.order == Order::Lamport || config_.order == Order::Hybrid) {
    return text(
        lost.stamp == won.stamp
            ? "{} had not read {}'s write, so the clocks say nothing of their order. The tie goes to the greater value."
            : "{} had not read {}'s write. With no causal link, a logical clock need not give the true order.",
        loser, earlier);
  }
  const Duration gap = lost.stampedAt - won.stampedAt;
  const Duration lead = Duration{won.stamp.parts[0] - lost.stamp.parts[0]} + gap;
  if (config_.order == Order::CommitWait) {
    return text("The clocks differ by {} (MOCK), so ε = {} is not a true bound and the wait is too short.", lead,
                config_.epsilon);
  }
  if (lead == gap)
    return text(
        "The clock of the earlier write leads by exactly the {} between them (MOCK), and the tie goes to the greater "
        "value.",
        gap);
  return text("{} wrote {} after {}, but the clock of the earlier write leads by {} (MOCK).", loser, gap, earlier,
              lead);
}

void Monitor::discarded(int op, int inFavourOf) {
  if (of(op).lost || of(inFavourOf).acknowledged > of(op).began) return;
  of(op).lost = true;
  ++lostWrites;
  const Planned& lost = config_.write(op);
  const Planned& won = config_.write(inFavourOf);
  if (!noLostWrite.violated() && world_.options().explain) lossCause_ = whyLost(op, inFavourOf);
  noLostWrite.violate(world_, phrase("Lost write: {} wrote later, but {}'s earlier write wins", writerName(lost.writer),
                                     writerName(won.writer)));
  if (!world_.options().recording) return;
  const Text comparison = text(of(op).stamp == of(inFavourOf).stamp ? "{} ties with {}" : "{} < {}",
                               config_.label(of(op).stamp), config_.label(of(inFavourOf).stamp));
  world_.pen().because(of(inFavourOf).storedIn);
  world_.pen().judge(config_.store(), Fate::Violating, text("Later, yet thrown away: {}", comparison),
                     text("The store throws away “{}”, which began after “{}” was acknowledged, since {}", lost.value,
                          won.value, comparison));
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
    const char* fate = std::ranges::count(held_, op) > 0 ? "kept"
                       : fact.lost                       ? "LOST"
                       : fact.storedIn != 0              ? "replaced"
                                                         : "not stored";
    table.rows.push_back({verbatim(config_.write(op).value),
                          fact.began == kNever ? text("never") : text("{}", fact.began),
                          fact.stampedAt == kNever ? verbatim("–") : config_.label(fact.stamp), text(fate)});
  }
  return table;
}

Conclusion Monitor::conclude() const {
  if (noLostWrite.violated()) return {noLostWrite.reason(), lossCause_};
  if (held_.empty()) return {text("The store holds nothing"), text("No write reached it and stayed.")};
  if (conflicts() > 0) {
    return {text("A conflict, in the open: the store keeps {} siblings", held_.size()),
            text("None had seen the others, so a reader must merge “{}”.", finalValue())};
  }
  const Text headline = text("No write is lost in this run: the store holds “{}”", finalValue());
  if (writes_.size() > 1 &&
      std::ranges::any_of(writes_, [](const Fact& fact) { return fact.acknowledged == kNever; })) {
    return {headline, text("Not every write was acknowledged, and one that follows it never starts.")};
  }
  if (boundWasFalse_)
    return {headline, text("That is luck: a clock is off by more than ε = {} (MOCK), so the wait promises nothing.",
                           config_.epsilon)};
  if (config_.order == Order::VersionVector)
    return {headline, text("It had seen every other write. One that it had not seen would be kept as a sibling.")};
  if (config_.order == Order::CommitWait)
    return {headline, text("A write that starts after another's ack gets a greater stamp. The wait costs 2ε: {} here.",
                           longestWait)};
  if (config_.order == Order::Wall)
    return {headline, text("No clock leads by more than the gap between two writes that follow each other.")};
  return {headline, text("A logical clock makes that certain only where each writer has read the write before.")};
}

}  // namespace faultline::lww
