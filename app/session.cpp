#include "app/session.h"
#include "model/analysis/blame.h"

namespace faultline {
namespace {

// Runs are done at once if they are within all of these.
constexpr std::int64_t kMostEventsAtOnce = 1000;
constexpr std::int64_t kMostRunsAtOnce = 49;
constexpr std::size_t kMostFaultsAtOnce = 999;

/// How often a run that is under way sends its picture.
constexpr auto kPictureEvery = 50ms;
/// Under a drag, every run is overtaken by the next move. It may still go on for this long, so that verdicts arrive.
constexpr auto kPatience = 200ms;
/// Half a picture of a run that has been overtaken is shown only if there has been nothing better for this long.
constexpr auto kLongestWithoutPicture = kPatience - kPictureEvery;

/// Freeing a large trace takes milliseconds, which the interface's thread cannot spare.
RunSet freedInBackground(RunSet runSet) {
  for (Run& run : runSet.runs) {
    const auto release = [kept = run.outcome](const Outcome*) mutable {
      platform::releaseInBackground(std::move(kept));
    };
    run.outcome = std::shared_ptr<const Outcome>(run.outcome.get(), release);
  }
  return runSet;
}

bool isSlow(const Outcome& outcome) {
  constexpr std::size_t kMostBytesAtOnce = 1'000'000;
  return outcome.events > kMostEventsAtOnce || outcome.largestTable > kMostBytesAtOnce;
}

/// Whether it has, or may yet have, more events than a trace keeps.
bool isBig(const Run& run) {
  return !run.outcome || run.isUnderWay() || run.outcome->events > static_cast<std::int64_t>(kMostStepsShown);
}

/// Whether what was recorded of a run within `window` is good enough for looking at `range`.
bool serves(const Run& run, Interval window, std::optional<Interval> range) {
  if (!run.trace() || !isBig(run) || !range) return window == Interval{};
  const bool covers = window.from <= std::max(range->from, TrueTime{}) && range->to <= window.to;
  const bool hasEveryEvent = run.trace()->complete && run.trace()->window == window;
  return covers && (hasEveryEvent || window.length() <= 2 * range->length());
}

/// With room on both sides, so that a little panning needs no new run.
Interval windowAround(Interval range) {
  const Duration margin = range.length() / 4;
  return {std::max(TrueTime{}, range.from - margin), range.to + margin};
}

}  // namespace

Session::Session(Document& document, QObject* parent) : QObject(parent), document_(document) {
  connect(&document, &Document::replaced, this, [this] {
    forgetRuns();
    concealedAfter_.reset();
    framing_ = {.viewpoint = findNode(document_.scenario().nodes(), document_.scenario().view.viewpoint)};
  });
  connect(&document, &Document::changed, this, &Session::update);
  connect(&worker_, &Worker::stopped, this, &Session::markStopped);
}

void Session::forgetRuns() {
  worker_.cancel();
  runSet_.reset();
  asked_.reset();
}

void Session::setViewpoint(NodeId viewpoint) {
  if (viewpoint == framing_.viewpoint) return;
  framing_.viewpoint = viewpoint;
  forgetRuns();
  update();
}

void Session::nextViewpoint() {
  const std::vector<NodeSpec> nodes = document_.scenario().nodes();
  NodeId next = runSet_->viewpoint + 1;
  while (next < std::ssize(nodes) && nodes[next].drawnWith != kNoNode) ++next;
  const bool revealsHistories = runSet_->viewpoint != kNoNode && runSet_->runs.size() > 2;
  setViewpoint(next < std::ssize(nodes) && !revealsHistories ? next : kNoNode);
}

void Session::conceal(std::optional<TrueTime> until) {
  if (until == concealedAfter_) return;
  concealedAfter_ = until;
  if (runSet_) update();
}

void Session::lookAt(std::optional<Interval> range) {
  if (!runSet_ || runSet_->stopped) return;
  const auto isServed = [&](const Run& run) { return serves(run, framing_.window, range); };
  if (std::ranges::all_of(runSet_->runs, isServed)) return;

  const bool needsWindow = range && std::ranges::any_of(runSet_->runs, isBig);
  const Interval window = needsWindow ? windowAround(*range) : Interval{};
  if (window == framing_.window) return;
  framing_.window = window;
  runInBackground();
}

void Session::runAgain() {
  asked_.reset();
  update();
}

void Session::update() {
  if (isAnnouncing_) {
    QMetaObject::invokeMethod(this, &Session::update, Qt::QueuedConnection);
    return;
  }
  if (asked_ == document_.experiment()) return announce();

  asked_ = document_.experiment();
  if (std::optional<RunSet> results = runAtOnce()) {
    worker_.cancel();
    framing_.window = {};
    if (awaitsBlame(*results)) blameInBackground(*results);
    return publish(std::move(*results));
  }
  if (!worker_.isBusy()) sinceNewPicture_.start();
  // The last picture stays up only until the new run sends its first.
  runSet_ = std::make_shared<const RunSet>(withOutcomesOf(runSet_.get()));
  runInBackground();
  announce();
}

std::optional<RunSet> Session::runAtOnce() const {
  const Experiment& experiment = document_.experiment();
  const Scenario& scenario = experiment.scenario;
  const std::int64_t runs = (experiment.isComparing() ? 2 : 1 + std::ssize(scenario.histories)) * scenario.seeds;
  const bool wasBig = runSet_ && runSet_->main().outcome && isSlow(*runSet_->main().outcome);
  if (wasBig || runs > kMostRunsAtOnce || scenario.faults.size() > kMostFaultsAtOnce) return std::nullopt;

  Job job{.mostEvents = kMostEventsAtOnce / runs};
  RunSet results = allAtOnce(runExperiment(experiment, {.viewpoint = framing_.viewpoint}, job));
  if (!std::ranges::all_of(results.runs, [](const Run& run) { return run.outcome->finished(); })) return std::nullopt;
  if (awaitsBlame(results) && isQuickToBlame(scenario, *results.main().outcome)) allAtOnce(addBlame(results, Job()));
  return results;
}

void Session::blameInBackground(const RunSet& results) {
  worker_.start([this, experiment = *asked_, results](Job& job, const Worker::Deliver& deliver) -> Resumable<> {
    RunSet blamed = results;
    co_await addBlame(blamed, job);
    deliver([this, experiment, blamed] { receive(experiment, blamed); });
  });
}

void Session::runInBackground() {
  // A run that is only being recorded again, for a closer look, keeps its picture and its verdict meanwhile.
  const bool showsGrowth = !runSet_->isFinal();
  // Shared, since copying thousands of faults at each move of a drag adds up.
  const auto experiment = std::make_shared<const Experiment>(*asked_);
  const auto work = [this, experiment, framing = framing_, showsGrowth, earlier = showsGrowth ? nullptr : runSet_](
                        Job& job, const Worker::Deliver& deliver) -> Resumable<> {
    const auto send = [&](RunSet results) {
      const auto sent = std::make_shared<RunSet>(freedInBackground(std::move(results)));
      deliver([this, experiment, sent] { receive(*experiment, std::move(*sent)); });
    };
    const Spectator spectator{.every = kPictureEvery, .show = send};
    const Spectator* watching = showsGrowth ? &spectator : nullptr;
    RunSet results = co_await runExperiment(*experiment, framing, job, watching);
    if (earlier) copyBlame(*earlier, results);
    send(results);
    if (results.divergenceIsKnown && !awaitsBlame(results)) co_return;
    // What is left only adds words, so a run that has been overtaken must not hold up the next for it.
    deliver([&job] { job.isDispensable = true; });
    co_await findDivergence(results, job);
    co_await addBlame(results, job);
    send(results);
  };
  worker_.start(work, kPatience);
}

void Session::receive(const Experiment& experiment, RunSet results) {
  const bool isOvertaken = experiment != asked_;
  const bool hasRecentPicture = !sinceNewPicture_.hasExpired(kLongestWithoutPicture.count());
  if (results.main().isUnderWay() && isOvertaken && hasRecentPicture) return;
  sinceNewPicture_.start();
  publish(isOvertaken ? withOutcomesOf(&results) : std::move(results));
}

void Session::markStopped() {
  if (!runSet_ || runSet_->isFinal()) return;
  // What there is of this run can stay, but not the picture of an earlier one.
  RunSet stopped = runSet_->outOfDate ? withOutcomesOf(nullptr) : *runSet_;
  stopped.stopped = true;
  publish(std::move(stopped));
}

/// The scenarios as they are now, with the outcomes of earlier ones.
RunSet Session::withOutcomesOf(const RunSet* older) const {
  RunSet runSet = notYetRun(document_.experiment(), framing_.viewpoint);
  runSet.outOfDate = true;
  if (!older || older->viewpoint != runSet.viewpoint) return runSet;
  for (std::size_t i = 0; i < std::min(runSet.runs.size(), older->runs.size()); ++i)
    runSet.runs[i].outcome = older->runs[i].outcome;
  return runSet;
}

void Session::publish(RunSet runSet) {
  runSet_ = std::make_shared<const RunSet>(std::move(runSet));
  announce();
}

void Session::announce() {
  assert(!isAnnouncing_);
  isAnnouncing_ = true;
  emit runSetChanged();
  isAnnouncing_ = false;
}

}  // namespace faultline
