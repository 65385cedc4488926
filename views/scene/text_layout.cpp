#include "views/scene/text_layout.h"

#include <QFontMetricsF>
#include <QHash>
#include <QRegularExpression>
#include <QTextOption>

namespace faultline {
namespace {

constexpr double kSpare = 1.03;
constexpr qsizetype kMostCached = 4000;

template <class T>
const T& cached(QHash<std::pair<QString, int>, T>& cache, const QString& words, TextStyle type, auto make) {
  const std::pair key(words, type.pixels * 2 + (type.bold ? 1 : 0));
  if (const auto found = cache.constFind(key); found != cache.constEnd()) return *found;
  if (cache.size() >= kMostCached) cache.clear();
  return *cache.insert(key, make());
}

}  // namespace

double advanceOf(const QString& words, TextStyle type) {
  thread_local QHash<std::pair<QString, int>, double> widths;
  return cached(widths, words, type, [&] { return QFontMetricsF(fontOf(type)).horizontalAdvance(words); });
}

double lineHeight(TextStyle type) { return std::ceil(type.pixels * 1.25); }

QSizeF measure(const QString& words, TextStyle type) { return {advanceOf(words, type) * kSpare, lineHeight(type)}; }

QString elided(const QString& words, TextStyle type, double width) {
  if (measure(words, type).width() <= width) return words;
  return QFontMetricsF(fontOf(type)).elidedText(words, Qt::ElideRight, width / kSpare - 1);
}

QStringList wrapped(const QString& words, TextStyle type, double width) {
  if (!words.contains('\n') && measure(words, type).width() <= width) return {words};
  const double space = measure(" ", type).width();
  // Not between a number and its unit, nor inside a product.
  thread_local const QRegularExpression gap(QStringLiteral(R"((?<![0-9×]) |(?<=[0-9]) (?!(?:ms|s|min|h|ppm)\b|×))"));
  QStringList lines;
  for (const QString& paragraph : words.split('\n')) {
    lines.append(QString());
    double used = 0;
    for (const QString& word : paragraph.split(gap, Qt::SkipEmptyParts)) {
      const double needed = measure(word, type).width();
      if (used > 0 && used + space + needed > width) {
        lines.append(QString());
        used = 0;
      }
      lines.last() += (used > 0 ? " " : "") + elided(word, type, width);
      used += (used > 0 ? space : 0) + needed;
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
  return QString(words).replace(quantity, QChar(0x2066) + QStringLiteral("\\1") + QChar(0x2069));
}

const QStaticText& staticTextOf(const QString& words, TextStyle type) {
  thread_local QHash<std::pair<QString, int>, QStaticText> texts;
  return cached(texts, words, type, [&] {
    QStaticText laidOut(withQuantitiesIsolated(words));
    laidOut.setTextFormat(Qt::PlainText);
    return laidOut;
  });
}

}  // namespace faultline
