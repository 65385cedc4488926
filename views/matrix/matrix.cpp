#include "views/matrix/matrix.h"

#include "views/scene/geometry.h"
#include "views/scene/text_layout.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr QMarginsF kGridMargins(68, 22, 8, 6);
constexpr double kCellInset = 2;
constexpr double kCellRadius = 6;
constexpr double kCellTint = 0.08;
constexpr double kWorstCellTint = 0.14;

constexpr TextStyle kHeadingText{.pixels = 12, .bold = true};
constexpr double kColumnHeadingY = 12;
constexpr double kRowHeadingX = 8;
constexpr double kRowHeadingWidth = 58;

/// A grid that is taller than this has larger entries, with gaps between them.
constexpr double kRoomyGridHeight = 260;
constexpr TextStyle kRoomyEntryText{.pixels = 14};
constexpr TextStyle kEntryText{.pixels = 11};
constexpr double kRoomyEntryGap = 5;
/// The margin at the bottom is for the badge.
constexpr QMarginsF kEntryMargins(7, 4, 5, 15);
/// So that rounding never costs a paragraph its last line.
constexpr double kHeightSlack = 0.1;

constexpr TextStyle kBadgeText{.pixels = 11, .bold = true};
constexpr double kBadgeHeight = 16;
constexpr double kBadgePadding = 8;
constexpr double kFrameWidth = 2;
constexpr double kOutOfDateFrameOpacity = 0.3;

struct Cell {
  bool unsafe = false;  // the lower row
  bool stuck = false;   // the right column
};

QRectF rectOf(Cell cell, const QRectF& grid) {
  const QSizeF size = grid.size() / 2;
  const QPointF offset(cell.stuck ? size.width() : 0, cell.unsafe ? size.height() : 0);
  return grown(QRectF(grid.topLeft() + offset, size), -kCellInset);
}

Fill fillOf(Cell cell) {
  if (cell.unsafe) return {Ink::Bad, cell.stuck ? kWorstCellTint : kCellTint};
  return {cell.stuck ? Ink::Warning : Ink::Good, kCellTint};
}

/// An entry whose liveness is undecided belongs in no cell.
bool belongsIn(const MatrixEntry& entry, Cell cell) {
  const bool isUnsafe = entry.safety == Verdict::Violated;
  return isUnsafe == cell.unsafe && entry.liveness == (cell.stuck ? Verdict::Violated : Verdict::Holds);
}

void drawHeadings(Scene& scene, const QRectF& grid, const QRectF& room) {
  for (const bool violated : {false, true}) {
    const Ink ink = violated ? Ink::Bad : Ink::Good;
    const QRectF column = rectOf({.stuck = violated}, grid);
    scene.write({column.center().x(), room.top() + kColumnHeadingY},
                translated(violated ? "Liveness violated" : "Liveness holds"), kHeadingText, ink, Qt::AlignHCenter);
    const QRectF row = rectOf({.unsafe = violated}, grid);
    scene.paragraph({room.left() + kRowHeadingX, row.top(), kRowHeadingWidth, row.height()},
                    translated(violated ? "Safety violated" : "Safety holds"), kHeadingText, ink, Qt::AlignVCenter);
  }
}

/// The cell, with a button for each of its entries that fits.
void drawCell(Scene& scene, Cell cell, const std::vector<MatrixEntry>& entries, const QRectF& grid) {
  const QRectF rect = rectOf(cell, grid);
  scene.add(Box{.rect = rect, .fill = fillOf(cell), .radius = kCellRadius});
  const bool isRoomy = grid.height() > kRoomyGridHeight;
  const TextStyle style = isRoomy ? kRoomyEntryText : kEntryText;
  const QRectF inside = rect - kEntryMargins;
  double y = inside.top();
  for (const MatrixEntry& entry : entries) {
    if (!belongsIn(entry, cell)) continue;
    const QString title = translated(entry.safety == Verdict::Vacuous ? "{} (vacuous)" : "{}", entry.title);
    // A title shrinks by a pixel if that saves it a line.
    const auto lineCount = wrapped(title, {.pixels = style.pixels - 1}, inside.width()).size();
    const double height = static_cast<double>(lineCount) * lineHeight(style) + kHeightSlack;
    const QRectF button(inside.left(), y, inside.width(), height);
    if (button.bottom() > rect.bottom() - kEntryMargins.bottom()) continue;
    scene.paragraph(button, title, style, Ink::First);
    scene.targets.push_back(
        {.kind = Target::Kind::Button, .key = entry.name, .rect = button, .tip = translated("Open “{}”", entry.title)});
    y = button.bottom() + (isRoomy ? kRoomyEntryGap : 0);
  }
}

