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
  scene();
  return {{{}, TrueTime{fromSeconds(area_.x.most)}}, area_.rect.left(), area_.rect.right()};
}

Scene ExhibitView::compose(const QRectF& room) const {
  Scene scene;
  if (!runSet_ || !runSet_->main().outcome || exhibit_ >= runSet_->main().outcome->exhibits.size()) return scene;
  const Exhibit& exhibit = runSet_->main().outcome->exhibits[exhibit_];

  if (!std::holds_alternative<Plot>(exhibit.figure)) {
    // Unlike a plot over time, it speaks of the whole run.
    if (runSet_->main().isUnderWay()) return scene;
    layOutExhibit(scene, exhibit, room);
    for (Item& item : scene.items) item.opacity = runSet_->outOfDate ? kOutOfDateOpacity : 1;
    return scene;
  }
  if (!chart_.data) chart_.data = std::make_shared<const ChartData>(chartOfPlot(*runSet_, exhibit_));
  const TimeScale aligned = alignment_ ? alignment_() : TimeScale{};
  area_ = layOutPlot(scene, chart_, runSet_->main().scenario, room, &hovered(), alignment_ ? &aligned : nullptr);
  if (focus_) {
    const auto x = [this](TrueTime time) {
      return std::clamp(area_.point(toSeconds(time), 0).x(), area_.rect.left(), area_.rect.right());
    };
    scene.add(Box{{QPointF(x(focus_->from) - 1, area_.rect.top()), QPointF(x(focus_->to) + 1, area_.rect.bottom())},
                  {},
                  {Ink::Text, 1}});
  }
  return scene;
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
  editor_.preview(0, std::move(edit.scenario), edit.key);
}

void ExhibitView::hideEvent(QHideEvent* event) {
  chart_ = Chart::forScreen(chart_.data);  // without its picture, which is megabytes
  SceneView::hideEvent(event);
}

void ExhibitView::dragEnded(bool cancelled) {
  if (std::exchange(drag_, std::nullopt)) cancelled ? editor_.cancel() : editor_.commit();
}

}  // namespace faultline
