#include "views/scene/scene.h"

#include "views/scene/geometry.h"
#include "views/scene/text_layout.h"

namespace faultline {
namespace {

/// How near to a line the pointer must be to be on it.
constexpr double kLineReach = 6;
constexpr TextStyle kSmallestText{.pixels = 10};
constexpr double kNarrowestParagraph = 12;

double distance(QPointF point, const QLineF& line) {
  const QPointF along = line.p2() - line.p1();
  const double share =
      std::clamp(QPointF::dotProduct(point - line.p1(), along) / QPointF::dotProduct(along, along), 0.0, 1.0);
  return QLineF(point, line.pointAt(share)).length();
}

qsizetype linesThatFit(const QRectF& room, TextStyle style) {
  return static_cast<qsizetype>(room.height() / lineHeight(style));
}

/// Keeps the first `count` lines, and ends the last of them with an ellipsis.
void cutShort(QStringList& lines, qsizetype count, TextStyle style, double width) {
  const QString lastAndNext = lines.mid(count - 1, 2).join(' ');
  lines.resize(count);
  lines.last() = elided(lastAndNext + "…", style, width);
}

double anchorXIn(const QRectF& room, Qt::Alignment align) {
  if (align & Qt::AlignRight) return room.right();
  if (align & Qt::AlignHCenter) return room.center().x();
  return room.left();
}

}  // namespace

bool Target::edits() const {
  switch (kind) {
    case Kind::None:
    case Kind::Info:
    case Kind::Button:
    case Kind::Lane:
    case Kind::Axis:
    case Kind::Arrow:
    case Kind::Note:
    case Kind::Plot: return false;
    case Kind::FaultBody:
    case Kind::FaultStart:
    case Kind::FaultEnd:
    case Kind::Ruler:
    case Kind::Counter:
    case Kind::Pin:
    case Kind::SpanEnd:
    case Kind::ArrowHead:
    case Kind::Marker: return true;
  }
  return false;
}

void Scene::add(Shape shape, double opacity, Onset onset) { items.push_back({std::move(shape), opacity, onset}); }

void Scene::append(Scene other) {
  std::ranges::move(other.items, std::back_inserter(items));
  std::ranges::move(other.targets, std::back_inserter(targets));
}

Target Scene::targetAt(QPointF point) const {
  const Target* nearestLine = nullptr;
  double nearest = kLineReach;
  for (auto target = targets.rbegin(); target != targets.rend(); ++target) {
    if (!target->rect.contains(point)) continue;
    if (target->line.isNull()) {
      // A line wins over the area under it, unless that is the grip on an arrow's head.
      if (nearestLine && target->kind != Target::Kind::ArrowHead) return *nearestLine;
      return *target;
    }
    if (const double away = distance(point, target->line); away < nearest) {
      nearest = away;
      nearestLine = &*target;
    }
  }
  return nearestLine ? *nearestLine : Target{};
}

QRectF Scene::write(QPointF anchor, const QString& words, TextStyle style, Ink ink, Qt::Alignment side) {
  const QRectF rect = anchoredRect(anchor, measure(words, style), side);
  if (!words.isEmpty()) add(Label{.rect = rect, .words = words, .style = style, .ink = ink});
  return rect;
}

double Scene::paragraph(const QRectF& room, const QString& words, TextStyle style, Ink ink, Qt::Alignment align) {
  if (words.isEmpty() || room.width() < kNarrowestParagraph || room.height() < lineHeight(kSmallestText)) return 0;
  QStringList lines = wrapped(words, style, room.width());
  while (lines.size() > linesThatFit(room, style) && style.pixels > kSmallestText.pixels) {
    --style.pixels;
    lines = wrapped(words, style, room.width());
  }
  if (lines.size() > linesThatFit(room, style)) {
    cutShort(lines, linesThatFit(room, style), style, room.width());
    targets.push_back({.kind = Target::Kind::Info, .rect = room, .tip = words});
  }
  const double height = static_cast<double>(lines.size()) * lineHeight(style);
  const double spaceAbove = align & Qt::AlignVCenter ? (room.height() - height) / 2 : 0;
  const double x = anchorXIn(room, align);
  double y = room.top() + spaceAbove + lineHeight(style) / 2;
  for (const QString& line : lines) {
    write({x, y}, line, style, ink, align);
    y += lineHeight(style);
  }
  return height;
}

}  // namespace faultline
