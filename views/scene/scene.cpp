#include "views/scene/scene.h"

#include "views/scene/text_layout.h"

namespace faultline {
namespace {

constexpr double kReach = 6;
constexpr int kSmallestType = 10;

double distance(QPointF point, const QLineF& line) {
  const QPointF along = line.p2() - line.p1();
  const double share =
      std::clamp(QPointF::dotProduct(point - line.p1(), along) / QPointF::dotProduct(along, along), 0.0, 1.0);
  return QLineF(point, line.pointAt(share)).length();
}

}  // namespace

void Scene::add(Shape shape, double opacity, Onset onset) { items.push_back({std::move(shape), opacity, onset}); }

void Scene::append(Scene other) {
  std::ranges::move(other.items, std::back_inserter(items));
  std::ranges::move(other.targets, std::back_inserter(targets));
}

Target Scene::targetAt(QPointF point) const {
  const Target* nearestLine = nullptr;
  double nearest = kReach;
  for (auto target = targets.rbegin(); target != targets.rend(); ++target) {
    if (!target->rect.contains(point)) continue;
    if (target->line.isNull()) return nearestLine && target->kind != Target::Kind::ArrowHead ? *nearestLine : *target;
    if (const double away = distance(point, target->line); away < nearest) {
      nearest = away;
      nearestLine = &*target;
    }
  }
  return nearestLine ? *nearestLine : Target{};
}

QRectF Scene::write(QPointF anchor, const QString& words, TextStyle type, Ink ink, Qt::Alignment side) {
  const QSizeF size = measure(words, type);
  const double shift = side & Qt::AlignRight ? size.width() : side & Qt::AlignHCenter ? size.width() / 2 : 0;
  const QRectF rect({anchor.x() - shift, anchor.y() - size.height() / 2}, size);
  if (!words.isEmpty()) add(Label{rect, words, type, ink});
  return rect;
}

double Scene::paragraph(const QRectF& room, const QString& words, TextStyle type, Ink ink, Qt::Alignment align) {
  if (words.isEmpty() || room.width() < 12 || room.height() < lineHeight({kSmallestType})) return 0;
  QStringList lines = wrapped(words, type, room.width());
  const auto fitting = [&] { return static_cast<qsizetype>(room.height() / lineHeight(type)); };
  while (lines.size() > fitting() && type.pixels > kSmallestType) {
    --type.pixels;
    lines = wrapped(words, type, room.width());
  }
  if (lines.size() > fitting()) {
    const QString rest = lines.mid(fitting() - 1, 2).join(' ');
    lines.resize(fitting());
    lines.last() = elided(rest + "…", type, room.width());
    targets.push_back({.kind = Target::Kind::Info, .rect = room, .tip = words});
  }
  const double height = static_cast<double>(lines.size()) * lineHeight(type);
  const double x = align & Qt::AlignRight ? room.right() : align & Qt::AlignHCenter ? room.center().x() : room.left();
  double y = room.top() + (align & Qt::AlignVCenter ? (room.height() - height) / 2 : 0) + lineHeight(type) / 2;
  for (const QString& line : lines) {
    write({x, y}, line, type, ink, align);
    y += lineHeight(type);
  }
  return height;
}

}  // namespace faultline
