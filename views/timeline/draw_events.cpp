// What nodes do on their lanes: work, timers, effects, and the monitors' findings.
#include <QSet>

#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr int kMostCallouts = 3;
constexpr std::size_t kMostFaultsSearched = 100;

struct Mark {
  Symbol symbol;
  Ink ink;
  double radius;
};

Mark markOf(const RunDrawing& drawing, const Note& note) {
  const Step* step = drawing.trace->step(note.step);
  const NodeId actor = step && step->arrow >= 0 && drawing.inkOfNode(note.node) == Ink::Neutral
                           ? drawing.trace->arrows[step->arrow].address.from
                           : note.node;
  const Ink own = drawing.inkOfNode(actor) == Ink::Neutral ? Ink::First : drawing.inkOfNode(actor);
  switch (note.fate) {
    case Fate::Applied: return {Symbol::Dot, own, 5};
    case Fate::Failed: return {Symbol::Square, Ink::Bad, 4};
    case Fate::Rejected: return {Symbol::Barred, Ink::Warning, 6};
    case Fate::Deduplicated: return {Symbol::Equals, Ink::Good, 7};
    case Fate::Guarded: return {Symbol::CheckDisc, Ink::Good, 11};
    case Fate::Violating: return {Symbol::CrossDisc, Ink::Bad, 11};
    default: return note.knownToNode ? Mark{Symbol::Tick, own, 7} : Mark{Symbol::Diamond, Ink::Warning, 8};
  }
}

/// When pauses and suspends held the work up, in order. A pause does so only if the work falls due during it.
std::vector<Interval> holdUps(const RunDrawing& drawing, const Span& span) {
  std::vector<Interval> held;
  const std::vector<Fault>& faults = drawing.run.scenario.faults;
  if (span.due == kNever) return held;
  if (span.due < span.to) held.push_back({span.due, span.to});
  if (drawing.viewpoint != kNoNode || faults.size() > kMostFaultsSearched) return held;
  for (const Fault& fault : faults) {
    const bool delays =
        fault.kind == FaultKind::Suspend || (fault.kind == FaultKind::Pause && fault.during().contains(span.due));
    if (delays && fault.at >= span.from && fault.node == drawing.lanes.nodes()[span.node].name)
      held.push_back(fault.during());
  }
  for (const LabPause& labPause : drawing.trace->labPauses) {
    if (labPause.node == span.node && labPause.during.contains(span.due)) held.push_back(labPause.during);
  }
  return merged(std::move(held));
}

void drawWork(RunDrawing& drawing, const Span& span, double y, double opacity) {
  const Ink ink = drawing.inkOfNode(span.node);
  const TrueTime end = std::min(span.to, drawing.knownUntil());
  if (drawing.showsAncestry() && !drawing.isAncestor(span.name)) opacity *= 0.4;
  const auto working = [&](TrueTime from, TrueTime to) {
    if (span.abandonedAt > from) {
      drawing.scene.add(Box{drawing.stretch({from, std::min(to, span.abandonedAt)}, y - 4, y + 4),
                            {ink},
                            {},
                            drawing.detail < 1 ? 0.0 : 3.0},
                        opacity, {from});
    }
    if (const TrueTime idle = std::max(from, span.abandonedAt); idle < to)
      drawing.scene.add(Box{drawing.stretch({idle, to}, y - 4, y + 4), {Ink::Paper}, {Ink::Muted, 1, Qt::DotLine}, 3},
                        opacity, {idle});
  };
  TrueTime from = span.from;
  for (const Interval held : holdUps(drawing, span)) {
    if (held.from >= end) break;
    const TrueTime stopped = std::max(from, held.from);
    working(from, stopped);
    from = std::min(held.to, end);
    drawing.scene.add(
        Line{{drawing.scale.clampedX(stopped), y, drawing.scale.clampedX(from), y}, {ink, 2, Qt::DotLine}}, opacity,
        {stopped});
  }
  if (from < end) working(from, end);
}

