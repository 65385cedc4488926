#pragma once

#include <QStaticText>
#include <QStringList>

#include "views/theme.h"

namespace faultline {

/// A label's size. It has 3% to spare, since an SVG only names its font.
QSizeF measure(const QString& words, TextStyle style);
/// Its exact width.
double advanceOf(const QString& words, TextStyle style);
double lineHeight(TextStyle style);
QStringList wrapped(const QString& words, TextStyle style, double width);
QString elided(const QString& words, TextStyle style, double width);

bool hasRightToLeft(const QString& words);
/// The words as they are to be shaped: in right-to-left text, a quantity such as "−380 ms" is kept in one piece.
QString withQuantitiesIsolated(const QString& words);
/// Laid out once, and kept. Always plain text.
const QStaticText& staticTextOf(const QString& words, TextStyle style);

}  // namespace faultline
