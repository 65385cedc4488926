// Qt's own clipboard does not say when the browser refuses, as it does in most frames.
#include "app/platform/clipboard.h"

#include "app/platform/web/bridge.h"

namespace faultline::platform {
namespace {

void awaitCopy(const OnCopied& done) {
  listenToPage("copied", [done](const QVariantList& result) { done(result.value(0).toBool()); });
}

}  // namespace

void copyText(const QString& words, const OnCopied& done) {
  awaitCopy(done);
  askPage("copyText", {words});
}

void copyPicture(const QImage& picture, const QByteArray& /*svg*/, const OnCopied& done) {
  awaitCopy(done);
  const QImage pixels = picture.convertToFormat(QImage::Format_RGBA8888);
  const QByteArray bytes =
      QByteArray::fromRawData(reinterpret_cast<const char*>(pixels.constBits()), pixels.sizeInBytes());
  askPage("copyPicture", {bytes, pixels.width(), pixels.height()});
}

}  // namespace faultline::platform
