#pragma once

#include <cassert>

#include "model/world/world.h"

namespace faultline {

/// All that a node can see and do while it handles one event. True time is not among it.
class Context {
 public:
  Context(World& world, const Event& event) : world_(world), event_(event) {}

  NodeId self() const { return event_.to; }
  NodeId sender() const { return event_.from; }
  /// What the present message or timer is about.
  Name name() const { return event_.name; }
  WallTime wall() const { return clock().wall(world_.now()); }
  MonoTime mono() const { return clock().mono(world_.now()); }
  RandomStream draw(std::uint64_t purpose, Name name) const { return about(world_.draw(purpose).about(self()), name); }

  template <class Message>
  void send(NodeId to, Name name, const Message& message) {
    world_.send(eventFor(to, name, message, Origin::Message), &labelOf<Message>);
  }
  template <class Message>
  void reply(const Message& message) {
    send(sender(), name(), message);
  }

  template <class Timer>
  Ticket after(Duration wait, const Timer& timer, Name name = {}) {
    return setTimer(clock().after(wait, world_.now()), timer, name);
  }
  /// Fires when the wall or the monotonic clock first reads `reading`.
  template <class Timer>
  Ticket when(auto reading, const Timer& timer, Name name = {}) {
    return setTimer(clock().when(reading, world_.now()), timer, name);
  }
  void cancel(Ticket timer) { world_.cancel(timer); }
  /// For a table of the node's that nothing else bounds, after it has grown.
  void watchSizeOf(const auto& table) { world_.watchSizeOf(table); }

  // Marks.
  Pen pen() const { return world_.pen(); }
  /// What a sentence calls this node, another node, or a kind of message.
  Mention me() const { return world_.mention(self()); }
  Mention mention(const auto& nodeOrSignal) const { return world_.mention(nodeOrSignal); }
  void note(Fate fate, const auto& words) const { pen().note(self(), fate, words); }
  void tally(Fate fate, std::int64_t count) const { pen().tally(self(), fate, count); }
  void narrate(const auto& sentence) const { pen().narrate(sentence); }
  /// For a reply to an attempt that is no longer awaited.
  void ignore() const { pen().fate(Fate::Ignored); }
  void show(Row row, Tone tone, Storage storage, const auto& words) const {
    pen().band({self(), row}, tone, storage, words);
  }
  void endBand(Row row) const { pen().endBand({self(), row}, world_.now()); }
  void showUntil(auto reading, Row row, Tone tone, Storage storage, const auto& words) const {
    if (world_.recorder()) pen().band({self(), row}, tone, storage, words, clock().when(reading, world_.now()));
  }

 private:
  const Clock& clock() const { return world_.clock(self()); }

  template <class T>
  static Text labelOf(const Payload& payload) {
    if constexpr (requires(T fields) { fields.label(); }) {
      return payload.as<T>().label();
    } else {
      return T::signal.label;
    }
  }
  template <class T>
  Event eventFor(NodeId to, Name name, const T& fields, Origin origin) const {
    return {.signal = &T::signal,
            .payload = Payload::of(fields),
            .name = name,
            .from = self(),
            .to = to,
            .cause = world_.step(),
            .origin = origin};
  }
  template <class Timer>
  Ticket setTimer(TrueTime due, const Timer& timer, Name name) {
    return world_.setTimer(eventFor(self(), name, timer, Origin::Timer), due, &labelOf<Timer>);
  }

  World& world_;
  const Event& event_;
};

/// A list of message and timer types.
template <class... Kinds>
struct Signals {
  /// These signals are static, so the pointers need own nothing.
  static MessageKinds list() { return {std::shared_ptr<const Signal>(std::shared_ptr<void>(), &Kinds::signal)...}; }

  template <class Kind>
  static constexpr bool has = (std::is_same_v<Kind, Kinds> || ...);

  template <class Node>
  static void dispatch(Node& node, Context& context, const Event& event) {
    [[maybe_unused]] const bool handled = (handleIfItIs<Kinds>(node, context, event) || ...);
    assert(handled);
  }

 private:
  template <class Kind, class Node>
  static bool handleIfItIs(Node& node, Context& context, const Event& event) {
    if (event.signal != &Kind::signal) return false;
    node.on(context, event.payload.as<Kind>());
    return true;
  }
};

/// Runs a plain struct as a node. The struct starts with `Shared& lab; Disk& disk;`, and its other members are its
/// memory: a crash builds it anew. It lists what it `Handles`, with an `on` for each.
template <class Node, class Shared>
class StructProcess final : public Process, public StateSource {
 public:
  StructProcess(World& world, Shared& lab) : world_(world), lab_(lab), node_(Node{lab_, disk_}) {}

  bool wantsStart() const override { return Node::Handles::template has<Start>; }
  void handle(const Event& event) override {
    Context context(world_, event);
    Node::Handles::dispatch(*node_, context, event);
  }
  void describe(NodeState& state) const override { node_->describe(state); }
  void crash(bool loseDisk) override {
    if (loseDisk) disk_ = {};
    node_.emplace(Node{lab_, disk_});
  }

 private:
  World& world_;
  Shared& lab_;
  typename Node::Disk disk_{};
  std::optional<Node> node_;
};

template <class Node, class Shared>
void addNode(World& world, Shared& lab) {
  auto process = std::make_unique<StructProcess<Node, Shared>>(world, lab);
  if (world.recorder()) world.recorder()->addStateSource(*process);
  world.add(std::move(process));
}

}  // namespace faultline
