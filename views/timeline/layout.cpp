#include "views/timeline/layout.h"

#include "views/scene/text_layout.h"
#include "views/ticks.h"
#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr double kAxisHeight = 28;
constexpr double kCalloutRow = 32;
constexpr double kFaded = 0.2;

std::vector<Handle> handlesOf(const Scenario& scenario, NodeId viewpoint) {
  return viewpoint == kNoNode ? scenario.handles() : std::vector<Handle>{};
}

void drawAxis(Scene& scene, const RunSet& runSet, const TimelineOptions& options, const TimeScale& scale,
              const QRectF& room) {
  const double y = std::round(room.top()) + 2.5;
  scene.add(Line{{scale.left, y, scale.right, y}, {Ink::Line, 1}});
  double free = scale.left - 8;
  double end = room.right();
  if (runSet.viewpoint != kNoNode)
    end = scene
              .write({scale.right, y + 15}, translated("time, by its own clock"), {kTickPixels, true}, Ink::Muted,
                     Qt::AlignRight)
              .left() -
          8;
  for (const Tick& tick : ticksAlong({std::max(0.0, toSeconds(scale.range.from)), toSeconds(scale.range.to)},
                                     Units::Seconds, scale.right - scale.left)) {
    const double x = std::round(scale.x(TrueTime{fromSeconds(tick.value)})) + 0.5;
    const double half = measure(tick.label, {kTickPixels}).width() / 2;
    scene.add(Line{{x, y, x, y + 5}, {Ink::Muted, 1}});
    if (x - half >= free && x + half <= end)
      free = scene.write({x, y + 15}, tick.label, {kTickPixels}, Ink::Muted, Qt::AlignHCenter).right() + 6;
  }
  if (!options.interactive) return;
  scene.targets.push_back({.kind = Target::Kind::Axis,
                           .rect = {scale.left, room.top() - 4, scale.right - scale.left + 10, room.height() + 4},
                           .tip = translated("Drag here to move through the run.")});
  double x = room.left() + 4;
  for (const auto& [key, words, tip] : {std::tuple{"out", "−", "Zoom out (−, or the wheel)"},
                                        {"in", "+", "Zoom in (+, or the wheel)"},
                                        {"fit", "Fit", "Show the whole run (0)"}}) {
    const Target button{.kind = Target::Kind::Button,
                        .key = key,
                        .rect = {x, y + 2, words[0] == 'F' ? 23.0 : 16.0, 20},
                        .tip = translated(tip)};
    scene.add(Box{button.rect, {Ink::First, button.is(options.hovered) ? 0.18 : 0.07}, {}, 4});
    scene.write(button.rect.center(), translated(words), {12}, Ink::First, Qt::AlignHCenter);
    scene.targets.push_back(button);
    x = button.rect.right() + 2;
  }
}

void drawCaption(Scene& scene, const Run& run, bool revealed, int index, const QRectF& strip) {
  const bool judged = revealed && run.outcome && run.outcome->finished();
  const Ink ink = judged ? inkOf(run.outcome->worst()) : Ink::Neutral;
  scene.add(Box{strip, {ink, 0.11}, {}, 5});
  if (judged)
    scene.add(Glyph{{strip.left() + 16, strip.center().y()},
                    symbolOf(run.outcome->worst()),
                    ink,
                    std::min(10.0, strip.height() / 2 - 1)});
  const Text name = revealed || index < 0 ? run.caption : text("History {}", index + 1);
  const Text words = revealed && run.outcome ? text("{} — {}", name, run.outcome->headline) : name;
  scene.paragraph(strip.adjusted(judged ? 34 : 10, 0, -8, 0), translated(words), {strip.height() > 24 ? 15 : 12, true},
                  Ink::Text, Qt::AlignVCenter);
}

