// Notes: the marks on a lane for effects and for the monitors' findings, with their labels and callouts.
#include <QSet>

#include "views/scene/geometry.h"
#include "views/timeline/measures.h"
#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

using namespace measures;

/// The ink of the actor behind a note. On a neutral node, such as a store, that is whoever sent the message.
Ink actorInkOf(const RunDrawing& drawing, const Note& note) {
  Ink ink = drawing.inkOfNode(note.node);
  const Step* step = drawing.trace->step(note.step);
  if (ink == Ink::Neutral && step && step->arrow >= 0)
    ink = drawing.inkOfNode(drawing.trace->arrows[step->arrow].address.from);
  return ink == Ink::Neutral ? Ink::First : ink;
}

Glyph markOf(const RunDrawing& drawing, const Note& note, QPointF at) {
  switch (note.fate) {
    case Fate::Applied: return {at, Symbol::Dot, actorInkOf(drawing, note), note::kAppliedRadius};
    case Fate::Failed: return {at, Symbol::Square, Ink::Bad, note::kFailedRadius};
    case Fate::Rejected: return {at, Symbol::Barred, Ink::Warning, note::kRejectedRadius};
    case Fate::Deduplicated: return {at, Symbol::Equals, Ink::Good, note::kDeduplicatedRadius};
    case Fate::Guarded: return {at, Symbol::CheckDisc, Ink::Good, note::kVerdictRadius};
    case Fate::Violating: return {at, Symbol::CrossDisc, Ink::Bad, note::kVerdictRadius};
    default: break;
  }
  if (note.knownToNode) return {at, Symbol::Tick, actorInkOf(drawing, note), note::kKnownToNodeRadius};
  return {at, Symbol::Diamond, Ink::Warning, note::kUnknownToNodeRadius};
}

Onset onsetOf(const Note& note) { return {.at = note.at, .step = note.step}; }

std::vector<LabelSpot> spotsAroundMark(QPointF mark, double clearOfLane) {
  std::vector<LabelSpot> spots{LabelSpot::below(mark, clearOfLane - note::kBestSpotNearerBy)};
  for (const double down : {clearOfLane, -clearOfLane, clearOfLane + note::kSecondLabelRow}) {
    const QPointF at = mark + QPointF(0, down);
    spots.insert(spots.end(), {LabelSpot::rightOf(at, note::kLabelGap), LabelSpot::leftOf(at, note::kLabelGap),
                               LabelSpot::centredOn(at)});
  }
  return spots;
}

/// Draws a run's notes in order, and remembers what it has drawn so as not to crowd the picture.
class NoteDrawer {
 public:
  explicit NoteDrawer(RunDrawing& drawing)
      : drawing_(drawing),
        notes_(drawing.trace->notes),
        countInView_(std::ranges::count_if(notes_, [&](const Note& note) { return drawing.scale.shows(note.at); })),
        hasViolation_(std::ranges::count(notes_, Fate::Violating, &Note::fate) > 0) {}

  void drawAll() {
    for (int i = 0; i < std::ssize(notes_); ++i) {
      const Note& note = notes_[i];
      const Lanes::Lane* lane = drawing_.lanes.of(note.node);
      if (!lane || !drawing_.scale.shows(note.at)) continue;
      const QPointF at(drawing_.scale.x(note.at), lane->y);
      if (!note.callout.empty()) {
        drawWithCallout(i, at);
      } else if (!drawing_.showsOnlyDensity()) {
        drawOrdinary(i, at);
      }
    }
  }

 private:
  /// Returns the mark as it is when the pointer is elsewhere, so that labels hold still under a hover.
  Glyph drawMark(int index, QPointF at, double scale, double opacity) {
    const Note& note = notes_[index];
    Glyph mark = markOf(drawing_, note, at);
    mark.radius = std::min(mark.radius * scale, drawing_.lanes.halfHeight() + 1);
    const QRectF target = squareAround(at, mark.radius) + note::kTargetMargins;
    const bool hovered =
        mark.symbol != Symbol::Tick &&
        drawing_.addTarget({.kind = Target::Kind::Note, .index = index, .at = note.at, .rect = target});
    Glyph drawn = mark;
    if (hovered) drawn.radius += note::kHoverGrowth;
    drawing_.scene.add(drawn, opacity, onsetOf(note));
    return mark;
  }

