#include "views/ticks.h"

#include "model/analysis/sweep.h"
#include "views/scene/text_layout.h"
#include "views/words.h"

namespace faultline {
namespace {

double stepFor(double least, Units units) {
  if (units == Units::Count) return std::max(1.0, roundStep(least));
  if (units != Units::Seconds || least <= 20) return roundStep(least);
  for (const double step : {30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, 3600.0, 7200.0, 14400.0, 21600.0, 43200.0}) {
    if (step >= least) return step;
  }
  return 86400 * roundStep(std::max(1.0, least / 86400));
}

}  // namespace

QString spell(double value, Units units) {
  if (units == Units::Seconds) {
    const bool isWholeMicroseconds = std::abs(value * 1e6 - std::round(value * 1e6)) < 1e-3;
    return QString::fromStdString(
        formatDuration(fromSeconds(value), isWholeMicroseconds ? Precision::Exact : Precision::Usual));
  }
  return units == Units::Share ? translated("{}%", value * 100) : translated("{}", value);
}

std::vector<Tick> ticksOver(Field::Range range, Units units, double most) {
  std::vector<Tick> ticks;
  const double step = stepFor((range.most - range.least) / std::max(1.0, most), units);
  const double first = std::ceil(range.least / step - 1e-9);
  for (int i = 0; (first + i) * step <= range.most + step * 1e-9 && i <= most + 2; ++i) {
    ticks.push_back({(first + i) * step, spell((first + i) * step, units)});
  }
  return ticks;
}

std::vector<Tick> ticksAlong(Field::Range range, Units units, double width) {
  std::vector<Tick> ticks = ticksOver(range, units, width / 64);
  double widest = 0;
  for (const Tick& tick : ticks) widest = std::max(widest, measure(tick.label, {kTickPixels}).width());
  return widest + 16 <= 64 ? ticks : ticksOver(range, units, width / (widest + 24));
}

}  // namespace faultline
