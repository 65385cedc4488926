#pragma once

#include <QByteArray>
#include <QString>

#include "model/compare/experiment.h"

namespace faultline {

/// An experiment as Faultline keeps it for itself between sittings. It is a scenario file, with a comment in front for
/// what such a file cannot say.
struct KeptExperiment {
  Experiment experiment;
  /// The built-in or the file that it was opened from.
  QString name;
};

QByteArray pack(const KeptExperiment& kept);
/// Nothing, if it has been damaged.
std::optional<KeptExperiment> unpack(const QByteArray& packed);

}  // namespace faultline
