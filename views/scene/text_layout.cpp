#include "views/scene/text_layout.h"

#include <QFontMetricsF>
#include <QHash>
#include <QRegularExpression>
#include <QTextOption>
#include <QThreadStorage>

namespace faultline {
namespace {

constexpr double kSpare = 1.03;
constexpr double kLineSpacing = 1.25;
constexpr qsizetype kMostCached = 4000;
constexpr QChar kLeftToRightIsolate(0x2066);
constexpr QChar kEndOfIsolate(0x2069);

template <class T>
const T& cached(QHash<std::pair<QString, int>, T>& cache, const QString& words, TextStyle style, auto make) {
  const std::pair key(words, style.pixels * 2 + (style.bold ? 1 : 0));
  if (const auto found = cache.constFind(key); found != cache.constEnd()) return *found;
  if (cache.size() >= kMostCached) cache.clear();
  return *cache.insert(key, make());
}

}  // namespace

double advanceOf(const QString& words, TextStyle style) {
  static QThreadStorage<QHash<std::pair<QString, int>, double>> widths;
  return cached(widths.localData(), words, style,
                [&] { return QFontMetricsF(fontOf(style)).horizontalAdvance(words); });
}

double lineHeight(TextStyle style) { return std::ceil(style.pixels * kLineSpacing); }

QSizeF measure(const QString& words, TextStyle style) { return {advanceOf(words, style) * kSpare, lineHeight(style)}; }

QString elided(const QString& words, TextStyle style, double width) {
  if (measure(words, style).width() <= width) return words;
  return QFontMetricsF(fontOf(style)).elidedText(words, Qt::ElideRight, width / kSpare - 1);
}

QStringList wrapped(const QString& words, TextStyle style, double width) {
  if (!words.contains('\n') && measure(words, style).width() <= width) return {words};
  const double space = measure(" ", style).width();
  // Not between a number and its unit, nor inside a product.
  static const QRegularExpression gap(QStringLiteral(R"((?<![0-9×]) |(?<=[0-9]) (?!(?:ms|s|min|h|ppm)\b|×))"));
  QStringList lines;
  for (const QString& paragraph : words.split('\n')) {
    lines.append(QString());
    double used = 0;
    for (const QString& word : paragraph.split(gap, Qt::SkipEmptyParts)) {
      const double needed = measure(word, style).width();
      if (used > 0 && used + space + needed > width) {
        lines.append(QString());
        used = 0;
      }
      const bool followsAnother = used > 0;
      if (followsAnother) lines.last() += ' ';
      lines.last() += elided(word, style, width);
      used += followsAnother ? space + needed : needed;
    }
  }
  return lines;
}

bool hasRightToLeft(const QString& words) {
  return std::ranges::any_of(
      words, [](QChar letter) { return letter.direction() == QChar::DirR || letter.direction() == QChar::DirAL; });
}

QString withQuantitiesIsolated(const QString& words) {
  if (!hasRightToLeft(words)) return words;
  static const QRegularExpression quantity(QStringLiteral(R"(([−+-]?[0-9][0-9.,]*(?: ?[A-Za-zµ%×]+)?))"));
  return QString(words).replace(quantity, kLeftToRightIsolate + QStringLiteral("\\1") + kEndOfIsolate);
}

const QStaticText& staticTextOf(const QString& words, TextStyle style) {
  static QThreadStorage<QHash<std::pair<QString, int>, QStaticText>> texts;
  return cached(texts.localData(), words, style, [&] {
    QStaticText laidOut(withQuantitiesIsolated(words));
    laidOut.setTextFormat(Qt::PlainText);
    return laidOut;
  });
}

}  // namespace faultline
