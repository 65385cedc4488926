#include "views/charts/exhibit_layout.h"

#include <numeric>

#include "views/scene/text_layout.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr QMarginsF kExhibitMargins(14, 6, 14, 6);
constexpr TextStyle kTitleText{.pixels = 13, .bold = true};
constexpr double kMostTitleHeight = 34;
constexpr double kBelowTitle = 6;

namespace bars {
constexpr double kMostRowHeight = 40;
constexpr double kShareOfRow = 0.7;
constexpr double kLeastLength = 1.5;
constexpr double kRadius = 4;
constexpr double kTextGap = 8;
constexpr double kNamePadding = 10;
constexpr double kValuePadding = 12;
constexpr TextStyle kValueText{.pixels = 15, .bold = true};
constexpr TextStyle kSmallValueText{.pixels = 11, .bold = true};
constexpr double kLeastRowForFullValue = 20;
constexpr TextStyle kNameText{.pixels = 13};
constexpr TextStyle kSmallNameText{.pixels = 10};
constexpr double kLeastRowForFullName = 17;
/// So that bars which are all empty are not divided by zero.
constexpr double kLeastLongest = 1e-9;
}  // namespace bars

namespace intervals {
constexpr double kMostRowHeight = 90;
constexpr double kHalfHeight = 7;
constexpr double kTint = 0.18;
constexpr double kEdgeWidth = 1.5;
constexpr double kRadius = 3;
constexpr double kTruthRadius = 6;
constexpr TextStyle kNameText{.pixels = 12};
constexpr double kNamePadding = 14;
constexpr double kRightMargin = 24;
constexpr TextStyle kValueText{.pixels = 12, .bold = true};
constexpr double kEstimateAbove = 16;
constexpr double kLeastRowForEstimate = 32;
constexpr double kTruthBelow = 17;
constexpr double kLeastRowForTruth = 60;
/// The scale reaches this many times as far from the truth as the furthest interval does.
constexpr double kScaleSlack = 1.1;
constexpr double kLeastReachSeconds = 1e-3;
constexpr double kAxisHeight = 20;
constexpr double kTickLength = 4;
constexpr double kTickLabelY = 13;
constexpr double kTickLabelOverhang = 10;
constexpr TextStyle kTickText{.pixels = kTickPixels};
}  // namespace intervals

namespace checklist {
constexpr double kMostRowHeight = 32;
constexpr double kMarkRadius = 9;
constexpr double kTextIndent = 26;
}  // namespace checklist

namespace table {
/// Up to this size of text, the rows are set close.
constexpr int kLargestCompactText = 12;
constexpr double kCompactRowPadding = 1;
constexpr double kRowPadding = 8;
constexpr double kColumnPadding = 10;
constexpr double kColumnGap = 4;
constexpr double kWidestColumnShare = 0.6;
constexpr double kRuleTint = 0.4;
}  // namespace table

double widest(const auto& items, auto words, TextStyle style) {
  double width = 0;
  for (const auto& item : items) width = std::max(width, measure(translated(std::invoke(words, item)), style).width());
  return width;
}

void layOut(Scene& scene, const Bars& figure, const QRectF& room) {
  const double rowHeight = std::min(bars::kMostRowHeight, room.height() / static_cast<double>(figure.bars.size()));
  const TextStyle valueText = rowHeight < bars::kLeastRowForFullValue ? bars::kSmallValueText : bars::kValueText;
  const TextStyle nameText = rowHeight < bars::kLeastRowForFullName ? bars::kSmallNameText : bars::kNameText;
  const double left = room.left() + widest(figure.bars, &Bars::Bar::label, nameText) + bars::kNamePadding;
  const double fullWidth =
      room.right() - left - widest(figure.bars, &Bars::Bar::value, valueText) - bars::kValuePadding;
  const double longest = std::max(bars::kLeastLongest, std::ranges::max(figure.bars, {}, &Bars::Bar::length).length);
  const double height = rowHeight * bars::kShareOfRow;
  double y = room.top() + rowHeight / 2;
  for (const Bars::Bar& bar : figure.bars) {
    const QRectF rect(left, y - height / 2, std::max(bars::kLeastLength, fullWidth * bar.length / longest), height);
    scene.write({left - bars::kTextGap, y}, translated(bar.label), nameText, Ink::Muted, Qt::AlignRight);
    scene.add(Box{.rect = rect, .fill = {inkOf(bar.tone)}, .radius = bars::kRadius});
    scene.write({rect.right() + bars::kTextGap, y}, translated(bar.value), valueText);
    y += rowHeight;
  }
}

