#include "app/window/workspace.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QScrollArea>
#include <QSplitter>

#include "app/platform/storage.h"
#include "app/window/detail_pane.h"
#include "app/window/lesson_pane.h"
#include "app/window/stage_bar.h"
#include "app/window/sweep_pane.h"
#include "views/charts/exhibit_view.h"
#include "views/panels/controls.h"
#include "views/panels/field_control.h"
#include "views/panels/summaries.h"
#include "views/panels/widgets.h"
#include "views/timeline/timeline_view.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr const char* kHasDragged = "has_dragged";

/// In a window narrower than this, the side panel goes under the picture.
constexpr int kLeastWidthSideBySide = 640;

}  // namespace

Workspace::Workspace(Session& session, Playback& playback, QWidget* parent)
    : QWidget(parent),
      session_(session),
      playback_(playback),
      banner_(new SceneView),
      plot_(new ExhibitView(session.document(), 0)),
      timeline_(new TimelineView(session.document())),
      details_(new DetailPane(session, playback)),
      sweeps_(new SweepPane(session)),
      lesson_(new LessonPane(session)),
      controls_(new Controls(session.document())),
      metrics_(new SceneView),
      stageBar_(new StageBar(session, *lesson_)),
      hintsAtDragging_(!platform::setting(kHasDragged).toBool()) {
  assemble();
  banner_->setComposer(
      [this](const QRectF& room) { return session_.runSet() ? layOutBanner(banner(), room, !onStage_) : Scene{}; });
  metrics_->setComposer([this](const QRectF& room) {
    return session_.revealsOutcome() ? layOutMetrics(*session_.runSet(), room.adjusted(14, 4, -12, -6)) : Scene{};
  });
  plot_->alignWith([this] {
    TimeScale scale = timeline_->timeScale();
    if (timeline_->isZoomed()) scale.range = fitted(*session_.runSet());
    return scale;
  });
  timeline_->setHint(hintsAtDragging_);

  connect(&session.document(), &Document::replaced, this, &Workspace::onOpened);
  connect(&session, &Session::runSetChanged, this, &Workspace::onRunSetChanged);
  connect(lesson_, &LessonPane::stepChanged, this, &Workspace::onStep);
  connect(lesson_, &LessonPane::solvedChanged, this, &Workspace::arrange);
  connect(&playback, &Playback::moved, this, &Workspace::showPlayhead);
  connect(banner_, &SceneView::buttonClicked, this, [this](const QString& key) {
    switch (valueNamed(Banner::kButtons, key.toStdString())) {
      case Banner::Button::RevealTruth: return session_.setViewpoint(kNoNode);
      case Banner::Button::RunAgain: return session_.runAgain();
      case Banner::Button::Why: timeline_->select({}); return toggleWhy();
    }
  });
  connect(plot_, &ExhibitView::momentPicked, timeline_, &TimelineView::zoomToMoment);
  connect(details_, &DetailPane::momentPicked, this, [this](TrueTime at) {
    const Trace* trace = session_.runSet()->main().trace();
    if (trace && trace->complete && !timeline_->isZoomed()) return playback_.moveTo(Playhead{at});
    timeline_->zoomToMoment(at);
  });
  connect(
      details_, &DetailPane::explanationChanged, this, [this](const std::shared_ptr<const Explanation>& explanation) {
        timeline_->setExplanation(explanation);
        const Trace* trace = explanation && !explanation->items.empty() ? session_.runSet()->main().trace() : nullptr;
        if (trace && !trace->complete && !timeline_->isZoomed()) timeline_->zoomToMoment(explanation->items.back().at);
      });
  connect(details_, &QTabWidget::currentChanged, this, &Workspace::arrange);
  connect(timeline_, &TimelineView::rangeChanged, this, &Workspace::onRange);
  connect(timeline_, &TimelineView::viewpointChosen, &session, &Session::setViewpoint);
  connect(timeline_, &TimelineView::playheadMoved, this,
          [this](TrueTime at) { playback_.moveTo(Playhead{std::max(at, TrueTime{})}); });
  connect(timeline_, &TimelineView::whyAsked, this, [this] {
    if (!details_->showsWhy()) toggleWhy();
  });
  connect(timeline_, &TimelineView::selectionChanged, this, [this] {
    details_->setSelection(timeline_->selection());
    controls_->setSelectedFault(timeline_->selection().fault);
  });
}

