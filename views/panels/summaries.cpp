#include "views/panels/summaries.h"

#include "model/analysis/expectations.h"
#include "views/charts/exhibit_layout.h"
#include "views/scene/text_layout.h"
#include "views/timeline/details.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr std::size_t kMostNodesShown = 8;

std::vector<const Outcome*> finishedOutcomes(const RunSet& runSet) {
  std::vector<const Outcome*> outcomes;
  for (const Run& run : std::span(runSet.runs).first(runSet.runs.size() == 2 ? 2 : 1)) {
    if (run.outcome && run.outcome->finished()) outcomes.push_back(run.outcome.get());
  }
  return outcomes;
}

/// Lays things out left to right, and goes on below when a line is full.
struct Flow {
  double left, right, y;
  double x = left;

  QRectF take(double width, double height = 18) {
    width = std::min(width, right - left);
    if (x + width > right) {
      x = left;
      y += height + 2;
    }
    return {std::exchange(x, x + width + 4), y, width, height};
  }
};

void chip(Scene& scene, Flow& flow, const QString& words, bool onDisk) {
  const QRectF rect = flow.take(measure(words, {11}).width() + 11);
  scene.add(Box{rect.adjusted(0, 0.5, 0, -0.5),
                {Ink::Neutral, onDisk ? 0.1 : 0},
                {Ink::Muted, 1, onDisk ? Qt::SolidLine : Qt::DashLine},
                4});
  scene.paragraph(rect.adjusted(5, 0, -4, 0), words, {11}, Ink::Text, Qt::AlignVCenter);
}

}  // namespace

std::vector<std::size_t> shownMetrics(const RunSet& runSet) {
  const Lab& lab = *runSet.main().scenario.lab;
  const std::vector<const Outcome*> outcomes = finishedOutcomes(runSet);
  std::vector<std::size_t> shownOnes;
  for (std::size_t m = 0; m < lab.metrics.size(); ++m) {
    const auto tells = [m](const Outcome* outcome) {
      return outcome->metrics[m] != Measure() && outcome->metrics[m] != Measure(0.0);
    };
    if (lab.metrics[m].featured || std::ranges::any_of(outcomes, tells)) shownOnes.push_back(m);
  }
  return shownOnes;
}

Scene layOutMetrics(const RunSet& runSet, const QRectF& room) {
  Scene scene;
  const Lab& lab = *runSet.main().scenario.lab;
  const std::vector<const Outcome*> outcomes = finishedOutcomes(runSet);
  if (outcomes.empty()) return scene;
  const std::vector<std::size_t> metrics = shownMetrics(runSet);
  const double pitch = std::min(kMetricRowHeight, room.height() / static_cast<double>(metrics.size() + 1));
  const double column = outcomes.size() > 1 ? 62 : room.width() / 2;
  const auto seeds = runSet.main().scenario.seeds;
  scene.write(
      {room.left(), room.top() + pitch / 2},
      seeds > 1 ? translated("MEANS OF {}", seeds) : translated(outcomes.size() > 1 ? "THESE RUNS" : "THIS RUN"),
      {11, true}, Ink::Muted);
  for (std::size_t row = 0; row <= metrics.size(); ++row) {
    QRectF free(room.left(), room.top() + static_cast<double>(row) * pitch, room.width(), pitch);
    for (std::size_t run = outcomes.size(); run-- > 0 && (row > 0 || outcomes.size() > 1);) {
      const QString value =
          row == 0
              ? translated(run == 0 ? "upper" : "lower")
              : translated(displayMeasure(lab.metrics[metrics[row - 1]], outcomes[run]->metrics[metrics[row - 1]]));
      const double width = outcomes.size() > 1 ? column : std::min(column, measure(value, {13, true}).width() + 12);
      scene.paragraph({free.right() - width + 4, free.top(), width - 4, pitch}, value, {row == 0 ? 11 : 13, true},
                      row == 0 || runSet.outOfDate ? Ink::Muted : Ink::Text, Qt::AlignRight | Qt::AlignVCenter);
      free.setRight(free.right() - width);
    }
    if (row > 0)
      scene.paragraph(free, translated(lab.metrics[metrics[row - 1]].label), {13}, Ink::Text, Qt::AlignVCenter);
  }
  if (runSet.outOfDate) std::ranges::for_each(scene.items, [](Item& item) { item.opacity = kOutOfDateOpacity; });
  return scene;
}

