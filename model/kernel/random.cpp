#include "model/kernel/random.h"

#include <cmath>
#include <numbers>

namespace faultline {
namespace {

// std::log differs in its last bit between C libraries. This is the series of 2·atanh((m − 1) / (m + 1)).
double portableLog(double number) {
  int exponent = 0;
  const double mantissa = std::frexp(number, &exponent) * std::numbers::sqrt2;
  const double z = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (const double term : {1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1.0}) {
    sum = sum * z * z + term;
  }
  return std::fmin(0, 2 * z * sum + (exponent - 0.5) * std::numbers::ln2);
}

}  // namespace

double RandomStream::exponential() { return -portableLog(1 - uniform()); }

double RandomStream::normal() {
  while (true) {  // Marsaglia's polar method
    const double x = 2 * uniform() - 1;
    const double y = 2 * uniform() - 1;
    const double square = x * x + y * y;
    if (square > 0 && square < 1) return x * std::sqrt(-2 * portableLog(square) / square);
  }
}

}  // namespace faultline
