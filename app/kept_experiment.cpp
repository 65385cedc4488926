#include "app/kept_experiment.h"

#include <QJsonDocument>
#include <QJsonObject>

#include "scenarios/reader.h"
#include "scenarios/writer.h"

namespace faultline {

QByteArray pack(const KeptExperiment& kept) {
  const Experiment& experiment = kept.experiment;
  QJsonObject rest{{"name", kept.name}};
  if (experiment.pinned) rest["pinned"] = QString::fromStdString(writeScenario(*experiment.pinned));
  const Scenario scenario = *asOneScenario({experiment.scenario, experiment.versus});
  return "#" + QJsonDocument(rest).toJson(QJsonDocument::Compact) + "\n" +
         QByteArray::fromStdString(writeScenario(scenario));
}

std::optional<KeptExperiment> unpack(const QByteArray& packed) {
  const qsizetype start = packed.startsWith('#') ? packed.indexOf('\n') + 1 : 0;
  const QJsonObject rest = QJsonDocument::fromJson(packed.first(start).mid(1)).object();
  Diagnostics errors;
  std::optional<Scenario> scenario = readScenario(packed.sliced(start).toStdString(), "", errors);
  if (!scenario) return std::nullopt;
  KeptExperiment kept{experimentOf(std::move(*scenario)), rest["name"].toString()};
  if (rest.contains("pinned"))
    kept.experiment.pinned = readScenario(rest["pinned"].toString().toStdString(), "", errors);
  return kept;
}

}  // namespace faultline
