#pragma once

#include "model/check/series.h"
#include "model/parts/backoff.h"
#include "model/world/context.h"

namespace faultline::herd {

/// Counts what reaches the server, and when the last client is done.
class Monitor {
 public:
  enum class Standing : std::uint8_t { Trying, MessageLost, Done };

  Monitor(World& world, int clients) : standings(static_cast<std::size_t>(clients)), world_(world) {
    if (!world.options().explain) return;
    world.onMishap = [this](const Event& event, const Mishap& mishap) {
      if (event.origin != Origin::Message || mishap.delay != kForever) return;
      // The server is the last node, so the lower number is the client's.
      Standing& client = standings[std::min(event.from, event.to)];
      if (client == Standing::Trying) client = Standing::MessageLost;
    };
  }

  void tries(NodeId client) { standings[client] = Standing::Trying; }

  void arrived() {
    ++writeCalls;
    writes.add(world_.now());
  }
  void succeeded(NodeId client, int attempt) {
    standings[client] = Standing::Done;
    ++finishedClients;
    ++byAttempts[std::min<std::size_t>(byAttempts.size() - 1, (attempt - 1) / kAttemptsInABar)];
    finishedAt = world_.now();
  }

  std::int64_t writeCalls = 0, clashes = 0, finishedClients = 0;
  std::vector<Standing> standings;
  static constexpr int kAttemptsInABar = 10;
  std::array<std::int64_t, 5> byAttempts{};
  TrueTime finishedAt{};
  Histogram writes{5ms, Histogram::Keeps::Sum, {}, 1024};

 private:
  World& world_;
};

/// What the nodes of one run share.
struct Shared {
  NodeId server;
  Backoff backoff;
  Monitor monitor;
};

struct Read {
  static inline const Signal signal{"read", SignalRole::Plumbing};
};
struct Version {
  static inline const Signal signal{"version", SignalRole::Plumbing};
  std::int64_t version;
};
struct Write {
  static inline const Signal signal{"write", SignalRole::Main};
  std::int64_t ifVersion;
};
struct Ok {
  static inline const Signal signal{"ok", SignalRole::Plumbing};
};
struct Clash {
  static inline const Signal signal{"conflict", SignalRole::Failure};
};

/// Reads the row's version, writes if it is unchanged, and backs off if it was not.
struct Client {
  struct Wait {
    static inline const Signal signal{"backoff", SignalRole::Wait};
  };
  using Handles = Signals<Version, Clash, Wait, Ok, Start>;
  enum class Phase : std::uint8_t { Waiting, Reading, Writing };
  struct Disk {
    int attempt = 0;
    bool done = false;
  };

  Shared& lab;
  Disk& disk;
  Phase phase = Phase::Waiting;
  Duration lastWait = lab.backoff.base;

  void on(Context& node, Start) {
    if (!disk.done) on(node, Wait{});
  }
  void on(Context& node, Wait) {
    phase = Phase::Reading;
    lab.monitor.tries(node.self());
    node.send(lab.server, {1, ++disk.attempt}, Read{});
  }
  void on(Context& node, Version read) {
    if (advances(node, Phase::Reading, Phase::Writing)) node.reply(Write{read.version});
  }
  void on(Context& node, Ok) {
    if (!advances(node, Phase::Writing, Phase::Waiting)) return;
    disk.done = true;
    lab.monitor.succeeded(node.self(), disk.attempt);
  }
  void on(Context& node, Clash) {
    if (!advances(node, Phase::Writing, Phase::Waiting)) return;
    lastWait = lab.backoff.wait(disk.attempt, lastWait, node.draw(Backoff::kPurpose, node.name()));
    if (lastWait == 0s) return on(node, Wait{});
    node.after(lastWait, Wait{}, node.name());
  }

  void describe(NodeState& state) const {
    state.disk(text("attempt"), disk.done ? text("done in {}", disk.attempt) : text("{}", disk.attempt));
  }

 private:
  bool advances(const Context& node, Phase from, Phase to) {
    if (phase != from || node.name().attempt != disk.attempt) {
      node.ignore();
      return false;
    }
    phase = to;
    return true;
  }
};

/// One row, under optimistic concurrency control.
struct Server {
  using Handles = Signals<Read, Write>;
  struct Disk {
    std::int64_t version = 0;
  };

  Shared& lab;
  Disk& disk;

  void on(Context& node, Read) { node.reply(Version{disk.version}); }
  void on(Context& node, Write write) {
    lab.monitor.arrived();
    if (write.ifVersion != disk.version) {
      ++lab.monitor.clashes;
      return node.reply(Clash{});
    }
    ++disk.version;
    node.note(Fate::Applied, Text());
    node.reply(Ok{});
  }

  void describe(NodeState& state) const { state.disk(text("version"), disk.version); }
};

}  // namespace faultline::herd
