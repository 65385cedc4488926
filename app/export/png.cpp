// Qt can write a PNG only all at once, which would hold up the web page for as long as a second.
#include <png.h>

#include "app/export/formats.h"
#include "app/files.h"

namespace faultline {
namespace {

/// A PNG that is written a few rows at a time.
class PngWriter {
 public:
  PngWriter(QSize size, bool isTransparent) : isTransparent_(isTransparent) {
    constexpr int kBitsPerChannel = 8;
    constexpr int kQuickCompression = 2;
    if (!info_) throw std::bad_alloc();
    png_set_write_fn(file_, &bytes_, append, [](png_structp) {});
    png_set_IHDR(file_, info_, size.width(), size.height(), kBitsPerChannel,
                 isTransparent ? PNG_COLOR_TYPE_RGB_ALPHA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_compression_level(file_, kQuickCompression);
    png_set_filter(file_, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);  // most rows of a figure are like the one above
  }

  ~PngWriter() { png_destroy_write_struct(&file_, &info_); }
  PngWriter(const PngWriter&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;

  void setResolution(double dotsPerInch) {
    constexpr double kMetresPerInch = 0.0254;
    const png_uint_32 dotsPerMetre = qRound(dotsPerInch / kMetresPerInch);
    png_set_pHYs(file_, info_, dotsPerMetre, dotsPerMetre, PNG_RESOLUTION_METER);
  }

  void addText(QByteArray key, QByteArray words) {
    const png_text entry{.compression = PNG_ITXT_COMPRESSION_zTXt, .key = key.data(), .text = words.data()};
    png_set_text(file_, info_, &entry, 1);
  }

  void addRows(const QImage& rows) {
    if (bytes_.isEmpty()) png_write_info(file_, info_);
    const QImage plain = rows.convertToFormat(isTransparent_ ? QImage::Format_RGBA8888 : QImage::Format_RGB888);
    if (plain.isNull()) throw std::bad_alloc();
    for (int row = 0; row < plain.height(); ++row) png_write_row(file_, plain.constScanLine(row));
  }

  QByteArray finish() {
    png_write_end(file_, nullptr);
    return bytes_;
  }

 private:
  static void append(png_structp file, png_bytep bytes, std::size_t length) {
    static_cast<QByteArray*>(png_get_io_ptr(file))
        ->append(reinterpret_cast<const char*>(bytes), static_cast<qsizetype>(length));
  }

  static void fail(png_structp, png_const_charp why) { throw std::runtime_error(why); }

  bool isTransparent_;
  QByteArray bytes_;
  png_structp file_ = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr);
  png_infop info_ = png_create_info_struct(file_);
};

}  // namespace

Resumable<QByteArray> pngOf(const Figure& figure, const FigureSpec& spec) {
  const QImage picture = co_await imageOf(figure, spec);
  if (picture.isNull()) co_return QByteArray();
  PngWriter writer(picture.size(), spec.transparent);
  writer.setResolution(kDotsPerInch * spec.scale);
  writer.addText("Description", figure.description.toUtf8());
  writer.addText(kPngKey, QByteArray::fromStdString(figure.scenarioText).toBase64());
  for (int top = 0; top < picture.height(); top += rowsPerStep(picture)) {
    writer.addRows(picture.copy(0, top, picture.width(), std::min(rowsPerStep(picture), picture.height() - top)));
    co_await kEndOfStep;
  }
  co_return writer.finish();
}

}  // namespace faultline
