#include "app/skew/measurement.h"

namespace faultline {

Text describeMeasurement(const Measurement& measurement) {
  const ClockSample& sample = measurement.best.sample;
  const Text result = text(
      "MEASURED: the server's clock is {} this machine's by {} ± {}.\n"
      "Method: SNTP against {} (stratum {}), keeping the least delay of {}. No clock was set.",
      text(sample.offset() < 0s ? "behind" : "ahead of"), std::chrono::abs(sample.offset()),
      measurement.best.uncertainty(), measurement.address.toStdString(), measurement.best.stratum,
      plural(measurement.samples, "{} sample", "{} samples"));
  return measurement.sameHost
             ? text("{}\nThe server is this machine, so this shows nothing about skew between hosts.", result)
             : result;
}

}  // namespace faultline