Scene layOutNodes(const Run& run, std::optional<Playhead> playhead, const QRectF& room) {
  Scene scene;
  const Trace* trace = run.trace();
  const QRectF inside = room.adjusted(14, 6, -12, 0);
  if (!trace || trace->steps.empty()) return scene;
  const Playhead now = playhead.value_or(Playhead{trace->steps.back().at});
  const bool isKept = trace->complete ? trace->window.touches(now.at, now.at) || trace->window == Interval{}
                                      : playhead && now.at < trace->steps.back().at;
  if (!isKept) {
    scene.paragraph(
        inside,
        translated("This run is too big to keep whole. Double-click a moment on the timeline, then step through it."),
        {13}, Ink::Muted);
    return scene;
  }
  const std::span<const Step> past = stepsUpTo(*trace, now);
  const QString event = !playhead ? translated("At {}, after the last event shown. Step with Back and Next.", now.at)
                        : past.empty() || past.back().at < now.at ? translated("At {}.", now.at)
                                                                  : describeWithTime(past.back());
  double y = inside.top() + 4 + scene.paragraph({inside.topLeft(), QSizeF(inside.width(), 32)}, event, {12, true});

  std::vector<NodeId> nodes;
  double gutter = 0;
  for (NodeId node = 0; node < std::ssize(trace->nodes) && nodes.size() < kMostNodesShown; ++node) {
    if (trace->viewpoint == kNoNode ? trace->nodes[node].drawnWith != kNoNode : trace->viewpoint != node) continue;
    nodes.push_back(node);
    gutter = std::max(gutter, measure(translated(trace->nodes[node].label), {12, true}).width() + 10);
  }
  for (const NodeId node : nodes) {
    scene.write({inside.left(), y + 9}, translated(trace->nodes[node].label), {12, true},
                inkOf(trace->nodes[node].tone));
    Flow flow{inside.left() + gutter, inside.right(), y};
    const auto plain = [&](const QString& words, Ink ink) {
      scene.paragraph(flow.take(measure(words, {11}).width() + 4), words, {11}, ink, Qt::AlignVCenter);
    };
    const Clock& clock = trace->clocks[node];
    plain(translated(clock.wall(now.at).time_since_epoch() == now.at.time_since_epoch() || trace->viewpoint != kNoNode
                         ? "wall {}, monotonic {}"
                         : "wall {} (MOCK), monotonic {}",
                     clock.wall(now.at), clock.mono(now.at)),
          Ink::Muted);
    const auto last = std::find_if(past.rbegin(), past.rend(), [node](const Step& step) { return step.node == node; });
    if (last != past.rend()) {
      if (last->condition != Condition::Running)
        plain(translated(last->condition == Condition::Down ? "DOWN" : "PAUSED"), Ink::Bad);
      for (const NodeState::Entry& entry : last->after.entries) {
        if (entry.onDisk || last->condition != Condition::Down)
          chip(scene, flow, translated("{}: {}", entry.name, entry.value), entry.onDisk);
      }
      if (const Table& table = last->after.table; !table.header.empty()) {
        chip(scene, flow, table.rows.empty() ? translated("{}: empty", table.title) : translated("{}:", table.title),
             last->after.tableOnDisk);
        if (!table.rows.empty())
          flow.y += layOutTable(scene, table, {flow.left, flow.y + 20, flow.right - flow.left, 200}, 12);
      }
    }
    y = flow.y + 22;
  }
  Flow key{inside.left() + gutter, inside.right(), y};
  scene.write({inside.left(), y + 9}, translated("Key"), {11}, Ink::Muted);
  chip(scene, key, translated("on disk"), true);
  chip(scene, key, translated("in memory"), false);
  if (nodes.size() > 1 && trace->nodes[nodes[0]].uptime == trace->nodes[nodes[1]].uptime) {
    const QString caveat = translated("Real monotonic clocks do not start together.");
    scene.paragraph(key.take(measure(caveat, {11}).width() + 8).adjusted(4, 0, 0, 0), caveat, {11}, Ink::Muted,
                    Qt::AlignVCenter);
  }
  return scene;
}

