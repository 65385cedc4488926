// Messages, an arrow each. Where there are too many, draw_traffic.cpp shows their density.
#include <QSet>

#include "views/scene/geometry.h"
#include "views/timeline/arrow_path.h"
#include "views/timeline/measures.h"
#include "views/words.h"

namespace faultline {
namespace {

using namespace measures;

bool isMain(const Arrow& arrow) { return arrow.address.signal->role == SignalRole::Main; }

/// Whether it broke a property, or a fault touched it.
bool isNotable(const Arrow& arrow) {
  return arrow.fate == Fate::Violating || arrow.lostBy >= 0 || arrow.delayedBy >= 0 || arrow.duplicatedBy >= 0;
}

/// Whether a note's mark sits on the lane where the message arrives.
bool endsAtMark(Fate fate) {
  switch (fate) {
    case Fate::InFlight:
    case Fate::Delivered:
    case Fate::Lost:
    case Fate::Undeliverable:
    case Fate::Ignored: return false;
    case Fate::Rejected:
    case Fate::Deduplicated:
    case Fate::Applied:
    case Fate::Failed:
    case Fate::Noted:
    case Fate::Guarded:
    case Fate::Violating: return true;
  }
  return false;
}

Onset sendingOf(const Arrow& arrow) { return {.at = arrow.sent, .step = arrow.sentIn}; }
Onset arrivalOf(const Arrow& arrow) { return {.at = arrow.arrives, .step = arrow.sentIn}; }

/// The part of a message's path that can be seen.
struct VisiblePath {
  QLineF line;
  QPointF start;      // of the whole path
  double fullLength;  // of the whole path
  bool endsInView;
};

/// Nothing, if all of it lies before the view, or after what is known of the run.
std::optional<VisiblePath> visiblePathOf(const RunDrawing& drawing, const Arrow& arrow) {
  QLineF path = pathOf(drawing, arrow);
  const double fullLength = path.length();
  if (arrow.fate == Fate::Lost) path.setP2(path.pointAt(arrow::kLostAfter));
  const double left = drawing.scale.left;
  const double right = drawing.scale.clampedX(drawing.knownUntil());
  const bool endsInView = path.x2() <= right;
  if (path.x2() < left || (path.x1() >= right && !endsInView)) return std::nullopt;
  return VisiblePath{
      .line = clipped(path, left, right), .start = path.p1(), .fullLength = fullLength, .endsInView = endsInView};
}

arrow::Weight weightOf(const Arrow& arrow, bool isCrowded) {
  if (arrow.fate == Fate::Violating) return arrow::kViolating;
  if (!isMain(arrow)) return arrow::kRoutine;
  return isCrowded ? arrow::kMainInCrowd : arrow::kMain;
}

/// A message has its sender's ink, or its receiver's if the sender is neutral.
Stroke strokeOf(const RunDrawing& drawing, const Arrow& arrow, double width) {
  if (arrow.abandoned) return {.ink = Ink::Muted, .style = Qt::DotLine};
  if (arrow.address.signal->role == SignalRole::Failure)
    return {Ink::Bad, width, arrow.fate == Fate::Violating ? Qt::SolidLine : Qt::DashLine};
  const Ink sender = drawing.inkOfNode(arrow.address.from);
  return {sender == Ink::Neutral ? drawing.inkOfNode(arrow.address.to) : sender, width};
}

Line lineOf(const RunDrawing& drawing, const Arrow& arrow, const VisiblePath& path, bool isCrowded) {
  const arrow::Weight weight = weightOf(arrow, isCrowded);
  Line line{.line = path.line,
            .stroke = strokeOf(drawing, arrow, weight.width),
            .head = weight.head,
            .hollowHead = arrow.fate == Fate::Ignored || arrow.abandoned};
  if (arrow.fate == Fate::Ignored) line.head = arrow::kIgnoredHead;
  if (arrow.fate == Fate::Lost || !path.endsInView) line.head = 0;
  if (endsAtMark(arrow.fate) && path.endsInView && path.fullLength > arrow::kLeastLengthToStopShort) {
    const double shortBy = arrow.fate == Fate::Violating ? arrow::kShortOfViolation : arrow::kShortOfMark;
    line.line.setLength(std::max(1.0, line.line.length() - shortBy));
  }
  return line;
}

void highlight(Line& line) {
  line.stroke.width = arrow::kHighlighted.width;
  if (line.head > 0) line.head = arrow::kHighlighted.head;
}

/// What becomes of a message at its end: it is lost in mid-air, finds nobody, or waits for a paused node.
void drawEnd(RunDrawing& drawing, const Arrow& arrow, const Line& line, double opacity) {
  const QPointF end = line.line.p2();
  if (arrow.fate == Fate::Lost || arrow.fate == Fate::Undeliverable) {
    const Onset onset = arrow.fate == Fate::Lost ? sendingOf(arrow) : arrivalOf(arrow);
    drawing.scene.add(Glyph{end, Symbol::Cross, Ink::Bad, arrow::kCrossRadius}, opacity, onset);
    drawing.labels.avoid(squareAround(end, arrow::kCrossClearance));
  } else if (arrow.handled != kNever && arrow.handled > arrow.arrives) {
    const double offLane = drawing.lanes.halfHeight() - arrow::kWaitingLineInset;
    const bool comesFromAbove = line.line.dy() > 0;
    const double y = comesFromAbove ? end.y() - offLane : end.y() + offLane;
    const double handledX = drawing.scale.clampedX(std::min(arrow.handled, drawing.knownUntil()));
    drawing.scene.add(Line{{end.x(), y, handledX, y}, {.ink = line.stroke.ink, .style = Qt::DotLine}}, opacity,
                      arrivalOf(arrow));
  }
}

/// The grip that moves a message's arrival. It shows while the pointer is on it or on its arrow.
void drawHeadGrip(RunDrawing& drawing, int index, const VisiblePath& path, Ink ink, bool arrowIsHovered) {
  const Arrow& arrow = drawing.trace->arrows[index];
  const bool hasGrip = path.endsInView && arrow.fate != Fate::Lost && path.fullLength > arrow::kLeastLengthForGrip;
  if (!drawing.canEdit() || !hasGrip) return;
  const QPointF tip = path.line.p2();
  const QPointF grip = tip - (tip - path.start) * (arrow::kGripBehindTip / path.fullLength);
  const bool hovered = drawing.addTarget({.kind = Target::Kind::ArrowHead,
                                          .index = index,
                                          .at = arrow.arrives,
                                          .rect = rectAround(grip, arrow::kGripTarget)});
  if (hovered || arrowIsHovered) drawing.scene.add(Glyph{grip, Symbol::Ring, ink, arrow::kGripRadius});
}

/// A message's label, with what became of it once that is known.
Text wordsFor(const RunDrawing& drawing, int index, const VisiblePath& path) {
  const Arrow& arrow = drawing.trace->arrows[index];
  Text words = arrow.label;
  const bool isStillOnItsWay = arrow.arrives > drawing.knownUntil() && !path.endsInView;
  if (isStillOnItsWay) return words;
  if (arrow.duplicatedBy >= 0) words = text("{} (copy)", words);
  if (arrow.delayedBy >= 0 && arrow.duplicatedBy < 0) words = text("{}, delayed", words);
  if (arrow.fate == Fate::Lost) words = text("{}: lost", words);
  if (arrow.fate == Fate::Undeliverable) words = text("{}: nobody there", words);
  if (arrow.fate == Fate::Ignored) words = text("{}: ignored", words);
  if (arrow.abandoned) words = text("abandoned {}", words);
  if (drawing.options.numbered) words = text("({}) {}", index + 1, words);
  return words;
}

int labelPriorityOf(const RunDrawing& drawing, const Arrow& arrow) {
  if (isNotable(arrow) || drawing.options.numbered) return priority::kNotableMessage;
  return isMain(arrow) ? priority::kMainMessage : priority::kRoutineMessage;
}

/// A main message would rather have its label on the left, and any other on the right.
std::vector<LabelSpot> spotsBeside(const QLineF& line, const Arrow& arrow) {
  const double sidewaysPerPixel = line.dy() == 0 ? 0 : std::abs(line.dx() / line.dy());
  const double gap =
      arrow_label::kGap + std::min(arrow_label::kMostGapForSlant, sidewaysPerPixel * arrow_label::kHalfHeight);
  std::vector<LabelSpot> spots;
  spots.reserve(2 * arrow_label::kSharesAlong.size());
  for (const double share : arrow_label::kSharesAlong) {
    const QPointF onLine = line.pointAt(share);
    LabelSpot left = LabelSpot::leftOf(onLine, gap);
    LabelSpot right = LabelSpot::rightOf(onLine, gap);
    left.ownerX = onLine.x();
    right.ownerX = onLine.x();
    spots.push_back(isMain(arrow) ? left : right);
    spots.push_back(isMain(arrow) ? right : left);
  }
  return spots;
}

/// Draws a run's arrows in order, and remembers what it has drawn so as not to crowd the picture.
class ArrowDrawer {
 public:
  explicit ArrowDrawer(RunDrawing& drawing)
      : drawing_(drawing), arrows_(drawing.trace->arrows), countInView_(countArrowsInView(drawing)) {}

