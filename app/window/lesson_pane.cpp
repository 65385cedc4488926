#include "app/window/lesson_pane.h"

#include <QApplication>
#include <QBoxLayout>
#include <QPushButton>
#include <QRegularExpression>

#include "model/analysis/sweep.h"
#include "model/scenario/keys.h"
#include "views/panels/field_control.h"
#include "views/panels/prose.h"
#include "views/panels/widgets.h"
#include "views/words.h"

namespace faultline {

LessonPane::LessonPane(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      position_(makeLabel({}, Role::Heading)),
      scroll_(new QScrollArea),
      previous_(new QPushButton(translated("Previous step"))),
      next_(new QPushButton),
      navigation_(new QWidget(this)) {
  auto* content = new QWidget;
  content->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  column_ = new QVBoxLayout(content);
  column_->setContentsMargins(0, 0, 4, 0);
  scroll_->setWidget(content);
  scroll_->setWidgetResizable(true);
  scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroll_->setAccessibleName(translated("The lesson's text"));
  QToolButton* free = makeButton(translated("Play freely"), Role::Link);
  free->setObjectName("play freely");
  next_->setObjectName("next step");
  setRole(*next_, Role::Main);
  for (QPushButton* button : {previous_, next_}) button->setFocusPolicy(Qt::TabFocus);
  auto* header = new QHBoxLayout;
  header->addWidget(position_, 1);
  header->addWidget(free, 0, Qt::AlignBottom);
  auto* footer = new QHBoxLayout(navigation_);
  footer->setContentsMargins(14, 6, 10, 8);
  footer->addWidget(previous_);
  footer->addWidget(next_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(14, 2, 10, 8);
  layout->addLayout(header);
  layout->addWidget(scroll_, 1);

  connect(free, &QToolButton::clicked, this, &LessonPane::leave);
  connect(previous_, &QPushButton::clicked, this, [this] { goTo(index_ - 1); });
  connect(next_, &QPushButton::clicked, this, [this] {
    if (hasNext()) return goTo(index_ + 1);
    memory_->markFinished();
    leave();
    emit finished();
  });
  connect(&session.document(), &Document::replaced, this, [this] {
    if (!opening_) return leave();
    if (step()->prediction && !chosen_) session_.conceal(step()->prediction->shownUntil);
  });
  connect(&judge_, &Worker::stopped, this, [this] {
    if (status_) status_->setText(translated("The check was cancelled. Change something to check again."));
  });
  connect(&session.document().undoStack(), &QUndoStack::indexChanged, this, &LessonPane::rememberStep);
  connect(&session, &Session::runSetChanged, this, &LessonPane::onRunSetChanged);
}

void LessonPane::start(Lesson lesson, const QString& name) {
  const bool isReloaded = active_ && name == name_;
  FieldControl::finishTyping(*window());
  session_.document().commit();
  active_ = false;  // so that nothing more is remembered under the old step's place
  lesson_ = std::move(lesson);
  memory_.emplace(*lesson_, name);
  name_ = name;
  if (isReloaded) return goTo(index_);
  goTo(lesson_->isTalk() ? 0 : memory_->lastStep());
}

void LessonPane::leave() {
  if (!active_) return;
  active_ = false;
  judge_.cancel();
  preparer_.cancel();
  session_.conceal(std::nullopt);
  emit stepChanged();
}

Experiment LessonPane::preparedExperiment() const {
  Experiment experiment = experimentOf(step()->scenario);
  experiment.scenario.title = lesson_->title;
  experiment.scenario.about.clear();
  if (step()->task && std::ranges::count(numericKeys(experiment.scenario), step()->task->mayChange.front()) > 0)
    experiment.scenario.view.chartAgainst = step()->task->mayChange.front();
  if (step()->view == LessonStep::View::Compare && !experiment.isComparing())
    experiment.versus = naturalOpposite(experiment.scenario);
  return experiment;
}

void LessonPane::goTo(int index) {
  Document& document = session_.document();
  FieldControl::finishTyping(*window());
  document.commit();
  index_ = std::clamp(index, 0, count() - 1);
  if (!lesson_->isTalk()) memory_->setLastStep(index_);
  active_ = opening_ = true;
  prepared_.reset();
  judged_.reset();
  solved_ = false;
  status_ = happened_ = changed_ = nullptr;
  judge_.cancel();
  preparer_.cancel();

  const StepState state = memory_->recall(index_);
  chosen_ = state.answer;
  hintsShown_ = std::min(state.hintsShown, step()->task ? step()->task->hints.size() : 0);
  document.open(preparedExperiment(), name_, false);
  undoFloor_ = document.undoStack().index();
  // As a change of its own, so that Undo leads back to the step as it was prepared.
  if (state.experiment) document.change(*state.experiment);
  opening_ = false;
  if (!prepared_ && isChanged()) prepareInBackground();
  build();
  emit stepChanged();
}

void LessonPane::prepareInBackground() {
  preparer_.start([this, scenario = step()->scenario](Job& job, const Worker::Deliver& deliver) -> Resumable<> {
    Outcome outcome = co_await runAllSeeds(scenario, job);
    deliver([this, shared = std::make_shared<const Outcome>(std::move(outcome))] {
      prepared_ = shared;
      build();
    });
  });
}

void LessonPane::rememberStep() {
  if (!active_ || opening_) return;
  const Document& document = session_.document();
  StepState state{.answer = chosen_, .hintsShown = hintsShown_};
  if (document.experiment() != document.origin().opened) state.experiment = document.experiment();
  memory_->remember(index_, state);
}

void LessonPane::forgetAnswer() {
  if (!active_ || (!chosen_ && hintsShown_ == 0)) return;
  chosen_.reset();
  hintsShown_ = 0;
  rememberStep();
  if (step()->prediction) session_.conceal(step()->prediction->shownUntil);
  build();
}

StepScenarios LessonPane::changedSteps() const {
  StepScenarios changed;
  for (int i = 0; i < count(); ++i) {
    const std::optional<Experiment> experiment = memory_->recall(i).experiment;
    if (!experiment) continue;
    Scenario scenario = asOneScenario(*experiment).value_or(experiment->scenario);
    scenario.title = lesson_->steps[i].scenario.title;
    scenario.about = lesson_->steps[i].scenario.about;
    if (!sameCauses(scenario, lesson_->steps[i].scenario)) dropBuiltinText(scenario);
    changed.emplace(i, std::move(scenario));
  }
  return changed;
}

void LessonPane::forgetChanges() {
  for (int i = 0; i < count(); ++i) memory_->remember(i, {});
}

QString LessonPane::filled(const std::string& markdown) const {
  static const QRegularExpression markup(R"(([\\`*_\[\]<>#|&]))");
  return QString::fromStdString(substituted(markdown, [this](const std::string& name) {
    return QString::fromStdString(*lessonValue(name, step()->scenario, prepared_.get()))
        .replace(markup, R"(\\1)")
        .toStdString();
  }));
}

QString LessonPane::plainText() const {
  QString markdown = filled(step()->markdown);
  if (const auto& prediction = step()->prediction) {
    const bool asks = session_.concealedAfter().has_value();
    markdown = (asks ? markdown + " " : QString()) + filled(prediction->question);
    QChar letter = 'A';
    for (const Prediction::Answer& each : prediction->answers) {
      if (asks || each.right)
        markdown += QString("\n\n(%1) %2").arg(letter, filled(asks ? each.words : each.words + " — " + each.why));
      letter.unicode()++;
    }
  }
  return withoutMarkup(markdown);
}

void LessonPane::build() {
  const LessonStep& now = *step();
  const QWidget* focused = QApplication::focusWidget();
  const bool hadFocus = isAncestorOf(focused) || navigation_->isAncestorOf(focused);
  const QString status = status_ ? status_->text() : QString();
  status_ = changed_ = happened_ = nullptr;
  clearLayout(*column_);
  position_->setText(translated("STEP {} OF {}", index_ + 1, lesson_->steps.size()));
  previous_->setEnabled(index_ > 0);
  next_->setText(translated(hasNext() ? "Next step" : "Finish"));

  column_->addWidget(makeLabel(translated("{}", now.title), Role::Title));
  addProse(filled(now.markdown));
  offersAnswers_ = now.prediction && session_.concealedAfter();
  QWidget* nextThingToDo = next_;
  if (now.prediction) nextThingToDo = addPrediction(*now.prediction);
  if (now.task) nextThingToDo = addTask(*now.task, status);
  column_->addStretch();
  if (hadFocus || offersAnswers_) {
    nextThingToDo->show();
    nextThingToDo->setFocus();
  }
}

void LessonPane::addProse(const QString& markdown) { column_->addWidget(makeProse(markdown, glossary())); }

QWidget* LessonPane::addPrediction(const Prediction& prediction) {
  addProse("**" + filled(prediction.question).trimmed() + "**");
  QWidget* first = next_;
  if (offersAnswers_) {
    for (int i = 0; i < std::ssize(prediction.answers); ++i) {
      auto* button = new AnswerButton(withoutMarkup(filled(prediction.answers[i].words)));
      connect(button, &AnswerButton::clicked, this, [this, i] { answer(i); });
      column_->addWidget(button);
      if (i == 0) first = button;
    }
  } else {
    const Prediction::Answer& right = *std::ranges::find(prediction.answers, true, &Prediction::Answer::right);
    const Prediction::Answer* chosen = chosen_ ? &prediction.answers[*chosen_] : nullptr;
    if (chosen && !chosen->right) addReply("Not so: “{}”", *chosen);
    addReply(chosen == &right ? "Right: “{}”" : "The answer: “{}”", right);
  }
  changed_ =
      makeLabel(translated("You have changed the run. The answer is about the run as it was: Reset brings that back."),
                Role::Muted);
  column_->addWidget(changed_);
  changed_->setVisible(isChanged());
  return first;
}

void LessonPane::addReply(const char* lead, const Prediction::Answer& answer) {
  auto* reply = new QVBoxLayout;
  reply->setSpacing(2);
  const std::string words = withoutMarkup(filled(answer.words)).toStdString();
  reply->addWidget(makeLabel(translated(lead, words), answer.right ? Role::Good : Role::Error));
  reply->addWidget(makeProse(filled(answer.why), glossary()));
  column_->addLayout(reply);
}

QWidget* LessonPane::addTask(const Task& task, const QString& status) {
  std::vector<Text> changes;
  changes.reserve(task.mayChange.size());
  for (const std::string& key : task.mayChange)
    changes.push_back(key == "fault" ? text("the faults") : text("“{}”", fieldAt(step()->scenario, key)->label));
  column_->addWidget(makeLabel(translated("You may change: {}.", joined(changes)), Role::Muted));
  status_ = makeLabel(status, solved_ ? Role::Good : Role::Status);
  status_->setObjectName("task status");
  column_->addWidget(status_);
  if (solved_) {
    happened_ = makeLabel({}, Role::Muted);
    happened_->setObjectName("what happened");
    column_->addWidget(happened_);
    showWhatHappened();
    addProse(filled(task.takeaway));
  }
  for (std::size_t i = 0; i < hintsShown_; ++i) addProse(translated("Hint: ") + filled(task.hints[i]));

  const bool hasHint = hintsShown_ < task.hints.size();
  QToolButton* help = makeButton(translated(hasHint ? "Give me a hint" : "Show me a solution"), Role::Link);
  help->setObjectName("hint");
  connect(help, &QToolButton::clicked, this, hasHint ? &LessonPane::showHint : &LessonPane::showSolution);
  column_->addWidget(help);
  if (solved_) help->hide();
  judge();
  if (hintsShown_ > 0 && !solved_) return help;
  return next_;
}

/// A task can be solved in many ways, and its takeaway is fixed text. This is about the learner's own run.
void LessonPane::showWhatHappened() {
  const RunSet& runSet = *session_.runSet();
  if (!runSet.isFinal()) return happened_->clear();
  happened_->setText(translated("In your run: {}", runSet.main().outcome->diagnosis.detail()));
}

bool LessonPane::withholdsChart() const {
  return step() && step()->task && !solved_ && step()->view != LessonStep::View::Map;
}

void LessonPane::showHint() {
  ++hintsShown_;
  rememberStep();
  build();
}

void LessonPane::showSolution() {
  Document& document = session_.document();
  document.apply(0, withSolution(document.scenario(), *step()->task));
}

void LessonPane::answer(int chosen) {
  chosen_ = chosen;
  rememberStep();
  session_.conceal(std::nullopt);
}

void LessonPane::onRunSetChanged() {
  if (!active_) return;
  const RunSet& runSet = *session_.runSet();
  const bool isPrepared = !prepared_ && runSet.isFinal() && sameCauses(runSet.main().scenario, step()->scenario);
  if (isPrepared) prepared_ = runSet.main().outcome;
  if (opening_) return;
  const bool asks = step()->prediction && session_.concealedAfter();
  if (isPrepared || asks != offersAnswers_) build();
  if (changed_) changed_->setVisible(isChanged());
  if (happened_) showWhatHappened();
  if (status_) judge();
}

void LessonPane::judge() {
  const Scenario& attempt = session_.document().scenario();
  if (judged_ && sameCauses(*judged_, attempt)) return;
  judged_ = attempt;
  status_->setText(translated("Checking…"));
  judge_.start([this, now = *step(), attempt](Job& job, const Worker::Deliver& deliver) -> Resumable<> {
    const std::optional<Text> gap = co_await shortfall(now, attempt, job);
    deliver([this, gap] { showJudgement(gap); });
  });
}

void LessonPane::showJudgement(const std::optional<Text>& gap) {
  if (!status_) return;
  const bool isSolved = !gap;
  status_->setText(isSolved ? translated("✓ Solved.") : translated(*gap));
  emit judged(status_->text());
  if (isSolved == solved_) return;
  solved_ = isSolved;
  build();
  emit solvedChanged();
}

}  // namespace faultline
