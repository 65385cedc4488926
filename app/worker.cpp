#include "app/worker.h"
#include "views/words.h"

namespace faultline {

/// The work in hand. Only `cancelled` and the job's progress are shared between threads.
struct Worker::Active {
  Work work;
  Job job;
  Deliver deliver;
  std::atomic<bool> cancelled = false;
  std::optional<Resumable<>> steps;
};

Worker::Worker(QObject* parent) : QObject(parent) {
  patience_.setSingleShot(true);
  connect(&patience_, &QTimer::timeout, this, &Worker::cancelActive);
}

Worker::~Worker() { driver_.reset(); }

void Worker::start(Work work, std::chrono::milliseconds patience) {
  waiting_ = std::move(work);
  if (!active_) return startWaiting();
  if (patience == 0ms || active_->job.isDispensable) return cancelActive();
  if (!patience_.isActive()) patience_.start(patience);
}

void Worker::cancel() {
  waiting_ = {};
  cancelActive();
}

void Worker::stop() {
  const bool hadWork = waiting_ || (active_ && !active_->cancelled);
  cancel();
  if (hadWork) emit stopped();
}

void Worker::cancelActive() {
  if (active_) active_->cancelled = true;
}

std::optional<double> Worker::progress() const {
  if (!active_ || active_->job.total <= 1) return std::nullopt;
  return static_cast<double>(active_->job.done) / static_cast<double>(active_->job.total);
}

void Worker::startWaiting() {
  patience_.stop();
  const bool wasBusy = isBusy();
  active_.reset();
  if (waiting_) {
    active_ = std::make_shared<Active>();
    active_->work = std::exchange(waiting_, {});
    active_->job.threads = std::max(1U, platform::backgroundThreads());
    // Results are posted before the end of the work is, so `active_` is still this work when each of them arrives.
    active_->deliver = [this](std::function<void()> result) {
      const auto unlessCancelled = [this, result = std::move(result)] {
        if (!active_->cancelled) result();
        if (waiting_ && active_->job.isDispensable) cancelActive();
      };
      QMetaObject::invokeMethod(this, unlessCancelled, Qt::QueuedConnection);
    };
    driver_->start([this, active = active_] { return step(*active); });
  }
  if (isBusy() != wasBusy) emit busyChanged();
}

bool Worker::advance(Active& active) {
  try {
    if (!active.steps) active.steps.emplace(active.work(active.job, active.deliver));
    return active.steps->advance();
  } catch (const std::exception& problem) {
    active.deliver([this, why = translated(describeFailure(problem))] {
      emit failed(why);
      if (!waiting_) emit stopped();
    });
    return true;
  }
}

bool Worker::step(Active& active) {
  if (!active.cancelled && !advance(active)) return false;
  active.steps.reset();
  QMetaObject::invokeMethod(this, &Worker::startWaiting, Qt::QueuedConnection);
  return true;
}

}  // namespace faultline