void Workspace::assemble() {
  banner_->setObjectName("verdict");
  plot_->setObjectName("plot");
  sweeps_->setObjectName("sweeps");
  plot_->setAccessibleName(translated("The run over time"));
  metrics_->setObjectName("figures");
  metrics_->setAccessibleName(translated("This run's figures"));
  metrics_->setBackground(Ink::Panel);
  const auto box = [](QBoxLayout::Direction direction, QWidget* owner,
                      std::initializer_list<std::pair<QWidget*, int>> parts) {
    auto* layout = new QBoxLayout(direction, owner);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (const auto& [part, stretch] : parts) layout->addWidget(part, stretch);
    return owner;
  };
  const auto splitter = [](Qt::Orientation orientation, QWidget* first, QWidget* second) {
    auto* both = new QSplitter(orientation);
    both->setHandleWidth(1);
    both->setChildrenCollapsible(false);
    both->addWidget(first);
    both->addWidget(second);
    return both;
  };
  for (QWidget* pane : std::initializer_list<QWidget*>{details_, sweeps_}) {
    pane->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    pane->setMinimumWidth(160);
  }
  lower_ = splitter(Qt::Horizontal, details_, sweeps_);
  lower_->setSizes({1000, 1000});
  rows_ = splitter(Qt::Vertical, box(QBoxLayout::TopToBottom, new QWidget, {{plot_, 1}, {timeline_, 1}}), lower_);
  rows_->setSizes({3900, 2150});
  // Too small a window scrolls, and does not squeeze.
  auto* scroll = new QScrollArea;
  scroll->setWidget(rows_);
  scroll->setWidgetResizable(true);
  scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroll->setFocusPolicy(Qt::NoFocus);
  sideRule_ = makeRule(Qt::Vertical);
  side_ = box(
      QBoxLayout::LeftToRight, new QWidget,
      {{sideRule_, 0},
       {box(QBoxLayout::TopToBottom, new QWidget,
            {{lesson_, 1}, {controls_, 1}, {makeRule(Qt::Horizontal), 0}, {metrics_, 0}, {lesson_->navigation(), 0}}),
        1}});
  box(QBoxLayout::LeftToRight, this,
      {{box(QBoxLayout::TopToBottom, new QWidget, {{banner_, 0}, {scroll, 1}, {stageBar_, 0}}), 1}, {side_, 0}});
}

void Workspace::onOpened() {
  const LessonStep* step = lesson_->step();
  std::vector<std::string> keys = step ? step->controls : std::vector<std::string>{};
  if (step && keys.empty() && step->task) keys = step->task->mayChange;
  if (step && keys.empty()) keys = {step->scenario.lab->fix.settings.front().key};
  controls_->feature(session_.document().scenario(), std::move(keys));
  wantsDetails_ = false;
  isJustOpened_ = true;
}

void Workspace::onStep() {
  const LessonStep* step = lesson_->step();
  if (!step) {
    controls_->feature(session_.document().scenario());
    controls_->setScenario(session_.document().scenario(), false);
  }
  sweeps_->showMap(step && step->view == LessonStep::View::Map);
  if (step && step->view == LessonStep::View::Why && !details_->showsWhy()) details_->toggleWhy();
  timeline_->setHint(hintsAtDragging_ && !step && !onStage_);
  stageBar_->refresh();
  arrange();
}

