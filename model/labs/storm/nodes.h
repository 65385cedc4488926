#pragma once

#include <deque>

#include "model/labs/storm/monitor.h"
#include "model/world/context.h"

namespace faultline::storm {

struct Arrival {
  static inline const Signal signal{"request", SignalRole::Hidden};
};
struct Request {
  static inline const Signal signal{"request", SignalRole::Main};
  WallTime deadline;
};
struct Reply {
  static inline const Signal signal{"reply", SignalRole::Plumbing};
};
struct Refusal {
  static inline const Signal signal{"refusal", SignalRole::Failure};
};

/// Many independent users: a new request never waits for an old one.
struct Clients {
  struct Timeout {
    static inline const Signal signal{"timeout", SignalRole::Hidden};
  };
  struct Wait {
    static inline const Signal signal{"backoff", SignalRole::Hidden};
  };
  using Handles = Signals<Timeout, Reply, Arrival, Refusal, Wait>;
  struct Disk {};
  struct Open {
    Ticket timeout;
    Duration lastWait{};
    int awaitedAttempt = 0;  // 0 between attempts
    bool done = false;
  };

  Shared& lab;
  Disk& disk;
  Budget budget = lab.fullBudget;
  std::deque<Open> open{};  // by operation, from `firstOpen`
  int firstOpen = 0;

  void on(Context& node, Arrival) {
    if (open.empty()) firstOpen = node.name().op;
    open.emplace_back();
    node.watchSizeOf(open);
    budget.firstAttempt();
    send(node, {node.name().op, 1}, open.back());
  }
  void on(Context& node, Reply) {
    Open* request = answered(node);
    if (!request) return;
    budget.succeeded();
    lab.monitor.succeeded();
    close(*request);
  }
  void on(Context& node, Refusal) {
    if (Open* request = answered(node)) retry(node, *request);
  }
  void on(Context& node, Timeout) {
    node.narrate(phrase("No {} to attempt {} of {} {} comes within {}", node.mention(Reply::signal),
                        node.name().attempt, node.mention(Request::signal), node.name().op, lab.config.timeout));
    retry(node, of(node));
  }
  void on(Context& node, Wait) { send(node, {node.name().op, node.name().attempt + 1}, of(node)); }

  void describe(NodeState& state) const {
    state.memory(text("oldest open request"), open.empty() ? text("none") : text("{}", firstOpen));
    if (budget.inUse()) state.memory(text("tokens"), budget.tokens());
  }

 private:
  Open& of(const Context& node) { return open[static_cast<std::size_t>(node.name().op - firstOpen)]; }

  void send(Context& node, Name name, Open& request) {
    node.send(kServer, name, Request{node.wall() + lab.config.timeout});
    request.timeout = node.after(lab.config.timeout, Timeout{}, name);
    request.awaitedAttempt = name.attempt;
    lab.monitor.sent();
  }
  Open* answered(Context& node) {
    const int index = node.name().op - firstOpen;
    if (index < 0 || index >= std::ssize(open) || of(node).awaitedAttempt != node.name().attempt) {
      node.ignore();
      return nullptr;
    }
    node.cancel(of(node).timeout);
    return &of(node);
  }
  void retry(Context& node, Open& request) {
    const Name failed = node.name();
    request.awaitedAttempt = 0;
    budget.failed();
    lab.monitor.failed();
    if (failed.attempt >= lab.config.attempts) return close(request);
    if (!budget.allowRetry()) {
      ++lab.monitor.shed;
      return close(request);
    }
    request.lastWait = lab.config.backoff.wait(failed.attempt, request.lastWait, node.draw(Backoff::kPurpose, failed));
    if (request.lastWait == 0s) return send(node, {failed.op, failed.attempt + 1}, request);
    node.after(request.lastWait, Wait{}, failed);
  }
  void close(Open& request) {
    request = {.done = true};
    for (; !open.empty() && open.front().done; ++firstOpen) open.pop_front();
  }
};

/// First in, first out, whether or not anyone still waits for the answer.
struct Server {
  struct Serve {
    static inline const Signal signal{"service", SignalRole::Work};
  };
  using Handles = Signals<Request, Serve>;
  struct Disk {};
  struct Queued {
    std::int32_t op, attempt;
    WallTime deadline;
  };

  Shared& lab;
  Disk& disk;
  std::deque<Queued> backlog{};  // its front is being served

  void on(Context& node, Request request) {
    lab.monitor.reached();
    if (backlog.size() >= lab.config.queueLimit) {
      node.pen().fate(Fate::Rejected);
      return node.reply(Refusal{});
    }
    backlog.push_back({node.name().op, node.name().attempt, request.deadline});
    node.watchSizeOf(backlog);
    lab.monitor.queued(backlog.size());
    if (backlog.size() == 1) serveNext(node);
  }
  void on(Context& node, Serve) {
    node.send(kClients, node.name(), Reply{});
    backlog.pop_front();
    serveNext(node);
    lab.monitor.queued(backlog.size());
  }

  void describe(NodeState& state) const { state.memory(text("requests queued"), backlog.size()); }

 private:
  void serveNext(Context& node) {
    if (lab.config.dropsExpired) {
      const WallTime replyArrives = node.wall() + lab.config.service + lab.config.latency;
      while (!backlog.empty() && backlog.front().deadline <= replyArrives) backlog.pop_front();
    }
    if (!backlog.empty()) node.after(lab.config.service, Serve{}, {backlog.front().op, backlog.front().attempt});
  }
};

}  // namespace faultline::storm
