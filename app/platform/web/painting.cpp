#include "app/platform/web/painting.h"

#include <QBackingStore>
#include <QCoreApplication>
#include <QWindow>

namespace faultline::platform {
namespace {

/// Qt paints as soon as anything has changed, and then copies all of the window to the page at the browser's next
/// frame. If it paints within that frame instead, it paints only once, and copies only what has changed.
class FramePacer : public QObject {
 public:
  explicit FramePacer(QWidget& window) : QObject(&window), window_(window) {
    window.installEventFilter(this);
    window.windowHandle()->installEventFilter(this);
  }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override {
    if (event->type() != QEvent::UpdateRequest || isInFrame_) return false;
    if (watched == &window_) {
      window_.windowHandle()->requestUpdate();
    } else {
      paint();
    }
    return true;
  }

 private:
  void paint() {
    markOpaque();
    isInFrame_ = true;
    QEvent request(QEvent::UpdateRequest);
    QCoreApplication::sendEvent(&window_, &request);
    isInFrame_ = false;
  }

  /// Qt takes every window to be translucent, so it clears it first and blends into it with 64 bits to a pixel.
  /// The bytes of the opaque format are the same. Qt makes a new picture at each change of size.
  void markOpaque() const {
    QPaintDevice* device = window_.backingStore()->paintDevice();
    if (device->devType() != QInternal::Image) return;
    auto& picture = static_cast<QImage&>(*device);
    if (picture.format() == QImage::Format_RGBA8888) picture = picture.convertToFormat(QImage::Format_RGBX8888);
  }

  QWidget& window_;
  bool isInFrame_ = false;
};

}  // namespace

void paintEfficiently(QWidget& window) { new FramePacer(window); }

}  // namespace faultline::platform
