#include "app/window/sweep_pane.h"

#include <QBoxLayout>
#include <QMenu>

#include "views/panels/widgets.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr std::int64_t kSmallRun = 3000;
constexpr std::int64_t kEventsInAFrame = 12'000;

}  // namespace

SweepPane::SweepPane(Session& session, QWidget* parent) : QTabWidget(parent), session_(session) {
  addTab(new SweepView(session.document()), translated("Chart"));
  addTab(new SweepView(session.document()), translated("Map"));
  widget(0)->setObjectName("chart");
  widget(1)->setObjectName("map");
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
    for (int i = 0; i < count(); ++i) static_cast<SweepView*>(widget(i))->setResult({});
  });
  connect(&session.document(), &Document::valueMoved, this, [this](const std::string& key) {
    const auto field = fieldAt(session_.document().scenario(), key);
    if (field && field->isNumeric() && key != "seeds" && currentIndex() == 0 && field->usual.most < 1e9)
      choice_.against = key;
  });
  connect(&session, &Session::runSetChanged, this, &SweepPane::refresh);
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
  Request wanted{.scenario = now, .choice = choice_, .isMap = currentIndex() == 1};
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

std::function<SweepView::Result()> SweepPane::compute(const Request& request, int points, int halvings, Job& job) {
  const auto& [scenario, choice, across, up, isMap] = request;
  if (isMap) {
    return [request, map = std::make_shared<const VerdictMap>(verdictMap(scenario, choice, across, up, points, job))] {
      return SweepView::Result{request.choice, request.scenario.lab, nullptr, map};
    };
  }
  // The words are made later, on the interface's thread.
  return [request, curves = chartCurves(scenario, choice, across, points, halvings, job)] {
    return SweepView::Result{
        request.choice, request.scenario.lab,
        std::make_shared<const ChartData>(chartOfCurves(request.scenario, request.choice, request.across, curves))};
  };
}

void SweepPane::refresh() {
  secondAxis_->setEnabled(currentIndex() == 1);
  if (!isVisible() || !session_.runSet()) return;
  const Scenario& scenario = session_.document().scenario();
  choice_ = completed(choice_, scenario);
  view().setScenario(scenario);
  const Request wanted = request();
  if (wanted == asked_) return;
  view().setOutOfDate(true);
  const RunSet& runSet = *session_.runSet();
  if (runSet.outOfDate) {  // the run itself comes first
    asked_.reset();
    return worker_.cancel();
  }
  asked_ = wanted;

  const std::int64_t events =
      runSet.main().outcome->finished() ? runSet.main().outcome->events * scenario.seeds : kDefaultMostEvents;
  const bool isSmall = events <= kSmallRun;
  const int points = isSmall ? 60 : wanted.isMap ? 16 : 24;
  const auto runs =
      2 * std::ssize(evenAxis(*fieldAt(scenario, choice_.against), wanted.across, points).values) * scenario.seeds;
  if (!wanted.isMap && runs * events <= kEventsInAFrame * scenario.seeds && scenario.seeds == 1 &&
      scenario.faults.size() < 20) {
    Job quick;
    quick.threads = 1;
    quick.mostEvents = 3 * kEventsInAFrame / runs;
    const auto result = compute(wanted, points, 10, quick);
    if (!quick.anyRefused) {
      worker_.cancel();
      return view().setResult(result());
    }
  }
  worker_.start([this, wanted, points, isSmall](Job& job, const Worker::Deliver& deliver) {
    for (const int fineness : {points / 4, points}) {
      if (isSmall && !wanted.isMap && fineness < points) continue;
      deliver([this, wanted, isCoarse = fineness < points,
               result = compute(wanted, fineness,
                                isSmall              ? 10
                                : fineness == points ? 4
                                                     : 0,
                                job)] {
        if (wanted != asked_) return;
        view().setResult(result());
        view().setOutOfDate(isCoarse);  // its slopes may be cliffs
      });
    }
  });
}

}  // namespace faultline
