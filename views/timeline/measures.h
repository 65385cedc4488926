#pragma once

#include <QMarginsF>
#include <QPointF>
#include <QSizeF>
#include <array>

#include "views/theme.h"
#include "views/ticks.h"

// Every size, gap, tint and threshold of the timeline, grouped by the thing that it measures.
// Lengths are in logical pixels. A tint is the share of an ink that is mixed into the paper.
// Which labels win a place is in views/scene/label_priority.h.
namespace faultline::measures {

// ---- The frame: runs, their captions, and the axis under them ----

namespace frame {
inline constexpr double kRightMargin = 20;
inline constexpr double kLabelRightMargin = 2;
inline constexpr double kLeastTimeWidth = 40;
inline constexpr double kTopMargin = 2;
inline constexpr double kRoomyTopMargin = 8;
inline constexpr double kHeightPerLaneForRoomyMargin = 70;
inline constexpr double kBottomMargin = 2;
}  // namespace frame

/// The strip above each of several runs.
namespace caption {
inline constexpr double kSideMargin = 8;
inline constexpr double kTopMargin = 3;
inline constexpr double kTallHeight = 28;
inline constexpr double kLowHeight = 19;
/// The strip is tall above a run that is taller than this, and in a room so narrow that its words may need two lines.
inline constexpr double kTallRun = 200;
inline constexpr double kNarrowRoom = 560;
inline constexpr double kTint = 0.11;
inline constexpr double kRadius = 5;
inline constexpr double kVerdictCentreX = 16;
inline constexpr double kLargestVerdictRadius = 10;
inline constexpr double kTextIndent = 10;
inline constexpr double kTextIndentAfterVerdict = 34;
inline constexpr double kTextRightMargin = 8;
inline constexpr TextStyle kTallText{.pixels = 15, .bold = true};
inline constexpr TextStyle kLowText{.pixels = 12, .bold = true};
}  // namespace caption

namespace axis {
inline constexpr double kHeight = 28;
inline constexpr double kAboveLine = 2;
inline constexpr double kTickLength = 5;
inline constexpr double kTextBelowLine = 15;
inline constexpr double kGapBetweenLabels = 6;
inline constexpr double kFirstLabelOverhang = 8;
inline constexpr double kGapBeforeTitle = 8;
inline constexpr double kTargetAbove = 4;
inline constexpr double kTargetPastEnd = 10;
inline constexpr TextStyle kTickText{.pixels = kTickPixels};
inline constexpr TextStyle kTitleText{.pixels = kTickPixels, .bold = true};
}  // namespace axis

namespace zoom_button {
inline constexpr double kLeftMargin = 4;
inline constexpr double kBelowAxisLine = 2;
inline constexpr double kSignWidth = 16;
inline constexpr double kWordWidth = 23;
inline constexpr double kHeight = 20;
inline constexpr double kGap = 2;
inline constexpr double kRadius = 4;
inline constexpr double kTint = 0.07;
inline constexpr double kHoveredTint = 0.18;
inline constexpr TextStyle kText{.pixels = 12};
}  // namespace zoom_button

namespace playhead {
inline constexpr double kLineWidth = 1.5;
inline constexpr double kKnobRadius = 4.5;
inline constexpr double kHoveredKnobRadius = 6;
}  // namespace playhead

// ---- Lanes, and the state beside them ----

namespace lane {
enum class RowsShown : std::uint8_t { All, OnlyBelow, None };

/// How tightly lanes are packed.
struct Packing {
  double halfHeight;  // of what sits on a lane
  double rowHeight;
  double leastGap = 0;  // between two lanes
  RowsShown rows = RowsShown::All;
  bool showsRulers = true;
};

/// From the roomiest to the tightest. The first that fits is used.
inline constexpr std::array kPackings{
    Packing{.halfHeight = 13, .rowHeight = 20, .leastGap = 16},
    Packing{.halfHeight = 10, .rowHeight = 17, .leastGap = 5},
    Packing{.halfHeight = 9, .rowHeight = 15, .leastGap = 1},
    Packing{.halfHeight = 8, .rowHeight = 15, .rows = RowsShown::OnlyBelow},
    Packing{.halfHeight = 8, .rowHeight = 15, .rows = RowsShown::None},
};
/// For when none of those fits. Its lanes may overlap.
inline constexpr Packing kLastResortPacking{
    .halfHeight = 4, .rowHeight = 15, .rows = RowsShown::None, .showsRulers = false};

/// In a tall room, a gap may grow past this, to half the room.
inline constexpr double kWidestGap = 150;
/// The gaps of a figure that is as tall as it likes: wide for a few lanes and runs, and narrow for more.
inline constexpr double kNaturalWideGap = 90;
inline constexpr double kNaturalNarrowGap = 36;
inline constexpr std::size_t kMostWithWideGaps = 2;
inline constexpr double kBoundlessHeight = 1e4;

inline constexpr double kRowInset = 1;
inline constexpr double kRulerRowTallerBy = 4;
inline constexpr double kTimerRowLowerBy = 8;
inline constexpr double kGaugeHeightInRows = 1.3;

/// A thinner lane has no name and no counter, and one that is just this thick has a small name.
inline constexpr double kLeastHalfHeightForWords = 8;
inline constexpr TextStyle kNameText{.pixels = 14, .bold = true};
inline constexpr TextStyle kSmallNameText{.pixels = 12, .bold = true};
inline constexpr double kNameMargin = 14;
inline constexpr double kLeastNameWidth = 44;

/// From the edge of what sits on a lane to the middle of a label above or below it.
inline constexpr double kLabelClearance = 8;
}  // namespace lane

/// The words in the gutter between one lane and the next.
namespace gap_caption {
inline constexpr TextStyle kText{.pixels = 13, .bold = true};
inline constexpr double kLeastGap = 20;
inline constexpr double kRightMargin = 12;
inline constexpr double kBothMargins = 16;
}  // namespace gap_caption

namespace band {
inline constexpr double kTint = 0.12;
inline constexpr double kRadius = 4;
/// A narrower band is a sliver: darker, and with no edge and no label.
inline constexpr double kLeastFullWidth = 12;
inline constexpr double kSliverTint = 0.4;
inline constexpr double kLeastWidthForTip = 4;
inline constexpr TextStyle kText{.pixels = 12, .bold = true};
inline constexpr TextStyle kSmallText{.pixels = 11, .bold = true};
inline constexpr double kLeastHeightForFullText = 17;
inline constexpr double kTextPadding = 2;
inline constexpr double kLabelGap = 4;
inline constexpr std::size_t kMostLabelledOutside = 24;
}  // namespace band

namespace gauge {
inline constexpr double kTint = 0.35;
inline constexpr double kNarrowestColumn = 2;
/// The top of the scale is rounded up, in steps of about the peak divided by this.
inline constexpr double kStepsToPeak = 20;
inline constexpr TextStyle kText{.pixels = 11};
inline constexpr double kTextRightMargin = 4;
}  // namespace gauge

namespace moment {
inline constexpr std::size_t kMostShown = 6;
inline constexpr double kLabelGap = 6;
}  // namespace moment

// ---- Messages ----

namespace arrow {
/// The width of its line, and the length of its head.
struct Weight {
  double width;
  double head;
};
inline constexpr Weight kRoutine{.width = 1, .head = 6};
inline constexpr Weight kMain{.width = 2, .head = 10};
inline constexpr Weight kMainInCrowd{.width = 1, .head = 7};
inline constexpr Weight kViolating{.width = 3, .head = 12};
inline constexpr Weight kHighlighted{.width = 3, .head = 11};
inline constexpr double kIgnoredHead = 9;

/// With more than this in view, arrows are a crowd: thinner, and mostly without labels.
inline constexpr std::size_t kCrowd = 70;
inline constexpr double kRoutineOpacityInCrowd = 0.55;
/// This many notable messages are drawn even where density stands for all the others.
inline constexpr std::size_t kMostNotableShown = 70;
inline constexpr std::size_t kMostAvoidedByLabels = 210;

/// The share of its way after which a lost message ends.
inline constexpr double kLostAfter = 0.55;
inline constexpr double kCrossRadius = 5.5;
inline constexpr double kCrossClearance = 7;
/// An arrow that is longer than this stops short of the mark at its end.
inline constexpr double kLeastLengthToStopShort = 30;
inline constexpr double kShortOfMark = 5;
inline constexpr double kShortOfViolation = 10;
/// The line of a message that waits for a paused node lies this far inside the pause's lane.
inline constexpr double kWaitingLineInset = 3;

/// Seen from one node, a message is a stub that hangs from that node's lane.
inline constexpr double kShortestStub = 12;
inline constexpr double kLongestStub = 56;
inline constexpr double kStubBottomMargin = 6;

inline constexpr double kTargetReach = 6;
inline constexpr double kLeastLengthForGrip = 20;
inline constexpr double kGripBehindTip = 11;
inline constexpr double kGripRadius = 5;
inline constexpr QSizeF kGripTarget(12, 14);
}  // namespace arrow

namespace arrow_label {
inline constexpr int kTextPixels = 12;
inline constexpr double kGap = 7;
/// Beside a slanting arrow, the gap grows by as much as the arrow moves sideways over this height.
inline constexpr double kHalfHeight = 8;
inline constexpr double kMostGapForSlant = 40;
/// Where along the arrow it may go, best first.
inline constexpr std::array kSharesAlong{0.5, 0.68, 0.32, 0.82, 0.18};
/// With more arrows than this in view, a label that would repeat an earlier one is left out.
inline constexpr std::size_t kMostArrowsToRepeatNotable = 10;
inline constexpr std::size_t kMostArrowsToRepeatMain = 24;
}  // namespace arrow_label

/// The button beside the selected message.
namespace drop_button {
inline constexpr QSizeF kSize(64, 22);
inline constexpr double kCentreFromArrow = 40;
inline constexpr double kTint = 0.06;
inline constexpr double kHoveredTint = 0.2;
inline constexpr TextStyle kText{.pixels = 12, .bold = true};
}  // namespace drop_button

/// The shading that stands for messages where there are too many to draw.
namespace traffic {
/// Between these counts, arrows fade out as the shading fades in.
inline constexpr double kFewArrows = 260;
inline constexpr double kManyArrows = 400;
inline constexpr double kColumnWidth = 3;
inline constexpr double kShades = 10;
/// A column that is only this far into the next shade stays in the lighter one.
inline constexpr double kShadeTolerance = 0.04;
inline constexpr double kLightestTint = 0.06;
inline constexpr double kTintPerShade = 0.04;
inline constexpr double kLeastHeight = 6;
inline constexpr double kHeightUnderSingleLane = 40;
inline constexpr double kLeastHeightForTotal = 16;
}  // namespace traffic

// ---- What nodes do on their lanes ----

namespace work {
inline constexpr double kHalfHeight = 4;
inline constexpr double kRadius = 3;
inline constexpr double kHeldUpLineWidth = 2;
/// With more faults than this, looking for those that held each piece of work up would take too long.
inline constexpr std::size_t kMostFaultsSearched = 100;
inline constexpr TextStyle kText{.pixels = 11};
inline constexpr double kLabelDistance = 13;
inline constexpr double kLeastWidthForLabel = 30;
/// In a run with more spans than this, only the first piece of work is labelled.
inline constexpr std::size_t kMostSpansAllLabelled = 6;
}  // namespace work

namespace timer {
inline constexpr double kAboveLane = 2;
inline constexpr double kRanOutLineWidth = 2;
inline constexpr double kStartTickRadius = 3;
inline constexpr double kEndTickRadius = 4;
inline constexpr int kTextPixels = 11;
inline constexpr double kLeastWidthForLabel = 40;
inline constexpr double kLabelPadding = 6;
inline constexpr double kLabelHalfHeight = 8;
}  // namespace timer

/// The grip at the end of a piece of work or of a timer.
namespace span_grip {
inline constexpr double kWidth = 6;
inline constexpr double kHeight = 12;
inline constexpr double kHoveredHeight = 18;
inline constexpr double kRadius = 3;
inline constexpr double kTargetLeft = 7;
inline constexpr double kTargetWidth = 12;
inline constexpr double kTimerTargetHalfHeight = 8;
/// This keeps the grip clear of the effect at the end of the work.
inline constexpr double kBeforeEndOfWork = 11;
}  // namespace span_grip

namespace note {
inline constexpr double kAppliedRadius = 5;
inline constexpr double kFailedRadius = 4;
inline constexpr double kRejectedRadius = 6;
inline constexpr double kDeduplicatedRadius = 7;
inline constexpr double kVerdictRadius = 11;
inline constexpr double kKnownToNodeRadius = 7;
inline constexpr double kUnknownToNodeRadius = 8;
inline constexpr double kHoverGrowth = 2;
inline constexpr QMarginsF kTargetMargins(1, 0, 1, 2);

/// These count the notes in view. Past the first, labels yield to others; past the last, there are none.
inline constexpr std::ptrdiff_t kMostLabelledInFull = 30;
inline constexpr std::ptrdiff_t kMostAtFullSize = 60;
inline constexpr std::ptrdiff_t kMostLabelled = 150;
inline constexpr double kScaleInCrowd = 0.7;
/// In a dense run, a mark that is nearer than this to the one before is left out.
inline constexpr double kLeastSpacing = 2;

inline constexpr int kTextPixels = 12;
inline constexpr int kTallyPixels = 11;
inline constexpr double kTallyBelow = 13;
inline constexpr double kLabelGap = 6;
inline constexpr double kBestSpotNearerBy = 2;
inline constexpr double kSecondLabelRow = 14;
}  // namespace note

namespace callout {
inline constexpr int kMostShown = 3;
inline constexpr TextStyle kText{.pixels = 13, .bold = true};
/// The row that is left free for callouts under the last lane.
inline constexpr double kRowHeight = 32;
inline constexpr double kHeightPerLaneForRow = 50;
/// Seen from one node, that row also holds the stubs of messages.
inline constexpr double kViewpointRowHeight = 60;
inline constexpr double kViewpointRowsPerRun = 3;
/// Where it may go, best first.
inline constexpr std::array kDistancesBelowLane{16.0, 20.0, 30.0};
inline constexpr std::array kDistancesAboveLane{16.0, 34.0};
inline constexpr double kAboveBottomOfRun = 14;
inline constexpr double kSidewaysShift = 14;
inline constexpr double kGapBesideMark = 18;
}  // namespace callout

// ---- Faults, and the other things that can be dragged ----

namespace fault {
/// Past this many, faults are plain bars with no words and no grips.
inline constexpr int kMostInFull = 60;
inline constexpr double kInsetInLane = 1;
inline constexpr double kLeastWidth = 2;
inline constexpr double kLeastFullWidth = 8;
inline constexpr double kLeastFullLabPauseWidth = 40;
inline constexpr double kTint = 0.14;
inline constexpr double kEdgeWidth = 1.5;

inline constexpr double kHaloWidth = 3;
inline constexpr double kHaloRadius = 4;
inline constexpr double kHoveredHaloTint = 0.3;
inline constexpr double kSelectedHaloTint = 0.55;

inline constexpr TextStyle kTextInside{.pixels = 13, .bold = true};
inline constexpr TextStyle kTextOutside{.pixels = 12, .bold = true};
inline constexpr TextStyle kSmallText{.pixels = 11, .bold = true};
inline constexpr double kLeastHeightForFullText = 18;
inline constexpr double kTextPadding = 8;
inline constexpr double kLabelDistance = 10;
inline constexpr double kLastResortLabelRow = 3;
/// Other labels keep this far from its ends, where its grips are.
inline constexpr double kClearance = 4;
}  // namespace fault

namespace fault_grip {
inline constexpr double kWidth = 6;
inline constexpr double kHoveredWidth = 8;
inline constexpr double kOverhang = 3;
inline constexpr double kMostHalfHeight = 18;
inline constexpr double kRadius = 3;
inline constexpr double kTargetOutside = 8;
inline constexpr double kTargetInside = 6;
/// This leaves the middle of a short bar to be dragged as a whole.
inline constexpr double kMostShareOfBar = 0.25;
/// The grips of a bar narrower than this stand outside it.
inline constexpr double kNarrowBar = 12;
inline constexpr double kShiftOutwards = 3;
}  // namespace fault_grip

/// A node's wall clock.
namespace ruler {
inline constexpr double kLeastWidth = 2;
inline constexpr double kTint = 0.07;
inline constexpr double kHoveredTint = 0.16;
inline constexpr double kRadius = 3;
inline constexpr double kTextPadding = 4;
inline constexpr TextStyle kErrorText{.pixels = 12, .bold = true};
inline constexpr double kTickInside = 4;
inline constexpr double kTickOutside = 2;
inline constexpr TextStyle kTickText{.pixels = 11};
inline constexpr double kTickTextRaisedBy = 2;
}  // namespace ruler

namespace clock_step {
inline constexpr double kLineWidth = 2;
inline constexpr double kHoveredLineWidth = 3;
inline constexpr double kRadius = 8;
inline constexpr double kHoveredRadius = 10;
inline constexpr double kTargetHalfWidth = 7;
inline constexpr double kTargetBelowLane = 9;
inline constexpr TextStyle kText{.pixels = 12, .bold = true};
inline constexpr double kLabelGap = 6;
inline constexpr double kSecondLabelRow = 15;
}  // namespace clock_step

namespace counter {
inline constexpr double kFullWidth = 112;
/// In a narrow room a counter gives only its number, to leave the width to time.
inline constexpr double kCompactWidth = 44;
inline constexpr double kNarrowRoom = 520;
inline constexpr double kMostHalfHeight = 12;
inline constexpr double kRightMargin = 10;
inline constexpr double kTextPadding = 4;
inline constexpr double kHoveredTint = 0.14;
inline constexpr TextStyle kText{.pixels = 12, .bold = true};
inline constexpr double kPixelsPerCount = 18;
/// A click counts up or down only if it is more than this share of the width from the middle.
inline constexpr double kDeadShare = 0.2;
}  // namespace counter

namespace pin {
inline constexpr std::size_t kMostShown = 60;
inline constexpr double kAboveLane = 9;
inline constexpr double kRadius = 8;
inline constexpr double kHoveredRadius = 10;
inline constexpr QSizeF kTarget(20, 22);
/// The part of the target that labels may cover.
inline constexpr QMarginsF kTargetMargins(2, 2, 2, 4);
inline constexpr TextStyle kText{.pixels = 12, .bold = true};
inline constexpr double kLabelGap = 13;
inline constexpr double kLabelRaisedBy = 1;
inline constexpr double kSecondLabelRow = 20;
}  // namespace pin

namespace drag_hint {
inline constexpr TextStyle kText{.pixels = 11, .bold = true};
/// A lower target shows no grip until the pointer is on it.
inline constexpr double kLeastTargetHeight = 10;
/// Where it may go, best first.
inline constexpr std::array kOffsets{QPointF(0, -30), QPointF(50, -26), QPointF(-50, -26), QPointF(56, 0),
                                     QPointF(0, 32),  QPointF(50, 30),  QPointF(-50, 30)};
}  // namespace drag_hint

// ---- What is laid over a run ----

namespace divergence {
inline constexpr double kLineWidth = 1.5;
inline constexpr TextStyle kText{.pixels = 12, .bold = true};
inline constexpr double kLabelGap = 6;
inline constexpr double kSpotSpacing = 9;
}  // namespace divergence

/// The number of an explanation's sentence, beside its event.
namespace badge {
inline constexpr double kRadius = 10;
/// From the event to the badge's upper left corner.
inline constexpr QPointF kOffsetBelow(-28, 10);
inline constexpr QPointF kOffsetAbove(-28, -30);
inline constexpr double kSpacing = 22;
inline constexpr TextStyle kText{.pixels = 12, .bold = true};
}  // namespace badge

namespace opacity {
inline constexpr double kAfterPlayhead = 0.2;
inline constexpr double kOutsideExplanation = 0.2;
/// For what belongs to no one event, such as a band, while an explanation is shown.
inline constexpr double kBesideExplanation = 0.5;
inline constexpr double kOutsideSelectedCall = 0.4;
}  // namespace opacity

// ---- Moving about, and dragging ----

/// A part of a length of time, worked out in whole nanoseconds.
struct Fraction {
  int numerator;
  int denominator;

