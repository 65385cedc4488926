#include "views/panels/banner.h"

#include "model/analysis/expectations.h"
#include "model/scenario/fault_words.h"
#include "views/matrix/matrix.h"
#include "views/scene/text_layout.h"
#include "views/words.h"

namespace faultline {
namespace {

struct Light {
  Verdict verdict;
  QString words;
  QString beside;
  QString tip;
};

std::vector<Light> lightsOf(const Run& run) {
  const Lab& lab = *run.scenario.lab;
  const Outcome& outcome = *run.outcome;
  std::vector<Light> lights;
  for (const auto kind : {Property::Kind::Safety, Property::Kind::Liveness}) {
    const std::optional<Verdict> verdict = worstOf(lab, outcome, kind);
    if (!verdict) continue;
    const bool isSafety = kind == Property::Kind::Safety;
    Light light{*verdict, translated(isSafety ? "Safety: {}" : "Liveness: {}", text(nameOf(*verdict)))};
    QStringList tip{
        translated(isSafety ? "Safety: nothing bad ever happens."
                            : "Liveness: something good happens eventually. No finite run can show that it never will, "
                              "so here it has a deadline, which formally makes it a safety property.")};
    for (std::size_t p = 0; p < lab.properties.size(); ++p) {
      if (lab.properties[p].kind == kind)
        tip << translated("{} {}.", lab.properties[p].promise, outcome.findings[p].reason);
    }
    light.tip = tip.join("\n\n");
    if (!isSafety) light.beside = translated("by a deadline");
    if (isSafety && !lab.progressMetric.empty()) {
      const std::size_t metric = *lab.metricIndex(lab.progressMetric);
      light.beside =
          translated("{}: {}", lab.metrics[metric].label, displayMeasure(lab.metrics[metric], outcome.metrics[metric]));
    }
    lights.push_back(std::move(light));
  }
  return lights;
}

Text describeDifference(const RunSet& runSet) {
  if (runSet.divergence) return text("The runs take the same steps until {}.", runSet.divergence->at);
  if (!runSet.divergenceIsKnown) return "Looking for where they part…";
  const std::optional<Text> ending =
      describeOtherEnding(*runSet.main().scenario.lab, *runSet.runs[0].outcome, *runSet.runs[1].outcome);
  if (ending) return text("The runs take the same steps, but they end differently: {}.", *ending);
  return "The runs take the same steps, and end with the same verdicts and figures.";
}

Banner throughEyes(const RunSet& runSet) {
  const std::vector<NodeSpec> nodes = runSet.main().scenario.nodes();
  const Text& node = nodes[runSet.viewpoint].label;
  if (runSet.runs.size() == 1)
    return {text("What {} can know", node),
            text("Only its own clocks, its own state, and what it sends and receives.")};
  const Text headline = text("Through the eyes of {}, these {} histories are the same", node, runSet.runs.size());
  if (!runSet.divergenceIsKnown) return {text("What {} can know, in each run", node)};
  if (!runSet.divergence) return {headline, text("Nothing that it ever sees tells them apart.")};
  const Text when = text("The first thing that tells them apart comes at {}.", runSet.divergence->at);
  return {runSet.runs.size() > 2 ? text("{}, so far", headline) : text("What {} can know, in each run", node), when};
}

}  // namespace

Text describeSetUp(const Scenario& scenario) {
  constexpr std::size_t kMostFaultsTold = 2;
  std::vector<Text> parts;
  for (const Fault& fault : std::span(scenario.faults).first(std::min(kMostFaultsTold, scenario.faults.size())))
    parts.push_back(describeFaultFully(fault, scenario.nodes()));
  for (const Field& field : scenario.lab->params) {
    const Value& value = scenario.params()[field.key];
    if (field.type != Field::Type::Record && (field.role == Field::Role::Featured || value != field.initial))
      parts.push_back(text("{}: {}", field.label, display(field, value)));
  }
  return joined(parts, " · ");
}

Banner bannerOf(const RunSet& runSet) {
  const Run& main = runSet.main();
  if (runSet.stopped)
    return {.headline = "The run was stopped before its end",
            .detail = "It has no verdict yet.",
            .button = Banner::Button::RunAgain};
  if (!main.outcome) return {text("Running…")};
  if (runSet.viewpoint != kNoNode) {
    Banner partial = throughEyes(runSet);
    partial.button = Banner::Button::RevealTruth;
    return partial;
  }
  Banner banner{.outOfDate = runSet.outOfDate};
  if (runSet.runs.size() > 2) {
    banner.headline = text("The whole truth: {} different histories", runSet.runs.size());
    banner.detail = text("Pick a node's eyes to see how much of this it can tell.");
  } else if (runSet.runs.size() == 2) {
    const bool sameFaults = main.scenario.faults == runSet.runs[1].scenario.faults;
    banner.headline =
        text(sameFaults ? "The same faults: “{}” and “{}”" : "“{}” and “{}”", main.caption, runSet.runs[1].caption);
    banner.detail = describeDifference(runSet);
  } else {
    banner = {main.outcome->diagnosis.headline, main.outcome->diagnosis.detail(), std::nullopt, nullptr,
              runSet.outOfDate};
    if (main.outcome->finished()) {
      banner.lights = &main;
      banner.button = Banner::Button::Why;
    }
    if (!main.outcome->findings.empty()) banner.verdict = main.outcome->worst();
  }
  return banner;
}

Scene layOutBanner(const Banner& banner, const QRectF& room, bool interactive) {
  Scene scene;
  const Ink ink = banner.verdict && !banner.outOfDate ? inkOf(*banner.verdict) : Ink::Neutral;
  scene.add(Box{room, {ink, 0.11}});
  const bool narrow = room.width() < 800;
  QRectF words = room.adjusted(16, 5, -12, -3);
  if (banner.verdict) {
    scene.add(Glyph{
        {room.left() + (narrow ? 20 : 31), room.center().y()}, symbolOf(*banner.verdict), ink, narrow ? 12.0 : 16.0});
    words.setLeft(room.left() + (narrow ? 40 : 58));
  }
  const std::vector<Light> lights = banner.lights && !narrow ? lightsOf(*banner.lights) : std::vector<Light>{};
  constexpr double kLightsWidth = 166;
  double y = room.center().y() - 16 * static_cast<double>(lights.size());
  for (const Light& light : lights) {
    const QRectF rect(room.right() - kLightsWidth - 8, y, kLightsWidth, 32);
    scene.add(Glyph{
        {rect.left() + 9, y + 16}, symbolOf(light.verdict), banner.outOfDate ? Ink::Neutral : inkOf(light.verdict), 9});
    scene.write({rect.left() + 24, y + (light.beside.isEmpty() ? 16 : 9)}, light.words, {13, true});
    scene.paragraph({rect.left() + 24, y + 17.5, rect.width() - 20, 14}, light.beside, {11}, Ink::Muted);
    scene.targets.push_back({.kind = Target::Kind::Info, .index = static_cast<int>(y), .rect = rect, .tip = light.tip});
    words.setRight(rect.left() - 10);
    y += 32;
  }
  if (interactive && banner.button) {
    const Named<Banner::Button>& named = rowFor(Banner::kButtons, *banner.button);
    const QString caption = translated(named.label);
    const double width = measure(caption, {13}).width() + 20;
    const QRectF button(words.right() - width, room.center().y() - 13, width, 26);
    scene.add(Box{button, {Ink::Paper}, {Ink::Line, 1}, 6});
    scene.write(button.center(), caption, {13}, Ink::Text, Qt::AlignHCenter);
    scene.targets.push_back({.kind = Target::Kind::Button, .key = named.name, .rect = button});
    words.setRight(button.left() - 8);
  }
  const QString headline = translated(banner.headline);
  const QString detail =
      banner.outOfDate ? translated("Out of date: the new run has not finished.") : translated(banner.detail);
  TextStyle large{narrow ? 16 : 20, true};
  while (large.pixels > 15 && measure(headline, large).width() > words.width()) --large.pixels;
  const bool twoLines = measure(headline, large).width() > words.width();
  const double detailLines = detail.isEmpty() ? 0 : std::ceil(1.05 * measure(detail, {13}).width() / words.width());
  const double needed = (twoLines ? 2 : 1) * lineHeight(large) + 2 + detailLines * lineHeight({13});
  if (needed < words.height()) {
    words.setTop(words.center().y() - needed / 2 - 1);
  } else {
    scene.targets.push_back({.kind = Target::Kind::Info, .index = -1, .rect = words, .tip = detail});
  }
  words.setTop(words.top() + 2 +
               scene.paragraph({words.topLeft(), QSizeF(words.width(), (twoLines ? 2 : 1) * lineHeight(large))},
                               headline, large, banner.outOfDate ? Ink::Muted : Ink::Text));
  scene.paragraph(words, detail, {13}, Ink::Muted);
  return scene;
}

QString describeRunSet(const RunSet& runSet) {
  const Banner banner = bannerOf(runSet);
  QStringList sentences{translated("{}.", banner.headline), translated(banner.detail)};
  for (const Run& run : runSet.runs) {
    if (runSet.viewpoint != kNoNode || !run.outcome) break;
    if (runSet.runs.size() > 1) sentences << translated("{}: {}.", run.caption, run.outcome->diagnosis.headline);
    const std::vector<NodeSpec> nodes = run.scenario.nodes();
    for (const Fault& fault :
         std::span(run.scenario.faults).first(std::min<std::size_t>(8, run.scenario.faults.size()))) {
      sentences << translated("{}.", describeFaultFully(fault, nodes));
    }
    for (const Light& light : lightsOf(run)) sentences << light.words + '.';
  }
  return sentences.join(' ');
}

}  // namespace faultline
