#pragma once

#include "model/labs/lease/monitor.h"

namespace faultline::lease {

/// Grants one lease at a time, each with the next epoch.
struct Lock {
  using Handles = Signals<Acquire, Renew, Mint>;
  struct Disk {
    NodeId holder = kNoNode;
    Epoch epoch = 0;
    GrantId grant{};
    MonoTime expires{};
    Epoch issued = 0;
  };

  Shared& lab;
  Disk& disk;
  Disk memory{};

  void on(Context& node, Acquire) {
    Disk& lease = kept();
    if (isRunning(node) && lease.holder != node.sender()) return node.reply(Busy{lease.expires - node.mono()});
    if (isRunning(node)) {
      extend(node);
    } else {
      lease = {.holder = node.sender(),
               .epoch = nextEpoch(),
               .expires = node.mono() + lab.config.lease,
               .issued = lease.issued};
      lease.grant = lab.monitor.granted(node.self(), lease.holder, lease.epoch, lease.expires);
      show(node);
    }
    node.narrate(phrase("{} is granted epoch {}, for {}", holderName(lease.holder), lease.epoch, lab.config.lease));
    node.reply(Grant{lease.epoch, lease.grant});
  }

  void on(Context& node, Renew renew) {
    if (!isRunning(node) || kept().holder != node.sender() || kept().epoch != renew.epoch) return node.reply(Refused{});
    extend(node);
    node.reply(Renewed{});
  }

  void on(Context& node, Mint) {
    const Epoch token = nextEpoch();
    node.narrate(
        phrase("The lock mints token {} for {}, without asking who holds the lease", token, holderName(node.sender())));
    node.reply(Token{token});
  }

  void describe(NodeState& state) const {
    const Disk& lease = onDisk() ? disk : memory;
    if (lease.holder == kNoNode) return state.kept(onDisk(), text("lease"), text("none granted"));
    state.kept(onDisk(), text("last lease"), text("{}, epoch {}", holderName(lease.holder), lease.epoch));
    state.kept(onDisk(), text("until"), lease.expires);
  }

 private:
  bool onDisk() const { return lab.config.issuer != Issuer::Memory; }
  Disk& kept() { return onDisk() ? disk : memory; }
  bool isRunning(const Context& node) { return kept().holder != kNoNode && node.mono() < kept().expires; }
  Epoch nextEpoch() { return lab.config.firstEpoch + kept().issued++; }

  void extend(Context& node) {
    kept().expires = node.mono() + lab.config.lease;
    lab.monitor.extended(kept().grant, kept().expires);
    show(node);
  }
  void show(const Context& node) {
    const auto words = phrase("lease: {}, epoch {}", holderName(kept().holder), kept().epoch);
    node.showUntil(kept().expires, Row::Above, toneOf(kept().holder), diskOrMemory(onDisk()),
                   ValueLabel{words, kept().epoch});
  }
};

}  // namespace faultline::lease
