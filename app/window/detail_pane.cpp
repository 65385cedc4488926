#include "app/window/detail_pane.h"

#include "app/export/figure.h"
#include "model/run/simulation.h"
#include "views/charts/exhibit_view.h"
#include "views/panels/event_table.h"
#include "views/panels/search_panel.h"
#include "views/panels/summaries.h"
#include "views/panels/widgets.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr std::size_t kMostExhibits = 3;

bool isQuickToExplain(const Run& run) {
  return run.outcome->events < 300 && run.scenario.faults.size() < 10 && run.scenario.seeds == 1;
}

}  // namespace

DetailPane::DetailPane(Session& session, Playback& playback, QWidget* parent)
    : QTabWidget(parent),
      session_(session),
      playback_(playback),
      matrix_(new SceneView),
      nodes_(new ScrollingScene([this](const QRectF& room) {
        return session_.runSet() ? layOutNodes(selectedRun(), playback_.playhead(), room) : Scene{};
      })),
      events_(new EventTable),
      why_(new ScrollingScene(
          [this](const QRectF& room) { return explanation_ ? layOutExplanation(*explanation_, room) : Scene{}; })),
      search_(new SearchPanel) {
  matrix_->setObjectName("matrix");
  matrix_->setAccessibleName(translated("Safety and liveness matrix"));
  matrix_->setComposer([this](const QRectF& room) {
    return session_.runSet()
               ? layOutMatrix(matrixEntries_, session_.runSet()->main(), room, session_.runSet()->outOfDate)
               : Scene{};
  });
  addTab(matrix_, translated("Matrix"));
  for (std::size_t i = 0; i < kMostExhibits; ++i) {
    exhibits_.push_back(new ExhibitView(session.document(), i));
    addTab(exhibits_.back(), {});
    connect(exhibits_.back(), &ExhibitView::momentPicked, this, &DetailPane::momentPicked);
  }
  addTab(nodes_, translated("Nodes"));
  addTab(events_, translated("Events"));
  addTab(why_, translated("Why"));
  addTab(search_, translated("Break it"));
  nodes_->setAccessibleName(translated("The nodes' clocks, memory and disks"));
  why_->setAccessibleName(translated("Why"));

  connect(matrix_, &SceneView::buttonClicked, this, &DetailPane::scenarioChosen);
  connect(events_, &EventTable::stepChosen, &playback, &Playback::moveTo);
  connect(search_, &SearchPanel::searchAsked, this, &DetailPane::breakIt);
  connect(&session.document(), &Document::replaced, this, [this] {
    const Lab& lab = *session_.document().scenario().lab;
    searcher_.cancel();
    search_->setLab(lab);
    searched_.reset();
    matrixEntries_ = lab.showsMatrix ? matrixOf(lab) : std::vector<MatrixEntry>{};
    selection_ = {};
    justOpened_ = true;
  });
  connect(&searcher_, &Worker::busyChanged, this, [this] {
    if (!searcher_.isBusy() && search_->report() == translated("Searching…"))
      search_->setReport(translated("The search was cancelled."));
  });
  connect(&session, &Session::runSetChanged, this, [this] {
    syncTabs();
    refresh();
  });
  connect(this, &QTabWidget::currentChanged, this, &DetailPane::refresh);
  connect(&playback, &Playback::moved, this, &DetailPane::refreshMoment);
}

const Run& DetailPane::selectedRun() const {
  const std::vector<Run>& runs = session_.runSet()->runs;
  return runs[selection_.runIndex < std::ssize(runs) ? selection_.runIndex : 0];
}

void DetailPane::setSelection(const Selection& selection) {
  selection_ = selection;
  refresh();
}

void DetailPane::showNodes() {
  if (currentIndex() < indexOf(nodes_)) setCurrentWidget(nodes_);
}

void DetailPane::showFirst() {
  int first = 0;
  while (!isTabVisible(first)) ++first;
  setCurrentIndex(first);
}

bool DetailPane::showsWhy() const { return currentWidget() == why_; }

void DetailPane::toggleWhy() {
  justOpened_ = false;
  showsWhy() ? showFirst() : setCurrentWidget(why_);
}

