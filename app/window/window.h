#pragma once

#include <QMainWindow>

#include "app/window/commands.h"
#include "app/window/exporter.h"
#include "app/window/file_actions.h"
#include "app/window/sharing.h"
#include "app/window/stage.h"

class QStackedWidget;

namespace faultline {

class GalleryPage;
class TopBar;

/// Wiring only: it owns the parts, and shows the gallery or the workspace.
class Window : public QMainWindow {
  Q_OBJECT

 public:
  Window();
  ~Window() override;

  Document& document() { return document_; }
  const Document& document() const { return document_; }
  Session& session() { return session_; }
  Playback& playback() { return playback_; }
  Workspace& workspace() const { return *workspace_; }
  FileActions& fileActions() { return fileActions_; }
  Stage& stage() { return stage_; }
  Exporter& exporter() { return exporter_; }
  Sharing& sharing() const { return *sharing_; }
  Notice& notice() const { return *notice_; }
  Commands& commands() { return commands_; }
  /// Those whose work the user may want to cancel.
  QList<Worker*> workers() const;

  /// Whether a scenario is on show, and not the gallery.
  bool isWorking() const;
  void showGallery();
  void showWorkspace();
  void toggleGallery();
  void restyle(Appearance next);

 signals:
  /// What is on show may have changed. It is not emitted under a drag.
  void refreshed();

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;

 private:
  void connectParts();
  void closeAfterExport();
  void open(const QString& pathOrName);
  void finishLesson();
  void refresh();

  Document document_;
  Session session_{document_, this};
  Playback playback_;
  Notice* notice_;
  QStackedWidget* pages_;
  Workspace* workspace_;
  GalleryPage* gallery_ = nullptr;
  FileActions fileActions_{session_, *workspace_, *notice_};
  Stage stage_{session_, playback_, *workspace_};
  Exporter exporter_{this};
  Sharing* sharing_ = new Sharing(document_, *workspace_, *notice_);  // the workspace owns it
  Commands commands_{*this};
  TopBar* topBar_;
  /// The question about unsaved work has been answered.
  bool isClosing_ = false;
  /// The user asked to quit while an export was under way.
  bool closesAfterExport_ = false;
};

}  // namespace faultline
