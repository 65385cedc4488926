#include "views/charts/exhibit_layout.h"

#include <numeric>

#include "views/scene/text_layout.h"
#include "views/words.h"

namespace faultline {
namespace {

double widest(const auto& items, auto words, TextStyle type) {
  double width = 0;
  for (const auto& item : items) width = std::max(width, measure(translated(std::invoke(words, item)), type).width());
  return width;
}

void layOut(Scene& scene, const Bars& figure, const QRectF& room) {
  const double pitch = std::min(40.0, room.height() / static_cast<double>(figure.bars.size()));
  const TextStyle value{pitch < 20 ? 11 : 15, true};
  const TextStyle name{pitch < 17 ? 10 : 13};
  const double left = room.left() + widest(figure.bars, &Bars::Bar::label, name) + 10;
  const double span = room.right() - left - widest(figure.bars, &Bars::Bar::value, value) - 12;
  const double longest = std::max(1e-9, std::ranges::max(figure.bars, {}, &Bars::Bar::length).length);
  double y = room.top() + pitch / 2;
  for (const Bars::Bar& bar : figure.bars) {
    const QRectF rect(left, y - pitch * 0.35, std::max(1.5, span * bar.length / longest), pitch * 0.7);
    scene.write({left - 8, y}, translated(bar.label), name, Ink::Muted, Qt::AlignRight);
    scene.add(Box{rect, {inkOf(bar.tone)}, {}, 4});
    scene.write({rect.right() + 8, y}, translated(bar.value), value);
    y += pitch;
  }
}

void layOut(Scene& scene, const Ranges& figure, const QRectF& room) {
  if (figure.ranges.empty())
    return static_cast<void>(scene.paragraph(room, translated("No sample came back."), {13}, Ink::Muted));
  Field::Range extent{1e18, -1e18};
  for (const Ranges::Range& range : figure.ranges) {
    for (const Duration each : {range.middle - range.radius, range.middle + range.radius, range.truth}) {
      extent = {std::min(extent.least, toSeconds(each)), std::max(extent.most, toSeconds(each))};
    }
  }
  // Around the truth and in round steps, so that the scale mostly holds still while a leg is dragged.
  const double truth = toSeconds(figure.ranges.front().truth);
  const double reach = roundStep(std::max({1e-3, 1.1 * (truth - extent.least), 1.1 * (extent.most - truth)}));
  const double left = room.left() + widest(figure.ranges, &Ranges::Range::label, {12}) + 14;
  const PlotArea area{{QPointF(left, room.top()), QPointF(room.right() - 24, room.bottom() - 20)},
                      {truth - reach, truth + reach}};
  const auto x = [&](Duration value) { return area.point(toSeconds(value), 0).x(); };
  const double pitch = std::min(90.0, area.rect.height() / static_cast<double>(figure.ranges.size()));
  double y = area.rect.top() + pitch / 2 + (pitch >= 32 && pitch < 60 ? 7 : 0);
  for (const Ranges::Range& range : figure.ranges) {
    const Ink ink = std::chrono::abs(range.truth - range.middle) <= range.radius + 1ns ? Ink::First : Ink::Bad;
    scene.write({room.left(), y}, translated(range.label), {12}, Ink::Muted);
    scene.add(Box{QRectF(QPointF(x(range.middle - range.radius), y - 7), QPointF(x(range.middle + range.radius), y + 7))
                      .normalized(),
                  {ink, 0.18},
                  {ink, 1.5},
                  3});
    scene.add(Glyph{{x(range.middle), y}, Symbol::Tick, ink, 7});
    scene.add(Glyph{{x(range.truth), y}, Symbol::Diamond, Ink::Text, 6});
    const auto centred = [&](Duration at, double height, const QString& words, Ink colour) {
      const double half = measure(words, {12, true}).width() / 2;
      scene.write({std::min(std::max(x(at), left + half), room.right() - half), height}, words, {12, true}, colour,
                  Qt::AlignHCenter);
    };
    if (pitch >= 32) centred(range.middle, y - 16, translated("{} ± {}", range.middle, range.radius), ink);
    if (pitch >= 60) centred(range.truth, y + 17, translated("truth: {}", range.truth), Ink::Text);
    y += pitch;
  }
  scene.add(Line{{area.rect.bottomLeft(), area.rect.bottomRight()}, {Ink::Line, 1}});
  for (const Tick& tick : ticksAlong(area.x, Units::Seconds, area.rect.width())) {
    const QPointF at = area.point(tick.value, 0);
    scene.add(Line{{at, at + QPointF(0, 4)}, {Ink::Muted, 1}});
    if (at.x() + measure(tick.label, {kTickPixels}).width() / 2 < room.right() + 10)
      scene.write(at + QPointF(0, 13), tick.label, {kTickPixels}, Ink::Muted, Qt::AlignHCenter);
  }
}

void layOut(Scene& scene, const Checklist& figure, const QRectF& room) {
  const double pitch = std::min(32.0, room.height() / static_cast<double>(figure.items.size()));
  double y = room.top();
  for (const Checklist::Item& item : figure.items) {
    const Verdict verdict = item.holds ? Verdict::Holds : Verdict::Violated;
    scene.add(Glyph{{room.left() + 9, y + pitch / 2}, symbolOf(verdict), inkOf(verdict), 9});
    scene.paragraph({room.left() + 26, y, room.width() - 26, pitch},
                    item.holds ? translated(item.claim) : translated("{}: broken", item.claim), {13, !item.holds},
                    item.holds ? Ink::Text : Ink::Bad, Qt::AlignVCenter);
    y += pitch;
  }
}

void layOut(Scene& scene, const Table& figure, const QRectF& room) { layOutTable(scene, figure, room, 13); }
void layOut(Scene&, const Plot&, const QRectF&) {}

}  // namespace

double layOutTable(Scene& scene, const Table& table, const QRectF& room, int pixels) {
  const double pitch = lineHeight({pixels}) + (pixels > 12 ? 8 : 1);
  const auto fitting = static_cast<std::size_t>(std::max(2.0, room.height() / pitch)) - 1;
  const std::size_t rows = table.rows.size() > fitting ? fitting - 1 : table.rows.size();
  std::vector<double> widths;
  for (std::size_t c = 0; c < table.header.size(); ++c) {
    const double cells =
        widest(std::span(table.rows).first(rows), [c](const std::vector<Text>& row) { return row[c]; }, {pixels});
    widths.push_back(std::min(room.width() * 0.6,
                              std::max(cells, measure(translated(table.header[c]), {pixels - 1, true}).width()) + 10));
  }
  const double stretch = room.width() / std::accumulate(widths.begin(), widths.end(), 0.0);
  double y = room.top();
  const auto line = [&](const std::vector<Text>& cells, TextStyle type, Ink ink) {
    double x = room.left();
    for (std::size_t c = 0; c < cells.size(); ++c) {
      scene.paragraph({x, y, widths[c] * stretch - 4, pitch}, translated(cells[c]), type, ink, Qt::AlignVCenter);
      x += widths[c] * stretch;
    }
    y += pitch;
    scene.add(Box{{room.left(), std::round(y) - 1, room.width(), 1}, {Ink::Line, 0.4}});
  };
  line(table.header, {pixels - 1, true}, Ink::Muted);
  for (std::size_t r = 0; r < rows; ++r) line(table.rows[r], {pixels}, Ink::Text);
  if (rows < table.rows.size()) line({text("and more")}, {pixels}, Ink::Muted);
  return y - room.top();
}

void layOutExhibit(Scene& scene, const Exhibit& exhibit, const QRectF& room) {
  std::visit(
      [&](const auto& figure) {
        QRectF inside = room.adjusted(14, 6, -14, -6);
        inside.setTop(
            inside.top() + 6 +
            scene.paragraph({inside.topLeft(), QSizeF(inside.width(), 34)}, translated(figure.title), {13, true}));
        layOut(scene, figure, inside);
      },
      exhibit.figure);
}

}  // namespace faultline
