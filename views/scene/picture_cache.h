#pragma once

#include <QImage>

#include "views/scene/scene.h"

// Pictures that are drawn once and then copied to the screen.
namespace faultline {

/// Copies pixel for pixel, which is several times faster than scaling by nearly 1.
void copyToScreen(QPainter& painter, QPointF corner, const QImage& picture);
/// Qt blends a picture several times faster if its colours are in the same order as the screen's.
QImage::Format quickestFormatFor(const QPainter& painter);

/// Shaping and blending letters is among the slowest parts of a frame, and most labels were in the frame before.
void drawCachedText(QPainter& painter, QPointF corner, const QString& words, TextStyle style, QColor ink);
/// For when the theme or the zoom changes, and none of them will be used again.
void clearTextCache();

}  // namespace faultline
