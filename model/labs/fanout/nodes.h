#pragma once

#include "model/labs/fanout/monitor.h"

namespace faultline::fanout {

/// Calls the next node, retries on an error or a timeout, and answers when it succeeds or is out of attempts.
struct Layer {
  struct Timeout {
    static inline const Signal signal{"timeout", SignalRole::Hidden};
    TaskId task;
  };
  struct Wait {
    static inline const Signal signal{"backoff", SignalRole::Wait};
    TaskId task;
  };
  using Handles = Signals<Call, Error, Ok, Timeout, Wait, UserCall>;
  struct Disk {};
  struct Task {
    TaskId id;
    TaskId callerTask;
    Name call;
    WallTime deadline;
    int attempt = 0;
    bool awaiting = false;
    Ticket timeout;
    Duration lastWait{};

    Name attemptName() const { return {call.op, attempt, call.path.then(attempt)}; }
  };

  Shared& lab;
  Disk& disk;
  std::unordered_map<TaskId, Task> tasks{};
  Budget ownBudget = lab.fullBudget;
  std::int64_t awaited = 0;

  void on(Context& node, UserCall) { on(node, Call{0, kNoDeadline}); }

  void on(Context& node, const Call& call) {
    lab.monitor.reached(node.self());
    const TaskId id = ++lab.tasksMade;
    Task& task = tasks[id] = {id, call.task, node.name(), call.deadline};
    node.watchSizeOf(tasks);
    lab.monitor.began(node.self(), id, call.task, node.name());
    if (isTooLate(node, task, 0s)) return answer(node, task, false);
    if (feedsBudget(node)) budget().firstAttempt();
    attempt(node, task);
  }

  void on(Context& node, Ok ok) {
    Task* task = answered(node, ok.task);
    if (!task) return;
    if (feedsBudget(node)) budget().succeeded();
    answer(node, *task, true);
  }
  void on(Context& node, Error error) {
    if (Task* task = answered(node, error.task)) retry(node, *task);
  }
  void on(Context& node, Timeout timeout) {
    Task& task = tasks.at(timeout.task);
    stopWaiting(node, task);
    lab.monitor.gaveUp(task.id, task.attempt);
    node.note(Fate::Noted, phrase("timeout"));
    retry(node, task);
  }
  void on(Context& node, Wait wait) {
    Task& task = tasks.at(wait.task);
    if (isTooLate(node, task, 0s)) return answer(node, task, false);
    attempt(node, task);
  }

  void describe(NodeState& state) const {
    state.memory(text("calls being served"), tasks.size());
    state.memory(text("attempts awaited"), awaited);
    if (ownBudget.inUse())
      state.memory(text("tokens"), (lab.config.sharesBudget ? lab.sharedBudget : ownBudget).tokens());
  }

 private:
  Budget& budget() { return lab.config.sharesBudget ? lab.sharedBudget : ownBudget; }
  bool feedsBudget(const Context& node) const { return !lab.config.sharesBudget || node.self() == 0; }
  void showBudget(const Context& node) {
    if (budget().inUse()) node.pen().level(lab.config.sharesBudget ? 0 : node.self(), budget().tokens());
  }
  bool isTooLate(const Context& node, const Task& task, Duration wait) {
    if (task.deadline == kNoDeadline || node.wall() + wait < task.deadline) return false;
    ++lab.monitor.pastDeadline;
    node.note(Fate::Noted, phrase("past deadline"));
    return true;
  }

  void attempt(Context& node, Task& task) {
    ++task.attempt;
    Duration patience = lab.config.timeouts[node.self()];
    WallTime deadline = kNoDeadline;
    if (lab.config.propagatesDeadline) {
      deadline = std::min(task.deadline, node.wall() + patience);
      patience = deadline - node.wall();
    }
    node.send(node.self() + 1, task.attemptName(), Call{task.id, deadline});
    task.timeout = node.after(patience, Timeout{task.id}, task.attemptName());
    task.awaiting = true;
    ++awaited;
    if (node.self() + 1 == lab.config.database()) lab.monitor.awaiting(awaited);
    lab.monitor.called(node.self(), task.id, task.attempt);
    node.narrate(phrase("{} makes attempt {} of {}", node.me(), task.attempt, lab.config.attempts[node.self()]));
    showBudget(node);
  }

  Task* answered(Context& node, TaskId id) {
    const auto found = tasks.find(id);
    if (found == tasks.end() || !found->second.awaiting || found->second.attempt != node.name().attempt) {
      node.ignore();
      return nullptr;
    }
    stopWaiting(node, found->second);
    return &found->second;
  }
  void stopWaiting(Context& node, Task& task) {
    node.cancel(task.timeout);
    task.awaiting = false;
    --awaited;
  }

  void retry(Context& node, Task& task) {
    budget().failed();
    if (task.attempt >= lab.config.attempts[node.self()]) return answer(node, task, false);
    task.lastWait =
        lab.config.backoff.wait(task.attempt, task.lastWait, node.draw(Backoff::kPurpose, task.attemptName()));
    if (isTooLate(node, task, task.lastWait)) return answer(node, task, false);
    if (!budget().allowRetry()) {
      ++lab.monitor.shed;
      node.note(Fate::Rejected, phrase("shed"));
      node.pen().fate(Fate::Delivered);  // the retry is refused, not the error that came in
      node.narrate(phrase("{} sheds a retry: its budget refuses it", node.me()));
      return answer(node, task, false);
    }
    if (task.lastWait == 0s) return attempt(node, task);
    node.after(task.lastWait, Wait{task.id}, task.attemptName());
    showBudget(node);
  }

  void answer(Context& node, const Task& task, bool succeeded) {
    if (node.self() == 0) {
      lab.monitor.successes += succeeded ? 1 : 0;
    } else if (succeeded) {
      node.send(node.self() - 1, task.call, Ok{task.callerTask});
    } else {
      node.send(node.self() - 1, task.call, Error{task.callerTask});
    }
    showBudget(node);
    lab.monitor.finished(task.id);
    tasks.erase(TaskId{task.id});
  }
};

struct Database {
  using Handles = Signals<Call>;
  struct Disk {
    std::int64_t calls = 0;
  };

  Shared& lab;
  Disk& disk;

  void on(Context& node, const Call& call) {
    constexpr std::uint64_t kPurpose = RandomStream::purpose("failure");
    const bool fails = node.draw(kPurpose, node.name()).uniform() < lab.config.failureRate;
    node.tally(fails ? Fate::Failed : Fate::Applied, ++disk.calls);
    lab.monitor.reached(node.self());
    if (!fails) return node.reply(Ok{call.task});
    if (!lab.config.failsSilently) node.reply(Error{call.task});
  }

  void describe(NodeState& state) const { state.disk(text("calls received"), disk.calls); }
};

}  // namespace faultline::fanout