void drawTimer(RunDrawing& drawing, const Span& span, double y, double opacity) {
  const Ink ink =
      span.role == SignalRole::Timeout && span.ranOut && span.to <= drawing.knownUntil() ? Ink::Warning : Ink::Muted;
  const QRectF line = drawing.stretch(drawing.soFar({span.from, span.to}), y, y);
  const Onset onset{span.from};
  drawing.scene.add(Line{{line.topLeft(), line.topRight()},
                         {ink, span.ranOut ? 2.0 : 1.0, span.role == SignalRole::Wait ? Qt::DotLine : Qt::SolidLine}},
                    opacity, onset);
  if (drawing.scale.shows(span.from)) drawing.scene.add(Glyph{line.topLeft(), Symbol::Tick, ink, 3}, opacity, onset);
  if (span.ranOut && drawing.scale.shows(span.to))
    drawing.scene.add(Glyph{line.topRight(), Symbol::Tick, ink, 4}, opacity, {span.to});
  if (line.width() < 40) return;
  drawing.labels.request({.words = translated(span.label),
                          .type = {11, span.ranOut},
                          .ink = ink,
                          .importance = span.ranOut ? 56 : 30,
                          .spots = {{line.center()}},
                          .onset = onset,
                          .opacity = opacity,
                          .within = line.adjusted(6, -8, -6, 8),
                          .plate = {Ink::Paper}});
}

void offerEnd(RunDrawing& drawing, const Span& span, int index, double y) {
  const TrueTime end = span.role == SignalRole::Work ? span.due : std::min(span.due, span.ranOut ? span.to : span.due);
  if (!drawing.canEdit() || drawing.options.hidesFuture || span.handle.empty() || !drawing.scale.shows(end) ||
      (span.role == SignalRole::Work && span.to != span.due))
    return;
  const bool isWork = span.role == SignalRole::Work;
  const double x = drawing.scale.x(end) - (isWork ? 11 : 0);  // clear of the effect at its end
  // A timeout that was answered in time shows, faintly, how long it had left.
  if (!isWork && !span.ranOut)
    drawing.scene.add(Line{{drawing.scale.clampedX(span.to), y, x, y}, {Ink::Line, 1, Qt::DotLine}}, 1, {span.from});
  const bool hovered = drawing.offer({.kind = Target::Kind::SpanEnd,
                                      .index = index,
                                      .key = std::string(span.handle),
                                      .at = end,
                                      .rect = {x - 7, y - (isWork ? 4 : 8), 12, isWork ? 8.0 : 16.0}});
  if (isWork && !hovered) return;
  const Ink ink = isWork ? drawing.inkOfNode(span.node) : span.ranOut ? Ink::Warning : Ink::Line;
  drawing.scene.add(Box{{x - 3, y - (hovered ? 9 : 6), 6, hovered ? 18.0 : 12.0}, {ink}, {}, 3}, 1, {span.from});
}

}  // namespace

void RunDrawing::callOut(QPointF at, const QString& words, Ink ink, int importance, Onset onset) {
  LabelPlacer::Request label{
      .words = words, .type = {13, true}, .ink = ink, .importance = importance, .onset = onset, .pointsAt = at};
  const Lanes::Lane& lane = lanes.nearest(at.y());
  for (const double y :
       {lane.bottom + 16, lane.bottom + 20, lane.bottom + 30, lane.top - 16, lane.top - 34, room.bottom() - 14}) {
    label.spots.insert(label.spots.end(),
                       {{{at.x(), y}}, {{at.x() + 14, y}, Qt::AlignLeft}, {{at.x() - 14, y}, Qt::AlignRight}});
  }
  label.spots.insert(label.spots.end(), {{at + QPointF(18, 0), Qt::AlignLeft}, {at - QPointF(18, 0), Qt::AlignRight}});
  labels.request(std::move(label));
}

