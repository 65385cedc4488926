#pragma once

#include "app/document.h"
#include "app/platform/storage.h"
#include "app/worker.h"

namespace faultline {

/// Keeps a copy of unsaved work for as long as the window is open, so that it outlives a crash.
class Recovery : public QObject {
  Q_OBJECT

 public:
  /// `hasUnsavedWork` tells whether what the document holds now would be lost in a crash.
  Recovery(Document& document, std::function<bool()> hasUnsavedWork);

  /// Takes a copy that a crash left behind as this window's own.
  void adopt(const QString& abandoned) {
    copy_->adopt(abandoned);
    copied_ = &document_.origin();
  }
  /// Brings the copy up to date soon: after a save, that removes it.
  void refresh();

  /// Brings the copy up to date now. It outlasts a change to another scenario, until there is newer work to keep.
  void write();
  /// The same, but it has been done when this returns.
  void writeAtOnce();
  /// For work that the user has chosen to throw away.
  void discard();

 private:
  Document& document_;
  std::unique_ptr<platform::UnsavedCopy> copy_ = platform::makeUnsavedCopy();
  std::function<bool()> hasUnsavedWork_;
  /// Whose work the copy holds, if there is one.  It is only ever compared.
  const DocumentOrigin* copied_ = nullptr;
  QTimer quiet_;
  Worker writer_;  // last, so that it has stopped before the copy is removed
};

}  // namespace faultline
