#include "app/export/formats.h"

#include <QBuffer>
#include <QFontMetrics>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <QXmlStreamReader>
#include <QXmlStreamWriter>

#include "app/files.h"
#include "views/scene/painter.h"

namespace faultline {
namespace {

/// Paints the background, and leaves the painter in the scene's own units.
void beginFigure(QPainter& painter, const Figure& figure, const FigureSpec& spec, double scale) {
  painter.resetTransform();
  painter.setFont(fontOf({}));  // or an SVG would name the application's, which differs between window and command

  painter.scale(scale, scale);
  if (!spec.transparent)
    painter.fillRect(QRectF({}, figure.size).adjusted(0, 0, 1 / scale, 1 / scale), spec.theme->colour(Ink::Paper));
  painter.scale(figure.magnification, figure.magnification);
}

void paintFigure(QPainter& painter, const Figure& figure, const FigureSpec& spec, double scale) {
  beginFigure(painter, figure, spec, scale);
  paintScene(painter, figure.scene, *spec.theme);
}

/// QSvgGenerator escapes neither title nor description, and has no metadata. It also opens a group, often an
/// empty one, at every change of pen.
QByteArray annotated(const QByteArray& drawing, const Figure& figure) {
  QByteArray out;
  QXmlStreamWriter writer(&out);
  QXmlStreamReader reader(drawing);
  reader.setNamespaceProcessing(false);
  std::optional<QXmlStreamAttributes> unopened;
  while (reader.readNext() != QXmlStreamReader::Invalid && !reader.isEndDocument()) {
    const QStringView name = reader.qualifiedName();
    if (reader.isStartElement() && (name == u"title" || name == u"desc")) {
      reader.skipCurrentElement();
    } else if (reader.isStartElement()) {
      if (const auto group = std::exchange(unopened, std::nullopt)) {
        writer.writeStartElement("g");
        writer.writeAttributes(*group);
      }
      if (name == u"g") {
        unopened = reader.attributes();
        continue;
      }
      writer.writeStartElement(name.toString());
      for (const QXmlStreamAttribute& attribute : reader.attributes()) {
        const QString key = attribute.qualifiedName().toString();
        const bool isSize = name == u"svg" && (key == "width" || key == "height");
        const QString value = isSize ? QString::number(key == "width" ? figure.size.width() : figure.size.height())
                                     : attribute.value().toString();
        writer.writeAttribute(key, key == "font-family" ? value + ", sans-serif" : value);
      }
      if (name != u"svg") continue;
      writer.writeAttribute("role", "img");
      writer.writeTextElement("title", figure.title);
      writer.writeTextElement("desc", figure.description);
      writer.writeStartElement("metadata");
      writer.writeStartElement("scenario");
      writer.writeAttribute("xmlns", kSvgNamespace);
      writer.writeCharacters(QString::fromStdString(figure.scenarioText));
      writer.writeEndElement();
      writer.writeEndElement();
    } else if (reader.isEndElement()) {
      if (!std::exchange(unopened, std::nullopt)) writer.writeEndElement();
    } else if (reader.isCharacters() && !reader.isWhitespace()) {
      writer.writeCharacters(reader.text().toString());
    }
  }
  assert(!reader.hasError());
  return out + '\n';
}

}  // namespace

std::optional<Text> obstacleTo(const Figure& figure, const FigureSpec& spec) {
  const QSizeF pixels = QSizeF(figure.size) * spec.scale;
  if (std::max(pixels.width(), pixels.height()) > kMostPixels) {
    return text("the figure would be {} by {} pixels, and the limit is {} a side", std::round(pixels.width()),
                std::round(pixels.height()), kMostPixels);
  }

  const QFontMetrics metrics(fontOf({}));
  for (const Item& item : figure.scene.items) {
    const auto* label = std::get_if<Label>(&item.shape);
    if (!label) continue;
    for (const char32_t letter : label->words.toUcs4()) {
      const bool isSeen = QChar::isLetterOrNumber(letter) || QChar::isSymbol(letter) || QChar::isPunct(letter);
      if (letter < 0x80 || !isSeen || metrics.inFontUcs4(letter)) continue;
      return text("none of the fonts that Faultline can use here has the character “{}”, so it would be drawn as a box",
                  QString::fromUcs4(&letter, 1).toStdString());
    }
  }
  return std::nullopt;
}

int rowsPerStep(const QImage& picture) {
  constexpr int kPixelsPerStep = 1 << 17;
  return std::max(1, kPixelsPerStep / std::max(1, picture.width()));
}

Resumable<QImage> imageOf(const Figure& figure, const FigureSpec& spec) {
  constexpr std::size_t kItemsPerStep = 16;
  QImage image((figure.size * spec.scale).expandedTo({1, 1}),
               spec.transparent ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
  if (image.isNull()) co_return image;
  for (int row = 0; row < image.height(); ++row) {
    std::memset(image.scanLine(row), 0, image.bytesPerLine());
    if (row % rowsPerStep(image) == 0) co_await kEndOfStep;
  }

  QPainter painter(&image);
  beginFigure(painter, figure, spec, spec.scale);
  for (std::span<const Item> left = figure.scene.items; !left.empty();) {
    co_await kEndOfStep;
    const std::size_t count = std::min(kItemsPerStep, left.size());
    paintItems(painter, left.first(count), *spec.theme);
    left = left.subspan(count);
  }
  painter.end();
  co_return image;
}

QByteArray svgOf(const Figure& figure, const FigureSpec& spec) {
  QBuffer buffer;
  QSvgGenerator generator;
  generator.setOutputDevice(&buffer);
  generator.setResolution(kDotsPerInch);
  generator.setSize(figure.size);
  generator.setViewBox(QRect({}, figure.size));
  {
    QPainter painter(&generator);
    paintFigure(painter, figure, spec, 1);
  }
  return annotated(buffer.data(), figure);
}

Resumable<QByteArray> pdfOf(std::span<const Figure> figures, const FigureSpec& spec) {
  // Finer than the figure's own pixels, since Qt rounds a page to whole units.
  constexpr int kFiner = 4;
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  QPdfWriter writer(&buffer);
  writer.setResolution(kDotsPerInch * kFiner);
  writer.setPageSize(
      QPageSize(QSizeF(figures.front().size) * 72 / kDotsPerInch, QPageSize::Point, {}, QPageSize::ExactMatch));
  writer.setPageMargins({});
  writer.setTitle(figures.front().title);
  writer.setCreator("Faultline");
  {
    QPainter painter(&writer);
    for (const Figure& figure : figures) {
      if (&figure != figures.data()) writer.newPage();
      paintFigure(painter, figure, spec, kFiner);
      co_await kEndOfStep;
    }
  }
  co_return buffer.data();
}

}  // namespace faultline
