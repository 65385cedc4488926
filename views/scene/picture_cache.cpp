#include "views/scene/picture_cache.h"

#include <QCache>
#include <QPaintEngine>
#include <QPainter>

#include "views/scene/text_layout.h"

namespace faultline {
namespace {

constexpr double kMargin = 3;
constexpr qsizetype kMostBytes = 8 << 20;
constexpr double kLargeLetterPixels = 30;

struct StyledText {
  QString words;
  TextStyle style;
  QRgb ink;
  double scale;
  bool operator==(const StyledText&) const = default;
};

std::size_t qHash(const StyledText& styled, std::size_t seed) {
  return qHashMulti(seed, styled.words, styled.style.pixels, styled.ink, styled.scale);
}

// Not QPixmapCache, which keeps the keys of what it has thrown out.
QCache<StyledText, QImage>& pictures() {
  static QCache<StyledText, QImage> cache(kMostBytes);
  return cache;
}

QImage pictureOf(const StyledText& styled) {
  QImage picture(((measure(styled.words, styled.style) + 2 * QSizeF(kMargin, kMargin)) * styled.scale).toSize(),
                 QImage::Format_ARGB32_Premultiplied);
  picture.fill(Qt::transparent);
  QPainter letters(&picture);
  letters.scale(styled.scale, styled.scale);
  letters.setFont(fontOf(styled.style));
  letters.setPen(styled.ink);
  letters.drawText(QPointF(kMargin, kMargin + QFontMetricsF(letters.font()).ascent()),
                   withQuantitiesIsolated(styled.words));
  letters.end();
  return picture;
}

void drawCachedPiece(QPainter& painter, QPointF corner, const QString& words, TextStyle style, QColor ink) {
  const StyledText styled{.words = words, .style = style, .ink = ink.rgb(), .scale = painter.deviceTransform().m11()};
  const QImage* cached = pictures().object(styled);
  const QImage picture = cached ? *cached : pictureOf(styled).convertToFormat(quickestFormatFor(painter));
  if (!cached) pictures().insert(styled, new QImage(picture), picture.sizeInBytes());
  copyToScreen(painter, corner - QPointF(kMargin, kMargin), picture);
}

}  // namespace

QImage::Format quickestFormatFor(const QPainter& painter) {
  const QPaintDevice* screen = painter.paintEngine()->paintDevice();
  const bool hasRedFirst =
      screen->devType() == QInternal::Image &&
      static_cast<const QImage*>(screen)->pixelFormat().typeInterpretation() == QPixelFormat::UnsignedByte;
  return hasRedFirst ? QImage::Format_RGBA8888_Premultiplied : QImage::Format_ARGB32_Premultiplied;
}

void copyToScreen(QPainter& painter, QPointF corner, const QImage& picture) {
  const QTransform world = painter.worldTransform();
  const double ratio = painter.device()->devicePixelRatio();
  const QPoint pixel = (world.map(corner) * ratio).toPoint();
  painter.setWorldTransform(QTransform::fromScale(1 / ratio, 1 / ratio));
  painter.drawImage(pixel, picture);
  painter.setWorldTransform(world);
}

void clearTextCache() { pictures().clear(); }

void drawCachedText(QPainter& painter, QPointF corner, const QString& words, TextStyle style, QColor ink) {
  const bool isLarge = style.pixels * painter.deviceTransform().m11() >= kLargeLetterPixels;
  if (!isLarge || hasRightToLeft(words)) {
    drawCachedPiece(painter, corner, words, style, ink);
    return;
  }
  // Large letters cost far more, and under a drag only a sentence's numbers change.
  for (const QString& word : words.split(' ')) {
    if (!word.isEmpty()) drawCachedPiece(painter, corner, word, style, ink);
    corner.rx() += advanceOf(word, style) + advanceOf(" ", style);
  }
}

}  // namespace faultline
