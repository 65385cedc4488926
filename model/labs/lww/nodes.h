#pragma once

#include "model/labs/lww/monitor.h"
#include "model/parts/op_set.h"

namespace faultline::lww {

/// Stamps its writes, and sends them to the store.
struct Writer {
  struct CommitWait {
    static inline const Signal signal{"commit wait", SignalRole::Wait};
    Stamp stamp;
    Duration epsilon;
    Text label() const { return text("commit wait: 2ε = {}", 2 * epsilon); }
  };
  using Handles = Signals<Begin, Reading, CommitWait, Ack>;
  struct Disk {
    Stamp logical;
  };

  Shared& lab;
  Disk& disk;
  std::vector<int> reading{};
  OpSet sent{};

  void on(Context& node, Begin) {
    const int op = node.name().op;
    lab.monitor.began(op);
    if (!lab.config.write(op).readFirst) return write(node, op);
    reading.push_back(op);
    node.send(lab.config.store(), {op, 1}, Read{});
  }

  void on(Context& node, const Reading& value) {
    if (std::erase(reading, node.name().op) == 0) return node.ignore();
    disk.logical = disk.logical.mergedWith(value.stamp, lab.config.order);
    write(node, node.name().op);
  }

  void on(Context& node, const CommitWait& wait) { send(node, node.name().op, wait.stamp); }

  void on(Context& node, Ack) {
    if (!sent.contains(node.name().op)) return node.ignore();
    node.narrate(phrase("{}'s write is acknowledged", node.me()));
    lab.monitor.acknowledged(node.name().op);
  }

  void describe(NodeState& state) const {
    const Order order = lab.config.order;
    if (order != Order::Wall && order != Order::CommitWait)
      state.disk(text("logical clock"), lab.config.label(disk.logical));
    state.memory(text("writes sent"), sent.size());
  }

 private:
  Stamp nextStamp(const Context& node) {
    const std::int64_t wall = node.wall().time_since_epoch().count();
    auto& logical = disk.logical.parts;
    switch (lab.config.order) {
      case Order::Wall: return {{wall}};
      case Order::CommitWait: return {{wall + lab.config.epsilon.count()}};
      case Order::Lamport: ++logical[0]; break;
      case Order::VersionVector: ++logical[static_cast<std::size_t>(node.self())]; break;
      case Order::Hybrid:
        logical = wall > logical[0] ? Stamp{{wall}}.parts : Stamp{{logical[0], logical[1] + 1}}.parts;
        break;
    }
    return disk.logical;
  }

  void write(Context& node, int op) {
    const Stamp stamp = nextStamp(node);
    lab.monitor.stamped(op, stamp);
    if (node.pen().writing())
      node.narrate(text("{} stamps “{}” with {}", node.me(), lab.config.write(op).value, lab.config.label(stamp)));
    if (lab.config.order != Order::CommitWait) return send(node, op, stamp);
    node.when(WallTime{Duration{stamp.parts[0]} + lab.config.epsilon}, CommitWait{stamp, lab.config.epsilon}, {op});
  }

  void send(Context& node, int op, const Stamp& stamp) {
    sent.insert(op);
    lab.monitor.sent(op);
    node.send(lab.config.store(), {op, 1}, Write{stamp, lab.config.order, lab.config.writers});
  }
};

/// Keeps the greatest stamp or, with version vectors, every version that no other has seen.
struct Store {
  using Handles = Signals<Read, Write>;
  struct Version {
    int op;
    Stamp stamp;
  };
  struct Disk {
    std::vector<Version> versions;
  };

  Shared& lab;
  Disk& disk;

  void on(Context& node, Read) {
    Stamp seen = disk.versions.empty() ? Stamp{} : disk.versions.front().stamp;
    for (const Version& version : disk.versions) seen = seen.mergedWith(version.stamp, lab.config.order);
    node.reply(Reading{seen});
  }

  void on(Context& node, const Write& write) {
    const Version offered{node.name().op, write.stamp};
    node.reply(Ack{});
    lab.monitor.arrived(offered.op);
    if (std::ranges::count(disk.versions, offered.op, &Version::op) > 0)
      return node.note(Fate::Deduplicated, phrase("same write"));
    const auto better = std::ranges::find_if(disk.versions, [&](const Version& kept) { return beats(kept, offered); });
    if (better != disk.versions.end()) {
      node.note(Fate::Rejected, Text());
      return lab.monitor.discarded(offered.op, better->op);
    }
    node.note(Fate::Applied, Text());
    node.narrate(phrase("{} keeps “{}”", node.me(), lab.config.write(offered.op).value));
    lab.monitor.stored(offered.op);
    std::erase_if(disk.versions, [&](const Version& kept) {
      if (beats(offered, kept)) lab.monitor.discarded(kept.op, offered.op);
      return beats(offered, kept);
    });
    disk.versions.push_back(offered);
    report(node);
  }

  void describe(NodeState& state) const {
    if (disk.versions.empty()) state.disk(text("value"), text("none"));
    for (const Version& version : disk.versions)
      state.disk(verbatim(lab.config.write(version.op).value), lab.config.label(version.stamp));
  }

 private:
  bool beats(const Version& a, const Version& b) const {
    if (lab.config.order == Order::VersionVector) return a.stamp != b.stamp && a.stamp.covers(b.stamp);
    return std::tie(a.stamp, lab.config.write(a.op).value, a.op) >
           std::tie(b.stamp, lab.config.write(b.op).value, b.op);
  }

  void report(const Context& node) {
    std::vector<int> ops;
    std::vector<Text> values;
    for (const Version& version : disk.versions) {
      ops.push_back(version.op);
      values.push_back(text("“{}”", lab.config.write(version.op).value));
    }
    const Tone tone = ops.size() > 1 ? Tone::Warning : actorTone(node.sender());
    node.show(Row::Below, tone, Storage::Disk, joined(values, " | "));
    lab.monitor.holds(std::move(ops));
  }
};

}  // namespace faultline::lww
