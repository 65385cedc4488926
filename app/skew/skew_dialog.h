#pragma once

#include <QDialog>
#include <memory>

#include "model/base/time.h"

namespace faultline {

class Window;

/// Gives the window its link to this dialog. The web page has none, since a browser cannot reach a time server.
void offerSkewMeasurement(Window& window);

/// Measures this machine against a time server that the user names.
class SkewDialog : public QDialog {
  Q_OBJECT

 public:
  explicit SkewDialog(QWidget* parent);

 signals:
  void offsetChosen(faultline::Duration offset);

 private:
  Duration offset_{};
  std::unique_ptr<QObject> measuring_;
};

}  // namespace faultline
