#pragma once

#include <fmt/format.h>

#include <map>

#include "model/labs/retry/monitor.h"
#include "model/parts/op_set.h"

namespace faultline::retry {

/// Adds 1 to a counter for each request that it does not recognise.
struct Server {
  struct Work {
    static inline const Signal signal{"work", SignalRole::Work, "work"};
    Request request;
    Intake intake;
  };
  struct Record {
    static inline const Signal signal{"record lag", SignalRole::Wait, "record_lag"};
    RequestId id;
    PayloadHash payload;
    Result result;
  };
  using Handles = Signals<Request, Work, Record, Lookup, Start>;

  struct Stored {
    PayloadHash payload;
    Result result;
    WallTime keptUntil;
  };
  using Log = std::map<RequestId, Stored>;
  struct Job {
    PayloadHash payload;
    Name first;
    std::vector<Name> repeats;
  };
  struct Disk {
    std::int64_t counter = 0;
    OpSet applied;                // what a lookup can read from the data
    std::map<int, int> voidUpTo;  // by operation: the last attempt that was cancelled
    Log log;
  };

  Shared& lab;
  Disk& disk;
  Log memoryLog{};
  std::map<RequestId, Job> inProgress{};

  void on(Context& node, Start) { showCounter(node); }

  void on(Context& node, const Request& request) {
    if (isVoid(node.name())) return node.note(Fate::Rejected, phrase("cancelled"));
    if (request.id.number != 0) {
      if (const Stored* stored = lookUp(node, request.id)) {
        if (acceptsRepeat(node, request, stored->payload)) node.reply(Reply{Reply::Status::Done, stored->result});
        return;
      }
      if (const auto job = inProgress.find(request.id); job != inProgress.end()) {
        if (acceptsRepeat(node, request, job->second.payload)) job->second.repeats.push_back(node.name());
        return;
      }
      if (lab.config.rejectsExpired && node.wall() - request.born > lab.config.retention) {
        return refuse(node, Reply::Status::TooOld, phrase("ID too old"));
      }
      inProgress[request.id] = {request.payload, node.name()};
      if (node.name().attempt > 1)
        node.narrate(phrase("{} has no record of ID #{}, and takes it as new", node.me(), request.id.number));
    }
    node.after(lab.config.work, Work{request, lab.monitor.tookAsNew(node.name().op)}, node.name());
  }

  void on(Context& node, const Work& work) {
    if (isVoid(node.name())) return node.note(Fate::Rejected, phrase("cancelled"));
    const int op = node.name().op;
    const Record record{work.request.id, work.request.payload, {++disk.counter, op}};
    disk.applied.insert(op);
    showCounter(node);
    node.note(Fate::Applied, Text());
    node.narrate(phrase("{} applies operation {}, and the counter is {}", node.me(), op, disk.counter));
    lab.monitor.applied(node.name(), work.intake, disk.counter);
    if (!lab.config.recordsLate) return on(node, record);
    node.after(lab.config.recordLag, record, node.name());
  }

  void on(Context& node, const Record& record) {
    const Reply reply{Reply::Status::Done, record.result};
    node.send(kClient, node.name(), reply);
    if (record.id.number == 0) return;
    const WallTime keptUntil = node.wall() + lab.config.retention;
    log()[record.id] = {record.payload, record.result, keptUntil};
    node.watchSizeOf(log());
    lab.monitor.recorded(record.result.op, keptUntil);
    node.showUntil(keptUntil, Row::SecondBelow, Tone::Neutral, diskOrMemory(lab.config.logOnDisk),
                   phrase("log: {} for ID #{}", record.result.counter, record.id.number));
    for (const Name repeat : inProgress[record.id].repeats) node.send(kClient, repeat, reply);
    inProgress.erase(record.id);
  }

  void on(Context& node, Lookup lookup) {
    const auto [op, attempt, path] = node.name();
    const bool applied = disk.applied.contains(op);
    if (!applied && lookup.cancels) {
      disk.voidUpTo[op] = std::max(disk.voidUpTo[op], attempt);
      std::erase_if(inProgress, [this](const auto& job) { return isVoid(job.second.first); });
    }
    if (!applied) lab.monitor.answeredNo(node.name());
    const char* no = lookup.cancels ? "{} answers that operation {} is not applied, and cancels every attempt so far"
                                    : "{} answers that operation {} is not applied, so far";
    node.narrate(phrase(applied ? "{} answers that operation {} is applied" : no, node.me(), op));
    node.reply(Answer{applied});
  }

  void describe(NodeState& state) const {
    constexpr std::size_t kRowsShown = 4;
    state.disk(text("counter"), disk.counter);
    if (lab.config.ids == IdRule::None) return;
    state.memory(text("IDs being worked on"), inProgress.size());
    const Log& kept = lab.config.logOnDisk ? disk.log : memoryLog;
    state.tableOnDisk = lab.config.logOnDisk;
    state.table = {text("result log"), {text("ID"), text("Payload hash"), text("Result"), text("Kept until")}};
    for (auto row = std::prev(kept.end(), std::min<std::ptrdiff_t>(std::ssize(kept), kRowsShown)); row != kept.end();
         ++row) {
      const Stored& stored = row->second;
      state.table.rows.push_back({row->first.label(),
                                  verbatim(fmt::format("{:04x}", static_cast<std::uint32_t>(stored.payload) >> 16)),
                                  text("{}", stored.result.counter),
                                  lab.config.retention >= kForever ? text("for ever") : text("{}", stored.keptUntil)});
    }
  }

 private:
  Log& log() { return lab.config.logOnDisk ? disk.log : memoryLog; }
  bool isVoid(Name name) const {
    const auto voided = disk.voidUpTo.find(name.op);
    return voided != disk.voidUpTo.end() && name.attempt <= voided->second;
  }
  const Stored* lookUp(const Context& node, RequestId id) {
    const auto found = log().find(id);
    if (found == log().end()) return nullptr;
    if (node.wall() < found->second.keptUntil) return &found->second;
    log().erase(found);
    return nullptr;
  }
  bool acceptsRepeat(Context& node, const Request& request, PayloadHash known) {
    if (lab.config.checkPayload && request.payload != known) {
      refuse(node, Reply::Status::OtherPayload, phrase("other payload"));
      return false;
    }
    node.note(Fate::Deduplicated, phrase("ID known"));
    node.narrate(phrase("{} knows ID #{}, and does not apply it again", node.me(), request.id.number));
    lab.monitor.deduplicated();
    return true;
  }
  void refuse(Context& node, Reply::Status why, const auto& words) {
    node.note(Fate::Rejected, words);
    node.narrate(phrase("{} rejects the {}: {}", node.me(), node.mention(Request::signal), words));
    node.reply(Reply{why, {}});
  }
  void showCounter(const Context& node) const {
    node.show(Row::Below, disk.counter == 0 ? Tone::Neutral : Tone::First, Storage::Disk,
              valueLabel("counter = {}", disk.counter));
  }
};

}  // namespace faultline::retry