void DetailPane::syncTabs() {
  const RunSet& runSet = *session_.runSet();
  const Lab& lab = *runSet.main().scenario.lab;
  const bool reveals = session_.revealsOutcome();
  const QWidget* before = currentWidget();
  const auto show = [this](QWidget* page, bool visible) {
    if (isTabVisible(indexOf(page)) != visible) setTabVisible(indexOf(page), visible);
  };
  show(matrix_, reveals && lab.showsMatrix);
  for (std::size_t i = 0; i < exhibits_.size(); ++i) {
    const bool exists =
        runSet.main().outcome && i < runSet.main().outcome->exhibits.size() && !(i == 0 && lab.leadsWithPlot);
    const QString name = exists ? translated(runSet.main().outcome->exhibits[i].tab) : QString();
    if (tabText(indexOf(exhibits_[i])) != name) setTabText(indexOf(exhibits_[i]), name);
    show(exhibits_[i], reveals && exists);
  }
  show(why_, reveals);
  show(search_, reveals);
  if (before != currentWidget() || !isTabVisible(currentIndex()) ||
      (reveals && runSet.main().outcome && std::exchange(justOpened_, false)))
    showFirst();
  if (searched_ && !sameCauses(*searched_, runSet.main().scenario)) {
    searcher_.cancel();
    searched_.reset();
    search_->setReport(translated("The scenario has changed since the last search."));
  }
}

void DetailPane::refresh() {
  if (!session_.runSet()) return;
  for (ExhibitView* exhibit : exhibits_) exhibit->setRunSet(session_.runSet());
  matrix_->invalidate();
  refreshMoment();
  explain();
}

void DetailPane::refreshMoment() {
  if (!session_.runSet()) return;
  nodes_->refresh();
  const Run& run = selectedRun();
  events_->setRun(
      currentWidget() == events_ && run.outcome && !session_.runSet()->outOfDate ? run.outcome->trace : nullptr,
      playback_.playhead());
}

void DetailPane::setExplanation(std::shared_ptr<const Explanation> explanation) {
  explanation_ = std::move(explanation);
  QStringList sentences;
  for (const Explanation::Item& item : explanation_ ? explanation_->items : std::vector<Explanation::Item>{})
    sentences << translated("{}.", item.sentence);
  why_->setAccessibleDescription(sentences.join(' '));
  why_->refresh();
  emit explanationChanged(explanation_);
}

void DetailPane::explain() {
  const bool wanted = isVisible() && showsWhy() && session_.revealsOutcome() && !session_.runSet()->outOfDate &&
                      selectedRun().outcome->finished();
  const decltype(explained_) subject{wanted ? selectedRun().outcome : nullptr, wanted ? selection_.step : 0};
  if (std::exchange(explained_, subject) == subject) return;
  explainer_.cancel();
  if (!wanted) return setExplanation(nullptr);
  const auto explanation = [run = selectedRun(), step = selection_.step](const Job& job) {
    const std::vector<Finding>& findings = run.outcome->findings;
    const auto finding = std::ranges::find_if(
        findings, [step](const Finding& each) { return each.step == step && each.verdict == Verdict::Violated; });
    if (step == 0) return explainRun(run.scenario, *run.outcome, job);
    if (finding == findings.end()) return explainEvent(run.scenario, step, job);
    return explainViolation(run.scenario, static_cast<std::size_t>(finding - findings.begin()), *finding, job);
  };
  if (isQuickToExplain(selectedRun())) return setExplanation(std::make_shared<const Explanation>(explanation(Job())));
  setExplanation(nullptr);
  explainer_.start([this, explanation](Job& job, const Worker::Deliver& deliver) {
    deliver([this, found = std::make_shared<const Explanation>(explanation(job))] { setExplanation(found); });
  });
}

void DetailPane::breakIt() {
  setCurrentWidget(search_);
  search_->setReport(translated("Searching…"));
  searched_ = session_.document().scenario();
  searcher_.start([this, scenario = *searched_, plan = search_->plan()](Job& job, const Worker::Deliver& deliver) {
    SearchResult result = search(scenario, plan, job);
    Text report = describeSearch(result, plan);
    // Asking to break what is broken already means: how little would it take?
    if (result.kind == SearchResult::Kind::Found && result.faultsAdded == 0 && !scenario.faults.empty()) {
      Scenario calm = scenario;
      calm.faults.clear();
      result = search(calm, plan, job);
      report = text("It was broken already, so this search began with no faults. {}", describeSearch(result, plan));
    }
    deliver([this, result, report] {
      search_->setReport(translated(report));
      if (result.kind != SearchResult::Kind::Found || sameCauses(result.scenario, *searched_) ||
          session_.document().isDragging())
        return;
      searched_ = result.scenario;
      session_.document().change({asCounterexample(result)});
    });
  });
}

}  // namespace faultline
