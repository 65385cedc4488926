#pragma once

#include <QColor>
#include <QFont>
#include <array>

#include "model/check/outcome.h"

namespace faultline {

/// A colour by its role. Each of the model's tones has one.
enum class Ink : std::uint8_t {
  First,
  Second,
  Third,
  Neutral,
  Good,
  Bad,
  Warning,
  Text,
  Muted,
  Line,
  Paper,
  Panel,
  None
};

constexpr Ink inkOf(Tone tone) {
  switch (tone) {
    case Tone::First: return Ink::First;
    case Tone::Second: return Ink::Second;
    case Tone::Third: return Ink::Third;
    case Tone::Neutral: return Ink::Neutral;
    case Tone::Good: return Ink::Good;
    case Tone::Bad: return Ink::Bad;
    case Tone::Warning: return Ink::Warning;
  }
  return Ink::Neutral;
}

constexpr Ink inkOf(Verdict verdict) {
  if (verdict == Verdict::Holds) return Ink::Good;
  if (verdict == Verdict::Violated) return Ink::Bad;
  return Ink::Warning;
}

/// For figures that are about to be replaced by those of a newer run.
inline constexpr double kOutOfDateOpacity = 0.45;

struct Theme {
  struct Colours {
    QRgb first, second, third, neutral, good, bad, warning, text, muted, line, paper, panel;
  };

  const char* name;
  const char* label;
  Colours colours;

  /// With a `strength` under 1, a tint: that much of the ink on the paper.
  QColor colour(Ink ink, double strength = 1) const;
};

/// Light, dark and print.
const std::array<Theme, 3>& themes();

/// How the window looks. Figures are given their own theme.
struct Appearance {
  const Theme* theme = themes().data();
  double zoom = 1;
};
Appearance& appearance();

struct TextStyle {
  int pixels = 13;
  bool bold = false;
  bool operator==(const TextStyle&) const = default;
};
/// The first call loads the built-in fonts, so it must come from the interface's thread.
const QFont& fontOf(TextStyle style);

}  // namespace faultline