  /// Such a note is drawn in full however dense the run is.
  void drawWithCallout(int index, QPointF at) {
    if (drawing_.showsOnlyDensity()) {
      const bool isHidden = at.x() < lastCalloutNoteX_ + note::kLeastSpacing;
      lastCalloutNoteX_ = at.x();
      if (isHidden) return;
    }
    const Note& note = notes_[index];
    const Glyph mark = drawMark(index, at, 1, kOpaque);
    drawing_.labels.reserve(squareAround(at, mark.radius));
    if (note.fate == Fate::Noted && hasViolation_) return;  // it would only crowd the one that matters
    const int mostCallouts = drawing_.showsOnlyDensity() ? 1 : callout::kMostShown;
    if (calloutCount_ >= mostCallouts) return;
    ++calloutCount_;
    const int priority = note.fate == Fate::Violating ? priority::kViolationCallout : priority::kCallout;
    requestCallout(drawing_, at, translated(note.callout), mark.ink, priority, onsetOf(note));
  }

  void drawOrdinary(int index, QPointF at) {
    const double scale = countInView_ > note::kMostAtFullSize ? note::kScaleInCrowd : 1;
    const Glyph mark = drawMark(index, at, scale, drawing_.eventOpacity);
    if (countInView_ > note::kMostLabelled) return;
    drawing_.labels.avoid(squareAround(at, mark.radius));
    if (!notes_[index].label.empty()) requestLabel(notes_[index], mark);
  }

  void requestLabel(const Note& note, const Glyph& mark) {
    const bool areMany = countInView_ > note::kMostLabelledInFull;
    const QString words = translated(note.label);
    if (areMany && note.fate == Fate::Noted && labelled_.contains(words)) return;
    labelled_.insert(words);
    const bool isTurnedAway = note.fate == Fate::Deduplicated || note.fate == Fate::Rejected;
    LabelRequest label{.words = words, .onset = onsetOf(note), .opacity = drawing_.eventOpacity};
    if (note.isTally) {
      label.style = {.pixels = note::kTallyPixels, .bold = isTurnedAway};
      label.priority = priority::kTally;
      label.spots = {LabelSpot::below(mark.at, note::kTallyBelow)};
    } else {
      label.style = {.pixels = note::kTextPixels, .bold = isTurnedAway};
      label.ink = mark.ink;
      label.priority = areMany ? priority::kNoteAmongMany : priority::kNote;
      label.spots = spotsAroundMark(mark.at, drawing_.lanes.halfHeight() + lane::kLabelClearance);
    }
    drawing_.labels.request(std::move(label));
  }

  RunDrawing& drawing_;
  const std::vector<Note>& notes_;
  std::ptrdiff_t countInView_;
  bool hasViolation_;
  QSet<QString> labelled_;
  int calloutCount_ = 0;
  double lastCalloutNoteX_ = std::numeric_limits<double>::lowest();
};

}  // namespace

void requestCallout(RunDrawing& drawing, QPointF at, const QString& words, Ink ink, int priority, Onset onset) {
  LabelRequest label{
      .words = words, .style = callout::kText, .ink = ink, .priority = priority, .onset = onset, .pointsAt = at};
  const auto addSpotsAtHeight = [&](double y) {
    const QPointF point(at.x(), y);
    label.addSpots({LabelSpot::centredOn(point), LabelSpot::rightOf(point, callout::kSidewaysShift),
                    LabelSpot::leftOf(point, callout::kSidewaysShift)});
  };
  const Lanes::Lane& lane = drawing.lanes.nearest(at.y());
  for (const double distance : callout::kDistancesBelowLane) addSpotsAtHeight(lane.bottom + distance);
  for (const double distance : callout::kDistancesAboveLane) addSpotsAtHeight(lane.top - distance);
  addSpotsAtHeight(drawing.room.bottom() - callout::kAboveBottomOfRun);
  label.addSpots({LabelSpot::rightOf(at, callout::kGapBesideMark), LabelSpot::leftOf(at, callout::kGapBesideMark)});
  drawing.labels.request(std::move(label));
}

void drawNotes(RunDrawing& drawing) {
  if (drawing.trace) NoteDrawer(drawing).drawAll();
}

}  // namespace faultline
