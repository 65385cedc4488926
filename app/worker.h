#pragma once

#include <QObject>
#include <QTimer>
#include <functional>
#include <optional>

#include "app/platform/threads.h"
#include "model/run/job.h"

namespace faultline {

/// Does one piece of long work at a time without holding up the interface. A new request supersedes any other.
class Worker : public QObject {
  Q_OBJECT

 public:
  /// Has a function run on the interface's thread soon, unless the work has been cancelled by then.
  using Deliver = std::function<void(std::function<void()>)>;
  /// It may run on another thread, so it touches nothing but what it captures by value, and hands its results back
  /// through `deliver`. It is kept, with its captures, until its work has ended.
  using Work = std::function<Resumable<>(Job& job, const Deliver& deliver)>;

  explicit Worker(QObject* parent = nullptr);
  ~Worker() override;

  /// Work under way is given `patience` to finish, so that a continuous drag still sees results.
  void start(Work work, std::chrono::milliseconds patience = {});
  /// For an owner that no longer wants the result.
  void cancel();
  /// For the user's Cancel. If it was busy, it also tells its owner that no result is coming.
  void stop();

  bool isBusy() const { return active_ != nullptr; }
  /// From 0 to 1, if it is known.
  std::optional<double> progress() const;

 signals:
  void busyChanged();
  void stopped();
  /// The work threw, most likely for lack of memory. `stopped` follows.
  void failed(const QString& why);

 private:
  struct Active;

  void cancelActive();
  void startWaiting();
  bool step(Active& active);
  /// Returns whether the work has ended, in one way or another.
  bool advance(Active& active);

  Work waiting_;
  std::shared_ptr<Active> active_;
  QTimer patience_;
  std::unique_ptr<platform::StepDriver> driver_ = platform::makeStepDriver();
};

}  // namespace faultline
