#include "app/window/file_actions.h"

#include <QDateTime>
#include <QFileInfo>

#include "app/files.h"
#include "app/kept_experiment.h"
#include "app/links.h"
#include "app/platform/file_dialogs.h"
#include "app/platform/storage.h"
#include "app/platform/watching.h"
#include "app/window/detail_pane.h"
#include "app/window/lesson_pane.h"
#include "app/window/notice.h"
#include "app/window/questions.h"
#include "app/window/workspace.h"
#include "views/panels/field_control.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr qsizetype kMostRecent = 8;

/// A file that changes under a drag is looked at again this much later.
constexpr auto kRetryReload = 150ms;

platform::FileQuestion aboutTomlFile(const QString& title, const QString& suggestion) {
  return {.title = title,
          .suggestion = suggestion,
          .filter = translated("Scenarios and lessons (*.toml)"),
          .ending = "faultline.toml"};  // which is what a file manager knows as ours
}

/// Nothing, if it cannot be read as a scenario.
std::optional<Experiment> experimentOnDisk(const QString& path) {
  Diagnostics errors;
  std::optional<FileContent> loaded = load(path, errors);
  if (!loaded || loaded->lesson) return std::nullopt;
  return experimentOf(std::move(loaded->scenario));
}

void remember(const QString& path) {
  QStringList recent = FileActions::recent();
  recent.removeAll(path);
  recent.prepend(path);
  platform::setSetting("recent", recent.mid(0, kMostRecent));
}

}  // namespace

FileActions::FileActions(Session& session, Workspace& workspace, Notice& notice)
    : session_(session), document_(session.document()), workspace_(workspace), notice_(notice) {
  connect(&document_, &Document::replaced, this, [this] { watch(document_.origin().name); });
  offerRecovery();
}

QStringList FileActions::recent() { return platform::setting("recent").toStringList(); }

bool FileActions::open(const QString& pathOrName, const Then& then) {
  Diagnostics errors;
  const std::optional<FileContent> content = load(pathOrName, errors);
  if (!content) {
    notice_.post(describeAll(errors));
    return false;
  }
  switchTo(pathOrName, *content, then);
  return true;
}

void FileActions::openChosen(const QString& path) {
  Diagnostics errors;
  const std::optional<FileContent> content = load(path, errors);
  if (!content) return notice_.post(describeAll(errors));
  // Reading the largest file and showing it would together hold up the web page for more than a tenth of a second.
  QTimer::singleShot(0, this, [this, path, content] { switchTo(path, *content, {}); });
}

void FileActions::switchTo(const QString& pathOrName, const FileContent& content, const Then& then) {
  notice_.hide();
  const auto go = [this, pathOrName, content, then] {
    show(pathOrName, content);
    if (then) then();
  };
  leave(go, QFileInfo(pathOrName).isFile());
}

void FileActions::show(const QString& pathOrName, FileContent loaded) {
  const QFileInfo file(pathOrName);
  const QString name = file.isFile() ? platform::lastingPath(pathOrName) : withoutAddress(pathOrName);
  if (file.isFile()) remember(name);
  if (loaded.lesson && loaded.lesson->isTalk() && file.isFile()) {
    // It may be an edited copy of the talk that steps were being added to, as every download is.
    talkToSuggest_ = name;
    if (!ownLesson_.isEmpty()) ownLesson_ = name;
  }
  if (loaded.lesson) return workspace_.lesson().start(std::move(*loaded.lesson), name);
  const bool isScenarioFile = file.isFile() && !isFigurePath(name);
  // A built-in's expectations are ours, and would only go stale in the learner's copy.
  if (!isScenarioFile) loaded.scenario.expect.clear();
  document_.open(experimentOf(std::move(loaded.scenario)), name, isScenarioFile);
  if (isScenarioFile) document_.origin().onDisk = document_.origin().opened;
}

void FileActions::chooseAndOpen() {
  const platform::FileQuestion question{
      .title = translated("Open"),
      .suggestion = QFileInfo(recent().value(0)).path(),
      .filter = translated("Scenarios, lessons and figures (*.toml *.png *.svg);;All files (*)")};
  platform::chooseFileToOpen(workspace_, question, [this](const QString& path) { openChosen(path); });
}

FileActions::Then FileActions::wayBack() {
  if (const LessonPane& lesson = workspace_.lesson(); lesson.step())
    return [this, name = lesson.name(), step = lesson.index()] {
      open(name, [this, step] { workspace_.lesson().goTo(step); });
    };
  return [this, experiment = document_.experiment(), origin = document_.origin()] {
    leave([this, experiment, origin] {
      document_.open(origin.opened, origin.name, origin.isScenarioFile);
      document_.origin() = origin;
      document_.change(experiment);
    });
  };
}

