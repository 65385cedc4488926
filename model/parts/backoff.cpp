#include "model/parts/backoff.h"

namespace faultline {

namespace {

using Jitter = Backoff::Jitter;
constexpr std::array kJitters{Named{Jitter::None, "none", "None"}, Named{Jitter::Full, "full", "Full"},
                              Named{Jitter::Equal, "equal", "Equal"},
                              Named{Jitter::Decorrelated, "decorrelated", "Decorrelated"}};

}  // namespace

std::vector<Field> Backoff::fields(Duration base, Duration cap, Field::Role role) {
  std::vector<Field> fields{
      duration("backoff", "Backoff", "The wait before the first retry.", base, base > 0s ? 10 * base : 2s),
      choice("jitter", "Jitter", "How each wait is made random.", kJitters),
      number("backoff_factor", "Backoff factor", "Each wait is this many times the one before.", 2, 1, 100)
          .usually(1, 4),
      duration("backoff_cap", "Longest backoff", "No wait is longer than this.", cap, 2 * cap),
  };
  fields[0].role = fields[1].role = role;
  return fields;
}

Backoff Backoff::from(const Params& params) {
  return {params.duration("backoff"), params.number("backoff_factor"), params.duration("backoff_cap"),
          params.chosen("jitter", kJitters)};
}

double Backoff::unjittered(int retry) const {
  // By squaring, since std::pow differs between C libraries.
  double seconds = toSeconds(base);
  double power = factor;
  for (int exponent = retry - 1; exponent > 0 && seconds < toSeconds(cap); exponent /= 2) {
    if (exponent % 2 == 1) seconds *= power;
    power = std::min(power * power, 1e30);
  }
  return std::min(seconds, toSeconds(cap));
}

Duration Backoff::wait(int retry, Duration previous, RandomStream draw) const {
  if (base == 0s) return {};
  switch (jitter) {
    case Jitter::None: return fromSeconds(unjittered(retry));
    case Jitter::Full: return fromSeconds(unjittered(retry) * draw.uniform());
    case Jitter::Equal: return fromSeconds(unjittered(retry) * (1 + draw.uniform()) / 2);
    case Jitter::Decorrelated: break;
  }
  const Duration most = 3 * (retry == 1 ? base : previous);
  return std::min(cap, base + fromSeconds(toSeconds(std::max(most, base) - base) * draw.uniform()));
}

double Backoff::longestTotal(int retries) const {
  const Backoff worst = jitter == Jitter::Decorrelated ? Backoff{3 * base, 3, cap, Jitter::None} : *this;
  double total = 0;
  for (int retry = 1; retry <= retries; ++retry) total += worst.unjittered(retry);
  return total;
}

}  // namespace faultline
