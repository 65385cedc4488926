#pragma once

// Which labels get a place first, from the highest priority to the lowest. One that finds no place is left out.
namespace faultline::priority {

/// It has only one spot, right under its mark.
inline constexpr int kTally = 100;
inline constexpr int kSelectedCall = 99;
inline constexpr int kViolationCallout = 98;
inline constexpr int kCallout = 95;
inline constexpr int kDivergence = 94;
inline constexpr int kClockError = 92;
inline constexpr int kFault = 90;
inline constexpr int kClockStep = 88;
/// A message that a fault touched, that broke a property, or that carries its number.
inline constexpr int kNotableMessage = 80;
inline constexpr int kPin = 75;
inline constexpr int kInsideBand = 70;
inline constexpr int kGauge = 60;
inline constexpr int kNote = 58;
inline constexpr int kTimerThatRanOut = 56;
inline constexpr int kMoment = 55;
inline constexpr int kMainMessage = 52;
inline constexpr int kBesideBand = 51;
inline constexpr int kRulerTick = 50;
inline constexpr int kTrafficTotal = 50;

/// From here up, a label would rather cover a line than be left out.
inline constexpr int kMayCoverLines = 50;

inline constexpr int kDragHint = 49;
inline constexpr int kNoteAmongMany = 45;
inline constexpr int kTimer = 30;
inline constexpr int kWork = 25;
inline constexpr int kRoutineMessage = 20;
inline constexpr int kFaultOnChart = 0;
inline constexpr int kLineOnChart = -1;

}  // namespace faultline::priority
