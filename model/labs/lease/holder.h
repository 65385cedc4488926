#pragma once

#include "model/labs/lease/monitor.h"
#include "model/parts/awaited.h"

namespace faultline::lease {

/// Takes the lease and writes under it. Its lease logic is right: the gap is between its check and its write.
struct Holder {
  struct AskNow {
    static inline const Signal signal{"ask", SignalRole::Hidden};
  };
  struct AskTimeout {
    static inline const Signal signal{"acquire", SignalRole::Hidden};
  };
  struct RenewNow {
    static inline const Signal signal{"renewal", SignalRole::Hidden};
  };
  struct RenewTimeout {
    static inline const Signal signal{"renew", SignalRole::Hidden};
  };
  struct StepTimeout {
    static inline const Signal signal{"resend", SignalRole::Hidden};
  };
  struct NextWrite {
    static inline const Signal signal{"next write", SignalRole::Hidden};
  };
  struct Work {
    static inline const Signal signal{"work", SignalRole::Work, "work"};
  };
  using Handles = Signals<Work, Ack, NextWrite, Start, AskNow, AskTimeout, Grant, Busy, RenewNow, RenewTimeout, Renewed,
                          Refused, Reading, Token, Reject, StepTimeout>;
  enum class Phase : std::uint8_t { Idle, Reading, Working, Minting, Writing };
  struct Disk {
    int asks = 0, renewals = 0, ops = 0;
  };

  Shared& lab;
  Disk& disk;
  bool granted = false;
  TokenNumber token = 0;
  MonoTime expires{};
  Awaited asking{}, renewing{}, step{};
  MonoTime askedAt{}, renewalSentAt{}, checkedAt{};
  Ticket renewal{};
  Phase phase = Phase::Idle;
  Write write{};

  // Getting and keeping the lease.
  void on(Context& node, Start start) {
    if (start.restarted && !standsBy()) return;
    if (node.self() == kB && !start.restarted && lab.config.bStarts > 0s) {
      node.when(MonoTime{lab.config.bStarts}, AskNow{});
    } else {
      on(node, AskNow{});
    }
  }
  void on(Context& node, AskNow) { ask(node, {++disk.asks, 1}); }
  void on(Context& node, AskTimeout) {
    node.narrate(phrase("{} has no answer from {} within {}, so it asks again", node.me(), node.mention(lock(node)),
                        lab.config.timeout));
    ask(node, again(asking));
  }
  void on(Context& node, Busy busy) {
    if (!asking.answeredBy(node)) return;
    lab.monitor.stands(node.self(), Standing::ToldToWait);

    node.after(busy.left, AskNow{});
  }
  void on(Context& node, Grant grant) {
    if (!asking.answeredBy(node)) return lab.monitor.grantIgnored(node.self());
    token = write.token = grant.token;
    write.madeUnder = grant.id;
    granted = true;
    countLeaseFrom(node, askedAt);
    on(node, NextWrite{});
  }
  void on(Context& node, RenewNow) { renew(node, {++disk.renewals, 1}); }
  void on(Context& node, RenewTimeout) { renew(node, again(renewing)); }
  void on(Context& node, Renewed) {
    if (renewing.answeredBy(node)) countLeaseFrom(node, renewalSentAt);
  }
  void on(Context& node, Refused) {
    if (renewing.answeredBy(node)) dropLease(node);
  }

  // One operation: check, (read,) work, (mint,) write.
  void on(Context& node, NextWrite) {
    phase = Phase::Idle;
    if (!hasWork(node)) return finish(node);
    if (!checkLease(node)) {
      node.note(Fate::Noted, phrase("lease over"));
      return giveUp(node, Standing::LeaseOver,
                    phrase("{} finds that its lease is over, and starts nothing more", node.me()));
    }
    ++disk.ops;
    ++lab.sharedWritesStarted;
    checkedAt = node.mono();
    lab.monitor.checked(node.self(), disk.ops);
    node.note(Fate::Noted, phrase("check"));
    node.narrate(phrase("{} checks its lease: {} left", node.me(), expires - checkedAt));
    if (lab.config.increments) return send(node, Phase::Reading, 1);
    work(node);
  }
  void on(Context& node, Reading reading) {
    if (!answers(node, Phase::Reading)) return;
    write.counter = reading.counter + 1;
    work(node);
  }
  void on(Context& node, Work) {
    lab.monitor.worked(node.self());
    if (node.mono() >= expires) {
      node.narrate(
          phrase("{} goes on to write without looking at its lease again, though by its own clock that lease is over",
                 node.me()));
    } else {
      node.narrate(
          phrase("{} goes on to write, with {} of its lease left by its own clock", node.me(), expires - node.mono()));
    }
    send(node, lab.config.tokenPerWrite ? Phase::Minting : Phase::Writing, 1);
  }
  void on(Context& node, Token minted) {
    if (!answers(node, Phase::Minting)) return;
    write.token = minted.token;
    send(node, Phase::Writing, 1);
  }
  void on(Context& node, Ack) {
    if (!answers(node, Phase::Writing)) return;
    lab.monitor.acknowledged(node.self(), disk.ops);
    if (const MonoTime next = checkedAt + lab.config.writeEvery; next > node.mono()) {
      phase = Phase::Idle;
      node.when(next, NextWrite{});
    } else {
      on(node, NextWrite{});
    }
  }
  void on(Context& node, Reject reject) {
    if (answers(node, reject.ofRead ? Phase::Reading : Phase::Writing)) {
      giveUp(node, Standing::Rejected, phrase("{} is rejected, and starts nothing more", node.me()));
    }
  }
  void on(Context& node, StepTimeout) {
    step.open = false;
    if (phase != Phase::Minting && !checkLease(node)) {
      return giveUp(node, Standing::LeaseOver, phrase("{} gets no answer, and its lease is over", node.me()));
    }
    node.narrate(phrase("No answer reaches {} within {}, so it sends again", node.me(), lab.config.timeout));
    send(node, phase, step.name.attempt + 1);
  }

