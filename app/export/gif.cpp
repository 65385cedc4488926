#include <gif_lib.h>

#include "app/export/formats.h"

namespace faultline {
namespace {

constexpr int kColours = 256;
constexpr int kRestCentiseconds = 250;

/// Every ink at every strength: all that a figure holds, but for where two inks meet.
QList<QRgb> paletteOf(const Theme& theme) {
  constexpr int kInks = static_cast<int>(Ink::Paper);
  constexpr int kTints = (kColours - 1) / kInks;
  QList<QRgb> palette{theme.colour(Ink::Paper).rgb()};
  for (int ink = 0; ink < kInks; ++ink) {
    for (int tint = 1; tint <= kTints; ++tint)
      palette << theme.colour(static_cast<Ink>(ink), std::pow(1.0 * tint / kTints, 1.5)).rgb();
  }
  palette.resize(kColours, palette.front());
  return palette;
}

/// The rows that differ from the frame before.
std::pair<int, int> changedRows(const QImage& frame, const QImage& before) {
  int top = 0;
  int bottom = frame.height();
  const auto same = [&](int row) {
    return !before.isNull() && std::memcmp(frame.constScanLine(row), before.constScanLine(row), frame.width()) == 0;
  };
  while (top + 1 < bottom && same(top)) ++top;
  while (bottom - 1 > top && same(bottom - 1)) --bottom;
  return {top, bottom};
}

/// A GIF that loops, written a frame at a time.
class GifWriter {
 public:
  explicit GifWriter(const Theme& theme)
      : palette_(paletteOf(theme)), file_(EGifOpen(&bytes_, append, nullptr), close) {
    EGifSetGifVersion(file_.get(), true);
  }

  Resumable<> addFrame(const QImage& picture, int centiseconds) {
    QImage frame = co_await inPalette(picture);
    GifFileType* gif = file_.get();
    if (previous_.isNull()) writeHeader(frame.size());

    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, centiseconds, NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> extension{};
    const auto length = static_cast<int>(EGifGCBToExtension(&control, extension.data()));
    EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, length, extension.data());

    const std::pair<int, int> changed = changedRows(frame, previous_);
    const int top = changed.first;
    const int bottom = changed.second;
    EGifPutImageDesc(gif, 0, top, frame.width(), bottom - top, false, nullptr);
    for (int row = top; row < bottom; ++row) {
      EGifPutLine(gif, frame.scanLine(row), frame.width());
      if (row % rowsPerStep(frame) == 0) co_await kEndOfStep;
    }
    previous_ = frame;
  }

  QByteArray finish() {
    file_.reset();
    return bytes_;
  }

 private:
  Resumable<QImage> inPalette(const QImage& picture) const {
    QImage frame(picture.size(), QImage::Format_Indexed8);
    if (frame.isNull()) throw std::bad_alloc();
    for (int top = 0; top < picture.height(); top += rowsPerStep(picture)) {
      const int rows = std::min(rowsPerStep(picture), picture.height() - top);
      const QImage band =
          picture.copy(0, top, picture.width(), rows).convertToFormat(QImage::Format_Indexed8, palette_);
      std::memcpy(frame.scanLine(top), band.constBits(), band.sizeInBytes());
      co_await kEndOfStep;
    }
    co_return frame;
  }

  static int append(GifFileType* file, const GifByteType* bytes, int length) {
    static_cast<QByteArray*>(file->UserData)->append(reinterpret_cast<const char*>(bytes), length);
    return length;
  }
  static void close(GifFileType* file) { EGifCloseFile(file, nullptr); }

  void writeHeader(QSize size) {
    std::vector<GifColorType> colours;
    for (const QRgb colour : palette_)
      colours.push_back({static_cast<GifByteType>(qRed(colour)), static_cast<GifByteType>(qGreen(colour)),
                         static_cast<GifByteType>(qBlue(colour))});
    constexpr int kBitsPerPixel = 8;
    const ColorMapObject map{kColours, kBitsPerPixel, false, colours.data()};
    GifFileType* gif = file_.get();
    EGifPutScreenDesc(gif, size.width(), size.height(), kBitsPerPixel, 0, &map);
    EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0");
    EGifPutExtensionBlock(gif, 3, "\1\0\0");  // loop for ever
    EGifPutExtensionTrailer(gif);
  }

  QList<QRgb> palette_;
  QByteArray bytes_;
  QImage previous_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> file_;
};

}  // namespace

std::optional<Text> obstacleToGif(const Figure& figure, const FigureSpec& spec) {
  // Several frames are in memory at once, beside the whole file.
  constexpr double kMostPixelsInAll = 4096.0 * 4096;
  const QSizeF pixels = QSizeF(figure.size) * spec.scale;
  if (pixels.width() * pixels.height() <= kMostPixelsInAll) return std::nullopt;
  return text("the GIF would be {} by {} pixels, and it can have at most as many as 4096 by 4096",
              std::round(pixels.width()), std::round(pixels.height()));
}

Resumable<QByteArray> gifOf(std::span<const Figure> frames, const FigureSpec& spec,
                            std::chrono::milliseconds frameTime) {
  FigureSpec opaque = spec;
  opaque.transparent = false;
  GifWriter writer(*spec.theme);
  for (const Figure& frame : frames) {
    const bool isLast = &frame == &frames.back();
    const int centiseconds = isLast ? kRestCentiseconds : static_cast<int>(frameTime / 10ms);
    const QImage picture = co_await imageOf(frame, opaque);
    co_await writer.addFrame(picture, centiseconds);
  }
  co_return writer.finish();
}

}  // namespace faultline