void FileActions::visit(const QString& name) {
  const Then goBack = wayBack();
  const bool leavesALesson = workspace_.lesson().step() != nullptr;
  open(name, [this, goBack, leavesALesson] {
    notice_.post(translated("This is another scenario, from the matrix."),
                 translated(leavesALesson ? "Back to the lesson" : "Go back"), goBack);
  });
}

void FileActions::leave(const Then& then, bool isForAFile) {
  FieldControl::finishTyping(workspace_);
  const bool isKeptAsAStep =
      document_.isOpen() && !document_.origin().isScenarioFile && document_.scenario() == lastAddedStep_;
  if (!closingWouldLoseWork() || isKeptAsAStep) return then();
  const bool isRecovered = document_.origin().name.isEmpty();
  const bool deservesAQuestion = document_.origin().isScenarioFile || isRecovered || isForAFile;
  if (deservesAQuestion && !workspace_.isOnStage()) return askToSave(then);
  recovery_.write();
  emit settingAside();
  if (!workspace_.isOnStage())
    notice_.post(translated("Your changes to “{}” have been set aside.", document_.title().toStdString()),
                 translated("Go back to them"), wayBack());
  then();
}

// A lesson remembers what was done in each of its steps.
bool FileActions::closingWouldLoseWork() const { return document_.isModified() && !workspace_.lesson().step(); }

void FileActions::askToSave(const Then& then) {
  const auto discard = [this, then] {
    then();
    recovery_.discard();
  };
  askWhetherToSave(workspace_, [this, then] { save(then); }, discard);
}

void FileActions::save(const Then& then) {
  if (isInOwnTalk()) {
    if (saveTalk() && then) then();
    return;
  }
  const DocumentOrigin& origin = document_.origin();
  if (!origin.isScenarioFile) return saveAs(then);
  const auto write = [this, then, path = origin.name] {
    if (saveTo(path) && then) then();
  };
  if (!QFileInfo::exists(origin.name) || (origin.onDisk && experimentOnDisk(origin.name) == origin.onDisk))
    return write();
  askWhetherToOverwrite(workspace_, origin.name, write, [this, then] { saveAs(then); });
}

bool FileActions::isInOwnTalk() const {
  const LessonPane& lesson = workspace_.lesson();
  return lesson.step() && lesson.lesson().isTalk() && QFileInfo(lesson.name()).isFile();
}

bool FileActions::saveTalk() {
  LessonPane& lesson = workspace_.lesson();
  const QString path = lesson.name();
  if (const auto error = saveLessonSteps(path, lesson.lesson(), lesson.changedSteps())) {
    notice_.post(translated(error->located()));
    return false;
  }
  lesson.forgetChanges();
  reload();
  emit saved();
  return true;
}

void FileActions::saveAs(const Then& then) {
  const DocumentOrigin& origin = document_.origin();
  const QString suggestion = origin.isScenarioFile
                                 ? origin.name
                                 : QString::fromStdString("my-" + document_.scenario().lab->name + ".faultline.toml");
  platform::chooseFileToSave(workspace_, aboutTomlFile(translated("Save the scenario"), suggestion),
                             [this, then](const QString& path) {
                               if (saveTo(path) && then) then();
                             });
}

bool FileActions::saveTo(const QString& path) {
  DocumentOrigin& origin = document_.origin();
  const Experiment kept = document_.forKeeping();
  if (const auto error = saveScenario(path, kept.pinned ? kept.scenario : *asOneScenario(kept),
                                      origin.isScenarioFile ? origin.name : QString())) {
    notice_.post(translated(error->located()));
    return false;
  }

  origin = {platform::lastingPath(path), true,           document_.experiment(),
            document_.scenario(),        origin.shipped, experimentOnDisk(path)};
  remember(origin.name);
  watch(origin.name);
  recovery_.refresh();
  emit saved();
  return true;
}

void FileActions::chooseAndAddStep() {
  if (!ownLesson_.isEmpty()) return addStepToOwnLesson();
  platform::FileQuestion question = aboutTomlFile(translated("Start a lesson, or add to one"), talkToSuggest_);
  question.confirmsOverwrite = false;
  platform::chooseFileToSave(workspace_, question, [this](const QString& path) {
    ownLesson_ = path;
    addStepToOwnLesson();
  });
}