void Workspace::onRunSetChanged() {
  const std::shared_ptr<const RunSet>& runSet = session_.runSet();
  const bool dragging = session_.document().isDragging();
  timeline_->setRunSet(runSet, dragging);
  if (!dragging) controls_->setAboutIsOutdated(session_.document().isChangedBuiltin());
  playback_.setRunSet(runSet);
  plot_->setRunSet(runSet);
  const bool isJustOpened = std::exchange(isJustOpened_, false);
  if (isJustOpened) {
    timeline_->select({});
    timeline_->fit();
    playback_.moveTo(std::nullopt);
  }
  if (dragging && hintsAtDragging_) {
    hintsAtDragging_ = false;
    timeline_->setHint(false);
  }
  // Not under the drag itself, since it writes to the disk.
  if (!dragging && !hintsAtDragging_ && !platform::setting(kHasDragged).toBool())
    platform::setSetting(kHasDragged, true);
  controls_->setFaultsHidden(runSet->viewpoint != kNoNode);
  controls_->setScenario(runSet->main().scenario, dragging);
  if (runSet->isFinal()) controls_->setDormant(runSet->main().outcome->dormantFaults);
  banner_->invalidate();
  metrics_->invalidate();
  announce();
  showPlayhead();
  if (dragging) return;
  arrange();
  // Only now, since it cannot take the focus while the last scenario's outcome is hidden.
  if (isJustOpened && !lesson_->step()) timeline_->setFocus();
  onRange();
}

void Workspace::onRange() {
  const std::optional<Interval> range = timeline_->isZoomed() ? std::optional(timeline_->range()) : std::nullopt;
  plot_->setFocusRange(range);
  playback_.setStretch(timeline_->range());
  controls_->setVisibleRange(timeline_->range());
  session_.lookAt(range);
}

void Workspace::showPlayhead() {
  const std::optional<TrueTime> hiddenAfter = session_.concealedAfter();
  std::optional<Playhead> playhead = playback_.playhead();
  if (hiddenAfter && !playhead) playhead = Playhead{*hiddenAfter};
  timeline_->setPlayhead(playhead, hiddenAfter.has_value());
}

Banner Workspace::banner() const {
  if (!session_.concealedAfter()) return bannerOf(*session_.runSet());
  const LessonStep* step = lesson_->step();
  const bool isSetOut = (step && step->prediction) || session_.runSet()->viewpoint != kNoNode;
  return {text("What happens next?"), isSetOut ? text("The outcome is hidden. Make your prediction first.")
                                               : describeSetUp(session_.document().scenario())};
}

void Workspace::announce() {
  const RunSet& runSet = *session_.runSet();
  if (!runSet.isFinal()) return;
  const Banner shown = banner();
  banner_->setAccessibleName(translated("{}. {}", shown.headline, shown.detail));
  std::vector<Verdict> verdicts;
  for (const Finding& finding : runSet.main().outcome->findings) {
    if (session_.revealsOutcome()) verdicts.push_back(finding.verdict);
  }
  if (verdicts == announced_) return;
  announced_ = verdicts;
  QAccessibleEvent alert(banner_, QAccessible::Alert);
  QAccessible::updateAccessibility(&alert);
}

