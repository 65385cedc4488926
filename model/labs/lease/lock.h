#pragma once

#include "model/labs/lease/monitor.h"

namespace faultline::lease {

/// Grants one lease at a time, each with the next token.
struct Lock {
  using Handles = Signals<Acquire, Renew, Mint>;
  struct Disk {
    NodeId holder = kNoNode;
    TokenNumber token = 0;
    GrantId grant{};
    MonoTime expires{};
    TokenNumber issued = 0;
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
               .token = nextToken(),
               .expires = node.mono() + lab.config.lease,
               .issued = lease.issued};
      lease.grant = lab.monitor.granted(node.self(), lease.holder, lease.token, lease.expires);
      show(node);
    }
    node.narrate(phrase("{} is granted the lease for {}, with token {}", node.mention(lease.holder), lab.config.lease,
                        lease.token));
    node.reply(Grant{lease.token, lease.grant});
  }

  void on(Context& node, Renew renew) {
    if (!isRunning(node) || kept().holder != node.sender() || kept().token != renew.token) return node.reply(Refused{});
    extend(node);
    node.reply(Renewed{});
  }

  void on(Context& node, Mint) {
    const TokenNumber token = nextToken();
    node.narrate(phrase("{} mints token {} for {}, without asking who holds the lease", node.me(), token,
                        node.mention(node.sender())));
    node.reply(Token{token});
  }

  void describe(NodeState& state) const {
    const Disk& lease = onDisk() ? disk : memory;
    if (lease.holder == kNoNode) return state.kept(onDisk(), text("lease"), text("none granted"));
    state.kept(onDisk(), text("last lease"), text("{}, token {}", holderName(lease.holder), lease.token));
    state.kept(onDisk(), text("until"), lease.expires);
  }

 private:
  bool onDisk() const { return lab.config.issuer != Issuer::Memory; }
  Disk& kept() { return onDisk() ? disk : memory; }
  bool isRunning(const Context& node) { return kept().holder != kNoNode && node.mono() < kept().expires; }
  TokenNumber nextToken() { return lab.config.firstToken + kept().issued++; }

  void extend(Context& node) {
    kept().expires = node.mono() + lab.config.lease;
    lab.monitor.extended(kept().grant, kept().expires);
    show(node);
  }
  void show(const Context& node) {
    const auto words = phrase("lease: {}, token {}", node.mention(kept().holder), kept().token);
    node.showUntil(kept().expires, Row::Above, toneOf(kept().holder), diskOrMemory(onDisk()),
                   ValueLabel{words, kept().token});
  }
};

}  // namespace faultline::lease