  void drawAll() {
    for (int i = 0; i < std::ssize(arrows_); ++i) {
      if (!isInView(drawing_, arrows_[i])) continue;
      const Emphasis emphasis = nextEmphasis(arrows_[i]);
      if (drawing_.showsOnlyDensity() && emphasis == Emphasis::Ordinary) continue;
      if (const std::optional<VisiblePath> path = visiblePathOf(drawing_, arrows_[i])) draw(i, *path, emphasis);
    }
  }

 private:
  enum class Emphasis : std::uint8_t {
    Ordinary,  // it fades out as the density of traffic fades in
    Notable,   // it stays, and keeps its label in a crowd
    Selected,  // it is also highlighted, as are the calls that led to it
  };

  bool isCrowded() const { return countInView_ > arrow::kCrowd; }

  /// Only the first so many notable messages stand out, so this counts them.
  Emphasis nextEmphasis(const Arrow& arrow) {
    if (drawing_.hasSelection()) {
      if (drawing_.options.selection.picks(arrow)) return Emphasis::Selected;
      if (isMain(arrow) && drawing_.leadsToSelectedCall(arrow.address.name)) return Emphasis::Selected;
    }
    if (!isNotable(arrow) || notableCount_ >= arrow::kMostNotableShown) return Emphasis::Ordinary;
    ++notableCount_;
    return Emphasis::Notable;
  }

