#pragma once

#include "app/document.h"
#include "app/platform/storage.h"
#include "app/worker.h"

namespace faultline {

/// Keeps a copy of unsaved work for as long as the window is open, so that it outlives a crash.
class Recovery : public QObject {
  Q_OBJECT

 public:
  explicit Recovery(Document& document, QObject* parent = nullptr);

  /// Takes a copy that a crash left behind as this window's own.
  void adopt(const QString& abandoned) {
    copy_->adopt(abandoned);
    hasWritten_ = true;
  }
  /// Brings the copy up to date soon: after a save, that removes it.
  void refresh();

 private:
  void write();

  Document& document_;
  std::unique_ptr<platform::UnsavedCopy> copy_ = platform::makeUnsavedCopy();
  bool hasWritten_ = false;
  QTimer quiet_;
  Worker writer_;  // last, so that it has stopped before the copy is removed
};

}  // namespace faultline
