// Messages: an arrow each, or their density where there are too many.
#include <QSet>
#include <numeric>

#include "model/scenario/fault_kinds.h"
#include "views/timeline/run_drawing.h"
#include "views/words.h"

namespace faultline {
namespace {

// Between these counts, arrows fade out as density fades in.
constexpr double kFewArrows = 260;
constexpr double kManyArrows = 400;
constexpr std::size_t kMostLabelled = 70;
constexpr double kLostAfter = 0.55;

bool inView(const RunDrawing& drawing, const Arrow& arrow) {
  return drawing.scale.range.touches(arrow.sent, arrow.arrives);
}

bool matters(const Arrow& arrow) {
  return arrow.fate == Fate::Violating || arrow.lostBy >= 0 || arrow.delayedBy >= 0 || arrow.duplicatedBy >= 0;
}

/// The part of a rightward line that is in view.
QLineF clipped(QLineF line, const TimeScale& scale) {
  if (line.dx() <= 0) return line;
  return {line.pointAt(std::clamp((scale.left - line.x1()) / line.dx(), 0.0, 1.0)),
          line.pointAt(std::clamp((scale.right - line.x1()) / line.dx(), 0.0, 1.0))};
}

QLineF pathOf(const RunDrawing& drawing, const Arrow& arrow) {
  const double from = drawing.scale.x(arrow.sent);
  const double to = drawing.scale.x(arrow.arrives);
  if (drawing.viewpoint == kNoNode)
    return {from, drawing.lanes.of(arrow.address.from)->y, to, drawing.lanes.of(arrow.address.to)->y};
  // A node sees a message leave or arrive, and nothing of its way.
  const double y = drawing.lanes.all().front().y;
  const double reach = std::clamp(drawing.room.bottom() - y - 6, 12.0, 56.0);
  return arrow.address.from == drawing.viewpoint ? QLineF(from, y, from, y + reach) : QLineF(to, y + reach, to, y);
}

Line lineFor(const RunDrawing& drawing, const Arrow& arrow, bool crowded) {
  const SignalRole role = arrow.address.signal->role;
  const Ink sender = drawing.inkOfNode(arrow.address.from);
  Line line{.stroke = {sender == Ink::Neutral ? drawing.inkOfNode(arrow.address.to) : sender, 1}, .head = 6};
  if (role == SignalRole::Main) line = {.stroke = {line.stroke.ink, crowded ? 1.0 : 2.0}, .head = crowded ? 7.0 : 10.0};
  if (role == SignalRole::Failure) line.stroke = {Ink::Bad, 1, Qt::DashLine};
  if (arrow.fate == Fate::Violating) line = {.stroke = {line.stroke.ink, 3}, .head = 12};
  if (arrow.abandoned) line.stroke = {Ink::Muted, 1, Qt::DotLine};
  line.hollowHead = arrow.fate == Fate::Ignored || arrow.abandoned;
  if (arrow.fate == Fate::Ignored) line.head = 9;
  if (arrow.fate == Fate::Lost) line.head = 0;
  return line;
}

QString labelFor(const RunDrawing& drawing, const Arrow& arrow, int number) {
  Text words = arrow.label;
  if (arrow.duplicatedBy >= 0) words = text("{} (copy)", words);
  if (arrow.delayedBy >= 0 && arrow.duplicatedBy < 0) words = text("{}, delayed", words);
  if (arrow.fate == Fate::Lost) words = text("{}: lost", words);
  if (arrow.fate == Fate::Undeliverable) words = text("{}: nobody there", words);
  if (arrow.fate == Fate::Ignored) words = text("{}: ignored", words);
  if (arrow.abandoned) words = text("abandoned {}", words);
  return translated(drawing.options.numbered ? text("({}) {}", number, words) : words);
}

void requestLabel(RunDrawing& drawing, const Arrow& arrow, const QLineF& path, const QString& words, Ink ink,
                  double opacity) {
  const bool isMain = arrow.address.signal->role == SignalRole::Main;
  LabelPlacer::Request label{.words = words,
                             .type = {12, isMain || matters(arrow)},
                             .ink = ink,
                             .importance = matters(arrow) || drawing.options.numbered ? 80
                                           : isMain                                   ? 52
                                                                                      : 20,
                             .onset = {arrow.sent, arrow.sentIn},
                             .opacity = opacity};
  const double slant = path.dy() == 0 ? 0 : std::min(40.0, std::abs(path.dx() / path.dy()) * 8);
  for (const double share : {0.5, 0.68, 0.32, 0.82, 0.18}) {
    const QPointF at = path.pointAt(share);
    const LabelPlacer::Spot left{at - QPointF(7 + slant, 0), Qt::AlignRight, at.x()};
    const LabelPlacer::Spot right{at + QPointF(7 + slant, 0), Qt::AlignLeft, at.x()};
    label.spots.insert(label.spots.end(), {isMain ? left : right, isMain ? right : left});
  }
  drawing.labels.request(std::move(label));
}

/// What becomes of a message at its end: it is lost in mid-air, finds nobody, or waits for a paused node.
void drawEnd(RunDrawing& drawing, const Arrow& arrow, const Line& line, double opacity) {
  const QPointF end = line.line.p2();
  if (arrow.fate == Fate::Lost || arrow.fate == Fate::Undeliverable) {
    drawing.scene.add(Glyph{end, Symbol::Cross, Ink::Bad, 5.5}, opacity,
                      {arrow.fate == Fate::Lost ? arrow.sent : arrow.arrives, arrow.sentIn});
    drawing.labels.avoid(QRectF(end - QPointF(7, 7), QSizeF(14, 14)));
  } else if (arrow.handled != kNever && arrow.handled > arrow.arrives) {
    const double y = end.y() + (line.line.dy() > 0 ? -1 : 1) * (drawing.lanes.half() - 3);
    drawing.scene.add(Line{{end.x(), y, drawing.scale.clampedX(std::min(arrow.handled, drawing.knownUntil())), y},
                           {line.stroke.ink, 1, Qt::DotLine}},
                      opacity, {arrow.arrives, arrow.sentIn});
  }
}

void drawSelected(RunDrawing& drawing, const Arrow& arrow, const QLineF& path) {
  if (drawing.showsAncestry()) {
    const auto note = std::ranges::find_if(drawing.trace->notes, [&](const Note& each) {
      return each.step == arrow.handledIn && each.knownToNode && each.fate != Fate::Noted;
    });
    const Text call = note != drawing.trace->notes.end() && arrow.address.signal->role == SignalRole::Main
                          ? text("{} {}", arrow.label, note->label)
                          : arrow.label;
    drawing.callOut(path.p2(), translated("{}: attempt {}", call, describePath(arrow.address.name.path)), Ink::First,
                    99, {});
  }
  if (!drawing.canEdit() || arrow.duplicatedBy >= 0) return;
  const bool isDropped = arrow.lostBy >= 0;
  if (isDropped && drawing.run.scenario.faults.size() > static_cast<std::size_t>(arrow.lostBy) &&
      drawing.run.scenario.faults[arrow.lostBy].kind != FaultKind::Drop)
    return;
  QRectF button(0, 0, 64, 22);
  button.moveCenter(path.center() + QPointF(40, 0));
  if (button.right() > drawing.scale.right) button.translate(-80, 0);
  const bool hovered =
      drawing.offer({.kind = Target::Kind::Button, .key = "drop", .rect = button, .tip = translated("Or press D")});
  drawing.labels.reserve(button);
  drawing.scene.add(Box{button, {Ink::Bad, hovered ? 0.2 : 0.06}, {Ink::Bad, 1}, 11});
  drawing.scene.write(button.center(), isDropped ? translated("Restore") : translated("Drop"), {12, true}, Ink::Bad,
                      Qt::AlignHCenter);
}

}  // namespace

const Arrow* RunDrawing::selectedArrow() const {
  if (!trace || !options.selection.message || options.selection.runIndex != index) return nullptr;
  const auto found =
      std::ranges::find_if(trace->arrows, [this](const Arrow& arrow) { return options.selection.picks(arrow); });
  return found == trace->arrows.end() ? nullptr : &*found;
}

void drawTraffic(RunDrawing& drawing) {
  if (!drawing.trace) return;
  const Trace& trace = *drawing.trace;
  const auto count = static_cast<double>(
      std::ranges::count_if(trace.arrows, [&](const Arrow& arrow) { return inView(drawing, arrow); }));
  const bool covers = trace.complete || (!trace.steps.empty() && trace.steps.back().at > drawing.scale.range.to);
  drawing.detail = covers ? std::clamp((kManyArrows - count) / (kManyArrows - kFewArrows), 0.0, 1.0) : 0;
  if (drawing.detail == 1) return;

  // Each gap between two lanes shows the messages that cross it.
  constexpr double kColumn = 3;
  constexpr double kShades = 10;
  const auto& lanes = drawing.lanes.all();
  const TimeScale& scale = drawing.scale;
  const double known = drawing.options.hidesFuture ? scale.clampedX(drawing.options.playhead->at) : scale.right;
  const auto columns = static_cast<std::size_t>((known - scale.left) / kColumn);
  for (std::size_t gap = 0; gap + 1 < std::max<std::size_t>(2, lanes.size()); ++gap) {
    std::vector<double> load(columns + 1);
    for (const Traffic& traffic : trace.traffic) {
      if (drawing.viewpoint == kNoNode &&
          (drawing.lanes.of(traffic.from) <= &lanes[gap]) == (drawing.lanes.of(traffic.to) <= &lanes[gap]))
        continue;
      const double width = toSeconds(traffic.sent.binWidth()) / scale.secondsPerPixel() / kColumn;
      const double start = (scale.x(traffic.sent.startOf(0)) - scale.left) / kColumn;
      for (std::size_t bin = 0; bin < traffic.sent.bins().size(); ++bin) {
        const double from = start + static_cast<double>(bin) * width;
        if (from + width <= 0 || from >= static_cast<double>(columns)) continue;
        for (auto column = static_cast<std::size_t>(std::max(0.0, from));
             column < columns && static_cast<double>(column) < from + width; ++column) {
          const auto edge = static_cast<double>(column);
          load[column] += traffic.sent.bins()[bin] * (std::min(from + width, edge + 1) - std::max(from, edge)) / width;
        }
      }
    }
    const double peak = std::ranges::max(load);
    if (peak <= 0) continue;
    const double top =
        std::round(lanes.size() > 1 ? std::min(lanes[gap].bottom, lanes[gap + 1].top - 6) : lanes[0].bottom);
    const double bottom = std::round(lanes.size() > 1 ? lanes[gap + 1].top : std::min(top + 40, drawing.room.bottom()));
    const auto shade = [&](std::size_t column) { return std::ceil(kShades * load[column] / peak - 0.04); };
    for (std::size_t from = 0, to = 1; to <= columns; ++to) {
      if (shade(to) == shade(from) && to < columns) continue;
      const double x = std::round(scale.left) + static_cast<double>(from) * kColumn;
      if (load[from] > 0)
        drawing.scene.add(Box{{x, top, static_cast<double>(to - from) * kColumn, bottom - top},
                              {Ink::First, (0.06 + 0.04 * shade(from)) * (1 - drawing.detail)}},
                          1, {scale.time(x)});
      from = to;
    }
    const QRectF strip(scale.left, top, scale.right - scale.left, bottom - top);
    if (drawing.detail > 0 || strip.height() < 16) continue;
    const double sum = std::accumulate(load.begin(), load.end(), 0.0);
    const double grain = std::pow(10, std::max(0.0, std::floor(std::log10(sum)) - 1));
    const double total = std::round(sum / grain) * grain;
    drawing.labels.request({.words = translated(drawing.options.interactive && gap == 0
                                                    ? "about {} messages: double-click to see them one by one"
                                                    : "about {} messages",
                                                total),
                            .ink = Ink::Text,
                            .importance = 50,
                            .spots = {{strip.center()}},
                            .onset = {scale.range.to},
                            .within = strip});
  }
}

void drawArrows(RunDrawing& drawing) {
  if (!drawing.trace) return;
  const std::vector<Arrow>& arrows = drawing.trace->arrows;
  const auto count = static_cast<std::size_t>(
      std::ranges::count_if(arrows, [&](const Arrow& arrow) { return inView(drawing, arrow); }));
  const bool crowded = count > kMostLabelled;
  QSet<QString> labelled;
  std::size_t keptAnyway = 0;
  for (int i = 0; i < std::ssize(arrows); ++i) {
    const Arrow& arrow = arrows[i];
    if (!inView(drawing, arrow)) continue;
    const bool isMain = arrow.address.signal->role == SignalRole::Main;
    const bool lit = drawing.options.selection.runIndex == drawing.index &&
                     (drawing.options.selection.picks(arrow) || (isMain && drawing.isAncestor(arrow.address.name)));
    const bool kept = lit || (matters(arrow) && ++keptAnyway <= kMostLabelled);
    if (drawing.detail == 0 && !kept) continue;

    Line line = lineFor(drawing, arrow, crowded);
    QLineF whole = pathOf(drawing, arrow);
    const double length = whole.length();
    if (arrow.fate == Fate::Lost) whole.setP2(whole.pointAt(kLostAfter));
    const double edge = drawing.scale.clampedX(drawing.knownUntil());
    if (whole.x2() < drawing.scale.left || (whole.x1() >= edge && whole.x2() > edge)) continue;
    line.line = clipped(whole, {drawing.scale.range, drawing.scale.left, edge});
    const bool endsInView = whole.x2() <= edge;
    if (!endsInView) line.head = 0;
    const QPointF tip = line.line.p2();
    const bool hasMark = arrow.fate >= Fate::Rejected;
    if (hasMark && endsInView && length > 30)
      line.line.setLength(std::max(1.0, line.line.length() - (arrow.fate == Fate::Violating ? 10 : 5)));

    const QRectF around = QRectF(line.line.p1(), tip).normalized().adjusted(-6, 0, 6, 0);
    const bool hovered = drawing.offer({.kind = Target::Kind::Arrow, .index = i, .rect = around, .line = line.line});
    if (lit || hovered)
      line = {line.line, {line.stroke.ink, 3, line.stroke.style}, line.head > 0 ? 11.0 : 0.0, line.hollowHead};
    const double recede = !isMain && !matters(arrow) && crowded ? 0.55 : 1;
    const double opacity =
        lit || hovered ? 1 : (kept ? 1 : drawing.detail) * recede * (drawing.showsAncestry() ? 0.4 : 1);
    drawing.scene.add(line, opacity, {arrow.sent, arrow.sentIn});
    if (endsInView) drawEnd(drawing, arrow, line, opacity);
    if (count <= 3 * kMostLabelled) drawing.labels.avoid(line.line);

    if (drawing.canEdit() && endsInView && arrow.fate != Fate::Lost && length > 20) {
      const QPointF grip = tip - (tip - whole.p1()) * (11 / length);
      const bool onHead = drawing.offer({.kind = Target::Kind::ArrowHead,
                                         .index = i,
                                         .at = arrow.arrives,
                                         .rect = {grip - QPointF(6, 7), QSizeF(12, 14)}});
      if (onHead || hovered) drawing.scene.add(Glyph{grip, Symbol::Ring, line.stroke.ink, 5});
    }
    if (crowded && !kept && !arrow.abandoned) continue;
    const QString words =
        arrow.arrives > drawing.knownUntil() && !endsInView ? translated(arrow.label) : labelFor(drawing, arrow, i + 1);
    // Where a label would only repeat itself, the first stands for all.
    if (labelled.contains(words) && (matters(arrow) ? count > 10 : count > 24 || !isMain)) continue;
    labelled.insert(words);
    if (!(crowded && words == translated(arrow.address.signal->label)))
      requestLabel(drawing, arrow, line.line, words, line.stroke.ink, kept ? 1 : drawing.detail);
  }
  if (const Arrow* selected = drawing.selectedArrow(); selected && inView(drawing, *selected))
    drawSelected(drawing, *selected, clipped(pathOf(drawing, *selected), drawing.scale));
}

}  // namespace faultline
