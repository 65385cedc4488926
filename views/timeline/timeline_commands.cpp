// The timeline's menus and keys: all that a drag can do, without one.
#include <QContextMenuEvent>
#include <QMenu>

#include "model/analysis/sweep.h"
#include "views/timeline/details.h"
#include "views/timeline/measures.h"
#include "views/timeline/timeline_view.h"
#include "views/words.h"

namespace faultline {
namespace {

using namespace measures;
using Kind = Target::Kind;

/// The Up and Down keys skip an arrow's head, since its arrow stands for it.
bool takesKeyFocus(const Target& target) {
  if (target.kind == Kind::Lane || target.kind == Kind::Arrow || target.kind == Kind::Note) return true;
  return target.edits() && target.kind != Kind::ArrowHead;
}

/// Run by run, and within a run, what can be dragged comes first.
std::vector<Target> keyFocusOrder(const Scene& scene) {
  std::vector<Target> stops;
  std::ranges::copy_if(scene.targets, std::back_inserter(stops), takesKeyFocus);
  std::ranges::stable_sort(stops, {}, [](const Target& target) { return std::pair(target.runIndex, !target.edits()); });
  return stops;
}

/// A round length of time, in pixels.
double pixelsPerKey(const TimeScale& scale, Qt::KeyboardModifiers keys) {
  const double roughly = keys & Qt::ShiftModifier ? drag::kKeyStepWithShift : drag::kKeyStep;
  return roundStep(scale.secondsPerPixel() * roughly) / scale.secondsPerPixel();
}

}  // namespace

void TimelineView::addLaneActions(QMenu& menu, const Target& target, TrueTime at) {
  const Scenario scenario = runOf(target).scenario;
  const std::vector<NodeSpec> nodes = scenario.nodes();
  const NodeId node = target.index;
  const auto addFaultAction = [&](const QString& words, FaultKind kind, NodeId peer, TrueTime from) {
    menu.addAction(words, this, [=, this, runIndex = target.runIndex] {
      apply(runIndex, withNodeFault(scenario, kind, node, peer, from, newFaultLength()));
    });
  };
  for (const FaultKindSpec& spec : faultKinds()) {
    if (!spec.has("node")) continue;
    const TrueTime from = spec.shape == FaultShape::Instant ? TrueTime{} : at;
    addFaultAction(translated(spec.label), spec.kind, node, from);
  }
  addFaultAction(translated("Clock step here"), FaultKind::Skew, node, at);
  for (const Lanes::Lane& other : lanes_[target.runIndex].all()) {
    if (other.node != node)
      addFaultAction(translated("Partition from {}", nodes[other.node].label), FaultKind::Partition, other.node, at);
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
      apply(runIndex, withMessageFault(scenario, kind, arrow, copy, newFaultLength()));
    });
  }
}

void TimelineView::addEditActions(QMenu& menu, const Target& target, QPointF at) {
  if (target.kind == Kind::Lane) {
    const Duration grain = std::max(Duration(1ns), menu_fault::kStartGrain.of(newFaultLength()));
    addLaneActions(menu, target, TrueTime{scale_.time(at.x()).time_since_epoch() / grain * grain});
  }
  if (const Arrow* arrow = selectedArrow()) addArrowActions(menu, target.runIndex, *arrow);
  if (options_.selection.fault >= 0)
    menu.addAction(translated("Delete this fault"), this, &TimelineView::removeSelectedFault);
  if (target.kind == Kind::Pin) {
    const std::string listKey = target.key.substr(0, target.key.find('.'));
    const Scenario without = withoutRecord(runOf(target).scenario, listKey, target.index);
    menu.addAction(translated("Delete"), this, [this, without, index = target.runIndex] { apply(index, {without}); });
  }
}

QMenu* TimelineView::menuFor(const Target& target, QPointF at) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  selectTarget(target);
  if (runOf(target).editable && runSet_->viewpoint == kNoNode) addEditActions(*menu, target, at);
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
  const Target target = byKey ? *focused : scene().targetAt(at);
  menuFor(target, at)->popup(mapToGlobal((at * scale()).toPoint()));
}

void TimelineView::moveKeyFocus(int direction) {
  const std::vector<Target> stops = keyFocusOrder(scene());
  if (stops.empty()) return;
  const auto focused = std::ranges::find_if(stops, [this](const Target& target) { return target.is(keyFocus_); });
  if (focused == stops.end()) {
    keyFocus_ = direction > 0 ? stops.front() : stops.back();
  } else {
    const auto count = std::ssize(stops);
    keyFocus_ = stops[(focused - stops.begin() + direction + count) % count];
  }
  setAccessibleDescription(describeTarget(runOf(keyFocus_), keyFocus_, runSet_->viewpoint));
  selectTarget(keyFocus_);
}

const Target* TimelineView::targetToNudge() const {
  const std::vector<Target>& targets = scene().targets;
  Target wanted = keyFocus_;
  if (wanted.kind == Kind::Arrow) wanted.kind = Kind::ArrowHead;
  if (wanted.kind == Kind::None && options_.selection.fault >= 0)
    wanted = {.kind = Kind::FaultBody, .index = options_.selection.fault, .runIndex = options_.selection.runIndex};
  const auto target =
      std::ranges::find_if(targets, [&](const Target& each) { return each.is(wanted) && each.edits(); });
  return target == targets.end() ? nullptr : &*target;
}

void TimelineView::nudge(int direction, Qt::KeyboardModifiers keys) {
  const Target* target = targetToNudge();
  if (!target) {
    setRange(panned(options_.range, direction * pan::kPerKey.of(options_.range.length())));
    return;
  }
  const double pixels = target->kind == Kind::Counter ? counter::kPixelsPerCount : pixelsPerKey(scale_, keys);
  const Drag drag(runOf(*target), *target, scale_);
  apply(drag.runIndex(), drag.moved(direction * pixels));
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
  if (!runSet_) return;
  switch (event->key()) {
    case Qt::Key_Up: return moveKeyFocus(-1);
    case Qt::Key_Down: return moveKeyFocus(1);
    case Qt::Key_Left: return nudge(-1, event->modifiers());
    case Qt::Key_Right: return nudge(1, event->modifiers());
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoomBy(zoom::kInFactor);
    case Qt::Key_Minus: return zoomBy(zoom::kOutFactor);
    case Qt::Key_0: return fit();
    case Qt::Key_D: return toggleDrop();
    case Qt::Key_Delete:
    case Qt::Key_Backspace: return removeSelectedFault();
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
