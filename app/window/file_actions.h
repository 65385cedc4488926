#pragma once

#include <QFileSystemWatcher>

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

  /// On an error it shows the message, and leaves the open scenario as it is.
  bool open(const QString& pathOrName);
  void open(const QString& pathOrName, FileContent loaded);
  void chooseAndOpen();
  static QStringList recent();

  bool save(bool asNew);
  bool saveTo(const QString& path);
  void chooseAndAddStep();
  bool addStepTo(const QString& lessonPath, const QString& caption, bool hidden = false);

  // These ask about unsaved work.
  bool mayLeave();
  bool mayClose();

 signals:
  void saved();

 private:
  bool askToSave();
  void watch(const QString& path);
  void reload();
  void offerRecovery();

  Session& session_;
  Document& document_;
  Workspace& workspace_;
  Notice& notice_;
  Recovery recovery_{document_};
  QFileSystemWatcher watcher_;
  QTimer settle_;
  QString watched_;
  Experiment written_;  // what that file holds, as far as is known here
  QString ownLesson_;
};

}  // namespace faultline
