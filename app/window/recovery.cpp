#include "app/window/recovery.h"

#include "scenarios/writer.h"

namespace faultline {

Recovery::Recovery(Document& document, QObject* parent) : QObject(parent), document_(document) {
  quiet_.setSingleShot(true);
  quiet_.setInterval(500ms);
  connect(&quiet_, &QTimer::timeout, this, &Recovery::write);
  connect(&document, &Document::changed, this, &Recovery::refresh);
}

void Recovery::refresh() { quiet_.start(); }

void Recovery::write() {
  std::optional<Scenario> unsaved;
  if (document_.isModified()) unsaved = document_.scenario();
  if (!unsaved && !hasWritten_) return;
  hasWritten_ = unsaved.has_value();

  writer_.start([copy = copy_.get(), unsaved](Job&, const Worker::Deliver&) -> Resumable<> {
    if (unsaved) {
      copy->write(QByteArray::fromStdString(writeScenario(*unsaved)));
    } else {
      copy->remove();
    }
    co_return;
  });
}

}  // namespace faultline
