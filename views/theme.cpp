#include "views/theme.h"

#include <QFontDatabase>
#include <QThreadStorage>
#include <map>

namespace faultline {
namespace {

QRgb rgbOf(Ink ink, const Theme::Colours& colours) {
  switch (ink) {
    case Ink::First: return colours.first;
    case Ink::Second: return colours.second;
    case Ink::Third: return colours.third;
    case Ink::Neutral: return colours.neutral;
    case Ink::Good: return colours.good;
    case Ink::Bad: return colours.bad;
    case Ink::Warning: return colours.warning;
    case Ink::Text: return colours.text;
    case Ink::Muted: return colours.muted;
    case Ink::Line: return colours.line;
    case Ink::Paper: return colours.paper;
    case Ink::Panel: return colours.panel;
    case Ink::None: break;
  }
  return colours.paper;
}

/// The fonts are built in, so that a figure is the same on every machine. Inter has Latin, Greek, Cyrillic and our
/// symbols, and Vazirmatn has Arabic and Persian. Other scripts come from the system's fonts, where there are any.
QStringList loadFonts() {
  for (const char* file : {"Inter-Regular.otf", "Inter-Bold.otf", "Vazirmatn-Regular.ttf", "Vazirmatn-Bold.ttf"})
    QFontDatabase::addApplicationFont(QString(":/faultline-fonts/") + file);
  return {"Inter", "Vazirmatn"};
}

}  // namespace

const std::array<Theme, 3>& themes() {
  // Okabe-Ito hues, darkened or lightened until text has 4.5:1 contrast on the paper and on their own tints.
  static constexpr std::array<Theme, 3> all{{
      {.name = "light",
       .label = "Light",
       .colours = {.first = 0x0069a5,
                   .second = 0xa23f78,
                   .third = 0x5b4bb7,
                   .neutral = 0x556070,
                   .good = 0x00704f,
                   .bad = 0xb34000,
                   .warning = 0x875a00,
                   .text = 0x1b2230,
                   .muted = 0x586273,
                   .line = 0xb3bbc7,
                   .paper = 0xffffff,
                   .panel = 0xf4f6f9}},
      {.name = "dark",
       .label = "Dark",
       .colours = {.first = 0x6cbcee,
                   .second = 0xeb9bc7,
                   .third = 0xb5a9f7,
                   .neutral = 0xaab4c3,
                   .good = 0x45cfa3,
                   .bad = 0xff9460,
                   .warning = 0xf0b93e,
                   .text = 0xeef1f6,
                   .muted = 0xa7b0bf,
                   .line = 0x4d5766,
                   .paper = 0x151a22,
                   .panel = 0x1e242e}},
      {.name = "print",
       .label = "Print",
       .colours = {.first = 0x000000,
                   .second = 0x484848,
                   .third = 0x242424,
                   .neutral = 0x505050,
                   .good = 0x303030,
                   .bad = 0x000000,
                   .warning = 0x404040,
                   .text = 0x000000,
                   .muted = 0x444444,
                   .line = 0x999999,
                   .paper = 0xffffff,
                   .panel = 0xf4f4f4}},
  }};
  return all;
}

Appearance& appearance() {
  static Appearance current;
  return current;
}

QColor Theme::colour(Ink ink, double strength) const {
  const QRgb full = rgbOf(ink, colours);
  const QRgb paper = colours.paper;
  const auto mix = [&](int (*channel)(QRgb)) {
    return qRound(channel(paper) + (channel(full) - channel(paper)) * strength);
  };
  return {mix(qRed), mix(qGreen), mix(qBlue)};
}

const QFont& fontOf(TextStyle style) {
  static QThreadStorage<std::map<std::pair<int, bool>, QFont>> fonts;
  const auto [entry, isNew] = fonts.localData().try_emplace({style.pixels, style.bold});
  if (isNew) {
    QFont& font = entry->second;
    static const QStringList families = loadFonts();
    font.setFamilies(families);
    font.setPixelSize(style.pixels);
    font.setWeight(style.bold ? QFont::Bold : QFont::Normal);
    font.setHintingPreference(QFont::PreferNoHinting);  // so that a label is as wide at every scale
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
  }
  return entry->second;
}

}  // namespace faultline
