#include "views/charts/sweep_view.h"

#include <QKeyEvent>

#include "views/words.h"

namespace faultline {
namespace {

constexpr double kSteps = 400;

double grainOf(Field::Range range) { return roundStep((range.most - range.least) / kSteps); }

}  // namespace

SweepView::SweepView(Editor& editor, QWidget* parent) : SceneView(parent), editor_(editor) {
  setFocusPolicy(Qt::StrongFocus);
}

void SweepView::setScenario(const Scenario& scenario) {
  scenario_ = scenario;
  invalidate();
}

void SweepView::setResult(Result result) {
  result_ = std::move(result);
  chart_.data = result_.chart;
  outOfDate_ = false;
  setAccessibleName(chart_.data ? chart_.data->title : translated("Map of the verdict"));
  invalidate();
}

void SweepView::setOutOfDate(bool outOfDate) {
  outOfDate_ = outOfDate;
  invalidate();
}

const PlotArea& SweepView::area() const {
  scene();
  return area_;
}

bool SweepView::fitsScenario() const {
  return result_.lab && result_.lab == scenario_.lab && fieldAt(scenario_, result_.choice.against) &&
         (!result_.map || fieldAt(scenario_, result_.choice.alsoAgainst));
}

Scene SweepView::compose(const QRectF& room) const {
  Scene scene;
  const double opacity = outOfDate_ ? 0.3 : 1;
  if (!fitsScenario()) {
    if (outOfDate_) scene.write(room.center(), translated("Running…"), {13}, Ink::Muted, Qt::AlignHCenter);
  } else if (result_.map) {
    area_ = layOutMap(scene, *result_.map, scenario_, result_.choice, room, opacity);
  } else {
    area_ = layOutSweep(scene, chart_, valueAt(scenario_, result_.choice.against), room, true, opacity);
  }
  return scene;
}

QString SweepView::tipFor(const Target& target, QPointF at) const {
  if (target.kind != Target::Kind::Marker || outOfDate_) return target.tip;
  return result_.map ? readOff(*result_.map, scenario_, result_.choice, area_.data(at))
                     : readOff(*chart_.data, area_.data(at).x());
}

void SweepView::moveTo(const Scenario& from, QPointF data) {
  const auto set = [](Scenario scenario, const std::string& key, double value, Field::Range range) {
    const auto field = fieldAt(scenario, key);
    if (!field) return scenario;
    return edited(std::move(scenario), key,
                  field->at(std::clamp(std::round(value / grainOf(range)) * grainOf(range), range.least, range.most)));
  };
  Scenario next = set(from, result_.choice.against, data.x(), areaAtPress_.x);
  if (result_.map) next = set(std::move(next), result_.choice.alsoAgainst, data.y(), areaAtPress_.y);
  editor_.preview(0, std::move(next), {});
}

void SweepView::clicked(const Target& target, QPointF at) {
  dragBegan(target, {});
  dragged({at, at});
  dragEnded(false);
}

void SweepView::dragBegan(const Target& target, const Pointer&) {
  if (target.kind == Target::Kind::Marker && fitsScenario()) dragStart_ = scenario_;
  areaAtPress_ = area();
}

void SweepView::dragged(const Pointer& pointer) {
  if (dragStart_) moveTo(*dragStart_, areaAtPress_.data(pointer.at));
}

void SweepView::hideEvent(QHideEvent* event) {
  chart_ = Chart::forScreen(chart_.data);  // without its picture, which is megabytes
  SceneView::hideEvent(event);
}

void SweepView::dragEnded(bool cancelled) {
  if (std::exchange(dragStart_, std::nullopt)) cancelled ? editor_.cancel() : editor_.commit();
}

void SweepView::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  const QPointF direction((key == Qt::Key_Right) - (key == Qt::Key_Left),
                          result_.map ? (key == Qt::Key_Up) - (key == Qt::Key_Down) : 0);
  if (direction.isNull() || !fitsScenario()) return event->ignore();
  areaAtPress_ = area();
  const auto stepped = [this](const std::string& name, double way, Field::Range range) {
    const double step = std::max(10 * grainOf(range), fieldAt(scenario_, name)->type == Field::Type::Count ? 1.0 : 0.0);
    return valueAt(scenario_, name).number().value_or(range.most) + way * step;
  };
  moveTo(Scenario(scenario_), {stepped(result_.choice.against, direction.x(), area_.x),
                               result_.map ? stepped(result_.choice.alsoAgainst, direction.y(), area_.y) : 0});
  editor_.commit();
}

}  // namespace faultline
