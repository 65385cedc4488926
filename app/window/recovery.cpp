#include "app/window/recovery.h"

#include "app/kept_experiment.h"

namespace faultline {

Recovery::Recovery(Document& document, std::function<bool()> hasUnsavedWork)
    : document_(document), hasUnsavedWork_(std::move(hasUnsavedWork)) {
  quiet_.setSingleShot(true);
  quiet_.setInterval(500ms);
  connect(&quiet_, &QTimer::timeout, this, &Recovery::write);
  connect(&document, &Document::changed, this, &Recovery::refresh);
}

void Recovery::refresh() { quiet_.start(); }

void Recovery::write() {
  quiet_.stop();
  if (!document_.isOpen()) return;
  if (!hasUnsavedWork_()) {
    if (copied_ == &document_.origin()) discard();
    return;
  }
  copied_ = &document_.origin();
  const KeptExperiment kept{document_.experiment(), document_.origin().name};
  writer_.start([copy = copy_.get(), kept](Job&, const Worker::Deliver&) -> Resumable<> {
    copy->write(pack(kept));
    co_return;
  });
}

void Recovery::writeAtOnce() {
  if (!document_.isOpen()) return;
  if (hasUnsavedWork_()) {
    copied_ = &document_.origin();
    copy_->write(pack({document_.experiment(), document_.origin().name}));
  } else if (copied_ == &document_.origin()) {
    copy_->remove();
  }
}

void Recovery::discard() {
  copied_ = nullptr;
  writer_.start([copy = copy_.get()](Job&, const Worker::Deliver&) -> Resumable<> {
    copy->remove();
    co_return;
  });
}

}  // namespace faultline