  constexpr Duration of(Duration whole) const { return whole * numerator / denominator; }
};

/// The stretch of time that shows a whole run.
namespace fit {
inline constexpr Duration kEmptyRun = 1s;
inline constexpr Duration kShortestRun = 1ms;
inline constexpr Fraction kMarginBeforeZero{1, 70};
inline constexpr Fraction kMarginAfter{1, 12};
inline constexpr Fraction kMarginAroundLateRun{1, 3};
/// How much of the time before they diverge is shown of histories that are to look alike.
inline constexpr Fraction kBeforeDivergence{9, 10};
/// After a drag, the view stays as it is unless it is this many times as long as the run.
inline constexpr int kMostLengthsAfterDrag = 8;
}  // namespace fit

namespace zoom {
inline constexpr double kInFactor = 0.5;
inline constexpr double kOutFactor = 2;
/// In Qt's eighths of a degree, which makes it two notches of most wheels.
inline constexpr double kWheelTurnPerDoubling = 240;
inline constexpr double kLeastSeconds = 1e-5;
/// The wheel zooms out no further than this many times the whole run.
inline constexpr int kMostRunLengths = 4;
}  // namespace zoom

/// These are parts of the stretch that is in view.
namespace pan {
inline constexpr Fraction kMostBeforeZero{1, 20};
inline constexpr Fraction kPerKey{1, 8};
inline constexpr Fraction kBeforePlayhead{1, 4};
}  // namespace pan

namespace close_up {
/// A double click zooms in on a run with more messages than this.
inline constexpr std::size_t kDenseRunArrows = 300;
/// So few that a stretch which is busier than the mean can still be labelled.
inline constexpr double kArrows = 40;
inline constexpr Fraction kMostOfRun{1, 20};
inline constexpr Duration kLeastLength = 10us;
inline constexpr Fraction kMarginBeforePause{1, 10};
inline constexpr Fraction kMarginAfterPause{1, 7};
/// A burst is shown whole if it is within this part of the run from the moment, and no longer than a part of that.
inline constexpr Fraction kBurstReach{1, 50};
inline constexpr Fraction kLongestBurstPerReach{1, 4};
inline constexpr Fraction kMarginBeforeBurst{1, 8};
inline constexpr Fraction kMarginAfterBurst{1, 4};
}  // namespace close_up

namespace drag {
inline constexpr double kSnapDistance = 3;
/// Among more events than this, a drag would snap everywhere.
inline constexpr std::size_t kMostSnapTimes = 60;
/// A drag snaps to round values about this many pixels apart, and between them moves in fine steps.
inline constexpr double kRoundStep = 25;
inline constexpr double kFineStep = 1.5;
inline constexpr double kKeyStep = 8;
inline constexpr double kKeyStepWithShift = 50;
}  // namespace drag

/// A fault that is added from a menu.
namespace menu_fault {
inline constexpr double kLengthsPerView = 12;
/// Its start is rounded down to this part of its length.
inline constexpr Fraction kStartGrain{1, 10};
}  // namespace menu_fault

}  // namespace faultline::measures
