#include "views/theme.h"

#include <QFontDatabase>
#include <map>

namespace faultline {

const std::array<Theme, 3>& themes() {
  // Okabe-Ito hues, darkened or lightened until text has 4.5:1 contrast on the paper and on their own tints.
  static constexpr std::array<Theme, 3> all{{
      {"light",
       "Light",
       {0x0069a5, 0xa23f78, 0x5b4bb7, 0x556070, 0x00704f, 0xb34000, 0x875a00, 0x1b2230, 0x586273, 0xb3bbc7, 0xffffff,
        0xf4f6f9}},
      {"dark",
       "Dark",
       {0x6cbcee, 0xeb9bc7, 0xb5a9f7, 0xaab4c3, 0x45cfa3, 0xff9460, 0xf0b93e, 0xeef1f6, 0xa7b0bf, 0x4d5766, 0x151a22,
        0x1e242e}},
      {"print",
       "Print",
       {0x000000, 0x484848, 0x242424, 0x505050, 0x303030, 0x000000, 0x404040, 0x000000, 0x444444, 0x999999, 0xffffff,
        0xf4f4f4}},
  }};
  return all;
}

Appearance& appearance() {
  static Appearance current;
  return current;
}

QColor Theme::colour(Ink ink, double strength) const {
  const QRgb full = colours[static_cast<std::size_t>(ink)];
  const QRgb paper = colours[static_cast<std::size_t>(Ink::Paper)];
  const auto mix = [&](int (*channel)(QRgb)) {
    return qRound(channel(paper) + (channel(full) - channel(paper)) * strength);
  };
  return {mix(qRed), mix(qGreen), mix(qBlue)};
}

const QFont& fontOf(TextStyle type) {
  thread_local std::map<std::pair<int, bool>, QFont> fonts;
  const auto [entry, isNew] = fonts.try_emplace({type.pixels, type.bold});
  if (isNew) {
    QFont& font = entry->second;
    static const QString family = QFontDatabase::families().contains("Inter")
                                      ? "Inter"
                                      : QFontDatabase::systemFont(QFontDatabase::GeneralFont).family();
    font.setFamily(family);
    font.setPixelSize(type.pixels);
    font.setWeight(type.bold ? QFont::Bold : QFont::Normal);
    font.setHintingPreference(QFont::PreferNoHinting);  // so that a label is as wide at every scale
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
  }
  return entry->second;
}

}  // namespace faultline
