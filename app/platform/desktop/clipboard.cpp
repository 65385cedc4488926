#include "app/platform/clipboard.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace faultline::platform {

void copyText(const QString& words, const OnCopied& done) {
  QGuiApplication::clipboard()->setText(words);
  done(true);
}

void copyPicture(const QImage& picture, const QByteArray& svg, const OnCopied& done) {
  auto* content = new QMimeData;
  content->setImageData(picture);
  content->setData("image/svg+xml", svg);
  QGuiApplication::clipboard()->setMimeData(content);
  done(true);
}

}  // namespace faultline::platform
