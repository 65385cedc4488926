#include "app/window/sweep_pane.h"

#include <QBoxLayout>
#include <QMenu>

#include "views/panels/widgets.h"
#include "views/words.h"

namespace faultline {
namespace {

/// In events, over all of its seeds.
constexpr std::int64_t kSmallRun = 3000;
constexpr Fineness kForSmallRuns{.points = 60, .halvings = 10};
constexpr Fineness kChartOfBigRuns{.points = 24, .halvings = 4};
constexpr Fineness kMapOfBigRuns{.points = 16};
/// A first, rough result has this many times fewer points along each axis.
constexpr int kRoughness = 4;

// A chart is computed at once if it is within these. Other values may give longer runs, so each is allowed a few
// times its share of the events.
constexpr std::size_t kMostFaultsAtOnce = 19;
constexpr std::int64_t kLeeway = 3;
constexpr std::int64_t kEventsInAFrame = 12'000;

}  // namespace

SweepPane::SweepPane(Session& session, QWidget* parent)
    : QTabWidget(parent),
      session_(session),
      chart_(new SweepView(session.document())),
      map_(new SweepView(session.document())) {
  addTab(chart_, translated("Chart"));
  addTab(map_, translated("Map"));
  chart_->setObjectName("chart");
  map_->setObjectName("map");
  auto* choosers = new QWidget;
  auto* row = new QHBoxLayout(choosers);
  row->setContentsMargins(0, 0, 6, 2);
  addChooser(*row, "Metric…", &ChartChoice::metric);
  addChooser(*row, "Against…", &ChartChoice::against);
  secondAxis_ = addChooser(*row, "And…", &ChartChoice::alsoAgainst);
  setCornerWidget(choosers);

  connect(this, &QTabWidget::currentChanged, this, [this] {
    asked_.reset();
    refresh();
  });
  connect(&session.document(), &Document::replaced, this, [this] {
    choice_ = {};
    asked_.reset();
    worker_.cancel();
    chart_->setResult({});
    map_->setResult({});
  });
  connect(&session.document(), &Document::valueMoved, this, [this](const std::string& key) {
    const auto field = fieldAt(session_.document().scenario(), key);
    if (field && field->isNumeric() && key != "seeds" && !showsMap() && field->usual.most < 1e9) choice_.against = key;
  });
  connect(&session, &Session::runSetChanged, this, &SweepPane::refresh);
  connect(&worker_, &Worker::stopped, this, [this] {
    asked_.reset();
    view().setResult({});
  });
}

QToolButton* SweepPane::addChooser(QLayout& layout, const char* words, std::string ChartChoice::* part) {
  QToolButton* button = makeButton(translated(words), Role::Link);
  layout.addWidget(button);
  QMenu* chooser = makeMenu(*button, [=, this](QMenu& menu) {
    const Scenario& scenario = session_.document().scenario();
    const auto offer = [&](const Text& label, const std::string& key) {
      QAction* action = menu.addAction(asCaption(translated(label)), this, [=, this] {
        choice_.*part = key;
        refresh();
      });
      action->setCheckable(true);
      action->setChecked(choice_.*part == key);
    };
    if (part != &ChartChoice::metric) {
      for (const std::string& key : numericKeys(scenario)) offer(fieldAt(scenario, key)->label, key);
      return;
    }
    for (const Metric& metric : scenario.lab->metrics) {
      if (!metric.isWord()) offer(metric.label, metric.key);
    }
  });
  popUpOnClick(*button, *chooser);
  return button;
}

void SweepPane::hideEvent(QHideEvent*) {
  if (worker_.isBusy()) asked_.reset();
  worker_.cancel();
}

SweepPane::Request SweepPane::request() const {
  const Scenario& now = session_.document().scenario();
  Request wanted{.scenario = now, .choice = choice_, .isMap = showsMap()};
  if (!wanted.isMap) wanted.choice.alsoAgainst.clear();
  const auto axis = [&](const std::string& key, Field::Range Request::* range) {
    const Field field = *fieldAt(now, key);
    const Value value = valueAt(now, key);
    wanted.*range = rangeFor(field, value);
    // Axes hold still under a drag, and afterwards change only if they must.
    if (asked_ && asked_->choice == wanted.choice) {
      const Field::Range kept = (*asked_).*range;
      const double here = value.number().value_or(kept.least);
      const bool takesItIn =
          kept.least <= std::min(here, field.usual.least) && kept.most >= std::max(here, field.usual.most);
      if (session_.document().isDragging() || takesItIn) wanted.*range = kept;
    }
    assign(wanted.scenario, key, field.at((wanted.*range).most));
  };
  axis(choice_.against, &Request::across);
  if (wanted.isMap) axis(choice_.alsoAgainst, &Request::up);
  return wanted;
}

Resumable<SweepView::Result> SweepPane::compute(const Request& request, Fineness fineness, Job& job) {
  const Scenario& scenario = request.scenario;
  SweepView::Result result{.choice = request.choice, .lab = scenario.lab};
  if (request.isMap) {
    VerdictMap map = co_await verdictMap(scenario, request.choice, request.across, request.up, fineness.points, job);
    result.map = std::make_shared<const VerdictMap>(std::move(map));
  } else {
    const std::vector<Curve> curves = co_await chartCurves(scenario, request.choice, request.across, fineness, job);
    result.chart = std::make_shared<const ChartData>(chartOfCurves(scenario, request.choice, request.across, curves));
  }
  co_return result;
}

void SweepPane::refresh() {
  secondAxis_->setEnabled(showsMap());
  if (!isVisible() || !session_.runSet()) return;
  const Scenario& scenario = session_.document().scenario();
  choice_ = completed(choice_, scenario);
  view().setScenario(scenario);
  const Request wanted = request();
  if (wanted == asked_) return;

  const RunSet& runSet = *session_.runSet();
  view().setOutOfDate(true);
  if (!runSet.isFinal()) {  // the run itself comes first
    asked_.reset();
    if (runSet.stopped) view().setResult({});
    return worker_.cancel();
  }
  asked_ = wanted;
  const Outcome& outcome = *runSet.main().outcome;
  const bool runsAreSmall = outcome.finished() && outcome.events * scenario.seeds <= kSmallRun;
  if (runsAreSmall && computeAtOnce(wanted, outcome.events)) return worker_.cancel();
  computeInBackground(wanted, runsAreSmall);
}

bool SweepPane::computeAtOnce(const Request& request, std::int64_t eventsInARun) {
  const Scenario& scenario = request.scenario;
  if (request.isMap || scenario.seeds > 1 || scenario.faults.size() > kMostFaultsAtOnce) return false;
  const Axis axis = evenAxis(*fieldAt(scenario, request.choice.against), request.across, kForSmallRuns.points);
  const std::int64_t runs = 2 * std::ssize(axis.values);  // without the guard, and with it
  if (runs * eventsInARun > kEventsInAFrame) return false;

  Job job{.mostEvents = kLeeway * kEventsInAFrame / runs};
  SweepView::Result result = allAtOnce(compute(request, kForSmallRuns, job));
  if (job.anyRefused) return false;
  view().setResult(std::move(result));
  return true;
}

void SweepPane::computeInBackground(const Request& request, bool runsAreSmall) {
  Fineness fine = kForSmallRuns;
  if (!runsAreSmall) fine = request.isMap ? kMapOfBigRuns : kChartOfBigRuns;
  const bool beginsRoughly = request.isMap || !runsAreSmall;

  worker_.start([this, request, fine, beginsRoughly](Job& job, const Worker::Deliver& deliver) -> Resumable<> {
    const auto send = [&](const SweepView::Result& result, bool isRough) {
      deliver([this, request, result, isRough] {
        if (request != asked_) return;
        view().setResult(result);
        view().setOutOfDate(isRough);  // its slopes may be cliffs
      });
    };
    if (beginsRoughly) {
      const Fineness rough{.points = fine.points / kRoughness};
      const SweepView::Result first = co_await compute(request, rough, job);
      send(first, true);
    }
    const SweepView::Result last = co_await compute(request, fine, job);
    send(last, false);
  });
}

}  // namespace faultline
