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
  constexpr std::int64_t kFewEvents = 300;
  constexpr std::size_t kFewFaults = 10;
  return run.outcome->events < kFewEvents && run.scenario.faults.size() < kFewFaults && run.scenario.seeds == 1;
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
               ? layOutMatrix(matrixEntries_, session_.runSet()->main(), room, !session_.runSet()->isFinal())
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
  connect(&searcher_, &Worker::stopped, this, [this] { search_->setReport(translated("The search was cancelled.")); });
  connect(&explainer_, &Worker::stopped, this, [this] {
    const Explanation none{.aboutFaults = "The explanation was cancelled. Leave this tab and come back to ask again."};
    setExplanation(std::make_shared<const Explanation>(none));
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
  if (showsWhy()) return showFirst();
  setCurrentWidget(why_);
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
  const bool hasFirstResult = justOpened_ && reveals && runSet.main().outcome;
  if (hasFirstResult) justOpened_ = false;
  if (hasFirstResult || before != currentWidget() || !isTabVisible(currentIndex())) showFirst();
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
  refreshExplanation();
}

void DetailPane::refreshMoment() {
  if (!session_.runSet()) return;
  nodes_->refresh();
  const Run& run = selectedRun();
  const bool listsEvents = currentWidget() == events_ && session_.runSet()->isFinal();
  events_->setRun(listsEvents ? run.outcome->trace : nullptr, playback_.playhead());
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

void DetailPane::refreshExplanation() {
  const bool wanted = isVisible() && showsWhy() && session_.revealsOutcome() && session_.runSet()->isFinal() &&
                      selectedRun().outcome->finished();
  const Subject subject = wanted ? Subject{selectedRun().outcome, selection_.step} : Subject{};
  if (subject == explained_) return;
  explained_ = subject;
  explainer_.cancel();
  if (!wanted) return setExplanation(nullptr);

  const Run& run = selectedRun();
  if (isQuickToExplain(run)) {
    const Job job;
    return setExplanation(
        std::make_shared<const Explanation>(allAtOnce(explain(run.scenario, *run.outcome, subject.step, job))));
  }
  setExplanation(nullptr);
  explainer_.start([this, run, step = subject.step](Job& job, const Worker::Deliver& deliver) -> Resumable<> {
    Explanation found = co_await explain(run.scenario, *run.outcome, step, job);
    deliver([this, shared = std::make_shared<const Explanation>(std::move(found))] { setExplanation(shared); });
  });
}

void DetailPane::breakIt() {
  setCurrentWidget(search_);
  search_->setReport(translated("Searching…"));
  searched_ = session_.document().scenario();
  searcher_.start(
      [this, scenario = *searched_, plan = search_->plan()](Job& job, const Worker::Deliver& deliver) -> Resumable<> {
        const BreakingSearch answer = co_await searchToBreak(scenario, plan, job);
        deliver([this, answer] { showSearch(answer); });
      });
}

void DetailPane::showSearch(const BreakingSearch& answer) {
  search_->setReport(translated(answer.report));
  const SearchResult& result = answer.result;
  const bool foundAnother = result.kind == SearchResult::Kind::Found && !sameCauses(result.scenario, *searched_);
  if (!foundAnother || session_.document().isDragging()) return;
  searched_ = result.scenario;
  session_.document().change({asCounterexample(result)});
}

}  // namespace faultline
