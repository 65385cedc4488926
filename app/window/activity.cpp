#include "app/window/activity.h"

#include <QBoxLayout>
#include <QProgressBar>

#include "app/worker.h"
#include "views/panels/widgets.h"
#include "views/words.h"

namespace faultline {

Activity::Activity(QList<Worker*> workers) : workers_(std::move(workers)), bar_(new QProgressBar) {
  bar_->setTextVisible(false);
  bar_->setFixedSize(56, 10);
  bar_->setAccessibleName(translated("Progress"));
  QToolButton* cancel = makeButton(translated("Cancel"), Role::Link);
  cancel->setObjectName("cancel");
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->addWidget(bar_);
  row->addWidget(cancel);
  hide();
  timer_.setInterval(250);
  connect(&timer_, &QTimer::timeout, this, &Activity::tick);
  connect(cancel, &QToolButton::clicked, this, [this] {
    for (Worker* worker : workers_) worker->stop();
  });
  for (const Worker* worker : workers_) {
    connect(worker, &Worker::busyChanged, this, [this] {
      if (std::ranges::none_of(workers_, &Worker::isBusy)) return tick();
      if (!timer_.isActive()) timer_.start();
    });
  }
}

void Activity::tick() {
  const auto busy = std::ranges::find_if(workers_, &Worker::isBusy);
  setVisible(busy != workers_.end());
  if (busy == workers_.end()) return timer_.stop();
  const std::optional<double> progress = (*busy)->progress();
  bar_->setRange(0, progress ? 100 : 0);
  bar_->setValue(qRound(100 * progress.value_or(0)));
}

}  // namespace faultline
