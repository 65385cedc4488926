#pragma once

#include "model/labs/lease/monitor.h"

namespace faultline::lease {

/// The shared resource, and the only place where a fence can work.
struct Store {
  using Handles = Signals<Read, Write>;
  struct Guards {
    TokenNumber highest = 0;
    std::array<OpSet, 2> seen;
  };
  struct Disk {
    NodeId writer = kNoNode;
    std::int64_t counter = 0;
    Guards guards;
  };

  Shared& lab;
  Disk& disk;
  Guards memory{};

  void on(Context& node, Read read) {
    if (lab.config.fence == Fence::ReadsAndWrites) {
      if (read.token < guards().highest) {
        node.note(Fate::Rejected, phrase("{} < {}", read.token, guards().highest));
        return node.reply(Reject{true});
      }
      raiseFence(node, read.token, read.madeUnder);
    }
    node.narrate(phrase("{} reads the counter as {}", node.mention(node.sender()), disk.counter));
    node.reply(Reading{disk.counter});
  }

  void on(Context& node, const Write& write) {
    const NodeId holder = node.sender();
    lab.monitor.arrived(write);
    if (lab.config.fence != Fence::None) {
      const TokenNumber highest = guards().highest;
      if (write.token < highest || (lab.config.fence == Fence::Strict && write.token == highest)) {
        node.note(Fate::Rejected, Text());
        lab.monitor.rejected(write, highest);
        return node.reply(Reject{false});
      }
      raiseFence(node, write.token, write.madeUnder);
    }
    if (lab.config.dedup && !guards().seen[slotOf(holder)].insert(node.name().op)) {
      node.note(Fate::Deduplicated, phrase("seen before"));
      node.narrate(phrase("{} has seen {}'s write number {} before, and skips it", node.me(), node.mention(holder),
                          node.name().op));
      lab.monitor.deduplicated(write);
    } else {
      apply(node, write);
    }
    node.reply(Ack{});
  }

  void describe(NodeState& state) const {
    const bool onDisk = lab.config.fenceOnDisk;
    const Guards& kept = onDisk ? disk.guards : memory;
    state.disk(text("last writer"), disk.writer == kNoNode ? "–" : holderName(disk.writer));
    if (lab.config.increments) state.disk(text("counter"), disk.counter);
    if (lab.config.fence != Fence::None) state.kept(onDisk, text("highest token"), kept.highest);
    if (lab.config.dedup) state.kept(onDisk, text("writes seen"), kept.seen[0].size() + kept.seen[1].size());
  }

 private:
  Guards& guards() { return lab.config.fenceOnDisk ? disk.guards : memory; }

  void raiseFence(const Context& node, TokenNumber token, GrantId madeUnder) {
    if (token == guards().highest) return;
    guards().highest = token;
    lab.monitor.fenceRaised(token, madeUnder);
    node.show(Row::SecondBelow, Tone::Neutral, diskOrMemory(lab.config.fenceOnDisk), valueLabel("fence at {}", token));
  }

  void apply(const Context& node, const Write& write) {
    const NodeId holder = node.sender();
    if (lab.config.increments) {
      node.show(Row::Below, toneOf(holder), Storage::Disk, valueLabel("counter = {}", write.counter));
    } else if (disk.writer != holder) {
      node.show(Row::Below, toneOf(holder), Storage::Disk, valueLabel("leader = {}", node.mention(holder)));
    }
    disk.writer = holder;
    disk.counter = write.counter;
    node.note(Fate::Applied, Text());
    node.narrate(phrase("{} applies {}'s write, with token {}", node.me(), node.mention(holder), write.token));
    lab.monitor.applied(write);
  }
};

}  // namespace faultline::lease