/// Around the truth and in round steps, so that the scale mostly holds still while a message is dragged.
Field::Range secondsShownFor(const Ranges& figure) {
  const double truth = toSeconds(figure.ranges.front().truth);
  double furthest = 0;
  for (const Ranges::Range& range : figure.ranges) {
    for (const Duration each : {range.middle - range.radius, range.middle + range.radius, range.truth})
      furthest = std::max(furthest, std::abs(toSeconds(each) - truth));
  }
  const double reach = roundStep(std::max(intervals::kLeastReachSeconds, intervals::kScaleSlack * furthest));
  return {truth - reach, truth + reach};
}

/// One estimate with its bounds, and the truth that they should contain. `y` is the middle of its row.
void drawInterval(Scene& scene, const Ranges::Range& range, const PlotArea& area, const QRectF& room, double y,
                  double rowHeight) {
  const auto xOf = [&](Duration value) { return area.point(toSeconds(value), 0).x(); };
  const auto writeCentred = [&](Duration at, double textY, const QString& words, Ink ink) {
    const double halfWidth = measure(words, intervals::kValueText).width() / 2;
    const double x = std::min(std::max(xOf(at), area.rect.left() + halfWidth), room.right() - halfWidth);
    scene.write({x, textY}, words, intervals::kValueText, ink, Qt::AlignHCenter);
  };
  const bool containsTruth = std::chrono::abs(range.truth - range.middle) <= range.radius + 1ns;
  const Ink ink = containsTruth ? Ink::First : Ink::Bad;
  const QRectF bounds(QPointF(xOf(range.middle - range.radius), y - intervals::kHalfHeight),
                      QPointF(xOf(range.middle + range.radius), y + intervals::kHalfHeight));
  scene.write({room.left(), y}, translated(range.label), intervals::kNameText, Ink::Muted);
  scene.add(Box{.rect = bounds.normalized(),
                .fill = {ink, intervals::kTint},
                .stroke = {ink, intervals::kEdgeWidth},
                .radius = intervals::kRadius});
  scene.add(Glyph{{xOf(range.middle), y}, Symbol::Tick, ink, intervals::kHalfHeight});
  scene.add(Glyph{{xOf(range.truth), y}, Symbol::Diamond, Ink::Text, intervals::kTruthRadius});
  if (rowHeight >= intervals::kLeastRowForEstimate)
    writeCentred(range.middle, y - intervals::kEstimateAbove, translated("{} ± {}", range.middle, range.radius), ink);
  if (rowHeight >= intervals::kLeastRowForTruth)
    writeCentred(range.truth, y + intervals::kTruthBelow, translated("truth: {}", range.truth), Ink::Text);
}

void drawIntervalAxis(Scene& scene, const PlotArea& area, const QRectF& room) {
  scene.add(Line{{area.rect.bottomLeft(), area.rect.bottomRight()}, {Ink::Line}});
  for (const Tick& tick : ticksAlong(area.x, Units::Seconds, area.rect.width())) {
    const QPointF at = area.point(tick.value, 0);
    scene.add(Line{{at, at + QPointF(0, intervals::kTickLength)}, {Ink::Muted}});
    const double labelEnd = at.x() + measure(tick.label, intervals::kTickText).width() / 2;
    if (labelEnd >= room.right() + intervals::kTickLabelOverhang) continue;
    scene.write(at + QPointF(0, intervals::kTickLabelY), tick.label, intervals::kTickText, Ink::Muted,
                Qt::AlignHCenter);
  }
}

void layOut(Scene& scene, const Ranges& figure, const QRectF& room) {
  if (figure.ranges.empty()) {
    scene.paragraph(room, translated("No sample came back."), TextStyle{}, Ink::Muted);
    return;
  }
  const double left =
      room.left() + widest(figure.ranges, &Ranges::Range::label, intervals::kNameText) + intervals::kNamePadding;
  const QPointF bottomRight = room.bottomRight() - QPointF(intervals::kRightMargin, intervals::kAxisHeight);
  const PlotArea area{.rect = {QPointF(left, room.top()), bottomRight}, .x = secondsShownFor(figure)};
  const double rowHeight =
      std::min(intervals::kMostRowHeight, area.rect.height() / static_cast<double>(figure.ranges.size()));
  double y = area.rect.top() + rowHeight / 2;
  const bool hasWordsOnlyAbove =
      rowHeight >= intervals::kLeastRowForEstimate && rowHeight < intervals::kLeastRowForTruth;
  if (hasWordsOnlyAbove) y += intervals::kHalfHeight;
  for (const Ranges::Range& range : figure.ranges) {
    drawInterval(scene, range, area, room, y, rowHeight);
    y += rowHeight;
  }
  drawIntervalAxis(scene, area, room);
}

