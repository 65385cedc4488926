#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>

#include "model/kernel/event_queue.h"
#include "model/kernel/random.h"
#include "model/trace/pen.h"

namespace faultline {

class Context;

/// A node as the kernel sees it. `addNode` in context.h makes one from a plain struct.
class Process {
 public:
  virtual ~Process() = default;
  virtual bool wantsStart() const = 0;
  virtual void handle(Context& node, const Event& event) = 0;
  virtual void crash(bool loseDisk) = 0;
  virtual void describe(NodeState& state) const = 0;
};

/// Where a fault could be added to a run: every send, and every handler.
struct FaultSites {
  struct Send {
    Address address;
    TrueTime at;
    TrueTime arrives;
  };
  struct Handler {
    NodeId node;
    TrueTime at;
  };
  std::vector<Send> sends;
  std::vector<Handler> handlers;
};

inline constexpr std::int64_t kDefaultMostEvents = 200'000'000;
inline constexpr std::int64_t kMostEventsEver = 4'000'000'000;
inline constexpr std::size_t kMostWaitingEvents = 4'000'000;

struct RunOptions {
  /// Build the sentences and exhibits. Sweeps and searches need only the numbers.
  bool explain = true;
  std::optional<Recording> recording;
  FaultSites* sites = nullptr;
  /// No liveness deadline starts counting before this much time has passed.
  Duration grace{};
  std::int64_t mostEvents = kDefaultMostEvents;
  const std::atomic<bool>* cancelled = nullptr;
};

enum class Ending : std::uint8_t { Quiet, Horizon, TooManyEvents, TooMuchWaiting, TooLong, Cancelled };

/// The kernel: one run of some nodes under some faults. Labs and monitors hold it; nodes get a Context.
class World {
 public:
  World(std::span<const NodeSpec> nodes, std::span<const Signal* const> messages, std::span<const Fault> faults,
        std::uint64_t seed, const RunOptions& options);

  // Setting up. Processes are added in the order of their NodeSpecs.
  void add(std::unique_ptr<Process> process);
  /// With a spread, each hop takes |normal(latency, spread)|.
  void setLatency(Duration latency, Duration spread = {}) {
    latency_ = latency;
    spread_ = spread;
  }
  void setLatencyFrom(NodeId node, Duration latency) { nodes_[node].latency = latency; }
  /// Input from outside the system. Like a message, it waits for a paused node and is lost on a crashed one.
  template <class T>
  void input(NodeId node, TrueTime at, std::int32_t op) {
    queue_.schedule(now_, std::max(at, now_), {.signal = &T::signal, .name = {op}, .to = node, .cause = step_});
  }
  /// Runs `action` at a true time, among the faults.
  void cue(TrueTime at, std::function<void()> action);
  void pauseNow(NodeId node, Duration length);
  /// Called as each input falls due, whatever becomes of it, so that a stream of them can go on.
  std::function<void(const Event& input)> onInput;
  std::function<void(NodeId node, bool loseDisk)> onCrash;
  /// Called for a message that a drop or a delay hits.
  std::function<void(const Event& message)> onTampered;

  void run(TrueTime horizon = kNever);

  // Ground truth.
  TrueTime now() const { return now_; }
  StepId step() const { return step_; }
  const Clock& clock(NodeId node) const { return nodes_[node].clock; }
  std::span<const NodeSpec> nodes() const { return specs_; }
  std::span<const Fault> faults() const { return faults_; }
  std::size_t waitingAt(NodeId node) const { return nodes_[node].waitingMessages; }
  RandomStream draw(std::uint64_t purpose) const { return seed_.about(purpose); }
  Pen pen() const { return Pen(recorder_.get()); }
  const RunOptions& options() const { return options_; }

  // After the run.
  Ending ending() const { return ending_; }
  std::vector<int> dormantFaults() const;
  std::shared_ptr<const Trace> takeTrace();

 private:
  friend class Context;

  struct Node {
    std::unique_ptr<Process> process;
    Clock clock;
    std::optional<Duration> latency;
    std::vector<Ticket> waiting;
    std::size_t waitingMessages = 0;
    int pauses = 0;
    int crashes = 0;
    bool pausedForever = false;
    std::uint16_t life = 0;
    StepId lastFaultStep = 0;
  };
  struct Transition {
    enum class Kind : std::uint8_t { Pause, Suspend, Wake, Crash, Restart, ClockStep, Cue };
    TrueTime at;
    Kind kind;
    NodeId node;
    int index;  // of the fault, or of the cue; −1 for a lab's own pause
    std::size_t order = 0;
  };
  /// Builds a label only if the mark is kept.
  using Labeller = Text (*)(const Payload&);

  void installFaults();
  void plan(Transition transition);
  void transit();
  void crash(NodeId node, bool loseDisk);
  void start(NodeId node, bool restarted);
  bool isDead(const Event& event) const {
    return event.cancelled || (event.origin == Origin::Timer && event.life != nodes_[event.to].life);
  }
  void offer(Ticket ticket, bool hasWaited);
  void snapshot(NodeId node);
  bool hasFuture() const;
  bool withinLimits();

  void send(Event&& message, Labeller label);
  Ticket setTimer(Event&& timer, TrueTime due, Labeller label);
  void cancel(Ticket timer);

  std::span<const NodeSpec> specs_;
  std::span<const Fault> faults_;
  const RunOptions& options_;
  RandomStream seed_;
  Network network_;
  EventQueue queue_;
  std::vector<Node> nodes_;
  NodeId added_ = 0;
  std::vector<Transition> transitions_;  // a heap, earliest on top
  std::size_t planned_ = 0;
  std::vector<std::function<void()>> cues_;
  std::vector<Ticket> ready_;  // due before now, at nodes that have just woken
  std::size_t readyHead_ = 0;
  std::unique_ptr<Recorder> recorder_;
  Duration latency_{};
  Duration spread_{};
  TrueTime now_{};
  StepId step_ = 0;
  std::int64_t turns_ = 0;
  Ending ending_ = Ending::Quiet;
};

}  // namespace faultline