void FileActions::addStepToOwnLesson() {
  askToDescribeStep(workspace_, QFileInfo(ownLesson_).fileName(), [this](const QString& caption, bool hidesOutcome) {
    if (!addStepTo(ownLesson_, caption, hidesOutcome)) ownLesson_.clear();
  });
}

bool FileActions::addStepTo(const QString& lessonPath, const QString& caption, bool hidden) {
  std::optional<Scenario> scenario = asOneScenario(document_.experiment());
  if (!scenario) {
    notice_.post(
        translated("No step was added: the pinned run differs both in its parameters and in which faults it has."));
    return false;
  }
  dropBuiltinText(*scenario);
  const NodeId viewpoint = session_.runSet()->viewpoint;
  scenario->view.viewpoint = viewpoint == kNoNode ? "" : scenario->nodes()[viewpoint].name;
  const auto view = workspace_.details().showsWhy() ? LessonStep::View::Why : LessonStep::View::Timeline;
  const auto error = appendLessonStep(
      lessonPath, {.title = caption.toStdString(), .scenario = *scenario, .view = view, .hidden = hidden});
  if (error) {
    notice_.post(translated(error->located()));
  } else {
    lastAddedStep_ = document_.scenario();
    remember(platform::lastingPath(lessonPath));
    notice_.post(translated("Added a step to {}.", lessonPath.toStdString()), translated("Open the lesson"),
                 [this, lessonPath] { open(lessonPath); });
  }
  return !error;
}

void FileActions::watch(const QString& path) {
  const QString wanted = QFileInfo(path).isFile() && !isFigurePath(path) ? path : QString();
  if (wanted == watched_) return;
  watched_ = wanted;
  watch_ = wanted.isEmpty()
               ? nullptr
               : platform::watchFile(wanted, [this] { QTimer::singleShot(0, this, &FileActions::reload); });
}

void FileActions::reload() {
  const QString path = watched_;
  if (path.isEmpty()) return;
  if (document_.isDragging()) return QTimer::singleShot(kRetryReload, this, &FileActions::reload);
  Diagnostics errors;
  std::optional<FileContent> loaded = load(path, errors);
  if (loaded && !loaded->lesson && experimentOf(loaded->scenario) == document_.origin().onDisk) return;
  if (!loaded) {
    if (!workspace_.isOnStage()) notice_.post(describeAll(errors));
  } else if (closingWouldLoseWork()) {
    if (!workspace_.isOnStage())
      notice_.post(translated("{} has changed on disk, and you have changes of your own here.", path.toStdString()),
                   translated("Reload"), [this, path] { open(path); });
  } else {
    notice_.hide();
    show(path, std::move(*loaded));
  }
}

void FileActions::restore(const QString& copy) {
  const std::optional<KeptExperiment> kept = unpack(platform::readAbandonedCopy(copy));
  if (!kept) return notice_.post(translated("The unsaved work in {} cannot be read.", copy.toStdString()));
  leave([this, copy, kept = *kept] {
    Diagnostics errors;
    const std::optional<FileContent> original = load(kept.name, errors);
    if (original && !original->lesson && QFileInfo(kept.name).isFile()) {
      show(kept.name, *original);
      // If the file was written to after the copy was, saving must ask first.
      if (platform::hasChangedSince(kept.name, copy)) document_.origin().onDisk.reset();
    } else {
      document_.open({Scenario(kept.experiment.scenario.lab)}, {}, false);
      if (original && !original->lesson) document_.origin().shipped = original->scenario;
    }
    document_.change(kept.experiment);
    recovery_.adopt(copy);
  });
}

bool FileActions::resume(const QString& copy) {
  const std::optional<KeptExperiment> kept = unpack(platform::readAbandonedCopy(copy));
  if (!kept) return false;
  if (kept->name.isEmpty()) {
    restore(copy);
    return true;
  }
  if (!document_.isOpen() || kept->name != document_.origin().name) return false;
  carryOnWith(kept->experiment);
  recovery_.adopt(copy);
  return true;
}

void FileActions::carryOnWith(const Experiment& changed) {
  workspace_.lesson().leave();  // a lesson keeps its own steps, so this was free play
  document_.change(changed);
}

void FileActions::keepUnsavedWorkNow() {
  FieldControl::finishTyping(workspace_);
  document_.commit();
  recovery_.writeAtOnce();
}

void FileActions::offerRecovery() {
  const QString copy = platform::abandonedCopy();
  if (copy.isEmpty()) return;
  notice_.post(
      translated("You have unsaved work from last time."), translated("Restore it"), [this, copy] { restore(copy); },
      [copy] { platform::discardAbandonedCopy(copy); });
}

}  // namespace faultline