Scene layOutExplanation(const Explanation& explanation, const QRectF& room) {
  Scene scene;
  const QRectF inside = room.adjusted(14, 5, -12, 0);
  double times = 0;
  for (const Explanation::Item& item : explanation.items)
    times = std::max(times, measure(translated("{}", item.at), {13}).width());
  double y = inside.top();
  for (std::size_t i = 0; i < explanation.items.size(); ++i) {
    const Explanation::Item& item = explanation.items[i];
    scene.add(Glyph{{inside.left() + 9, y + 9}, Symbol::Dot, Ink::Text, 8.5});
    scene.write({inside.left() + 9, y + 9}, translated("{}", i + 1), {11, true}, Ink::Paper, Qt::AlignHCenter);
    scene.write({inside.left() + 26 + times, y + 9}, translated("{}", item.at), {13}, Ink::Muted, Qt::AlignRight);
    const bool isLast = i + 1 == explanation.items.size();
    y +=
        3 + scene.paragraph({QPointF(inside.left() + 36 + times, y), QPointF(inside.right(), y + 120)},
                            translated("{}.", item.sentence), {13, isLast}, item.fault >= 0 ? Ink::Warning : Ink::Text);
  }
  scene.paragraph({inside.left(), y + 2, inside.width(), 60}, translated(explanation.aboutFaults), {13}, Ink::Muted);
  return scene;
}

Scene layOutLegend(const RunSet& runSet, const QRectF& room) {
  std::set<Fate> fates;
  bool hasVolatile = false;
  for (const Run& run : runSet.runs) {
    if (!run.trace()) continue;
    for (const Arrow& arrow : run.trace()->arrows) fates.insert(arrow.fate);
    for (const Note& note : run.trace()->notes) fates.insert(note.fate);
    hasVolatile |= std::ranges::count(run.trace()->bands, Storage::Memory, &Band::storage) > 0;
  }
  Scene scene;
  Flow flow{room.left() + 14, room.right() - 10, room.top() + 2};
  const auto entry = [&](const char* words) {
    const QRectF rect = flow.take(measure(translated(words), {12}).width() + 38);
    scene.write({rect.left() + 26, rect.center().y()}, translated(words), {12}, Ink::Muted);
    return QPointF(rect.left() + 11, rect.center().y());
  };
  const auto arrow = [&](const char* words, bool hollow) {
    const QPointF at = entry(words);
    scene.add(Line{{at - QPointF(11, 0), at + QPointF(11, 0)}, {Ink::First, hollow ? 1 : 1.5}, 9, hollow});
  };
  arrow("message", false);
  if (fates.contains(Fate::Ignored)) arrow("ignored", true);
  for (const auto& [fate, symbol, ink, words] : {std::tuple{Fate::Lost, Symbol::Cross, Ink::Bad, "lost"},
                                                 {Fate::Applied, Symbol::Dot, Ink::First, "applied"},
                                                 {Fate::Failed, Symbol::Square, Ink::Bad, "failed"},
                                                 {Fate::Rejected, Symbol::Barred, Ink::Warning, "rejected"},
                                                 {Fate::Deduplicated, Symbol::Equals, Ink::Good, "deduplicated"},
                                                 {Fate::Guarded, Symbol::CheckDisc, Ink::Good, "stopped by a guard"},
                                                 {Fate::Violating, Symbol::CrossDisc, Ink::Bad, "violation"}}) {
    if (fates.contains(fate)) scene.add(Glyph{entry(words), symbol, ink, symbol >= Symbol::CrossDisc ? 8.0 : 5.5});
  }
  if (hasVolatile)
    scene.add(Box{{entry("in memory only") - QPointF(10, 5), QSizeF(20, 10)}, {}, {Ink::Muted, 1, Qt::DashLine}, 2});
  return scene;
}

double bottomOf(const Scene& scene) {
  double bottom = 0;
  for (const Item& item : scene.items) {
    if (const auto* label = std::get_if<Label>(&item.shape)) bottom = std::max(bottom, label->rect.bottom() + 5);
  }
  return bottom;
}

}  // namespace faultline