void layOut(Scene& scene, const Checklist& figure, const QRectF& room) {
  const double rowHeight =
      std::min(checklist::kMostRowHeight, room.height() / static_cast<double>(figure.items.size()));
  double y = room.top();
  for (const Checklist::Item& item : figure.items) {
    const Verdict verdict = item.holds ? Verdict::Holds : Verdict::Violated;
    const QPointF mark(room.left() + checklist::kMarkRadius, y + rowHeight / 2);
    scene.add(Glyph{mark, symbolOf(verdict), inkOf(verdict), checklist::kMarkRadius});
    const QRectF line(room.left() + checklist::kTextIndent, y, room.width() - checklist::kTextIndent, rowHeight);
    if (item.holds) {
      scene.paragraph(line, translated(item.claim), TextStyle{}, Ink::Text, Qt::AlignVCenter);
    } else {
      scene.paragraph(line, translated("{}: broken", item.claim), {.bold = true}, Ink::Bad, Qt::AlignVCenter);
    }
    y += rowHeight;
  }
}

void layOut(Scene& scene, const Table& figure, const QRectF& room) {
  layOutTable(scene, figure, room, TextStyle{}.pixels);
}
void layOut(Scene&, const Plot&, const QRectF&) {}

TextStyle headerTextFor(TextStyle cellText) { return {.pixels = cellText.pixels - 1, .bold = true}; }

/// In proportion to what the header and the first `rowCount` rows need, and together as wide as the room.
std::vector<double> columnWidths(const Table& figure, std::size_t rowCount, TextStyle cellText, double roomWidth) {
  std::vector<double> widths;
  for (std::size_t column = 0; column < figure.header.size(); ++column) {
    const auto cellOf = [column](const std::vector<Text>& row) { return row[column]; };
    const double cells = widest(std::span(figure.rows).first(rowCount), cellOf, cellText);
    const double header = measure(translated(figure.header[column]), headerTextFor(cellText)).width();
    widths.push_back(std::min(roomWidth * table::kWidestColumnShare, std::max(cells, header) + table::kColumnPadding));
  }
  const double stretch = roomWidth / std::accumulate(widths.begin(), widths.end(), 0.0);
  for (double& width : widths) width *= stretch;
  return widths;
}

}  // namespace

double layOutTable(Scene& scene, const Table& table, const QRectF& room, int pixels) {
  const TextStyle cellText{.pixels = pixels};
  const double padding = pixels > table::kLargestCompactText ? table::kRowPadding : table::kCompactRowPadding;
  const double rowHeight = lineHeight(cellText) + padding;
  // The header takes one line, and if not all rows fit, saying so takes another.
  const auto linesUnderHeader = static_cast<std::size_t>(std::max(2.0, room.height() / rowHeight)) - 1;
  const bool allFit = table.rows.size() <= linesUnderHeader;
  const std::size_t rowCount = allFit ? table.rows.size() : linesUnderHeader - 1;
  const std::vector<double> widths = columnWidths(table, rowCount, cellText, room.width());

  double y = room.top();
  const auto writeRow = [&](const std::vector<Text>& cells, TextStyle style, Ink ink) {
    double x = room.left();
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const QRectF cell(x, y, widths[column] - table::kColumnGap, rowHeight);
      scene.paragraph(cell, translated(cells[column]), style, ink, Qt::AlignVCenter);
      x += widths[column];
    }
    y += rowHeight;
    const QRectF rule(room.left(), std::round(y) - 1, room.width(), 1);
    scene.add(Box{.rect = rule, .fill = {Ink::Line, table::kRuleTint}});
  };
  writeRow(table.header, headerTextFor(cellText), Ink::Muted);
  for (std::size_t row = 0; row < rowCount; ++row) writeRow(table.rows[row], cellText, Ink::Text);
  if (!allFit) writeRow({text("and more")}, cellText, Ink::Muted);
  return y - room.top();
}

void layOutExhibit(Scene& scene, const Exhibit& exhibit, const QRectF& room) {
  const auto layOutWithTitle = [&](const auto& figure) {
    QRectF inside = room - kExhibitMargins;
    const QRectF titleRoom(inside.topLeft(), QSizeF(inside.width(), kMostTitleHeight));
    const double titleHeight = scene.paragraph(titleRoom, translated(figure.title), kTitleText);
    inside.setTop(inside.top() + kBelowTitle + titleHeight);
    layOut(scene, figure, inside);
  };
  std::visit(layOutWithTitle, exhibit.figure);
}

}  // namespace faultline
