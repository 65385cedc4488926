// The timeline's legend, which lists only the shapes that its runs use.
#include "views/panels/flow.h"
#include "views/panels/summaries.h"
#include "views/scene/geometry.h"
#include "views/scene/text_layout.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr QMarginsF kMargins(14, 2, 10, 0);
constexpr TextStyle kEntryText{.pixels = 12};
constexpr double kSampleHalfWidth = 11;
constexpr double kTextIndent = 26;
constexpr double kAfterText = 12;
constexpr double kMessageWidth = 1.5;
constexpr double kArrowHead = 9;
constexpr double kMarkRadius = 5.5;
constexpr double kDiscRadius = 8;
constexpr QSizeF kBandSample(20, 10);
constexpr double kBandRadius = 2;

struct MarkEntry {
  Fate fate;
  Symbol symbol;
  Ink ink;
  double radius;
  const char* words;
};

constexpr std::array kMarks{MarkEntry{Fate::Lost, Symbol::Cross, Ink::Bad, kMarkRadius, "lost"},
                            MarkEntry{Fate::Applied, Symbol::Dot, Ink::First, kMarkRadius, "applied"},
                            MarkEntry{Fate::Failed, Symbol::Square, Ink::Bad, kMarkRadius, "failed"},
                            MarkEntry{Fate::Rejected, Symbol::Barred, Ink::Warning, kMarkRadius, "rejected"},
                            MarkEntry{Fate::Deduplicated, Symbol::Equals, Ink::Good, kMarkRadius, "deduplicated"},
                            MarkEntry{Fate::Guarded, Symbol::CheckDisc, Ink::Good, kDiscRadius, "stopped by a guard"},
                            MarkEntry{Fate::Violating, Symbol::CrossDisc, Ink::Bad, kDiscRadius, "violation"}};

std::set<Fate> fatesIn(const RunSet& runSet) {
  std::set<Fate> fates;
  for (const Run& run : runSet.runs) {
    if (!run.trace()) continue;
    for (const Arrow& arrow : run.trace()->arrows) fates.insert(arrow.fate);
    for (const Note& note : run.trace()->notes) fates.insert(note.fate);
  }
  return fates;
}

bool hasBandInMemory(const Run& run) {
  return run.trace() && std::ranges::count(run.trace()->bands, Storage::Memory, &Band::storage) > 0;
}

/// Writes an entry's words, and returns the middle of the place for its sample.
QPointF addEntry(Scene& scene, Flow& flow, const char* pattern) {
  const QString words = translated(pattern);
  const QRectF rect = flow.take(measure(words, kEntryText).width() + (kTextIndent + kAfterText));
  scene.write({rect.left() + kTextIndent, rect.center().y()}, words, kEntryText, Ink::Muted);
  return {rect.left() + kSampleHalfWidth, rect.center().y()};
}

QLineF sampleLine(QPointF middle) {
  return {middle - QPointF(kSampleHalfWidth, 0), middle + QPointF(kSampleHalfWidth, 0)};
}

}  // namespace

Scene layOutLegend(const RunSet& runSet, const QRectF& room) {
  const std::set<Fate> fates = fatesIn(runSet);
  Scene scene;
  Flow flow{.left = room.left() + kMargins.left(),
            .right = room.right() - kMargins.right(),
            .y = room.top() + kMargins.top()};
  const QPointF message = addEntry(scene, flow, "message");
  scene.add(Line{.line = sampleLine(message), .stroke = {Ink::First, kMessageWidth}, .head = kArrowHead});
  if (fates.contains(Fate::Ignored)) {
    const QPointF at = addEntry(scene, flow, "ignored");
    scene.add(Line{.line = sampleLine(at), .stroke = {Ink::First}, .head = kArrowHead, .hollowHead = true});
  }
  for (const MarkEntry& mark : kMarks) {
    if (!fates.contains(mark.fate)) continue;
    const QPointF at = addEntry(scene, flow, mark.words);
    scene.add(Glyph{at, mark.symbol, mark.ink, mark.radius});
  }
  if (std::ranges::any_of(runSet.runs, hasBandInMemory)) {
    const QPointF at = addEntry(scene, flow, "in memory only");
    const Stroke dashed{.ink = Ink::Muted, .style = Qt::DashLine};
    scene.add(Box{.rect = rectAround(at, kBandSample), .stroke = dashed, .radius = kBandRadius});
  }
  return scene;
}

}  // namespace faultline