void drawDivergence(RunDrawing& drawing, const Divergence& divergence) {
  if (!drawing.scale.shows(divergence.at)) return;
  const double x = drawing.scale.x(divergence.at);
  drawing.scene.add(Line{{x, drawing.room.top(), x, drawing.room.bottom()}, {Ink::Third, 1.5, Qt::DashDotLine}}, 1,
                    {divergence.at});
  if (drawing.index != 0) return;
  LabelPlacer::Request label{.words = translated("the runs part here, at {}", divergence.at),
                             .type = {12, true},
                             .ink = Ink::Third,
                             .importance = 94,
                             .onset = {divergence.at}};
  for (int step = 0; step * 9 < drawing.room.height(); ++step) {
    const double y = drawing.room.top() + 9 + step * 9;
    label.spots.insert(label.spots.end(), {{{x - 6, y}, Qt::AlignRight}, {{x + 6, y}, Qt::AlignLeft}});
  }
  drawing.labels.request(std::move(label));
}

/// Dims what the explained event does not depend on, and returns the numbers of the account.
Scene numberExplanation(RunDrawing& drawing, const Explanation& explanation) {
  Scene badges;
  std::vector<QRectF> placed;
  for (std::size_t i = 0; i < explanation.items.size(); ++i) {
    const Explanation::Item& item = explanation.items[i];
    const Lanes::Lane* lane = item.node < std::ssize(drawing.lanes.nodes()) ? drawing.lanes.of(item.node) : nullptr;
    const bool isStandingFault = item.fault >= 0 && item.at == TrueTime{};
    if (!lane || !(drawing.scale.shows(item.at) || isStandingFault)) continue;
    const QPointF at(drawing.scale.clampedX(item.at), lane->y);
    QRectF badge(at.x() - 28, at.y() + (lane == &drawing.lanes.all().back() ? -30 : 10), 20, 20);
    badge.moveLeft(std::max(badge.left(), drawing.scale.left));
    const double away = at.x() < (drawing.scale.left + drawing.scale.right) / 2 ? 22 : -22;
    while (std::ranges::any_of(placed, [&](const QRectF& other) { return other.intersects(badge); }))
      badge.translate(away, 0);
    placed.push_back(badge);
    drawing.labels.reserve(badge);
    badges.add(Line{{badge.center(), at}, {Ink::Text, 1}});
    badges.add(Glyph{badge.center(), Symbol::Dot, Ink::Text, 10});
    badges.write(badge.center(), translated("{}", i + 1), {12, true}, Ink::Paper, Qt::AlignHCenter);
  }
  return badges;
}

void fade(RunDrawing& drawing) {
  const TimelineOptions& options = drawing.options;
  const Explanation* explanation = drawing.index == options.selection.runIndex ? options.explanation : nullptr;
  const auto isFuture = [&](const Item& item) {
    if (!options.playhead || item.onset.isScenery()) return false;
    return item.onset.at > options.playhead->at || (drawing.index == 0 && item.onset.step > options.playhead->step);
  };
  if (options.hidesFuture) std::erase_if(drawing.scene.items, isFuture);
  for (Item& item : drawing.scene.items) {
    if (item.onset.isScenery()) continue;

    if (isFuture(item)) item.opacity *= kFaded;
    if (explanation && !explanation->slice.contains(item.onset.step))
      item.opacity *= item.onset.step == 0 ? 0.5 : kFaded;
  }
}

Scene drawRun(RunDrawing drawing, const RunSet& runSet) {
  for (const auto draw :
       {drawTraffic, drawLanes, drawState, drawFaults, drawRulers, drawSpans, drawArrows, drawHandles, drawNotes})
    draw(drawing);
  if (runSet.divergence && runSet.runs.size() == 2 && !runSet.outOfDate) drawDivergence(drawing, *runSet.divergence);
  const TimelineOptions& options = drawing.options;
  Scene badges = options.explanation && drawing.index == options.selection.runIndex
                     ? numberExplanation(drawing, *options.explanation)
                     : Scene{};
  if (!options.thumbnail) drawing.labels.placeAll(drawing.scene);
  fade(drawing);
  drawing.scene.append(std::move(badges));
  return std::move(drawing.scene);
}

void drawPlayhead(Scene& scene, const TimelineOptions& options, const TimeScale& scale, const QRectF& room) {
  const double axis = room.bottom() - kAxisHeight + 2;
  const double x = options.playhead ? scale.clampedX(options.playhead->at) : scale.right;
  if (options.playhead && scale.shows(options.playhead->at))
    scene.add(Line{{x, room.top(), x, axis}, {Ink::Text, 1.5}});
  scene.add(Glyph{{x, axis}, Symbol::Ring, Ink::Text, options.hovered.kind == Target::Kind::Axis ? 6.0 : 4.5});
}

}  // namespace

