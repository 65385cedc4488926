// What the selected message gets: a callout that says which attempt it is, and the button that drops it.
#include "model/scenario/fault_words.h"
#include "views/timeline/arrow_path.h"
#include "views/timeline/buttons.h"
#include "views/timeline/measures.h"
#include "views/words.h"

namespace faultline {
namespace {

using namespace measures;

/// A main message is named together with what its receiver made of it.
Text describeCall(const Trace& trace, const Arrow& arrow) {
  const auto effect = std::ranges::find_if(trace.notes, [&](const Note& note) {
    return note.step == arrow.handledIn && note.knownToNode && note.fate != Fate::Noted;
  });
  if (effect == trace.notes.end() || arrow.address.signal->role != SignalRole::Main) return arrow.label;
  return text("{} {}", arrow.label, effect->label);
}

void callOutAttempt(RunDrawing& drawing, const Arrow& arrow, QPointF tip) {
  const QString words =
      translated("{}: attempt {}", describeCall(*drawing.trace, arrow), describePath(arrow.address.name.path));
  requestCallout(drawing, tip, words, Ink::First, priority::kSelectedCall, Onset{});
}

/// The second copy of a message cannot be dropped, and one that some other fault lost cannot be restored.
bool canDropOrRestore(const RunDrawing& drawing, const Arrow& arrow) {
  if (!drawing.canEdit() || arrow.duplicatedBy >= 0) return false;
  const std::vector<Fault>& faults = drawing.run.scenario.faults;
  // An out-of-date trace may name a fault that has since been deleted.
  const bool isLostByFault = arrow.lostBy >= 0 && arrow.lostBy < std::ssize(faults);
  return !isLostByFault || faults[arrow.lostBy].kind == FaultKind::Drop;
}

/// To the right of the arrow's middle, or to its left if there is no room there.
void drawDropButton(RunDrawing& drawing, const Arrow& arrow, QPointF middle) {
  QRectF rect({}, drop_button::kSize);
  rect.moveCenter(middle + QPointF(drop_button::kCentreFromArrow, 0));
  if (rect.right() > drawing.scale.right) rect.translate(-2 * drop_button::kCentreFromArrow, 0);
  const auto& button = rowFor(kTimelineButtons, TimelineButton::Drop);
  const bool hovered = drawing.addTarget(
      {.kind = Target::Kind::Button, .key = button.name, .rect = rect, .tip = translated("Or press D")});
  drawing.labels.reserve(rect);
  const double tint = hovered ? drop_button::kHoveredTint : drop_button::kTint;
  drawing.scene.add(Box{.rect = rect, .fill = {Ink::Bad, tint}, .stroke = {Ink::Bad}, .radius = rect.height() / 2});
  const QString words = arrow.lostBy >= 0 ? translated("Restore") : translated(button.label);
  drawing.scene.write(rect.center(), words, drop_button::kText, Ink::Bad, Qt::AlignHCenter);
}

}  // namespace

void drawSelectedArrow(RunDrawing& drawing) {
  if (!drawing.hasSelection()) return;
  const Arrow* arrow = drawing.options.selection.arrowIn(*drawing.trace);
  if (!arrow || !isInView(drawing, *arrow)) return;
  const QLineF path = clipped(pathOf(drawing, *arrow), drawing.scale.left, drawing.scale.right);
  if (drawing.hasSelectedCall()) callOutAttempt(drawing, *arrow, path.p2());
  if (canDropOrRestore(drawing, *arrow)) drawDropButton(drawing, *arrow, path.center());
}

}  // namespace faultline
