#include <QCoreApplication>

#include "app/cli/console.h"
#include "app/platform/time_server.h"

namespace faultline::cli {

Status skew(const Options& options) {
  QtArguments arguments;
  const QCoreApplication application(arguments.count, arguments.values.data());
  Parsed<Measurement> measured = Text();
  const auto measuring = platform::measureSkew(QString::fromStdString(options.inputs.front()),
                                               options.samples > 0 ? options.samples : kDefaultSamples,
                                               [&measured](const Parsed<Measurement>& result) {
                                                 measured = result;
                                                 QCoreApplication::quit();
                                               });
  QCoreApplication::exec();
  if (!measured) return fail(options.inputs.front(), measured.error());
  if (!options.json) {
    print(describeMeasurement(*measured));
    return kDone;
  }
  const ClockSample& sample = measured->best.sample;
  print(QJsonObject{{"label", "MEASURED"},
                    {"offset_ms", toMillis(sample.offset())},
                    {"uncertainty_ms", toMillis(measured->best.uncertainty())},
                    {"samples", measured->samples},
                    {"same_host", measured->sameHost},
                    {"server", measured->address},
                    {"stratum", measured->best.stratum},
                    {"method", "SNTP, the sample with the least delay"},
                    {"summary", describeMeasurement(*measured).str().c_str()}});
  return kDone;
}

}  // namespace faultline::cli
