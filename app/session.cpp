#include "app/session.h"

#include <QThreadPool>

namespace faultline {
namespace {

constexpr std::int64_t kEventsInAFrame = 1000;

/// Freeing a large trace takes milliseconds, which the interface's thread cannot spare.
std::shared_ptr<const Outcome> freedInBackground(std::shared_ptr<const Outcome> outcome) {
  const Outcome* address = outcome.get();
  return {address, [kept = std::move(outcome)](const Outcome*) mutable {
            QThreadPool::globalInstance()->start([last = std::move(kept)] {});
          }};
}

}  // namespace

Session::Session(Document& document, QObject* parent) : QObject(parent), document_(document) {
  connect(&document, &Document::replaced, this, [this] {
    worker_.cancel();
    runSet_.reset();
    told_.reset();
    window_ = {};
    concealedAfter_.reset();
    viewpoint_ = findNode(document_.scenario().nodes(), document_.scenario().view.viewpoint);
  });
  connect(&document, &Document::changed, this, [this] {
    if (told_ == document_.experiment()) return emit runSetChanged();
    refresh();
  });
}

void Session::setViewpoint(NodeId viewpoint) {
  if (std::exchange(viewpoint_, viewpoint) == viewpoint) return;
  worker_.cancel();
  runSet_.reset();
  told_.reset();
  refresh();
}

void Session::nextViewpoint() {
  const std::vector<NodeSpec> nodes = document_.scenario().nodes();
  NodeId next = runSet_->viewpoint + 1;
  while (next < std::ssize(nodes) && nodes[next].drawnWith != kNoNode) ++next;
  const bool revealsHistories = runSet_->viewpoint != kNoNode && runSet_->runs.size() > 2;
  setViewpoint(next < std::ssize(nodes) && !revealsHistories ? next : kNoNode);
}

void Session::conceal(std::optional<TrueTime> until) {
  if (std::exchange(concealedAfter_, until) != until && runSet_) emit runSetChanged();
}

void Session::lookAt(std::optional<Interval> range) {
  if (!runSet_) return;
  const auto serves = [&](const Run& run) {
    const Trace* trace = run.trace();
    if (!trace || run.outcome->events <= static_cast<std::int64_t>(kMostStepsShown)) return window_ == Interval{};
    if (!range) return window_ == Interval{};
    const bool covers = window_.from <= std::max(range->from, TrueTime{}) && range->to <= window_.to;
    return covers && ((trace->complete && trace->window == window_) || window_.length() <= 2 * range->length());
  };
  if (std::ranges::all_of(runSet_->runs, serves)) return;
  const Interval wanted =
      range ? Interval{std::max(TrueTime{}, range->from - range->length() / 4), range->to + range->length() / 4}
            : Interval{};
  const bool isBig = std::ranges::any_of(runSet_->runs, [](const Run& run) {
    return !run.outcome || run.outcome->events > static_cast<std::int64_t>(kMostStepsShown);
  });
  const Interval next = isBig ? wanted : Interval{};
  if (std::exchange(window_, next) != next) refresh();
}

void Session::refresh() {
  const Experiment& experiment = document_.experiment();
  const auto runs = static_cast<std::int64_t>(experiment.isComparing() ? 2 : 1 + experiment.scenario.histories.size()) *
                    experiment.scenario.seeds;
  const bool wasBig = runSet_ && runSet_->main().outcome && runSet_->main().outcome->events > kEventsInAFrame;
  if (!wasBig && runs < 50 && experiment.scenario.faults.size() < 1000) {
    Job quick;
    quick.threads = 1;
    quick.mostEvents = kEventsInAFrame / runs;
    RunSet runSet = runExperiment(experiment, viewpoint_, {}, quick);
    if (std::ranges::all_of(runSet.runs, [](const Run& run) { return run.outcome->finished(); })) {
      worker_.cancel();
      window_ = {};
      told_ = experiment;
      return publish(std::move(runSet));
    }
  }
  worker_.start(
      [this, experiment, viewpoint = viewpoint_, window = window_](Job& job, const Worker::Deliver& deliver) {
        RunSet runSet = runExperiment(experiment, viewpoint, window, job);
        for (Run& run : runSet.runs) run.outcome = freedInBackground(run.outcome);
        const auto handOver = [&] {
          deliver([this, experiment, runSet] {
            if (experiment != document_.experiment()) return publishOutOfDate(&runSet);
            told_ = experiment;
            publish(runSet);
          });
        };
        handOver();
        if (runSet.divergenceIsKnown) return;
        findDivergence(runSet, job);
        handOver();
      },
      150ms);
  if (told_ != experiment) publishOutOfDate(runSet_.get());
}

void Session::publishOutOfDate(const RunSet* older) {
  told_.reset();
  RunSet runSet{.runs = runsOf(document_.experiment()),
                .divergenceIsKnown = false,
                .outOfDate = true,
                .viewpoint = older ? older->viewpoint : kNoNode};
  for (std::size_t i = 0; i < runSet.runs.size(); ++i) {
    if (runSet.viewpoint >= std::ssize(runSet.runs[i].scenario.nodes())) return publishOutOfDate(nullptr);
    if (older && i < older->runs.size()) runSet.runs[i].outcome = older->runs[i].outcome;
  }
  publish(std::move(runSet));
}

void Session::publish(RunSet runSet) {
  runSet_ = std::make_shared<const RunSet>(std::move(runSet));
  emit runSetChanged();
}

}  // namespace faultline
