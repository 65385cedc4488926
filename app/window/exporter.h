#pragma once

#include "app/export/render.h"
#include "app/worker.h"

namespace faultline {

/// Draws figures in the background. It outlives the dialog, so that closing that loses no file.
class Exporter : public QObject {
  Q_OBJECT

 public:
  explicit Exporter(QObject* parent);

  void write(RenderRequest request, const QString& path);
  bool isWriting() const { return isWriting_; }
  /// To the clipboard, as a picture and as SVG.
  void copy(RenderRequest request);

 signals:
  void reported(const QString& message);
  /// After `reported`.
  void writingEnded(bool hasWritten);
  void copied(bool isCopied);

 private:
  bool isWriting_ = false;
  Worker writer_{this};
  Worker copier_{this};
};

}  // namespace faultline
