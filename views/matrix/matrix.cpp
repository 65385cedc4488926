#include "views/matrix/matrix.h"

#include "views/scene/text_layout.h"
#include "views/words.h"

namespace faultline {

std::optional<Verdict> worstOf(const Lab& lab, const Outcome& outcome, Property::Kind kind) {
  std::optional<Verdict> worst;
  for (std::size_t p = 0; p < outcome.findings.size(); ++p) {
    if (lab.properties[p].kind == kind) worst = std::max(worst.value_or(Verdict::Holds), outcome.findings[p].verdict);
  }
  return worst;
}

MatrixEntry placeInMatrix(std::string name, const Scenario& scenario, const Outcome& outcome) {
  return {std::move(name), scenario.title,
          worstOf(*scenario.lab, outcome, Property::Kind::Safety).value_or(Verdict::Holds),
          worstOf(*scenario.lab, outcome, Property::Kind::Liveness).value_or(Verdict::Holds)};
}

Scene layOutMatrix(const std::vector<MatrixEntry>& entries, const Run& present, const QRectF& room, bool outOfDate) {
  Scene scene;
  const QRectF grid = room.adjusted(68, 22, -8, -6);
  const auto cellOf = [&](bool unsafe, bool stuck) {
    return QRectF(grid.left() + (stuck ? grid.width() / 2 : 0), grid.top() + (unsafe ? grid.height() / 2 : 0),
                  grid.width() / 2, grid.height() / 2)
        .adjusted(2, 2, -2, -2);
  };
  const TextStyle type{grid.height() > 260 ? 14 : 11};
  for (const bool broken : {false, true}) {
    const Ink ink = broken ? Ink::Bad : Ink::Good;
    scene.write({cellOf(false, broken).center().x(), room.top() + 12},
                translated(broken ? "Liveness violated" : "Liveness holds"), {12, true}, ink, Qt::AlignHCenter);
    const QRectF row = cellOf(broken, false);
    scene.paragraph({room.left() + 8, row.top(), 58, row.height()},
                    translated(broken ? "Safety violated" : "Safety holds"), {12, true}, ink, Qt::AlignVCenter);
  }
  for (int cell = 0; cell < 4; ++cell) {
    const bool unsafe = cell >= 2;
    const bool stuck = cell % 2 == 1;
    const QRectF rect = cellOf(unsafe, stuck);
    scene.add(Box{rect, {unsafe ? Ink::Bad : stuck ? Ink::Warning : Ink::Good, unsafe && stuck ? 0.14 : 0.08}, {}, 6});
    double y = rect.top() + 4;
    for (const MatrixEntry& entry : entries) {
      const bool belongs = (entry.safety == Verdict::Violated) == unsafe &&
                           entry.liveness == (stuck ? Verdict::Violated : Verdict::Holds);
      if (!belongs) continue;
      const QString title =
          entry.safety == Verdict::Vacuous ? translated("{} (vacuous)", entry.title) : translated("{}", entry.title);
      const double width = rect.width() - 12;
      const QRectF line(rect.left() + 7, y, width,
                        static_cast<double>(wrapped(title, {type.pixels - 1}, width).size()) * lineHeight(type) + 0.1);
      if (line.bottom() > rect.bottom() - 15) continue;
      scene.paragraph(line, title, type, Ink::First);
      scene.targets.push_back(
          {.kind = Target::Kind::Button, .key = entry.name, .rect = line, .tip = translated("Open “{}”", entry.title)});
      y = line.bottom() + (type.pixels > 11 ? 5 : 0);
    }
  }
  if (!present.outcome || !present.outcome->finished()) return scene;

  const MatrixEntry here = placeInMatrix({}, present.scenario, *present.outcome);
  const bool pending = here.liveness == Verdict::Pending;
  QRectF cell = cellOf(here.safety == Verdict::Violated, here.liveness == Verdict::Violated);
  if (pending) cell.setRight(grid.right() - 2);
  const QString words = translated(pending                           ? "this run: too early to say"
                                   : here.safety == Verdict::Vacuous ? "this run: vacuous"
                                                                     : "this run");
  QRectF badge(0, cell.bottom() - 16, measure(words, {11, true}).width() + 16, 16);
  badge.moveLeft(pending ? cell.center().x() - badge.width() / 2 : cell.right() - badge.width());
  scene.add(Box{cell, {}, {Ink::Text, 2, pending ? Qt::DashLine : Qt::SolidLine}, 6}, outOfDate ? 0.3 : 1);
  scene.add(Box{badge, {Ink::Text}, {}, 6}, outOfDate ? 0.3 : 1);
  scene.write(badge.center(), words, {11, true}, Ink::Paper, Qt::AlignHCenter);
  return scene;
}

}  // namespace faultline
