#include "app/window/lesson_memory.h"

#include <QCryptographicHash>
#include <QUrl>
#include <QVariantMap>

#include "app/kept_experiment.h"
#include "app/links.h"
#include "app/platform/storage.h"
#include "scenarios/writer.h"
#include "views/words.h"

namespace faultline {
namespace {

QString digestOf(QByteArrayView content) {
  constexpr qsizetype kLength = 16;
  return QCryptographicHash::hash(content, QCryptographicHash::Sha1).toHex().first(kLength);
}

QString settingFor(const QString& name, const QString& what) {
  // A lesson that came in a link is named by all of its text.
  const QString lesson = holdsAFile(name) ? digestOf(name.toUtf8()) : QUrl::toPercentEncoding(name);
  return "lessons/" + lesson + "/" + what;
}

QString fingerprintOf(const LessonStep& step) {
  std::string content = step.title + "\n" + writeScenario(step.scenario);
  if (step.prediction) {
    content += step.prediction->question;
    for (const Prediction::Answer& answer : step.prediction->answers) content += "\n" + answer.words;
  }
  return digestOf(content);
}

}  // namespace

LessonMemory::LessonMemory(const Lesson& lesson, QString name) : name_(std::move(name)) {
  QHash<QString, int> timesSeen;
  for (const LessonStep& step : lesson.steps) {
    const QString fingerprint = fingerprintOf(step);
    stepKeys_ << settingFor(name_, QString("steps/%1-%2").arg(fingerprint).arg(++timesSeen[fingerprint]));
  }
}

StepState LessonMemory::recall(int step) const {
  const QVariantMap kept = platform::setting(stepKeys_[step]).toMap();
  StepState state{.hintsShown = kept["hints"].toUInt()};
  if (kept.contains("answer")) state.answer = kept["answer"].toInt();
  if (!kept.contains("experiment")) return state;
  if (std::optional<KeptExperiment> changed = unpack(kept["experiment"].toByteArray()))
    state.experiment = std::move(changed->experiment);
  return state;
}

void LessonMemory::remember(int step, const StepState& state) const {
  QVariantMap kept;
  if (state.answer) kept["answer"] = *state.answer;
  if (state.hintsShown > 0) kept["hints"] = static_cast<uint>(state.hintsShown);
  if (state.experiment) kept["experiment"] = pack({*state.experiment});
  if (kept.isEmpty()) return platform::removeSetting(stepKeys_[step]);
  platform::setSetting(stepKeys_[step], kept);
}

int LessonMemory::lastStep() const { return platform::setting(settingFor(name_, "step")).toInt(); }

void LessonMemory::setLastStep(int step) const { platform::setSetting(settingFor(name_, "step"), step); }

void LessonMemory::markFinished() const {
  platform::setSetting(settingFor(name_, "finished"), true);
  platform::removeSetting(settingFor(name_, "step"));
}

QString LessonMemory::progressOf(const QString& name) {
  if (platform::setting(settingFor(name, "finished")).toBool()) return translated("Finished");
  const QVariant step = platform::setting(settingFor(name, "step"));
  return step.isValid() ? translated("At step {}", step.toInt() + 1) : QString();
}

}  // namespace faultline