  void describe(NodeState& state) const {
    state.memory(text("lease"),
                 granted ? text("token {}, until {}", token, expires) : text(asking.open ? "asking" : "none"));
    state.memory(text("doing"), doing());
  }

 private:
  Text doing() const {
    switch (phase) {
      case Phase::Idle: return "nothing";
      case Phase::Reading: return "reading";
      case Phase::Working: return "working";
      case Phase::Minting: return "getting a token";
      case Phase::Writing: break;
    }
    return "writing";
  }

  static Name again(const Awaited& last) { return {last.name.op, last.name.attempt + 1}; }
  bool standsBy() const { return lab.config.sharedWrites > 0; }
  /// A holder goes on believing in its lease until it next looks, however long ago the lease ran out.
  bool checkLease(const Context& node) const {
    const bool holds = granted && node.mono() < expires;
    if (!holds) node.endBand(Row::Above);
    return holds;
  }

  bool hasWork(const Context& node) const {
    return standsBy() ? lab.sharedWritesStarted < lab.config.sharedWrites
                      : disk.ops < lab.config.ops[slotOf(node.self())];
  }
  NodeId lock(const Context& node) const {
    return node.self() == kB && lab.config.issuer == Issuer::Forked ? kLock2 : kLock;
  }
  bool answers(Context& node, Phase expected) {
    if (phase == expected) return step.answeredBy(node);
    node.ignore();
    return false;
  }

  void ask(Context& node, Name name) {
    if (!hasWork(node)) return;
    lab.monitor.stands(node.self(), Standing::Asking);

    askedAt = node.mono();
    node.send(lock(node), name, Acquire{});
    asking = {name, node.after(lab.config.timeout, AskTimeout{}), true};
  }
  void renew(Context& node, Name name) {
    renewing.open = false;
    if (!checkLease(node)) return;
    renewalSentAt = node.mono();
    node.send(lock(node), name, Renew{token});
    renewing = {name, node.after(lab.config.timeout, RenewTimeout{}), true};
  }
  /// From when the request was sent: the lock's own count can only have begun later.
  void countLeaseFrom(Context& node, MonoTime sentAt) {
    expires = sentAt + lab.config.lease;
    lab.monitor.believes(node.self(), expires);
    if (phase == Phase::Idle && !hasWork(node)) return showLastBelief(node);
    node.show(Row::Above, toneOf(node.self()), Storage::Memory, belief());
    renewal = node.when(sentAt + lab.config.renewEvery, RenewNow{});
  }

  ValueLabel<Phrase<TokenNumber>, TokenNumber> belief() const {
    return valueLabel("believes it holds the lease, token {}", token);
  }

  /// With nothing left to do, it will not look again, and it knows when its lease runs out.
  void showLastBelief(const Context& node) const {
    if (granted) node.showUntil(expires, Row::Above, toneOf(node.self()), Storage::Memory, belief());
  }

  void finish(Context& node) {
    stopRenewing(node);
    showLastBelief(node);
  }
  void stopRenewing(Context& node) {
    node.cancel(renewal);
    node.cancel(renewing.timeout);
  }
  void dropLease(Context& node) {
    granted = renewing.open = false;
    stopRenewing(node);
    lab.monitor.stoppedBelieving(node.self());
    node.endBand(Row::Above);
  }
  void giveUp(Context& node, Standing why, const auto& sentence) {
    phase = Phase::Idle;
    dropLease(node);
    lab.monitor.stands(node.self(), why);
    if (standsBy()) return on(node, AskNow{});
    node.narrate(sentence);
  }

  void work(Context& node) {
    phase = Phase::Working;
    node.after(lab.config.work, Work{}, {disk.ops});
  }
  void send(Context& node, Phase next, int attempt) {
    phase = next;
    const Name name{disk.ops, attempt};
    if (phase == Phase::Reading) node.send(kStore, name, Read{write.token, write.madeUnder});
    if (phase == Phase::Minting) node.send(lock(node), name, Mint{});
    if (phase == Phase::Writing) node.send(kStore, name, write);
    step = {name, node.after(lab.config.timeout, StepTimeout{}), true};
  }
};

}  // namespace faultline::lease
