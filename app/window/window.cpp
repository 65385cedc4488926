#include "app/window/window.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QKeyEvent>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>

#include "app/appearance.h"
#include "app/platform/storage.h"
#include "app/window/detail_pane.h"
#include "app/window/export_dialog.h"
#include "app/window/gallery_page.h"
#include "app/window/lesson_pane.h"
#include "app/window/notice.h"
#include "app/window/top_bar.h"
#include "app/window/workspace.h"
#include "scenarios/builtins.h"
#include "views/panels/field_control.h"
#include "views/panels/touch.h"
#include "views/timeline/timeline_view.h"
#include "views/words.h"

namespace faultline {

namespace {

/// A small phone, held either way.
constexpr QSize kSmallestSize(300, 260);

/// The frame's size is not known until the window is shown, so room is left for a usual one.
QSize firstSizeOn(const QScreen& screen) {
  constexpr QMargins kFrame(8, 48, 8, 8);
  return QSize(1280, 720).boundedTo(screen.availableSize().shrunkBy(kFrame));
}

}  // namespace

Window::Window()
    : notice_(new Notice),
      pages_(new QStackedWidget),
      workspace_(new Workspace(session_, playback_)),
      topBar_(new TopBar(*this, commands_)) {
  auto* content = new QWidget;
  auto* column = new QVBoxLayout(content);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(topBar_);
  column->addWidget(notice_);
  column->addWidget(pages_, 1);
  pages_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  pages_->addWidget(workspace_);
  setCentralWidget(content);
  setWindowIcon(QIcon(":/faultline.svg"));
  setAcceptDrops(true);
  setMinimumSize(kSmallestSize);
  new TouchTranslator(this);
  if (!restoreGeometry(platform::setting("geometry").toByteArray())) resize(firstSizeOn(*screen()));
  connectParts();
}

// The views hold on to the document and the session, so they go first.
Window::~Window() {
  disconnect(&document_.undoStack(), nullptr, this, nullptr);
  delete takeCentralWidget();
}

void Window::connectParts() {
  connect(&document_, &Document::replaced, this, &Window::showWorkspace);
  connect(&document_, &Document::refused, this, [this](const QString& why) {
    if (!document_.isDragging()) notice_->post(translated("Not changed: {}.", why.toStdString()));
  });
  connect(&document_.undoStack(), &QUndoStack::indexChanged, this, &Window::refresh);
  connect(&session_, &Session::runSetChanged, this, [this] {
    if (!document_.isDragging()) refresh();
  });
  connect(&fileActions_, &FileActions::saved, this, &Window::refresh);
  connect(&stage_, &Stage::changed, notice_, &Notice::hide);
  connect(&stage_, &Stage::changed, this, &Window::refresh);
  connect(&exporter_, &Exporter::reported, this, [this](const QString& message) {
    if (!findChild<ExportDialog*>() && !workspace_->isOnStage()) notice_->post(message);
  });
  connect(&workspace_->lesson(), &LessonPane::stepChanged, this, &Window::refresh);
  connect(&workspace_->lesson(), &LessonPane::finished, this, &Window::finishLesson);
  connect(&workspace_->details(), &DetailPane::scenarioChosen, &fileActions_, &FileActions::visit);
  connect(&exporter_, &Exporter::copied, this, [this](bool isCopied) {
    if (!isCopied) notice_->post(translated("The browser does not allow copying a picture here. Use Export instead."));
  });
  connect(&exporter_, &Exporter::writingEnded, this, [this](bool hasWritten) {
    if (std::exchange(closesAfterExport_, false) && hasWritten) close();
  });
  for (Worker* worker : workers())
    connect(worker, &Worker::failed, this, [this](const QString& why) { notice_->post(why); });
}

QList<Worker*> Window::workers() const {
  return workspace_->findChildren<Worker*>() + session_.findChildren<Worker*>() + exporter_.findChildren<Worker*>();
}

void Window::open(const QString& pathOrName) { fileActions_.open(pathOrName); }

bool Window::isWorking() const { return document_.isOpen() && pages_->currentWidget() == workspace_; }

void Window::toggleGallery() {
  if (document_.isOpen() && !isWorking()) return showWorkspace();
  showGallery();
}

void Window::showGallery() {
  if (!gallery_) {
    pages_->addWidget(gallery_ = new GalleryPage);
    connect(gallery_, &Gallery::chosen, this, &Window::open);
  }
  stage_.setOn(false);
  playback_.moveTo(std::nullopt);
  pages_->setCurrentWidget(gallery_);
  refresh();
}

void Window::finishLesson() {
  showGallery();
  const EmbeddedFile* finished = findEmbedded(embeddedLessons(), workspace_->lesson().name().toStdString());
  if (!finished || finished == &embeddedLessons().back()) return;
  const FileContent next = *builtinContent(finished[1].name);
  if (!next.lesson->isTalk())
    notice_->post(translated("Next: {}", next.lesson->title), translated("Start it"),
                  [this, name = finished[1].name] { fileActions_.open(name); });
}

void Window::showWorkspace() {
  pages_->setCurrentWidget(workspace_);
  if (!workspace_->lesson().step()) workspace_->timeline().setFocus();
  refresh();
}

void Window::restyle(Appearance next) {
  setAppearance(next);
  workspace_->restyle();
  refresh();
}

void Window::refresh() {
  commands_.refresh();
  emit refreshed();
  if (!isWorking()) {
    topBar_->refresh(translated("Faultline: how distributed systems fail"));
    return setWindowTitle("Faultline");
  }
  const QString name = document_.title();
  QString title = document_.isModified() ? translated("{} (edited)", name.toStdString()) : name;
  topBar_->refresh(title);
  setWindowTitle(title.replace("[*]", "[*][*]") + " — Faultline");
}

void Window::showEvent(QShowEvent* event) {
  if (!document_.isOpen()) showGallery();
  QMainWindow::showEvent(event);
}

void Window::resizeEvent(QResizeEvent* event) {
  QMainWindow::resizeEvent(event);
  refresh();
}

void Window::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) return stage_.escape();
  QMainWindow::keyPressEvent(event);
}

void Window::closeAfterExport() {
  closesAfterExport_ = true;
  notice_->post(translated("An export is still being written. Faultline will quit when it is done."),
                translated("Do not quit"), [this] { closesAfterExport_ = false; });
}

void Window::closeEvent(QCloseEvent* event) {
  stage_.setOn(false);
  FieldControl::finishTyping(*this);
  if (exporter_.isWriting()) {
    event->ignore();
    return closeAfterExport();
  }
  if (!isClosing_ && fileActions_.closingWouldLoseWork()) {
    event->ignore();
    return fileActions_.askToSave([this] {
      isClosing_ = true;
      close();
      isClosing_ = false;
    });
  }
  platform::setSetting("geometry", saveGeometry());
  event->accept();
}

void Window::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->urls().value(0).isLocalFile()) event->acceptProposedAction();
}

void Window::dropEvent(QDropEvent* event) { fileActions_.openChosen(event->mimeData()->urls().value(0).toLocalFile()); }

}  // namespace faultline
