#include "app/window/file_actions.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QSettings>

#include "app/files.h"
#include "app/window/detail_pane.h"
#include "app/window/lesson_pane.h"
#include "app/window/notice.h"
#include "app/window/workspace.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr qsizetype kMostRecent = 8;

QString chooseTomlFile(QWidget* parent, const QString& title, const QString& suggested, bool confirmsOverwrite) {
  QFileDialog chooser(parent, title, suggested, translated("Scenarios and lessons (*.toml)"));
  chooser.setAcceptMode(QFileDialog::AcceptSave);
  chooser.setDefaultSuffix("toml");
  chooser.setOption(QFileDialog::DontConfirmOverwrite, !confirmsOverwrite);
  return chooser.exec() == QDialog::Accepted ? chooser.selectedFiles().front() : QString();
}

void remember(const QString& path) {
  QStringList recent = FileActions::recent();
  recent.removeAll(path);
  recent.prepend(path);
  QSettings().setValue("recent", recent.mid(0, kMostRecent));
}

}  // namespace

FileActions::FileActions(Session& session, Workspace& workspace, Notice& notice)
    : session_(session), document_(session.document()), workspace_(workspace), notice_(notice) {
  settle_.setSingleShot(true);
  settle_.setInterval(150);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, &settle_, qOverload<>(&QTimer::start));
  connect(&settle_, &QTimer::timeout, this, &FileActions::reload);
  connect(&document_, &Document::replaced, this, [this] {
    written_ = document_.origin().opened;
    watch(document_.origin().name);
  });
  offerRecovery();
}

QStringList FileActions::recent() { return QSettings().value("recent").toStringList(); }

bool FileActions::open(const QString& pathOrName) {
  Diagnostics errors;
  std::optional<FileContent> loaded = load(pathOrName, errors);
  if (!loaded) notice_.post(describeAll(errors));
  if (!loaded || !mayLeave()) return false;
  notice_.hide();
  open(pathOrName, std::move(*loaded));
  return true;
}

void FileActions::open(const QString& pathOrName, FileContent loaded) {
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
  const QString folder = QFileInfo(recent().value(0)).path();
  const QString path =
      QFileDialog::getOpenFileName(&workspace_, translated("Open"), folder,
                                   translated("Scenarios, lessons and figures (*.toml *.png *.svg);;All files (*)"));
  if (!path.isEmpty()) open(path);
}

// Play with a built-in is left without a question, since Undo brings it back.
bool FileActions::mayLeave() {
  if (!document_.isModified() || workspace_.isOnStage()) return true;
  const bool isRecovered = document_.origin().name.isEmpty();
  return (!document_.origin().isScenarioFile && !isRecovered) || askToSave();
}

// Moving things about is how a lesson is taken, not work to keep.
bool FileActions::mayClose() { return !document_.isModified() || workspace_.lesson().step() || askToSave(); }

bool FileActions::askToSave() {
  const auto answer = QMessageBox::question(
      &workspace_, translated("Unsaved changes"), translated("Save the changes to this scenario?"),
      QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(false));
}

bool FileActions::save(bool asNew) {
  const DocumentOrigin& origin = document_.origin();
  if (origin.isScenarioFile && !asNew) return saveTo(origin.name);
  const QString path = chooseTomlFile(
      &workspace_, translated("Save the scenario"),
      origin.isScenarioFile ? origin.name : QString("my-%1.toml").arg(document_.scenario().lab->name.c_str()), true);
  return !path.isEmpty() && saveTo(path);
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
  if (ownLesson_.isEmpty())
    ownLesson_ = chooseTomlFile(&workspace_, translated("Start a lesson, or pick one of yours to add to"),
                                "my-talk.toml", false);
  if (ownLesson_.isEmpty()) return;
  QDialog question(&workspace_);
  question.setWindowTitle(translated("Add a step"));
  auto* caption = new QLineEdit;
  auto* hidden = new QCheckBox(translated("On the stage, hide the outcome until I reveal it"));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  auto* form = new QFormLayout(&question);
  form->addRow(translated("Caption"), caption);
  form->addRow(hidden);
  form->addRow(buttons);
  connect(buttons, &QDialogButtonBox::accepted, &question, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, &question, &QDialog::reject);
  if (question.exec() == QDialog::Accepted && !addStepTo(ownLesson_, caption->text(), hidden->isChecked()))
    ownLesson_.clear();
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
  if (!watcher_.files().isEmpty()) watcher_.removePaths(watcher_.files());
  watched_ = QFileInfo(path).isFile() && !isFigurePath(path) ? path : QString();
  if (!watched_.isEmpty()) watcher_.addPath(watched_);
}

void FileActions::reload() {
  const QString path = watched_;
  if (path.isEmpty()) return;
  // An editor saves by replacing the file, which ends the watch on it.
  if (document_.isDragging()) return settle_.start();
  watch(path);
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
    open(path, std::move(*loaded));
  }
}

void FileActions::offerRecovery() {
  const QString copy = Recovery::orphan();
  if (copy.isEmpty()) return;
  const auto restore = [this, copy] {
    Diagnostics errors;
    const std::optional<FileContent> loaded = load(copy, errors);
    if (!loaded) return notice_.post(describeAll(errors));
    if (!mayLeave()) return;
    document_.open({Scenario(loaded->scenario.lab)}, {}, false);
    document_.change({loaded->scenario});
    recovery_.adopt(copy);
  };
  notice_.post(translated("Faultline stopped with unsaved work."), translated("Restore it"), restore,
               [copy] { QFile::remove(copy); });
}

}  // namespace faultline