void drawSpans(RunDrawing& drawing) {
  if (!drawing.trace || drawing.detail == 0) return;
  const std::vector<Span>& spans = drawing.trace->spans;
  bool workIsNamed = false;
  for (int i = 0; i < std::ssize(spans); ++i) {
    const Span& span = spans[i];
    const Lanes::Lane* lane = drawing.lanes.of(span.node);
    if (!lane || !drawing.scale.range.touches(span.from, span.to) ||
        (lane->nodesDrawn > 1 && span.role != SignalRole::Work))
      continue;
    const bool isWork = span.role == SignalRole::Work;
    const double y = isWork ? lane->y : lane->y - drawing.lanes.half() - 2;
    isWork ? drawWork(drawing, span, y, drawing.detail) : drawTimer(drawing, span, y, drawing.detail);
    offerEnd(drawing, span, i, y);
    if (!isWork) continue;
    const QRectF bar = drawing.stretch({span.from, std::min(span.to, span.due)}, y - 4, y + 4);
    drawing.labels.avoid(bar);
    if (bar.width() < 30 || span.label.empty() || std::exchange(workIsNamed, drawing.trace->spans.size() > 6)) continue;
    const double away = drawing.lanes.half() + 8;
    drawing.labels.request({.words = translated(span.label),
                            .type = {11},
                            .ink = drawing.inkOfNode(span.node),
                            .importance = 25,
                            .spots = {{bar.center() + QPointF(0, 13)},
                                      {bar.center() - QPointF(0, 13)},
                                      {bar.center() + QPointF(0, away)},
                                      {bar.bottomRight() + QPointF(0, away - 4), Qt::AlignRight}},
                            .onset = {drawing.scale.time(bar.center().x())},
                            .opacity = drawing.detail});
  }
}

void drawNotes(RunDrawing& drawing) {
  if (!drawing.trace) return;
  const std::vector<Note>& notes = drawing.trace->notes;
  const auto count = std::ranges::count_if(notes, [&](const Note& note) { return drawing.scale.shows(note.at); });
  QSet<QString> said;
  const bool isViolated = std::ranges::count(notes, Fate::Violating, &Note::fate) > 0;
  int callouts = 0;
  double lastKeyX = -100;
  for (int i = 0; i < std::ssize(notes); ++i) {
    const Note& note = notes[i];
    const Lanes::Lane* lane = drawing.lanes.of(note.node);
    const bool isKey = !note.callout.empty();
    if (!lane || !drawing.scale.shows(note.at) || (drawing.detail == 0 && !isKey)) continue;
    Mark mark = markOf(drawing, note);
    mark.radius = std::min(mark.radius * (count > 60 && !isKey ? 0.7 : 1), drawing.lanes.half() + 1);
    const QPointF at(drawing.scale.x(note.at), lane->y);
    if (isKey && drawing.detail == 0 && at.x() < std::exchange(lastKeyX, at.x()) + 2) continue;
    const Onset onset{note.at, note.step};
    const double opacity = isKey ? 1 : drawing.detail;
    const QRectF around(at - QPointF(mark.radius, mark.radius), 2 * QSizeF(mark.radius, mark.radius));
    const bool hovered =
        mark.symbol != Symbol::Tick &&
        drawing.offer({.kind = Target::Kind::Note, .index = i, .at = note.at, .rect = around.adjusted(-1, 0, 1, 2)});
    drawing.scene.add(Glyph{at, mark.symbol, mark.ink, mark.radius + (hovered ? 2 : 0)}, opacity, onset);
    if (isKey) {
      drawing.labels.reserve(around);
      if (note.fate == Fate::Noted && isViolated) continue;  // it would only crowd the one that matters
      if (++callouts <= (drawing.detail > 0 ? kMostCallouts : 1))
        drawing.callOut(at, translated(note.callout), mark.ink, note.fate == Fate::Violating ? 98 : 95, onset);
      continue;
    }
    if (count <= 150) drawing.labels.avoid(around);
    if (note.label.empty() || count > 150) continue;
    const QString words = translated(note.label);
    if (count > 30 && note.fate == Fate::Noted && said.contains(words)) continue;
    said.insert(words);
    const double away = drawing.lanes.half() + 8;
    const bool isNumber = note.isTally;
    LabelPlacer::Request label{
        .words = words,
        .type = {isNumber ? 11 : 12, note.fate == Fate::Deduplicated || note.fate == Fate::Rejected},
        .ink = isNumber ? Ink::Muted : mark.ink,
        .importance = isNumber     ? 100
                      : count > 30 ? 45
                                   : 58,
        .spots = {{at + QPointF(0, isNumber ? 13 : away - 2)}},
        .onset = onset,
        .opacity = opacity};
    for (const double y : {away, -away, away + 14}) {
      if (!isNumber)
        label.spots.insert(
            label.spots.end(),
            {{at + QPointF(6, y), Qt::AlignLeft}, {at + QPointF(-6, y), Qt::AlignRight}, {at + QPointF(0, y)}});
    }
    drawing.labels.request(std::move(label));
  }
}

}  // namespace faultline