QString badgeWordsFor(const MatrixEntry& present) {
  if (present.liveness == Verdict::Pending) return translated("this run: too early to say");
  if (present.safety == Verdict::Vacuous) return translated("this run: vacuous");
  return translated("this run");
}

/// A frame around the run's cell, or around its whole row while its liveness is pending.
void markPresentRun(Scene& scene, const MatrixEntry& present, const QRectF& grid, double opacity) {
  const bool isPending = present.liveness == Verdict::Pending;
  const Cell cell{.unsafe = present.safety == Verdict::Violated, .stuck = present.liveness == Verdict::Violated};
  QRectF frame = rectOf(cell, grid);
  if (isPending) frame.setRight(grid.right() - kCellInset);
  const Stroke edge{Ink::Text, kFrameWidth, isPending ? Qt::DashLine : Qt::SolidLine};
  scene.add(Box{.rect = frame, .stroke = edge, .radius = kCellRadius}, opacity);

  const QString words = badgeWordsFor(present);
  const double width = measure(words, kBadgeText).width() + 2 * kBadgePadding;
  const double left = isPending ? frame.center().x() - width / 2 : frame.right() - width;
  const QRectF badge(left, frame.bottom() - kBadgeHeight, width, kBadgeHeight);
  scene.add(Box{.rect = badge, .fill = {Ink::Text}, .radius = kCellRadius}, opacity);
  scene.write(badge.center(), words, kBadgeText, Ink::Paper, Qt::AlignHCenter);
}

}  // namespace

std::optional<Verdict> worstOf(const Lab& lab, const Outcome& outcome, Property::Kind kind) {
  constexpr std::array kWorstFirst{Verdict::Violated, Verdict::Pending, Verdict::Vacuous, Verdict::Holds};
  for (const Verdict verdict : kWorstFirst) {
    for (std::size_t property = 0; property < outcome.findings.size(); ++property) {
      if (lab.properties[property].kind == kind && outcome.findings[property].verdict == verdict) return verdict;
    }
  }
  return std::nullopt;
}

MatrixEntry placeInMatrix(std::string name, const Scenario& scenario, const Outcome& outcome) {
  return {.name = std::move(name),
          .title = scenario.title,
          .safety = worstOf(*scenario.lab, outcome, Property::Kind::Safety).value_or(Verdict::Holds),
          .liveness = worstOf(*scenario.lab, outcome, Property::Kind::Liveness).value_or(Verdict::Holds)};
}

Scene layOutMatrix(const std::vector<MatrixEntry>& entries, const Run& present, const QRectF& room, bool outOfDate) {
  Scene scene;
  const QRectF grid = room - kGridMargins;
  drawHeadings(scene, grid, room);
  for (const bool unsafe : {false, true}) {
    for (const bool stuck : {false, true}) drawCell(scene, {.unsafe = unsafe, .stuck = stuck}, entries, grid);
  }
  if (present.outcome && present.outcome->finished()) {
    const MatrixEntry entry = placeInMatrix({}, present.scenario, *present.outcome);
    markPresentRun(scene, entry, grid, outOfDate ? kOutOfDateFrameOpacity : kOpaque);
  }
  return scene;
}

}  // namespace faultline
