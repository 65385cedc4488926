#include "app/window/stage.h"

#include "app/window/lesson_pane.h"
#include "app/window/stage_bar.h"
#include "app/window/workspace.h"

namespace faultline {

Stage::Stage(Session& session, Playback& playback, Workspace& workspace)
    : session_(session), playback_(playback), workspace_(workspace), blank_(new QWidget(&workspace)) {
  blank_->setObjectName("blank");
  blank_->setPalette(QColor(Qt::black));
  blank_->setAutoFillBackground(true);
  blank_->resize(1 << 14, 1 << 14);  // whatever size the screen turns out to be
  blank_->hide();
  connect(&workspace.lesson(), &LessonPane::stepChanged, this, &Stage::restore);
  connect(&workspace.stageBar(), &StageBar::walkAsked, this, &Stage::walk);
  connect(&workspace.stageBar(), &StageBar::leaveAsked, this, [this] { setOn(false); });
}

void Stage::restore() {
  const LessonStep* step = workspace_.lesson().step();
  if (step && step->prediction) return;
  session_.conceal(workspace_.isOnStage() && step && step->hidden ? std::optional(TrueTime{}) : std::nullopt);
}

void Stage::setOn(bool on) {
  if (on == workspace_.isOnStage()) return;
  QWidget& window = *workspace_.window();
  if (on) before_ = window.windowState();
  blank_->hide();
  workspace_.setOnStage(on);
  restore();
  if (!on) playback_.moveTo(std::nullopt);
  emit changed();
  window.setWindowState(on ? Qt::WindowFullScreen : before_);
}

// A clicker has two keys. They walk the turning points of a run that is being revealed, and otherwise the lesson's
// steps.
void Stage::walk(int direction) {
  LessonPane& lesson = workspace_.lesson();
  if (blank_->isVisible()) return blank_->hide();
  const bool isRevealing =
      workspace_.isOnStage() && (playback_.playhead() || (session_.concealedAfter() && direction > 0));
  if (lesson.step() && !isRevealing) {
    if (direction > 0 ? lesson.hasNext() : lesson.index() > 0) lesson.goTo(lesson.index() + direction);
    return;
  }
  const std::optional<Playhead> before = playback_.playhead();
  if (!before && session_.concealedAfter()) playback_.moveTo(Playhead{*session_.concealedAfter()});
  if (direction > 0) {
    playback_.next(Stops::TurningPoints);
  } else {
    playback_.back(Stops::TurningPoints);
  }
  if (direction < 0 && before && playback_.playhead() == before) return playback_.moveTo(std::nullopt);
  if (!playback_.playhead()) session_.conceal(std::nullopt);
}

void Stage::toggleOutcome() {
  session_.conceal(session_.concealedAfter() ? std::nullopt : std::optional(TrueTime{}));
  if (!session_.concealedAfter()) playback_.moveTo(std::nullopt);
}

void Stage::toggleBlank() {
  blank_->setVisible(!blank_->isVisible());
  blank_->raise();
}

void Stage::escape() {
  if (blank_->isVisible()) return blank_->hide();
  if (workspace_.isOnStage()) return setOn(false);
  playback_.moveTo(std::nullopt);
}

}  // namespace faultline
