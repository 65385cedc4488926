#pragma once

#include "model/labs/clocks/monitor.h"
#include "model/parts/awaited.h"

namespace faultline::clocks {

struct Probe {
  static inline const Signal signal{"probe", SignalRole::Main, "out_latency"};
  WallTime sent;
};
struct Echo {
  static inline const Signal signal{"echo", SignalRole::Main, "back_latency"};
  WallTime sent, received, answered;
  TrueOffset truth;
};

/// A: estimates B's offset, and times a job on both of its own clocks.
struct Measurer {
  struct GiveUp {
    static inline const Signal signal{"sample", SignalRole::Hidden};
  };
  struct Use {
    static inline const Signal signal{"ageing", SignalRole::Wait, "use_after"};
  };
  struct Job {
    static inline const Signal signal{"job", SignalRole::Hidden};
  };
  struct Work {
    static inline const Signal signal{"job", SignalRole::Work, "work"};
    WallTime wall;
    MonoTime mono;
  };
  struct Ttl {
    static inline const Signal signal{"TTL", SignalRole::Timeout, "ttl"};
  };
  using Handles = Signals<Start, Echo, GiveUp, Use, Job, Work, Ttl>;
  struct Disk {};

  Shared& lab;
  Disk& disk;
  Awaited echo{};
  std::optional<ClockSample> best{};
  Ticket use{};

  void on(Context& node, Start start) {
    if (start.restarted) return;
    probe(node, 1);
    node.after(lab.config.jobAt, Job{});
  }

  void on(Context& node, const Echo& stamps) {
    if (!echo.answeredBy(node)) return;
    const ClockSample sample{stamps.sent, stamps.received, stamps.answered, node.wall()};
    const bool isBest = !best || sample.delay() < best->delay();
    node.note(Fate::Noted, phrase("T4 = {}", sample.returned));
    if (sample.isPossible()) {
      node.narrate(phrase("{} estimates {}'s offset as {} ± {}", node.me(), node.mention(kB), sample.offset(),
                          sample.uncertainty()));
    } else {
      node.narrate(phrase("{} works out a round trip of {}, which is impossible", node.me(), sample.delay()));
    }
    lab.monitor.sampled(node.name().op, sample, stamps.truth, isBest);
    if (isBest) {
      best = sample;
      node.cancel(use);
      if (lab.config.useAfter > 0s) use = node.after(lab.config.useAfter, Use{});
    }
    probe(node, node.name().op + 1);
  }
  void on(Context& node, GiveUp) { probe(node, echo.name.op + 1); }

  void on(Context& node, Use) {
    const Duration uncertainty =
        best->uncertainty() + fromSeconds(toSeconds(lab.config.useAfter) * lab.config.mostDriftPpm / 1e6);
    if (best->isPossible()) node.note(Fate::Noted, phrase("now ± {}", uncertainty));
    lab.monitor.used(uncertainty);
  }

  void on(Context& node, Job) {
    lab.monitor.jobBegan();
    node.narrate(phrase("{} starts a job when its wall clock reads {}", node.me(), node.wall()));
    node.after(lab.config.work, Work{node.wall(), node.mono()});
    if (lab.config.timesOnWall) {
      node.when(node.wall() + lab.config.ttl, Ttl{});
    } else {
      node.after(lab.config.ttl, Ttl{});
    }
  }
  void on(Context& node, const Work& began) {
    const Duration onWall = node.wall() - began.wall;
    const Duration onMonotonic = node.mono() - began.mono;
    node.note(Fate::Noted, phrase("took {}", lab.config.timesOnWall ? onWall : onMonotonic));
    lab.monitor.jobEnded(onWall, onMonotonic);
  }
  void on(Context& node, Ttl) {
    node.note(Fate::Noted, phrase("TTL fires"));
    lab.monitor.ttlFired();
  }

  void describe(NodeState& state) const {
    const bool hasEstimate = best && best->isPossible();
    state.memory(text("B's offset"),
                 hasEstimate ? text("{} ± {}", best->offset(), best->uncertainty()) : text("unknown"));
  }

 private:
  void probe(Context& node, int number) {
    if (number > lab.config.samples) return;
    if (number == 1) node.note(Fate::Noted, phrase("T1 = {}", node.wall()));
    node.send(kB, {number, 1}, Probe{node.wall()});
    echo = {{number, 1}, number < lab.config.samples ? node.after(lab.config.sampleTimeout, GiveUp{}) : Ticket{}, true};
  }
};

/// B: stamps each probe as it comes and as it goes.
struct Reference {
  struct Process {
    static inline const Signal signal{"processing", SignalRole::Work, "processing"};
    WallTime sent, received;
    TrueOffset truth;
  };
  using Handles = Signals<Probe, Process>;
  struct Disk {};

  Shared& lab;
  Disk& disk;

  void on(Context& node, Probe probe) {
    const TrueOffset truth = lab.monitor.stamped();
    node.narrate(phrase("{} stamps the {} with {}", node.me(), node.mention(Probe::signal), node.wall()));
    if (lab.config.processing > 0s) {
      node.note(Fate::Noted, phrase("T2 = {}", node.wall()));
      node.after(lab.config.processing, Process{probe.sent, node.wall(), truth}, node.name());
    } else {
      node.note(Fate::Noted, phrase("T2 = T3 = {}", node.wall()));
      node.reply(Echo{probe.sent, node.wall(), node.wall(), truth});
    }
  }
  void on(Context& node, Process done) {
    node.note(Fate::Noted, phrase("T3 = {}", node.wall()));
    node.send(kA, node.name(), Echo{done.sent, done.received, node.wall(), done.truth});
  }

  void describe(NodeState&) const {}
};

}  // namespace faultline::clocks