int Workspace::placeSidePanel() {
  const bool inLesson = lesson_->step() != nullptr;
  const bool isUnder = width() < zoomed(kLeastWidthSideBySide) && width() < height();
  static_cast<QBoxLayout*>(layout())->setDirection(isUnder ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
  side_->setVisible(!onStage_);
  sideRule_->setVisible(!isUnder);
  if (isUnder) {
    side_->setFixedSize(width(), height() * (inLesson ? 48 : 33) / 100);
  } else {
    side_->setFixedSize(std::min(zoomed(inLesson ? 330 : 280), width() * 45 / 100), height());
  }
  return side_->width();
}

void Workspace::arrange() {
  if (!session_.runSet()) return;
  const RunSet& runSet = *session_.runSet();
  const bool reveals = session_.revealsOutcome();
  const bool concealed = session_.concealedAfter().has_value();
  const bool inLesson = lesson_->step() != nullptr;
  // A large screen is most often a projector, so what is drawn grows with it.
  const double room = std::min(width() / 1280.0, height() / (onStage_ ? 720.0 : 676.0)) / appearance().zoom;
  const double enlargementOnStage = runSet.runs.size() > 1 ? 1 : 1.25;
  const double wanted = onStage_ ? std::max(1.0, enlargementOnStage * room) : std::clamp(room * 0.85, 1.0, 1.5);
  // In steps, since Qt keeps a set of glyphs for each scale that it has drawn at.
  const double magnification = std::floor(wanted * 8) / 8;
  if (banner_->scale() != appearance().zoom * magnification) {
    for (SceneView* view : findChildren<SceneView*>()) {
      if (view != metrics_) view->setMagnification(magnification);
    }
    stageBar_->setMagnification(magnification);
  }
  const int sideWidth = placeSidePanel();
  const bool hasPanelBeside = !onStage_ && sideWidth < width();
  const int pictureWidth = hasPanelBeside ? width() - sideWidth : width();
  banner_->setFixedHeight(qRound(bannerHeight(pictureWidth / banner_->scale()) * banner_->scale()));
  plot_->setVisible(reveals && runSet.main().scenario.lab->leadsWithPlot);
  lower_->setVisible(!onStage_ && !concealed && (runSet.runs.size() == 1 || wantsDetails_));
  sweeps_->setVisible(reveals && !details_->showsWhy() && !lesson_->withholdsChart());
  const bool isCramped = !onStage_ && (pictureWidth < zoomed(520) || height() < zoomed(420));
  lower_->setOrientation(isCramped ? Qt::Vertical : Qt::Horizontal);
  for (QWidget* pane : std::initializer_list<QWidget*>{details_, sweeps_, timeline_, plot_}) {
    const int usual = pane == timeline_ ? 110 : 90;
    pane->setMinimumHeight(isCramped ? zoomed(220) : usual);
  }

  lesson_->setVisible(inLesson);
  lesson_->navigation()->setVisible(inLesson);
  controls_->setVisible(!concealed);  // a guard's value can give the answer away
  controls_->setMaximumHeight(
      inLesson ? std::min(side_->height() * (hasPanelBeside ? 45 : 30) / 100, controls_->contentHeight(sideWidth))
               : QWIDGETSIZE_MAX);
  timeline_->setEnabled(!concealed || onStage_);
  metrics_->setVisible(reveals && !inLesson && runSet.runs.size() <= 2 && side_->height() > zoomed(420));
  metrics_->setFixedHeight(
      zoomed(static_cast<int>(kMetricRowHeight * static_cast<double>(shownMetrics(runSet).size() + 1)) + 10));
  stageBar_->setVisible(onStage_);
}

void Workspace::setOnStage(bool onStage) {
  onStage_ = onStage;
  timeline_->setHint(hintsAtDragging_ && !onStage && !lesson_->step());
  banner_->invalidate();
  arrange();
  timeline_->setFocus();
}

void Workspace::toggleWhy() {
  details_->toggleWhy();
  wantsDetails_ = details_->showsWhy();
  arrange();
}

void Workspace::breakIt() {
  wantsDetails_ = true;
  arrange();
  details_->breakIt();
}

void Workspace::reset() {
  FieldControl::discardTyping(*this);
  if (session_.document().experiment() == session_.document().origin().opened) lesson_->forgetAnswer();
  session_.document().reset();
  playback_.moveTo(std::nullopt);
  timeline_->select({});
  timeline_->fit();
}

RenderRequest Workspace::shownFigure() const {
  const Document& document = session_.document();
  RenderRequest request{document.forKeeping(), {.viewpoint = session_.runSet()->viewpoint, .chart = sweeps_->choice()}};
  if (!sameCauses(document.scenario(), document.origin().saved)) request.experiment.scenario.expect.clear();
  if (details_->showsWhy() && details_->isVisible()) request.spec.view = FigureView::Why;
  if (!timeline_->isZoomed()) return request;
  const Interval range = timeline_->range();
  const Duration grain = fromSeconds(roundStep(toSeconds(range.length()) / 500));
  request.spec.from = TrueTime{std::max(0ns, range.from.time_since_epoch() / grain * grain)};
  request.spec.to = TrueTime{range.to.time_since_epoch() / grain * grain};
  return request;
}

void Workspace::restyle() {
  controls_->rebuild();
  lesson_->restyle();
  arrange();
}

}  // namespace faultline
