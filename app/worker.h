#pragma once

#include <QObject>
#include <QTimer>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "model/run/job.h"

namespace faultline {

/// One background thread, on which the newest request supersedes any other.
class Worker : public QObject {
  Q_OBJECT

 public:
  /// Runs a function on the interface's thread, unless the job has been cancelled by then.
  using Deliver = std::function<void(std::function<void()>)>;
  using Work = std::function<void(Job&, const Deliver&)>;

  /// Like `deliver`, but it returns only once the function has run, or never will.
  static Deliver awaiting(const Job& job, const Deliver& deliver);

  explicit Worker(QObject* parent = nullptr);
  ~Worker() override;

  /// Work under way is given `patience` to finish, so that a continuous drag still sees results.
  void start(Work work, std::chrono::milliseconds patience = {});
  void cancel();
  bool isBusy() const { return busy_; }
  /// From 0 to 1, if it is known.
  std::optional<double> progress() const;

 signals:
  void busyChanged();

 private:
  void launch();
  void loop();

  // The interface's thread only.
  Work waiting_;
  std::shared_ptr<Job> job_;
  bool busy_ = false;
  QTimer patience_;
  // Shared.
  std::mutex mutex_;
  std::condition_variable wake_;
  std::function<void()> handed_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace faultline
