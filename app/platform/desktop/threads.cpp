#include "app/platform/threads.h"

#include <QThreadPool>
#include <QTimer>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "app/platform/event_loop_driver.h"

namespace faultline::platform {
namespace {

/// It keeps one thread from its first use on, since that thread's caches of fonts and text are worth keeping.
class ThreadDriver final : public StepDriver {
 public:
  ~ThreadDriver() override {
    {
      const std::scoped_lock lock(mutex_);
      stopping_ = true;
    }
    wake_.notify_one();
    if (thread_.joinable()) thread_.join();
  }

  void start(std::function<bool()> step) override {
    {
      const std::scoped_lock lock(mutex_);
      handed_ = std::move(step);
    }
    if (!thread_.joinable()) thread_ = std::thread(&ThreadDriver::loop, this);
    wake_.notify_one();
  }

 private:
  void loop() {
    while (const std::function<bool()> step = waitForWork()) {
      while (!stopping_ && !step()) {
      }
    }
  }

  /// Empty when it is time to stop.
  std::function<bool()> waitForWork() {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return stopping_ || handed_; });
    if (stopping_) return {};
    return std::exchange(handed_, {});
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::function<bool()> handed_;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

/// Unlike a queued call, a timer waits for input and drawing.
void callByTimer(QObject& owner, std::function<void()> function) {
  QTimer::singleShot(std::chrono::milliseconds(1), Qt::PreciseTimer, &owner, std::move(function));
}

}  // namespace

unsigned backgroundThreads() {
  // The tests set this, to try the window as it runs where there are no threads.
  static const bool isForbidden = qEnvironmentVariableIsSet("FAULTLINE_NO_THREADS");
  static const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
  return isForbidden ? 0 : cores;
}

std::unique_ptr<StepDriver> makeStepDriver() {
  if (backgroundThreads() == 0) return std::make_unique<EventLoopDriver>(callByTimer);
  return std::make_unique<ThreadDriver>();
}

void releaseInBackground(std::shared_ptr<const void> large) {
  if (backgroundThreads() > 0) QThreadPool::globalInstance()->start([last = std::move(large)] {});
}

}  // namespace faultline::platform
