#pragma once

#include <QColor>
#include <QFont>
#include <array>

#include "model/check/outcome.h"

namespace faultline {

/// A colour by its role. The first seven are the model's tones.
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

constexpr Ink inkOf(Tone tone) { return static_cast<Ink>(tone); }
constexpr Ink inkOf(Verdict verdict) {
  return verdict == Verdict::Holds ? Ink::Good : verdict == Verdict::Violated ? Ink::Bad : Ink::Warning;
}

/// For figures that are about to be replaced by those of a newer run.
inline constexpr double kOutOfDateOpacity = 0.45;

struct Theme {
  const char* name;
  const char* label;
  std::array<QRgb, static_cast<std::size_t>(Ink::None)> colours;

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
/// Inter where installed, else the system's sans.
const QFont& fontOf(TextStyle type);

}  // namespace faultline
