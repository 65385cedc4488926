#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "model/kernel/clock.h"
#include "model/kernel/event_queue.h"
#include "model/kernel/observer.h"
#include "model/kernel/random.h"

namespace faultline {

/// A node's logic as the kernel sees it. `addNode` in world/context.h makes one from a plain struct.
class Process {
 public:
  virtual ~Process() = default;
  virtual bool wantsStart() const = 0;
  virtual void handle(const Event& event) = 0;
  virtual void crash(bool loseDisk) = 0;
};

inline constexpr std::int64_t kDefaultMostEvents = 200'000'000;
inline constexpr std::int64_t kMostEventsEver = 4'000'000'000;
inline constexpr std::size_t kMostWaitingEvents = 4'000'000;
/// For any one list or table that grows as a run goes on. With the events that wait, a run then fits in 1 GB.
inline constexpr std::size_t kMostBytesInATable = std::size_t{192} << 20;

/// About how much memory a container's items take. Those of a map each have a node of their own.
template <class Table>
constexpr std::size_t bytesOf(const Table& table) {
  constexpr std::size_t kNodeOverhead = 48;
  constexpr bool isMap = requires { typename Table::key_type; };
  return table.size() * (sizeof(typename Table::value_type) + (isMap ? kNodeOverhead : 0));
}

enum class Ending : std::uint8_t {
  UnderWay,  // it has not ended yet
  Quiet,     // nothing was left to happen
  Horizon,   // it reached the time at which its lab stops it
  // It went past a limit, and has no result.
  TooManyEvents,
  TooMuchWaiting,
  TooMuchMemory,
  TooLong,

};

/// Whether a run that ended this way has figures and verdicts.
constexpr bool hasResult(Ending ending) { return ending == Ending::Quiet || ending == Ending::Horizon; }

/// The random stream for one message or timer.
constexpr RandomStream about(RandomStream stream, Name name) {
  const std::uint64_t opAndAttempt =
      static_cast<std::uint64_t>(name.op) << 32 | static_cast<std::uint32_t>(name.attempt);
  return stream.about(opAndAttempt).about(name.path.bits());
}

/// What a fault did to a message, a timer or an input.
struct Mishap {
  int fault;
  /// How much later the event comes. It is kForever for one that is lost.
  Duration delay;
};

/// One run of some nodes under some faults: their clocks, the network between them, and the order of their events.
class Kernel {
 public:
  /// The nodes and the faults must outlive it.
  Kernel(std::span<const Machine> machines, const MessageKinds& messages, std::span<const Fault> faults,
         std::uint64_t seed, std::int64_t mostEvents);
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;

  // Setting up.
  void setObserver(Observer* observer) { observer_ = observer; }
  /// Processes are added in the order of their machines.
  void add(std::unique_ptr<Process> process);
  /// With a spread, each hop takes |normal(latency, spread)|.
  void setLatency(Duration latency, Duration spread = {}) {
    latency_ = latency;
    spread_ = spread;
  }
  void setLatencyFrom(NodeId node, Duration latency) { nodes_[node].latency = latency; }
  /// Nothing later than this is simulated.
  void setHorizon(TrueTime horizon) { horizon_ = horizon; }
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
  /// Called when one of the scenario's faults loses an event or holds it up. Set it before the run begins.
  std::function<void(const Event& event, const Mishap& mishap)> onMishap;

  /// Handles the next few hundred events, and returns whether the run has ended.
  bool advance();

  // What a node's handler can do.
  void send(Event&& message, Labeller label);
  Ticket setTimer(Event&& timer, TrueTime due, Labeller label);
  void cancel(Ticket timer);

  /// To be called whenever a table has grown that nothing else bounds. It ends a run that would take too much memory.
  void watchSizeOf(const auto& table) {
    largestTable_ = std::max(largestTable_, bytesOf(table));
    if (largestTable_ > kMostBytesInATable) ending_ = Ending::TooMuchMemory;
  }
  /// In bytes.
  std::size_t largestTable() const { return largestTable_; }

  // Ground truth, which only monitors may look at.
  TrueTime now() const { return now_; }
  TrueTime horizon() const { return horizon_; }
  StepId step() const { return step_; }
  /// The event that a node is handling now. Only for the time of that handler.
  const Event& present() const { return *present_; }
  /// Whether that event fell due while its node was paused.
  bool presentHasWaited() const { return presentHasWaited_; }
  /// The crash that keeps a node down, or else the last fault that keeps it paused, or −1. Kept only with `onMishap`.
  int faultStopping(NodeId node) const;
  /// When a fault first had a message to act on, or else when it starts.
  TrueTime firstStrikeOf(int fault) const;
  const Clock& clock(NodeId node) const { return nodes_[node].clock; }
  std::span<const Fault> faults() const { return faults_; }
  std::size_t waitingAt(NodeId node) const { return nodes_[node].waitingMessages; }
  RandomStream draw(std::uint64_t purpose) const { return seed_.about(purpose); }
  Ending ending() const { return ending_; }
  /// The faults whose node or message the run has not had.
  std::vector<int> dormantFaults() const;

 private:
  struct Node {
    std::unique_ptr<Process> process;
    Clock clock;
    std::optional<Duration> latency;
    std::vector<Ticket> waiting;
    std::size_t waitingMessages = 0;
    std::vector<int> stoppedBy;
    int pauses = 0;
    int crashes = 0;
    bool pausedForever = false;
    std::uint16_t life = 0;
    StepId lastFaultStep = 0;

    Condition condition() const {
      if (crashes > 0) return Condition::Down;
      return pauses > 0 ? Condition::Paused : Condition::Running;
    }
  };
  /// Something planned for a true time: a change to a node or, with no node, a cue.
  struct Transition {
    TrueTime at;
    NodeId node = kNoNode;
    NodeChange change = NodeChange::Pause;
    int index = -1;  // of the fault, or of the cue; −1 for a lab's own pause
    std::size_t order = 0;
  };

  void takeTurn();
  void installFaults();
  void plan(Transition transition);
  void applyNextTransition();
  void reportFaultEvent(const Transition& transition);
  void trackStoppingFaults(const Transition& transition);
  void reportStopped(const Event& event) const;
  void wake(Node& node);
  void crash(NodeId node, bool loseDisk);
  void start(NodeId node, bool restarted);
  bool isDead(const Event& event) const {
    return event.cancelled || (event.origin == Origin::Timer && event.life != nodes_[event.to].life);
  }
  void offer(Ticket ticket, bool hasWaited);
  bool hasFuture() const;

  std::span<const Machine> machines_;
  std::span<const Fault> faults_;
  std::int64_t mostEvents_;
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
  Observer* observer_ = nullptr;
  const Event* present_ = nullptr;
  bool presentHasWaited_ = false;
  Duration latency_{};
  Duration spread_{};
  TrueTime horizon_ = kNever;
  TrueTime now_{};
  StepId step_ = 0;
  std::int64_t turns_ = 0;
  std::size_t largestTable_ = 0;
  Ending ending_ = Ending::UnderWay;
};

}  // namespace faultline
