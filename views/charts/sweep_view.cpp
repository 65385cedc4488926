#include "views/charts/sweep_view.h"

#include <QKeyEvent>

#include "views/words.h"

namespace faultline {
namespace {

/// The marker moves in round steps, about this many across the chart.
constexpr double kGrainsAcross = 400;
constexpr double kGrainsPerKey = 10;
constexpr double kStaleChartOpacity = 0.3;

double grainOf(Field::Range range) { return roundStep((range.most - range.least) / kGrainsAcross); }

/// The scenario with one key at the round value that is nearest to `value`, within the range.
Scenario withRoundValue(Scenario scenario, const std::string& key, double value, Field::Range range) {
  const auto field = fieldAt(scenario, key);
  if (!field) return scenario;
  const double grain = grainOf(range);
  const double rounded = std::clamp(std::round(value / grain) * grain, range.least, range.most);
  return edited(std::move(scenario), key, field->at(rounded));
}

/// The key's value after one press of an arrow key. `direction` is 1, -1, or 0 for an arrow along the other axis.
double steppedValue(const Scenario& scenario, const std::string& key, int direction, Field::Range range) {
  double step = kGrainsPerKey * grainOf(range);
  if (fieldAt(scenario, key)->type == Field::Type::Count) step = std::max(step, 1.0);
  return valueAt(scenario, key).number().value_or(range.most) + direction * step;
}

/// In the chart's terms, where up is positive.
QPoint directionOf(int key) {
  switch (key) {
    case Qt::Key_Left: return {-1, 0};
    case Qt::Key_Right: return {1, 0};
    case Qt::Key_Down: return {0, -1};
    case Qt::Key_Up: return {0, 1};
    default: return {};
  }
}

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
  scene();  // lays it out, if that is due
  return area_;
}

bool SweepView::fitsScenario() const {
  return result_.lab && result_.lab == scenario_.lab && fieldAt(scenario_, result_.choice.against) &&
         (!result_.map || fieldAt(scenario_, result_.choice.alsoAgainst));
}

Scene SweepView::compose(const QRectF& room) const {
  Scene scene;
  const double opacity = outOfDate_ ? kStaleChartOpacity : kOpaque;
  if (!fitsScenario()) {
    if (outOfDate_) scene.write(room.center(), translated("Running…"), TextStyle{}, Ink::Muted, Qt::AlignHCenter);
  } else if (result_.map) {
    area_ = layOutMap(scene, *result_.map, scenario_, result_.choice, room, opacity);
  } else {
    area_ = layOutSweep(scene, chart_, valueAt(scenario_, result_.choice.against), room, /*interactive=*/true, opacity);
  }
  return scene;
}

QString SweepView::tipFor(const Target& target, QPointF at) const {
  if (target.kind != Target::Kind::Marker || outOfDate_) return target.tip;
  return result_.map ? readOff(*result_.map, scenario_, result_.choice, area_.data(at))
                     : readOff(*chart_.data, area_.data(at).x());
}

void SweepView::moveTo(const Scenario& from, QPointF data) {
  Scenario next = withRoundValue(from, result_.choice.against, data.x(), areaAtPress_.x);
  if (result_.map) next = withRoundValue(std::move(next), result_.choice.alsoAgainst, data.y(), areaAtPress_.y);
  editor_.preview(/*runIndex=*/0, std::move(next), {});
}

void SweepView::clicked(const Target& target, QPointF at) {
  // A click is a drag that ends where it began.
  const Pointer pointer{.from = at, .at = at};
  dragBegan(target, pointer);
  dragged(pointer);
  dragEnded(/*cancelled=*/false);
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
  if (!dragStart_) return;
  dragStart_.reset();
  if (cancelled) {
    editor_.cancel();
  } else {
    editor_.commit();
  }
}

void SweepView::keyPressEvent(QKeyEvent* event) {
  QPoint direction = directionOf(event->key());
  if (!result_.map) direction.setY(0);
  if (direction.isNull() || !fitsScenario()) {
    event->ignore();
    return;
  }
  areaAtPress_ = area();
  QPointF next(steppedValue(scenario_, result_.choice.against, direction.x(), area_.x), 0);
  if (result_.map) next.setY(steppedValue(scenario_, result_.choice.alsoAgainst, direction.y(), area_.y));
  moveTo(Scenario(scenario_), next);
  editor_.commit();
}

}  // namespace faultline
