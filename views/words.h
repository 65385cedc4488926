#pragma once

#include <QCoreApplication>
#include <QString>

#include "model/base/text.h"

namespace faultline {

/// Every word of the interface passes through here, and so through Qt's translators.
inline QString translated(const Text& words) {
  std::string plain =
      words.str([](const char* pattern) { return QCoreApplication::translate("faultline", pattern).toStdString(); });
  // A control character in a title has no glyph, and is not allowed in SVG.
  std::ranges::replace_if(plain, [](unsigned char byte) { return byte < ' ' && byte != '\n'; }, ' ');
  // Nor are these two, which Unicode sets aside as never being characters.
  return QString::fromStdString(plain)
      .replace(QChar(0xFFFE), QChar::ReplacementCharacter)
      .replace(QChar(0xFFFF), QChar::ReplacementCharacter);
}

template <class... Arguments>
QString translated(const char* pattern, const Arguments&... arguments) {
  return translated(text(pattern, arguments...));
}

/// Tooltips guess whether they are HTML. This settles it, so that users' text stays text.
inline QString asTooltip(const QString& plain) {
  return plain.isEmpty() ? plain : "<qt>" + plain.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

/// For buttons, tabs and menus, where `&` would mark a shortcut.
inline QString asCaption(QString plain) { return plain.replace('&', "&&"); }

}  // namespace faultline
