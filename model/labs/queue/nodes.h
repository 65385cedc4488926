#pragma once

#include <deque>
#include <map>

#include "model/labs/queue/monitor.h"
#include "model/parts/op_set.h"

namespace faultline::queue {

/// Publishes messages, and keeps each on disk until some delivery of it is acknowledged.
struct Broker {
  struct Publish {
    static inline const Signal signal{"publish", SignalRole::Hidden};
  };
  struct Redeliver {
    static inline const Signal signal{"redelivery", SignalRole::Hidden};
  };
  struct Replay {
    static inline const Signal signal{"replay", SignalRole::Hidden};
  };
  using Handles = Signals<Start, Publish, Redeliver, Replay, Ack>;
  struct Disk {
    int published = 0;
    bool replayed = false;
    std::map<int, int> unacknowledged;  // message → deliveries so far
  };

  Shared& lab;
  Disk& disk;
  std::map<int, Ticket> redeliveries{};

  void on(Context& node, Start) {
    if (lab.config.delivery == Delivery::AtLeastOnce && !disk.unacknowledged.empty()) {
      node.narrate(phrase("{} is back, and resends what is still unacknowledged", node.me()));
      resendAll(node);
    }
    if (lab.config.delivery == Delivery::Manual && !disk.replayed) node.when(MonoTime{lab.config.replayAt}, Replay{});
    planNext(node);
  }

  void on(Context& node, Publish) {
    const int op = ++disk.published;
    disk.unacknowledged[op] = 0;
    node.narrate(phrase("{} publishes m{}", node.me(), op));
    deliver(node, op);
    if (lab.config.delivery == Delivery::AtMostOnce) disk.unacknowledged.clear();
    showUnacknowledged(node);
    planNext(node);
  }

  void on(Context& node, Redeliver) {
    node.narrate(phrase("No ack for m{} has come, so {} sends it again", node.name().op, node.me()));
    deliver(node, node.name().op);
  }

  void on(Context& node, Replay) {
    disk.replayed = true;
    node.note(Fate::Noted, phrase("operator replays"));
    node.narrate(phrase("An operator replays what is still unacknowledged"));
    resendAll(node);
  }

  void on(Context& node, Ack ack) {
    disk.unacknowledged.erase(ack.op);
    if (auto timer = redeliveries.extract(ack.op)) node.cancel(timer.mapped());
    showUnacknowledged(node);
  }

  void describe(NodeState& state) const {
    state.disk(text("published"), disk.published);
    state.disk(text("unacknowledged"), disk.unacknowledged.empty() ? text("none") : listUnacknowledged());
  }

 private:
  void planNext(Context& node) const {
    if (disk.published < lab.config.messages)
      node.when(MonoTime{lab.config.publishedAfter(disk.published + 1)}, Publish{});
  }
  void resendAll(Context& node) {
    for (const auto& waiting : disk.unacknowledged) deliver(node, waiting.first);
  }
  void deliver(Context& node, int op) {
    const Name name{op, ++disk.unacknowledged.at(op)};
    lab.monitor.sent(name);
    node.send(kConsumer, name, Deliver{op});
    if (lab.config.delivery == Delivery::AtLeastOnce)
      redeliveries[op] = node.after(lab.config.redeliverAfter, Redeliver{}, name);
  }
  Text listUnacknowledged() const {
    if (disk.unacknowledged.size() > 4) return text("{} messages", disk.unacknowledged.size());
    std::vector<Text> names;
    names.reserve(disk.unacknowledged.size());
    for (const auto& waiting : disk.unacknowledged) names.push_back(text("m{}", waiting.first));
    return joined(names);
  }
  void showUnacknowledged(const Context& node) const {
    if (disk.unacknowledged.empty()) return node.endBand(Row::Above);
    if (node.pen().drawsBands())
      node.show(Row::Above, Tone::Neutral, Storage::Disk, valueLabel("unacked: {}", listUnacknowledged()));
  }
};

/// Takes deliveries one at a time. It checks, applies and records in one step.
struct Consumer {
  struct Work {
    static inline const Signal signal{"work", SignalRole::Work, "work"};
  };
  using Handles = Signals<Deliver, Work>;
  struct Disk {
    std::int64_t effects = 0;
    OpSet done;
  };

  Shared& lab;
  Disk& disk;
  OpSet doneInMemory{};
  std::deque<Received> inbox{};

  void on(Context& node, Deliver) {
    inbox.push_back(lab.monitor.delivered());
    node.watchSizeOf(inbox);
    if (inbox.size() == 1) node.after(lab.config.work, Work{}, inbox.front().name);
  }

  void on(Context& node, Work) {
    finish(node, inbox.front());
    inbox.pop_front();
    if (!inbox.empty()) node.after(lab.config.work, Work{}, inbox.front().name);
  }

  void describe(NodeState& state) const {
    state.disk(text("effects"), disk.effects);
    if (lab.config.dedup != Dedup::None)
      state.kept(recordsOnDisk(), text("messages recorded"), (recordsOnDisk() ? disk.done : doneInMemory).size());
    state.memory(text("in its inbox"), inbox.size());
  }

 private:
  bool recordsOnDisk() const { return lab.config.dedup == Dedup::Durable; }

  void finish(Context& node, const Received& received) {
    const Name delivery = received.name;
    if (lab.config.rejectsAll) {
      node.narrate(phrase("The gate rejects m{}: no effect, and no ack", delivery.op));
      return node.note(Fate::Rejected, Text());
    }
    OpSet& done = recordsOnDisk() ? disk.done : doneInMemory;
    if (lab.config.dedup != Dedup::None && !done.insert(delivery.op)) {
      node.note(Fate::Deduplicated, phrase("seen before"));
      node.narrate(phrase("{} has a record of m{}, and skips it", node.me(), delivery.op));
    } else {
      node.note(Fate::Applied, Text());
      node.narrate(phrase("{} applies m{}", node.me(), delivery.op));
      node.show(Row::Below, Tone::First, Storage::Disk, valueLabel("effects = {}", ++disk.effects));
      if (done.size() > 0)
        node.show(Row::SecondBelow, Tone::Neutral, diskOrMemory(recordsOnDisk()),
                  valueLabel("dedup record: {}", done.size()));
      lab.monitor.applied(received);
    }
    node.send(kBroker, delivery, Ack{delivery.op});
  }
};

}  // namespace faultline::queue
