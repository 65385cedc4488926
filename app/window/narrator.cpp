#include "app/window/narrator.h"

#include "app/window/lesson_pane.h"
#include "app/window/notice.h"
#include "app/window/window.h"
#include "app/window/workspace.h"
#include "views/timeline/details.h"
#include "views/words.h"

namespace faultline {

Narrator::Narrator(Window& window) : QObject(&window), window_(window) {
  connect(&window.session(), &Session::runSetChanged, this, &Narrator::describeVerdict);
  connect(&window, &Window::refreshed, this, &Narrator::describeVerdict);
  connect(&window, &Window::refreshed, this, &Narrator::describeLesson);
  connect(&window.playback(), &Playback::moved, this, &Narrator::describeMoment);
  connect(&window.workspace().lesson(), &LessonPane::judged, this,
          [this](const QString& status) { say(Topic::Task, status); });
  connect(&window.notice(), &Notice::posted, this,
          [this](const QString& message) { emit changed(Topic::Notice, message); });
}

void Narrator::say(Topic topic, const QString& words) {
  if (said_.value(topic) == words) return;
  said_[topic] = words;
  emit changed(topic, words);
}

void Narrator::describeVerdict() {
  const std::shared_ptr<const RunSet>& runSet = window_.session().runSet();
  if (!window_.isWorking() || !runSet) {
    say(Topic::Verdict, {});
    return say(Topic::Detail, {});
  }
  // Under a drag the last verdict stands until the next one arrives, so that "Running" is not said at every move.
  const bool isDragging = window_.document().isDragging();
  if (isDragging && !runSet->isFinal()) return;
  const Banner banner = window_.workspace().banner();
  const bool hasVerdict = runSet->isFinal() || runSet->stopped || window_.session().concealedAfter();
  say(Topic::Verdict, hasVerdict ? translated(banner.headline) : translated("Running…"));
  if (!isDragging) say(Topic::Detail, hasVerdict ? translated(banner.detail) : QString());
}

void Narrator::describeMoment() {
  const std::optional<Playhead> playhead = window_.playback().playhead();
  const std::shared_ptr<const RunSet>& runSet = window_.session().runSet();
  const Trace* trace = playhead && runSet ? runSet->main().trace() : nullptr;
  if (!trace) return say(Topic::Caption, {});
  const std::span<const Step> past = stepsUpTo(*trace, *playhead);
  const bool isBeyondTheRecord = !trace->complete && past.size() == trace->steps.size();
  if (past.empty() || isBeyondTheRecord) return say(Topic::Caption, {});
  const QString event = describeWithTime(*trace, past.back());
  const bool isOneOfSeveral = runSet->runs.size() > 1;
  say(Topic::Caption, isOneOfSeveral ? translated("{}: {}", runSet->main().caption, event.toStdString()) : event);
}

void Narrator::describeLesson() {
  const LessonPane& lesson = window_.workspace().lesson();
  const LessonStep* step = window_.isWorking() ? lesson.step() : nullptr;
  say(Topic::Lesson, step ? translated("{}\n{}", step->title, lesson.plainText().toStdString()) : QString());
  if (!step || !step->task) say(Topic::Task, {});
}

}  // namespace faultline
