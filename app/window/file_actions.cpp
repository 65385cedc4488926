#include "app/window/file_actions.h"

#include <QFileInfo>

#include "app/files.h"
#include "app/platform/file_dialogs.h"
#include "app/platform/storage.h"
#include "app/platform/watching.h"
#include "app/window/detail_pane.h"
#include "app/window/lesson_pane.h"
#include "app/window/notice.h"
#include "app/window/questions.h"
#include "app/window/workspace.h"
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
          .ending = "toml"};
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
  connect(&document_, &Document::replaced, this, [this] {
    written_ = document_.origin().opened;
    watch(document_.origin().name);
  });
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
  leave([this, pathOrName, content, then] {
    notice_.hide();
    show(pathOrName, *content);
    if (then) then();
  });
  return true;
}

void FileActions::show(const QString& pathOrName, FileContent loaded) {
  const QFileInfo file(pathOrName);
  const QString name = file.isFile() ? file.absoluteFilePath() : pathOrName;
  if (file.isFile()) remember(name);
  if (loaded.lesson) return workspace_.lesson().start(std::move(*loaded.lesson), name);
  const bool isScenarioFile = file.isFile() && !isFigurePath(name);
  // A built-in's expectations are ours, and would only go stale in the learner's copy.
  if (!isScenarioFile) loaded.scenario.expect.clear();
  document_.open(experimentOf(std::move(loaded.scenario)), name, isScenarioFile);
}

void FileActions::chooseAndOpen() {
  const platform::FileQuestion question{
      .title = translated("Open"),
      .suggestion = QFileInfo(recent().value(0)).path(),
      .filter = translated("Scenarios, lessons and figures (*.toml *.png *.svg);;All files (*)")};
  platform::chooseFileToOpen(workspace_, question, [this](const QString& path) { open(path); });
}

void FileActions::leave(const Then& then) {
  if (!document_.isModified() || workspace_.isOnStage()) return then();
  // Play with a built-in is left without a question, since Undo brings it back.
  const bool isRecovered = document_.origin().name.isEmpty();
  if (!document_.origin().isScenarioFile && !isRecovered) return then();
  askToSave(then);
}

// Moving things about is how a lesson is taken, not work to keep.
bool FileActions::closingWouldLoseWork() const { return document_.isModified() && !workspace_.lesson().step(); }

void FileActions::askToSave(const Then& then) {
  askWhetherToSave(workspace_, [this, then] { save(then); }, then);
}

void FileActions::save(const Then& then) {
  if (!document_.origin().isScenarioFile) return saveAs(then);
  if (saveTo(document_.origin().name) && then) then();
}

void FileActions::saveAs(const Then& then) {
  const DocumentOrigin& origin = document_.origin();
  const QString suggestion =
      origin.isScenarioFile ? origin.name : QString::fromStdString("my-" + document_.scenario().lab->name + ".toml");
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
  written_ = kept.pinned ? Experiment{kept.scenario} : kept;
  origin = {QFileInfo(path).absoluteFilePath(), true, document_.experiment(), document_.scenario(), origin.shipped};
  remember(origin.name);
  watch(origin.name);
  recovery_.refresh();
  emit saved();
  return true;
}

void FileActions::chooseAndAddStep() {
  if (!ownLesson_.isEmpty()) return addStepToOwnLesson();
  platform::FileQuestion question =
      aboutTomlFile(translated("Start a lesson, or pick one of yours to add to"), "my-talk.toml");
  question.confirmsOverwrite = false;
  platform::chooseFileToSave(workspace_, question, [this](const QString& path) {
    ownLesson_ = path;
    addStepToOwnLesson();
  });
}

void FileActions::addStepToOwnLesson() {
  askToDescribeStep(workspace_, [this](const QString& caption, bool hidesOutcome) {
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
    remember(QFileInfo(lessonPath).absoluteFilePath());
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
  if (loaded && !loaded->lesson && experimentOf(loaded->scenario) == written_) return;
  if (!loaded) {
    if (!workspace_.isOnStage()) notice_.post(describeAll(errors));
  } else if (document_.isModified() && !workspace_.lesson().step()) {
    if (!workspace_.isOnStage())
      notice_.post(translated("{} has changed on disk, and you have changes of your own here.", path.toStdString()),
                   translated("Reload"), [this, path] { open(path); });
  } else {
    notice_.hide();
    show(path, std::move(*loaded));
  }
}

void FileActions::offerRecovery() {
  const QString copy = platform::abandonedCopy();
  if (copy.isEmpty()) return;
  const auto restore = [this, copy] {
    Diagnostics errors;
    const std::optional<FileContent> loaded = load(copy, errors);
    if (!loaded) return notice_.post(describeAll(errors));
    leave([this, copy, scenario = loaded->scenario] {
      document_.open({Scenario(scenario.lab)}, {}, false);
      document_.change({scenario});
      recovery_.adopt(copy);
    });
  };
  notice_.post(translated("Faultline stopped with unsaved work."), translated("Restore it"), restore,
               [copy] { platform::discardAbandonedCopy(copy); });
}

}  // namespace faultline
