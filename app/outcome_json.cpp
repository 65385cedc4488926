#include "app/outcome_json.h"

#include <QJsonArray>

#include "model/analysis/expectations.h"
#include "views/timeline/details.h"
#include "views/words.h"

namespace faultline {
namespace {

QJsonValue jsonOf(const Field& field, const Value& value) {
  if (value.is<bool>()) return value.as<bool>();
  if (value.is<std::string>() || value.is<Duration>()) return QString::fromStdString(spelling(value));
  if (!value.is<Value::List>()) return *value.number();
  QJsonArray items;
  for (const Value& item : value.as<Value::List>()) {
    QJsonObject record;
    for (std::size_t i = 0; i < field.members.size(); ++i)
      record[field.members[i].key.c_str()] = jsonOf(field.members[i], item.as<Value::List>()[i]);
    items.append(field.members.empty() ? jsonOf(field, item) : record);
  }
  return items;
}

QJsonValue jsonOf(const Measure& measure) {
  if (const double* number = std::get_if<double>(&measure)) return *number;
  if (const std::string* word = std::get_if<std::string>(&measure)) return QString::fromStdString(*word);
  return {};
}

QJsonObject seriesOf(const Outcome& outcome) {
  QJsonObject all;
  for (const Exhibit& exhibit : outcome.exhibits) {
    const Plot* plot = std::get_if<Plot>(&exhibit.figure);
    for (const Series& series : plot ? plot->series : std::vector<Series>{}) {
      QJsonArray points;
      for (const auto& [seconds, value] : series.points) points.append(QJsonArray{seconds, value});
      all[series.key.c_str()] = points;
    }
  }
  return all;
}

}  // namespace

const char* kindOf(const Property& property) { return property.kind == Property::Kind::Safety ? "safety" : "liveness"; }

QJsonObject jsonOf(const Scenario& scenario, const Outcome& outcome, const Explanation& explanation) {
  const Lab& lab = *scenario.lab;
  QJsonObject params, metrics, properties;
  for (std::size_t i = 0; i < lab.params.size(); ++i)
    params[lab.params[i].key.c_str()] = jsonOf(lab.params[i], scenario.values[i]);
  for (std::size_t i = 0; i < lab.metrics.size(); ++i) {
    metrics[lab.metrics[i].key.c_str()] = jsonOf(outcome.metrics[i]);
  }
  for (std::size_t i = 0; i < lab.properties.size(); ++i) {
    properties[lab.properties[i].key.c_str()] = QJsonObject{{"kind", kindOf(lab.properties[i])},
                                                            {"verdict", nameOf(outcome.findings[i].verdict)},
                                                            {"reason", translated(outcome.findings[i].reason)}};
  }
  const auto numbers = [](const std::vector<int>& faults) {
    QJsonArray fromOne;
    for (const int fault : faults) fromOne.append(fault + 1);
    return fromOne;
  };
  QJsonObject json{{"lab", lab.name.c_str()},
                   {"seed", static_cast<qint64>(scenario.seed)},
                   {"seeds", static_cast<qint64>(scenario.seeds)},
                   {"params", params},
                   {"events", static_cast<qint64>(outcome.events)},
                   {"dormant_faults", numbers(outcome.dormantFaults)},
                   {"metrics", metrics},
                   {"properties", properties},
                   {"headline", translated(outcome.diagnosis.headline)},
                   {"detail", translated(outcome.diagnosis.detail())}};
  if (const QJsonObject series = seriesOf(outcome); !series.isEmpty()) json["series"] = series;
  QJsonArray steps;
  for (const Explanation::Item& item : explanation.items)
    steps.append(QJsonObject{{"at_ms", toMillis(item.at.time_since_epoch())}, {"text", translated(item.sentence)}});
  if (explanation.property) {
    json["why"] = QJsonObject{{"property", lab.properties[*explanation.property].key.c_str()},
                              {"steps", steps},
                              {"needed_faults", numbers(explanation.neededFaults)}};
  }
  if (!outcome.trace) return json;
  QJsonArray events;
  for (const Step& step : outcome.trace->steps) {
    events.append(QJsonObject{{"event", static_cast<qint64>(step.id)},
                              {"at_ms", toMillis(step.at.time_since_epoch())},
                              {"node", outcome.trace->nodes[step.node].name.c_str()},
                              {"cause", static_cast<qint64>(step.causes.empty() ? 0 : step.causes.front())},
                              {"text", describeFully(*outcome.trace, step)}});
  }
  json["trace"] = events;
  return json;
}

}  // namespace faultline
