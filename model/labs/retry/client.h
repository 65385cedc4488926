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
    if (lab.opIsOpen) return end(node, Ended::Unknown);
    begin(node);
  }

  void on(Context& node, const Reply& message) {
    if (!reply.answeredBy(node)) return;
    end(node, message.status == Reply::Status::Done ? Ended::Confirmed : Ended::Rejected, message.result.op);
  }

  void on(Context& node, Timeout) {
    reply.open = false;
    const OnTimeout policy = lab.config.onTimeout;
    if (policy == OnTimeout::Fail) return end(node, Ended::Unknown);
    if (policy == OnTimeout::Retry) {
      node.narrate(
          phrase("No reply to attempt {} comes within {}, so the client tries again", attempt, lab.config.timeout));
      return retry(node);
    }
    node.narrate(phrase("No reply comes within {}, so the client asks whether it was applied", lab.config.timeout));
    node.send(kServer, reply.name, Lookup{policy == OnTimeout::LookupAndCancel});
    answer = {reply.name, node.after(lab.config.timeout, LookupTimeout{}, reply.name), true};
  }

  void on(Context& node, Answer message) {
    if (!answer.answeredBy(node)) return;
    if (message.applied) return end(node, Ended::Confirmed, lab.op);
    retry(node);
  }
  void on(Context& node, LookupTimeout) {
    answer.open = false;
    end(node, Ended::Unknown);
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
    if (name == Name{1, 1}) node.narrate(phrase("The client asks the server to add 1"));
    node.send(kServer, name, request);
    reply = {name, node.after(lab.config.timeout, Timeout{}, name), true};
    lab.monitor.sent();
  }

  void retry(Context& node) {
    if (attempt >= lab.config.attempts) return end(node, Ended::Unknown);
    lastWait = lab.config.backoff.wait(attempt, lastWait, node.draw(Backoff::kPurpose, reply.name));
    if (lastWait == 0s) return send(node);
    node.after(lastWait, Wait{}, reply.name);
  }

  void end(Context& node, Ended how, int resultOf = 0) {
    const auto word = phrase(wordFor(how));
    node.note(Fate::Noted, word);
    node.narrate(phrase("The client reports operation {} as {}", lab.op, word));
    lab.monitor.ended(lab.op, how, resultOf);
    lab.opIsOpen = false;
    begin(node);
  }
};

}  // namespace faultline::retry
