#include "app/export/command_line.h"

#include <QRegularExpression>

#include "app/files.h"
#include "model/scenario/keys.h"
#include "scenarios/writer.h"

namespace faultline {
namespace {

QString shellWord(const std::string& word) {
  static const QRegularExpression plain(R"(^[\w./=:,+-]+$)");
  QString typed = QString::fromStdString(word);
  if (plain.match(typed).hasMatch()) return typed;
  // Double quotes work on Windows too, but a shell still acts on some characters inside them.
  static const QRegularExpression special(R"([$`\\!"])");
  if (!typed.contains(special)) return '"' + typed + '"';
  return "'" + typed.replace("'", R"('\'')") + "'";
}

}  // namespace

RenderCommand commandFor(const RenderRequest& request, const DocumentOrigin& origin, const QString& preset) {
  const Scenario& scenario = request.experiment.scenario;
  const FigureSpec& spec = request.spec;
  Diagnostics ignored;
  const std::optional<FileContent> source = load(origin.name, ignored);
  const auto overrides = source && source->scenario.histories == scenario.histories
                             ? settingsBetween(source->scenario, scenario)
                             : std::nullopt;
  QStringList words{"faultline", "render", shellWord(overrides ? origin.name.toStdString() : kNameForUnsaved)};
  const auto add = [&](const char* flag, const std::string& value) { words << flag << shellWord(value); };
  for (const Setting& each : overrides.value_or(std::vector<Setting>{})) add("--set", writeSetting(scenario, each));
  for (const Setting& each : request.experiment.versus) add("--vs", writeSetting(scenario, each));
  if (!scenario.title.empty() && (!overrides || scenario.title != source->scenario.title))
    add("--title", scenario.title);
  if (spec.view != FigureView::Timeline) add("--view", rowFor(kFigureViews, spec.view).name);
  if (spec.theme != themes().data()) add("--theme", spec.theme->name);
  if (preset != kPresets[0].name) add("--preset", preset.toStdString());
  if (spec.scale != 1) add("--scale", spelling(Value(spec.scale)));
  if (spec.viewpoint != kNoNode || !scenario.view.viewpoint.empty())
    add("--eye", spec.viewpoint == kNoNode ? "none" : scenario.nodes()[spec.viewpoint].name);
  if (spec.from) add("--from", spelling(Value(spec.from->time_since_epoch())));
  if (spec.to) add("--to", spelling(Value(spec.to->time_since_epoch())));
  const ChartChoice usual = completed({}, scenario);
  const ChartChoice chosen = completed(spec.chart, scenario);
  if (spec.view == FigureView::Chart || spec.view == FigureView::Map || spec.view == FigureView::Window ||
      request.format == Format::Html) {
    if (chosen.metric != usual.metric) add("--chart", chosen.metric);
    if (chosen.against != usual.against) add("--against", chosen.against);
    if (spec.view == FigureView::Map) add("--and", chosen.alsoAgainst);
  }
  if (request.vary) {
    QStringList values;
    for (const Value& value : request.vary->values) values << QString::fromStdString(spelling(value));
    add("--vary", request.vary->key + "=" + values.join(',').toStdString());
  }
  for (const auto& [given, flag] : {std::pair{request.steps, "--steps"},
                                    {!spec.title, "--no-title"},
                                    {!spec.verdict, "--no-verdict"},
                                    {spec.legend, "--legend"},
                                    {spec.numbered, "--numbered"},
                                    {spec.transparent, "--transparent"}}) {
    if (given) words << flag;
  }
  add("-o", std::string("figure.") + endingOf(request.format));
  return {.line = words.join(' '), .needsSavedScenario = !overrides};
}

}  // namespace faultline
