// The metrics and the explanation. The nodes' state is in node_states.cpp, and the legend in legend.cpp.
#include "views/panels/summaries.h"

#include "model/analysis/expectations.h"
#include "views/scene/text_layout.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr TextStyle kHeadingText{.pixels = 11, .bold = true};
constexpr TextStyle kValueText{.pixels = 13, .bold = true};
constexpr double kComparedColumnWidth = 62;
constexpr double kValuePadding = 12;
constexpr double kColumnGap = 4;

constexpr QMarginsF kExplanationMargins(14, 5, 12, 0);
constexpr TextStyle kNumberText{.pixels = 11, .bold = true};
constexpr double kNumberRadius = 8.5;
constexpr QPointF kNumberCentre(9, 9);
constexpr double kTimeIndent = 26;
constexpr double kSentenceIndent = 36;  // not counting the width of the times
constexpr double kMostSentenceHeight = 120;
constexpr double kSentenceGap = 3;
constexpr double kGapBeforeFaults = 2;
constexpr double kMostFaultsHeight = 60;

constexpr double kBottomMargin = 5;

/// Of both runs if two are compared, and else of the first.
std::vector<const Outcome*> finishedOutcomes(const RunSet& runSet) {
  std::vector<const Outcome*> outcomes;
  for (const Run& run : std::span(runSet.runs).first(runSet.runs.size() == 2 ? 2 : 1)) {
    if (run.outcome && run.outcome->finished()) outcomes.push_back(run.outcome.get());
  }
  return outcomes;
}

/// Writes in a column at the right end of a row, and takes that column off the row.
void writeLastColumn(Scene& scene, QRectF& row, double width, const QString& words, TextStyle style, Ink ink) {
  const QRectF column(row.right() - width + kColumnGap, row.top(), width - kColumnGap, row.height());
  scene.paragraph(column, words, style, ink, Qt::AlignRight | Qt::AlignVCenter);
  row.setRight(row.right() - width);
}

QString metricsTitle(const RunSet& runSet, bool areCompared) {
  const auto seeds = runSet.main().scenario.seeds;
  if (seeds > 1) return translated("MEANS OF {}", seeds);
  return translated(areCompared ? "THESE RUNS" : "THIS RUN");
}

void writeMetricsHeading(Scene& scene, const RunSet& runSet, bool areCompared, QRectF row) {
  scene.write({row.left(), row.center().y()}, metricsTitle(runSet, areCompared), kHeadingText, Ink::Muted);
  if (!areCompared) return;
  writeLastColumn(scene, row, kComparedColumnWidth, translated("lower"), kHeadingText, Ink::Muted);
  writeLastColumn(scene, row, kComparedColumnWidth, translated("upper"), kHeadingText, Ink::Muted);
}

/// The values go in from the right, and the label gets what is left.
void writeMetric(Scene& scene, const RunSet& runSet, const std::vector<const Outcome*>& outcomes, std::size_t index,
                 QRectF row) {
  const Metric& metric = runSet.main().scenario.lab->metrics[index];
  const Ink ink = runSet.outOfDate ? Ink::Muted : Ink::Text;
  for (auto outcome = outcomes.rbegin(); outcome != outcomes.rend(); ++outcome) {
    const QString value = translated(displayMeasure(metric, (*outcome)->metrics[index]));
    const double width = outcomes.size() > 1
                             ? kComparedColumnWidth
                             : std::min(row.width() / 2, measure(value, kValueText).width() + kValuePadding);
    writeLastColumn(scene, row, width, value, kValueText, ink);
  }
  scene.paragraph(row, translated(metric.label), TextStyle{}, Ink::Text, Qt::AlignVCenter);
}

double widestTime(const Explanation& explanation) {
  double widest = 0;
  for (const Explanation::Item& item : explanation.items)
    widest = std::max(widest, measure(translated(item.when), TextStyle{}).width());
  return widest;
}

}  // namespace

std::vector<std::size_t> shownMetrics(const RunSet& runSet) {
  const Lab& lab = *runSet.main().scenario.lab;
  const std::vector<const Outcome*> outcomes = finishedOutcomes(runSet);
  std::vector<std::size_t> shown;
  for (std::size_t metric = 0; metric < lab.metrics.size(); ++metric) {
    const auto isNonZeroIn = [metric](const Outcome* outcome) {
      return outcome->metrics[metric] != Measure() && outcome->metrics[metric] != Measure(0.0);
    };
    if (lab.metrics[metric].featured || std::ranges::any_of(outcomes, isNonZeroIn)) shown.push_back(metric);
  }
  return shown;
}

Scene layOutMetrics(const RunSet& runSet, const QRectF& room) {
  Scene scene;
  const std::vector<const Outcome*> outcomes = finishedOutcomes(runSet);
  if (outcomes.empty()) return scene;
  const std::vector<std::size_t> metrics = shownMetrics(runSet);
  const double rowHeight = std::min(kMetricRowHeight, room.height() / static_cast<double>(metrics.size() + 1));
  const auto rowAt = [&](std::size_t row) {
    return QRectF(room.left(), room.top() + static_cast<double>(row) * rowHeight, room.width(), rowHeight);
  };
  const bool areCompared = outcomes.size() > 1;
  writeMetricsHeading(scene, runSet, areCompared, rowAt(0));
  for (std::size_t i = 0; i < metrics.size(); ++i) writeMetric(scene, runSet, outcomes, metrics[i], rowAt(i + 1));
  if (runSet.outOfDate) {
    for (Item& item : scene.items) item.opacity = kOutOfDateOpacity;
  }
  return scene;
}

Scene layOutExplanation(const Explanation& explanation, const QRectF& room) {
  Scene scene;
  const QRectF inside = room - kExplanationMargins;
  const double timeWidth = widestTime(explanation);
  double y = inside.top();
  for (std::size_t i = 0; i < explanation.items.size(); ++i) {
    const Explanation::Item& item = explanation.items[i];
    const QPointF number = QPointF(inside.left(), y) + kNumberCentre;
    scene.add(Glyph{number, Symbol::Dot, Ink::Text, kNumberRadius});
    scene.write(number, translated("{}", i + 1), kNumberText, Ink::Paper, Qt::AlignHCenter);
    scene.write({inside.left() + kTimeIndent + timeWidth, number.y()}, translated(item.when), TextStyle{}, Ink::Muted,
                Qt::AlignRight);
    const QRectF sentenceRoom(QPointF(inside.left() + kSentenceIndent + timeWidth, y),
                              QPointF(inside.right(), y + kMostSentenceHeight));
    const bool isLast = i + 1 == explanation.items.size();
    const Ink ink = item.fault >= 0 ? Ink::Warning : Ink::Text;
    const double height = scene.paragraph(sentenceRoom, translated("{}.", item.sentence), {.bold = isLast}, ink);
    y += height + kSentenceGap;
  }
  scene.paragraph({inside.left(), y + kGapBeforeFaults, inside.width(), kMostFaultsHeight},
                  translated(explanation.aboutFaults), TextStyle{}, Ink::Muted);
  return scene;
}

double bottomOf(const Scene& scene) {
  double bottom = 0;
  for (const Item& item : scene.items) {
    if (const auto* label = std::get_if<Label>(&item.shape))
      bottom = std::max(bottom, label->rect.bottom() + kBottomMargin);
  }
  return bottom;
}

}  // namespace faultline
