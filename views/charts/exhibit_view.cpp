#include "views/charts/exhibit_view.h"

#include "views/charts/exhibit_layout.h"
#include "views/timeline/details.h"
#include "views/words.h"

namespace faultline {

ExhibitView::ExhibitView(Editor& editor, std::size_t exhibit, QWidget* parent)
    : SceneView(parent), editor_(editor), exhibit_(exhibit) {}

void ExhibitView::setRunSet(std::shared_ptr<const RunSet> runSet) {
  if (!runSet_ || !std::ranges::equal(runSet->runs, runSet_->runs, {}, &Run::outcome, &Run::outcome))
    chart_.data.reset();
  runSet_ = std::move(runSet);
  invalidate();
}

void ExhibitView::setFocusRange(std::optional<Interval> range) {
  focus_ = range;
  invalidate();
}

TimeScale ExhibitView::timeScale() const {
  scene();  // lays it out, if that is due
  return area_.timeScale();
}

Scene ExhibitView::compose(const QRectF& room) const {
  Scene scene;
  if (!runSet_ || !runSet_->main().outcome || exhibit_ >= runSet_->main().outcome->exhibits.size()) return scene;
  const Exhibit& exhibit = runSet_->main().outcome->exhibits[exhibit_];

  if (!std::holds_alternative<Plot>(exhibit.figure)) {
    // Unlike a plot over time, it speaks of the whole run.
    if (runSet_->main().isUnderWay()) return scene;
    layOutExhibit(scene, exhibit, room);
    for (Item& item : scene.items) item.opacity = runSet_->outOfDate ? kOutOfDateOpacity : kOpaque;
    return scene;
  }
  if (!chart_.data) chart_.data = std::make_shared<const ChartData>(chartOfPlot(*runSet_, exhibit_));
  const TimeScale aligned = alignment_ ? alignment_() : TimeScale{};
  area_ = layOutPlot(scene, chart_, runSet_->main().scenario, room, &hovered(), alignment_ ? &aligned : nullptr);
  if (focus_) drawFocusFrame(scene, *focus_);
  return scene;
}

void ExhibitView::drawFocusFrame(Scene& scene, Interval focus) const {
  const QRectF& plot = area_.rect;
  const auto xOf = [&](TrueTime time) {
    return std::clamp(area_.point(toSeconds(time), 0).x(), plot.left(), plot.right());
  };
  // It is a pixel wider on each side, so that even the shortest stretch shows as a frame.
  const QRectF frame(QPointF(xOf(focus.from) - 1, plot.top()), QPointF(xOf(focus.to) + 1, plot.bottom()));
  scene.add(Box{.rect = frame, .stroke = {Ink::Text}});
}

QString ExhibitView::tipFor(const Target& target, QPointF at) const {
  if (target.kind != Target::Kind::Plot) return runSet_ ? describeTarget(runSet_->main(), target, kNoNode) : QString();
  return readOff(*chart_.data, area_.data(at).x()) + '\n' + translated("Click to see this moment message by message.");
}

void ExhibitView::clicked(const Target& target, QPointF at) {
  if (target.kind == Target::Kind::Plot || target.isFault()) emit momentPicked(timeScale().time(at.x()));
}

void ExhibitView::dragBegan(const Target&, const Pointer& pointer) {
  if (const Target target = scene().targetAt(pointer.from); target.isFault())
    drag_.emplace(Run{runSet_->main().scenario}, target, timeScale());
}

void ExhibitView::dragged(const Pointer& pointer) {
  if (!drag_) return;
  Edit edit = drag_->moved(pointer.at.x() - pointer.from.x());
  editor_.preview(/*runIndex=*/0, std::move(edit.scenario), edit.key);
}

void ExhibitView::hideEvent(QHideEvent* event) {
  chart_ = Chart::forScreen(chart_.data);  // without its picture, which is megabytes
  SceneView::hideEvent(event);
}

void ExhibitView::dragEnded(bool cancelled) {
  if (!drag_) return;
  drag_.reset();
  if (cancelled) {
    editor_.cancel();
  } else {
    editor_.commit();
  }
}

}  // namespace faultline
