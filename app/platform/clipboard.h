#pragma once

#include <QImage>
#include <functional>

namespace faultline::platform {

/// A browser can refuse, and says so only later.
using OnCopied = std::function<void(bool isCopied)>;

void copyText(const QString& words, const OnCopied& done);
/// The SVG goes along where the clipboard can hold one.
void copyPicture(const QImage& picture, const QByteArray& svg, const OnCopied& done);

}  // namespace faultline::platform
