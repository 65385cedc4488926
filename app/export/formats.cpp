#include "app/export/formats.h"

#include <QBuffer>
#include <QFontDatabase>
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

constexpr int kDotsPerInch = 96;

void paintFigure(QPainter& painter, const Figure& figure, const FigureSpec& spec, double scale) {
  painter.setFont(fontOf({}));  // or an SVG would name the application's, which differs between window and command
  painter.save();
  painter.scale(scale, scale);
  if (!spec.transparent)
    painter.fillRect(QRectF({}, figure.size).adjusted(0, 0, 1 / scale, 1 / scale), spec.theme->colour(Ink::Paper));
  painter.scale(figure.magnification, figure.magnification);
  paintScene(painter, figure.scene, *spec.theme);
  painter.restore();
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
  if (QFontDatabase::families().isEmpty())
    return text("no font is installed, so every letter would be a box; install one, such as Inter");
  const QFontMetrics metrics(fontOf({}));
  for (const Item& item : figure.scene.items) {
    const auto* label = std::get_if<Label>(&item.shape);
    if (!label) continue;
    for (const char32_t letter : label->words.toUcs4()) {
      const bool isSeen = QChar::isLetterOrNumber(letter) || QChar::isSymbol(letter) || QChar::isPunct(letter);
      if (letter < 0x80 || !isSeen || metrics.inFontUcs4(letter)) continue;
      return text("no installed font has the character “{}”, so it would be a box; install one that has",
                  QString::fromUcs4(&letter, 1).toStdString());
    }
  }
  return std::nullopt;
}

QImage imageOf(const Figure& figure, const FigureSpec& spec) {
  QImage image((figure.size * spec.scale).expandedTo({1, 1}),
               spec.transparent ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
  image.fill(Qt::transparent);
  {
    QPainter painter(&image);
    paintFigure(painter, figure, spec, spec.scale);
  }
  const int dotsPerMetre = qRound(kDotsPerInch * spec.scale / 0.0254);
  image.setDotsPerMeterX(dotsPerMetre);
  image.setDotsPerMeterY(dotsPerMetre);
  return image;
}

QByteArray pngOf(const Figure& figure, const FigureSpec& spec) {
  constexpr int kQuickCompression = 80;
  QImage image = imageOf(figure, spec);
  image.setText(kPngKey, QByteArray::fromStdString(figure.scenarioText).toBase64());
  image.setText("Description", figure.description);
  QBuffer buffer;
  image.save(&buffer, "png", kQuickCompression);
  return buffer.data();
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