  double opacityAgainstDensity(Emphasis emphasis) const {
    return emphasis == Emphasis::Ordinary ? drawing_.eventOpacity : kOpaque;
  }

  double lineOpacity(const Arrow& arrow, Emphasis emphasis) const {
    double opacity = opacityAgainstDensity(emphasis);
    if (isCrowded() && !isMain(arrow) && !isNotable(arrow)) opacity *= arrow::kRoutineOpacityInCrowd;
    if (drawing_.hasSelectedCall()) opacity *= opacity::kOutsideSelectedCall;
    return opacity;
  }

  void draw(int index, const VisiblePath& path, Emphasis emphasis) {
    const Arrow& arrow = arrows_[index];
    Line line = lineOf(drawing_, arrow, path, isCrowded());
    const QRectF around = widened(QRectF(path.line.p1(), path.line.p2()).normalized(), arrow::kTargetReach);
    const bool hovered =
        drawing_.addTarget({.kind = Target::Kind::Arrow, .index = index, .rect = around, .line = line.line});
    const bool isHighlighted = hovered || emphasis == Emphasis::Selected;
    if (isHighlighted) highlight(line);
    const double opacity = isHighlighted ? kOpaque : lineOpacity(arrow, emphasis);
    drawing_.scene.add(line, opacity, sendingOf(arrow));
    if (path.endsInView) drawEnd(drawing_, arrow, line, opacity);
    if (countInView_ <= arrow::kMostAvoidedByLabels) drawing_.labels.avoid(line.line);
    drawHeadGrip(drawing_, index, path, line.stroke.ink, hovered);
    if (!isCrowded() || emphasis != Emphasis::Ordinary || arrow.abandoned)
      requestLabel(arrow, line, wordsFor(drawing_, index, path), emphasis);
  }

  /// Otherwise, where a label would only repeat itself, the first stands for all.
  bool mayRepeatLabel(const Arrow& arrow) const {
    if (isNotable(arrow)) return countInView_ <= arrow_label::kMostArrowsToRepeatNotable;
    return isMain(arrow) && countInView_ <= arrow_label::kMostArrowsToRepeatMain;
  }

  void requestLabel(const Arrow& arrow, const Line& line, const Text& label, Emphasis emphasis) {
    const QString words = translated(label);
    if (labelled_.contains(words) && !mayRepeatLabel(arrow)) return;
    labelled_.insert(words);
    // A message with nothing of its own to say carries its signal's label, which is not worth the room in a crowd.
    if (isCrowded() && label == arrow.address.signal->label) return;
    drawing_.labels.request({.words = words,
                             .style = {.pixels = arrow_label::kTextPixels, .bold = isMain(arrow) || isNotable(arrow)},
                             .ink = line.stroke.ink,
                             .priority = labelPriorityOf(drawing_, arrow),
                             .spots = spotsBeside(line.line, arrow),
                             .onset = sendingOf(arrow),
                             .opacity = opacityAgainstDensity(emphasis)});
  }

  RunDrawing& drawing_;
  const std::vector<Arrow>& arrows_;
  std::size_t countInView_;
  std::size_t notableCount_ = 0;
  QSet<QString> labelled_;
};

}  // namespace

void drawArrows(RunDrawing& drawing) {
  if (!drawing.trace) return;
  ArrowDrawer(drawing).drawAll();
  drawSelectedArrow(drawing);
}

}  // namespace faultline
