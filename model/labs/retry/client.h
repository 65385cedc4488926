#pragma once

#include "model/labs/retry/monitor.h"
#include "model/parts/awaited.h"

namespace faultline::retry {

/// Runs its operations one after another, and has only silence to go by when one goes wrong.
struct Client {
  struct Timeout {
    static inline const Signal signal{"timeout", SignalRole::Timeout, "timeout"};
  };
  struct LookupTimeout {
    static inline const Signal signal{"timeout", SignalRole::Timeout, "timeout"};
  };
  struct Wait {
    static inline const Signal signal{"backoff", SignalRole::Wait};
  };
  using Handles = Signals<Start, Reply, Timeout, Answer, LookupTimeout, Wait>;
  struct Disk {};

  Shared& lab;
  Disk& disk;
  Request request{};
  int attempt = 0;
  Awaited reply{}, answer{};
  Duration lastWait{};

  void on(Context& node, Start) {
    if (lab.opIsOpen) return end(node, Stop::Restart);
    begin(node);
  }

  void on(Context& node, const Reply& message) {
    if (!reply.answeredBy(node)) return;
    switch (message.status) {
      case Reply::Status::Done: return end(node, Stop::Confirmed, message.result.op);
      case Reply::Status::OtherPayload: return end(node, Stop::OtherPayload);
      case Reply::Status::TooOld: return end(node, Stop::TooOld);
    }
  }

  void on(Context& node, Timeout) {
    reply.open = false;
    const OnTimeout policy = lab.config.onTimeout;
    if (policy == OnTimeout::Fail) return end(node, Stop::NoReply);
    if (policy == OnTimeout::Retry) {
      node.narrate(phrase(lab.config.ops == 1
                              ? "No {0} to attempt {1} comes within {2}, so {3} tries again"
                              : "No {0} to attempt {1} of operation {4} comes within {2}, so {3} tries again",
                          node.mention(Reply::signal), attempt, lab.config.timeout, node.me(), lab.op));
      return retry(node, Stop::NoReply);
    }
    node.narrate(phrase("No {} comes within {}, so {} asks whether the operation was applied",
                        node.mention(Reply::signal), lab.config.timeout, node.me()));
    node.send(kServer, reply.name, Lookup{policy == OnTimeout::LookupAndCancel});
    answer = {reply.name, node.after(lab.config.timeout, LookupTimeout{}, reply.name), true};
  }

  void on(Context& node, Answer message) {
    if (!answer.answeredBy(node)) return;
    if (message.applied) return end(node, Stop::Confirmed, lab.op);
    retry(node, Stop::AnsweredNo);
  }
  void on(Context& node, LookupTimeout) {
    answer.open = false;
    end(node, Stop::NoAnswer);
  }
  void on(Context& node, Wait) { send(node); }

  void describe(NodeState& state) const {
    if (attempt == 0) return state.memory(text("doing"), text("nothing"));
    state.memory(text("operation"), text("{}, attempt {}", lab.op, attempt));
    state.memory(text("waiting for"), waitingFor());
    if (request.id.number != 0) state.memory(text("ID"), request.id.label());
  }

 private:
  Text waitingFor() const {
    if (reply.open) return "a reply";
    if (answer.open) return "an answer";
    return "its backoff";
  }

  void begin(Context& node) {
    attempt = 0;
    if (lab.op == lab.config.ops) return;
    ++lab.op;
    lab.opIsOpen = true;
    send(node);
  }

  void send(Context& node) {
    const IdRule ids = lab.config.ids;
    if (ids == IdRule::Reused) {
      if (lab.op == 1 && attempt == 0) lab.firstIdBorn = node.wall();
      request = {.id = {1}, .born = lab.firstIdBorn};
    } else if (ids == IdRule::PerAttempt || (ids == IdRule::PerIntent && attempt == 0)) {
      request = {.id = {++lab.idsMade}, .born = node.wall()};
    }
    request.payload = payloadOf(lab.op);
    const Name name{lab.op, ++attempt};
    if (name == Name{1, 1}) node.narrate(phrase("{} asks {} to add 1", node.me(), node.mention(kServer)));
    node.send(kServer, name, request);
    reply = {name, node.after(lab.config.timeout, Timeout{}, name), true};
    lab.monitor.sent(name);
  }

  void retry(Context& node, Stop ifNoneIsLeft) {
    if (attempt >= lab.config.attempts) return end(node, ifNoneIsLeft);
    lastWait = lab.config.backoff.wait(attempt, lastWait, node.draw(Backoff::kPurpose, reply.name));
    if (lastWait == 0s) return send(node);
    node.after(lastWait, Wait{}, reply.name);
  }

  void end(Context& node, Stop why, int resultOf = 0) {
    const auto word = phrase(wordFor(reportFor(why)));
    node.note(Fate::Noted, word);
    node.narrate(phrase(lab.op == lab.config.ops ? "{} reports operation {} as {}"
                                                 : "{} reports operation {} as {}, and sends the next",
                        node.me(), lab.op, word));
    lab.monitor.stopped(lab.op, why, resultOf);
    lab.opIsOpen = false;
    begin(node);
  }
};

}  // namespace faultline::retry
