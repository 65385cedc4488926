#pragma once

#include <QString>

#include "model/scenario/field.h"

namespace faultline {

struct Tick {
  double value;
  QString label;
};

enum class Units : std::uint8_t { Number, Count, Seconds, Share };

constexpr Units unitsOf(Field::Type type) {
  switch (type) {
    case Field::Type::Duration: return Units::Seconds;
    case Field::Type::Share: return Units::Share;
    case Field::Type::Count: return Units::Count;
    default: return Units::Number;
  }
}

QString spell(double value, Units units);
/// At most about `most` round values within the range.
std::vector<Tick> ticksOver(Field::Range range, Units units, double most);
/// As many as fit side by side along `width` pixels.
std::vector<Tick> ticksAlong(Field::Range range, Units units, double width);

inline constexpr int kTickPixels = 12;

}  // namespace faultline