TimelineLayout layOutTimeline(const RunSet& runSet, const TimelineOptions& options, const QRectF& room) {
  TimelineLayout layout;
  double gutter = 0;
  std::vector<std::vector<NodeSpec>> nodes;
  std::vector<std::vector<Handle>> handles;
  for (const Run& run : runSet.runs) {
    nodes.push_back(run.scenario.nodes());
    handles.push_back(options.thumbnail ? std::vector<Handle>{} : handlesOf(run.scenario, runSet.viewpoint));
    if (!options.thumbnail) gutter = std::max(gutter, gutterFor(nodes.back(), handles.back(), room));
  }
  const TimeScale& scale =
      layout.scale = {options.range, room.left() + gutter,
                      std::max(room.right() - (options.thumbnail ? 0 : 20), room.left() + gutter + 40)};

  const auto runCount = static_cast<int>(runSet.runs.size());
  const double height = (room.height() - (options.thumbnail ? 0 : kAxisHeight)) / runCount;
  for (int i = 0; i < runCount; ++i) {
    const Run& run = runSet.runs[i];
    QRectF area(room.left(), room.top() + i * height, room.width(), height);
    if (runCount > 1) {
      const QRectF strip(area.left() + 8, area.top() + 3, area.width() - 16,
                         height > 200 || room.width() < 560 ? 28 : 19);
      drawCaption(layout.scene, run, runSet.viewpoint == kNoNode && !options.hidesFuture, runCount > 2 ? i : -1, strip);
      area.setTop(strip.bottom());
    }
    const double perLane =
        area.height() / static_cast<double>(std::ranges::count(nodes[i], kNoNode, &NodeSpec::drawnWith));
    const double calloutRow = runSet.viewpoint != kNoNode          ? std::min(area.height() / 3, 60.0)
                              : perLane > 50 && !options.thumbnail ? kCalloutRow
                                                                   : 0;
    const QRectF plot(QPointF(scale.left, area.top() + (perLane > 70 ? 8 : 2)),
                      QPointF(scale.right, area.bottom() - calloutRow - 2));
    const bool fits =
        run.trace() && std::ranges::equal(run.trace()->nodes, nodes[i], {}, &NodeSpec::name, &NodeSpec::name);
    const Lanes& lanes =
        layout.lanes.emplace_back(run.scenario, std::move(nodes[i]), handles[i], runSet.viewpoint, plot);
    const LabelPlacer labels({QPointF(scale.left, area.top()), QPointF(room.right() - 2, area.bottom())});
    layout.scene.append(drawRun(
        {i, run, fits ? run.trace() : nullptr, options, scale, lanes, handles[i], runSet.viewpoint, area, labels},
        runSet));
  }
  if (options.thumbnail) {
    std::erase_if(layout.scene.items, [](const Item& item) { return std::holds_alternative<Label>(item.shape); });
    return layout;
  }
  drawAxis(layout.scene, runSet, options, scale, {room.left(), room.bottom() - kAxisHeight, room.width(), kAxisHeight});
  if (options.interactive) drawPlayhead(layout.scene, options, scale, room);
  return layout;
}

double naturalTimelineHeight(const RunSet& runSet) {
  double height = kAxisHeight;
  for (const Run& run : runSet.runs) {
    const std::vector<Handle> handles = handlesOf(run.scenario, runSet.viewpoint);
    const Lanes lanes(run.scenario, run.scenario.nodes(), handles, runSet.viewpoint, {0, 0, 1, 1e4});
    const double gap = lanes.all().size() > 2 || runSet.runs.size() > 2 ? 36 : 90;
    for (const Lanes::Lane& lane : lanes.all()) height += lane.bottom - lane.top + gap;
    height += (runSet.runs.size() > 1 ? 31 : 0) + kCalloutRow + 10 - (runSet.viewpoint == kNoNode ? gap : 0);
  }
  return height;
}

}  // namespace faultline
