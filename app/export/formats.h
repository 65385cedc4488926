#pragma once

#include <QImage>

#include "app/export/figure.h"

// A figure as bytes. Every format goes through the screen's own painter.
namespace faultline {

enum class Format : std::uint8_t { Png, Svg, Pdf, Gif, Html };
/// A format's name is also its files' ending.
inline constexpr std::array kFormats{Named{Format::Png, "png", "PNG"}, Named{Format::Svg, "svg", "SVG"},
                                     Named{Format::Pdf, "pdf", "PDF"}, Named{Format::Gif, "gif", "Animated GIF"},
                                     Named{Format::Html, "html", "HTML handout"}};
constexpr const char* endingOf(Format format) { return rowFor(kFormats, format).name; }

inline constexpr int kDotsPerInch = 96;

/// Why this figure cannot be drawn truly: it is too large, or no font has its letters.
std::optional<Text> obstacleTo(const Figure& figure, const FigureSpec& spec);
/// What else a GIF cannot take.
std::optional<Text> obstacleToGif(const Figure& figure, const FigureSpec& spec);

/// How many rows of this picture can be encoded in one short step.
int rowsPerStep(const QImage& picture);

/// It is null if there is not enough memory, and then a PNG is empty.
Resumable<QImage> imageOf(const Figure& figure, const FigureSpec& spec);
Resumable<QByteArray> pngOf(const Figure& figure, const FigureSpec& spec);
QByteArray svgOf(const Figure& figure, const FigureSpec& spec);
/// A page for each.
Resumable<QByteArray> pdfOf(std::span<const Figure> figures, const FigureSpec& spec);
/// It loops, and rests on the last frame.
Resumable<QByteArray> gifOf(std::span<const Figure> frames, const FigureSpec& spec,
                            std::chrono::milliseconds frameTime);

}  // namespace faultline
