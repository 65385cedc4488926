#pragma once

#include <QByteArray>
#include <QString>

#include "model/base/parsed.h"

namespace faultline {

// A link is the web page's address and a fragment, which is the part after "#". The fragment is a built-in's name, or
// else it holds a whole file. Browsers never send it to a server.

/// Every browser takes a link this long. It also bounds what a hostile one can unpack to.
inline constexpr qsizetype kMostLinkLetters = 100'000;

/// The fragment that holds this file, unless it would be too long.
Parsed<QString> fragmentHolding(const QByteArray& content);
bool holdsAFile(const QString& fragment);
/// The file in such a fragment, or else what is wrong with it.
Parsed<QByteArray> fileIn(const QString& fragment);

/// `base` is the page's address as somebody typed it.
Parsed<QString> linkTo(const QString& base, const QString& fragment);
/// The fragment of a link. Anything that is not a link comes back as it is.
QString withoutAddress(const QString& linkOrName);

/// A copy of Faultline's web page that opens on this file. It fails if `page` is something else.
Parsed<QByteArray> pageOpeningOn(QByteArray page, const QString& fileName, const QByteArray& content);

}  // namespace faultline
