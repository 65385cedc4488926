// One HTML file with every frame already drawn. Its script only chooses among them.
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "app/export/render.h"
#include "app/playback.h"
#include "views/panels/banner.h"
#include "views/timeline/details.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr int kWidth = 860;
constexpr std::size_t kMostSteps = 300;

QJsonObject frameOf(const FigureData& data, FigureSpec spec) {
  spec.title = spec.verdict = false;
  spec.size = {kWidth, 0};
  spec.magnification = 1;
  const Figure figure = layOutFigure(data, spec);
  const Trace& trace = *data.runSet.main().trace();
  QJsonArray steps;
  const std::vector<Playhead> stops = stopsOf(data.runSet);
  for (std::size_t i = 0; trace.complete && stops.size() <= kMostSteps && i < stops.size(); ++i) {
    const Step* step = trace.step(stops[i].step);
    steps.append(QJsonArray{figure.timeScale.clampedX(stops[i].at) / kWidth,
                            step ? describeWithTime(trace, *step) : translated("At {}.", stops[i].at)});
  }
  const Banner banner = bannerOf(data.runSet);
  return {{"svg", QString::fromUtf8(svgOf(figure, spec))},
          {"headline", translated(banner.headline)},
          {"detail", translated(banner.detail)},
          {"verdict", banner.verdict ? nameOf(*banner.verdict) : ""},
          {"steps", steps}};
}

}  // namespace

Resumable<QByteArray> handoutOf(const RenderRequest& request, const RenderData& data) {
  const Scenario& scenario = request.experiment.scenario;
  const Field field = *fieldAt(scenario, data.axis->key);
  const std::vector<Value>& values = data.axis->values;
  QJsonArray labels;
  for (const Value& value : values) labels.append(translated(display(field, value)));
  QJsonArray frames;
  for (const FigureData& frame : data.frames) {
    frames.append(frameOf(frame, request.spec));
    co_await kEndOfStep;
  }
  QJsonArray guards;
  for (const Run& run : runsOf({scenario, naturalOpposite(scenario)})) guards.append(translated(run.caption));
  QJsonObject colours;
  for (const auto& [name, ink] : {std::pair{"paper", Ink::Paper},
                                  {"text", Ink::Text},
                                  {"muted", Ink::Muted},
                                  {"accent", Ink::First},
                                  {"holds", Ink::Good},
                                  {"violated", Ink::Bad},
                                  {"other", Ink::Warning}}) {
    colours[name] = request.spec.theme->colour(ink).name();
  }
  const auto present = std::ranges::find(values, valueAt(scenario, field.key));
  const QJsonObject content{
      {"title", scenario.title.empty() ? translated(scenario.lab->title) : translated("{}", scenario.title)},
      {"about", translated("{}", scenario.about)},
      {"slider", translated(field.label)},
      {"values", labels},
      {"start", present == values.end() ? 0 : static_cast<int>(present - values.begin())},
      {"guards", guards},
      {"frames", frames},
      {"colours", colours},
      {"words",
       QJsonObject{{"back", translated("Back")},
                   {"next", translated("Next")},
                   {"whole", translated("Whole run")},
                   {"guard", translated("Guard")},
                   {"idle", translated("The whole run. Step through it with Back and Next, or the arrow keys.")}}}};
  QFile page(":/handout.html");
  [[maybe_unused]] const bool opened = page.open(QIODevice::ReadOnly);
  assert(opened);
  // With no "<" in it, no text of the user's can end the script element.
  co_return page.readAll().replace("@DATA@",
                                   QJsonDocument(content).toJson(QJsonDocument::Compact).replace("<", "\\u003c"));
}

}  // namespace faultline
