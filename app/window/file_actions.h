#pragma once

#include "app/session.h"
#include "app/window/recovery.h"
#include "scenarios/lesson.h"

namespace faultline {

class Notice;
class Workspace;

/// The open scenario's dealings with files: opening, saving, reloading, and not losing what is unsaved.
class FileActions : public QObject {
  Q_OBJECT

 public:
  FileActions(Session& session, Workspace& workspace, Notice& notice);

  /// What to do once an action has gone through. It is not called if the action fails or the user cancels it.
  using Then = std::function<void()>;

  /// Returns whether it could be read. If not, it shows the message, and leaves the open scenario as it is.
  /// If so, it opens it: at once, or after asking about unsaved work.
  bool open(const QString& pathOrName, const Then& then = {});
  /// The same for a file that the user has picked or dropped, except that it is shown a moment later.
  void openChosen(const QString& path);
  void show(const QString& pathOrName, FileContent content);
  void chooseAndOpen();
  static QStringList recent();

  void save(const Then& then = {});
  void saveAs(const Then& then = {});
  bool saveTo(const QString& path);
  void chooseAndAddStep();
  bool addStepTo(const QString& lessonPath, const QString& caption, bool hidden = false);

  /// For going on to another scenario. It first asks about unsaved changes to a file. Those to a built-in are only set
  /// aside, with an offer to go back, unless it is a file that takes their place.
  void leave(const Then& then, bool isForAFile = false);
  /// Opens a built-in that the user has come upon in passing, and offers the way back.
  void visit(const QString& name);
  bool closingWouldLoseWork() const;
  void askToSave(const Then& then);

  /// If a copy of unsaved work has been left behind, a notice offers it back.
  void offerRecovery();
  /// Carries on with such a copy without asking, if it is of what is open now. Returns whether it was.
  bool resume(const QString& copy);
  /// Puts back changes that were made earlier to what is open now.
  void carryOnWith(const Experiment& changed);
  /// For when the program may be ended without warning.
  void keepUnsavedWorkNow();

 signals:
  void saved();
  /// The open scenario has changes that the user is leaving behind without having been asked.
  void settingAside();

 private:
  void switchTo(const QString& pathOrName, const FileContent& content, const Then& then);
  void addStepToOwnLesson();
  void watch(const QString& path);
  void reload();

  void restore(const QString& copy);
  bool isInOwnTalk() const;
  bool saveTalk();
  /// What to call later, to come back to what is open now.
  Then wayBack();

  Session& session_;
  Document& document_;
  Workspace& workspace_;
  Notice& notice_;
  Recovery recovery_{document_, [this] { return closingWouldLoseWork(); }};
  std::unique_ptr<QObject> watch_;
  QString watched_;

  QString ownLesson_;
  QString talkToSuggest_ = "my-talk.faultline.toml";
  std::optional<Scenario> lastAddedStep_;
};

}  // namespace faultline
