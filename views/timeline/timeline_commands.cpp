// The timeline's menus and keys: all that a drag can do, without one.
#include <QContextMenuEvent>
#include <QMenu>

#include "model/analysis/sweep.h"
#include "views/timeline/details.h"
#include "views/timeline/timeline_view.h"
#include "views/words.h"

namespace faultline {

using Kind = Target::Kind;

void TimelineView::addLaneActions(QMenu& menu, const Target& target, TrueTime at) {
  const Scenario scenario = runOf(target).scenario;
  const std::vector<NodeSpec> nodes = scenario.nodes();
  const NodeId node = target.index;
  const auto offer = [&](const QString& words, FaultKind kind, NodeId peer, TrueTime from) {
    menu.addAction(words, this, [=, this, runIndex = target.runIndex] {
      apply(runIndex, withNodeFault(scenario, kind, node, peer, from, handyLength()));
    });
  };
  for (const FaultKindSpec& spec : faultKinds()) {
    if (spec.has("node"))
      offer(translated(spec.label), spec.kind, node, spec.shape == FaultShape::Instant ? TrueTime{} : at);
  }
  offer(translated("Clock step here"), FaultKind::Skew, node, at);
  for (const Lanes::Lane& other : lanes_[target.runIndex].all()) {
    if (other.node != node)
      offer(translated("Partition from {}", nodes[other.node].label), FaultKind::Partition, other.node, at);
  }
  for (const Handle& handle : scenario.handles()) {
    if (handle.kind != Handle::Kind::Pins || handle.node != node) continue;
    menu.addAction(translated("Add a {} here", handle.singular), this, [=, this, runIndex = target.runIndex] {
      apply(runIndex, {withRecordAt(scenario, handle.key, nodes[node].name, at)});
    });
  }
  menu.addSeparator();
  menu.addAction(translated("See through {}'s eyes", nodes[node].label), this,
                 [this, node] { emit viewpointChosen(node); });
}

void TimelineView::addArrowActions(QMenu& menu, int runIndex, const Arrow& arrow) {
  if (arrow.lostBy >= 0) return;
  const Scenario& scenario = runSet_->runs[runIndex].scenario;
  const int copy = copyToName(*runSet_->runs[runIndex].trace(), arrow);
  for (const FaultKindSpec& spec : faultKinds()) {
    if (spec.shape != FaultShape::Message) continue;
    menu.addAction(translated(spec.label), this, [=, this, kind = spec.kind] {
      apply(runIndex, withMessageFault(scenario, kind, arrow, copy, handyLength()));
    });
  }
}

QMenu* TimelineView::menuFor(const Target& target, QPointF at) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  pick(target);
  const Run& run = runOf(target);
  if (run.editable && runSet_->viewpoint == kNoNode) {
    const Duration grain = std::max(Duration(1ns), handyLength() / 10);
    if (target.kind == Kind::Lane)
      addLaneActions(*menu, target, TrueTime{scale_.time(at.x()).time_since_epoch() / grain * grain});
    if (const Arrow* arrow = pickedArrow()) addArrowActions(*menu, target.runIndex, *arrow);
    if (options_.selection.fault >= 0)
      menu->addAction(translated("Delete this fault"), this, &TimelineView::removePicked);
    if (target.kind == Kind::Pin) {
      const Scenario without = withoutRecord(run.scenario, target.key.substr(0, target.key.find('.')), target.index);
      menu->addAction(translated("Delete"), this,
                      [this, without, index = target.runIndex] { apply(index, {without}); });
    }
  }
  if (runSet_->viewpoint != kNoNode)
    menu->addAction(translated("See the whole truth"), this, [this] { emit viewpointChosen(kNoNode); });
  if (options_.selection.step != 0 && runSet_->viewpoint == kNoNode)
    menu->addAction(translated("Why did this happen?"), this, &TimelineView::whyAsked);
  menu->addAction(translated("Show the whole run"), this, &TimelineView::fit);
  return menu;
}

void TimelineView::contextMenuEvent(QContextMenuEvent* event) {
  if (!runSet_ || drag_) return;
  const auto focused = std::ranges::find_if(scene().targets, [this](const Target& each) { return each.is(keyFocus_); });
  const bool byKey = event->reason() == QContextMenuEvent::Keyboard && focused != scene().targets.end();
  const QPointF at = byKey ? focused->rect.center() : logical(event->pos());
  menuFor(byKey ? Target(*focused) : scene().targetAt(at), at)->popup(mapToGlobal((at * scale()).toPoint()));
}

void TimelineView::pickNext(int direction) {
  std::vector<Target> stops;
  for (const Target& target : scene().targets) {
    if (target.kind == Kind::Lane || target.kind == Kind::Arrow || target.kind == Kind::Note ||
        (target.edits() && target.kind != Kind::ArrowHead))
      stops.push_back(target);
  }
  if (stops.empty()) return;
  std::ranges::stable_sort(stops, {}, [](const Target& target) { return std::pair(target.runIndex, !target.edits()); });
  const auto count = std::ssize(stops);
  const auto here =
      std::ranges::find_if(stops, [this](const Target& target) { return target.is(keyFocus_); }) - stops.begin();
  keyFocus_ = stops[here == count ? (direction > 0 ? 0 : count - 1) : (here + direction + count) % count];
  setAccessibleDescription(describeTarget(runOf(keyFocus_), keyFocus_, runSet_->viewpoint));
  pick(keyFocus_);
}

void TimelineView::nudge(int direction, Qt::KeyboardModifiers keys) {
  const std::vector<Target>& targets = scene().targets;
  Target wanted = keyFocus_;
  if (wanted.kind == Kind::Arrow) wanted.kind = Kind::ArrowHead;
  if (wanted.kind == Kind::None && options_.selection.fault >= 0)
    wanted = {.kind = Kind::FaultBody, .index = options_.selection.fault, .runIndex = options_.selection.runIndex};
  const auto target =
      std::ranges::find_if(targets, [&](const Target& each) { return each.is(wanted) && each.edits(); });
  if (target == targets.end()) return setRange(panned(options_.range, direction * options_.range.length() / 8));
  const double step =
      roundStep(scale_.secondsPerPixel() * (keys & Qt::ShiftModifier ? 50 : 8)) / scale_.secondsPerPixel();
  const int runIndex = target->runIndex;
  apply(runIndex, Drag(runOf(*target), *target, scale_)
                      .moved(direction * (target->kind == Kind::Counter ? kPixelsPerCount : step)));
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
  if (!runSet_) return;
  switch (event->key()) {
    case Qt::Key_Up: return pickNext(-1);
    case Qt::Key_Down: return pickNext(1);
    case Qt::Key_Left: return nudge(-1, event->modifiers());
    case Qt::Key_Right: return nudge(1, event->modifiers());
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoomBy(0.5);
    case Qt::Key_Minus: return zoomBy(2);
    case Qt::Key_0: return fit();
    case Qt::Key_D: return toggleDrop();
    case Qt::Key_Delete:
    case Qt::Key_Backspace: return removePicked();
    case Qt::Key_Return:
    case Qt::Key_Enter: {
      QContextMenuEvent request(QContextMenuEvent::Keyboard, rect().center(), mapToGlobal(rect().center()));
      return contextMenuEvent(&request);
    }
    case Qt::Key_Escape:
      keyFocus_ = {};
      select({});
      return event->ignore();
    default: return event->ignore();
  }
}

}  // namespace faultline
