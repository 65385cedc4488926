#include "app/platform/web/tab.h"

#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QScreen>

#include "app/kept_experiment.h"
#include "app/platform/web/bridge.h"
#include "app/platform/web/kept_files.h"
#include "app/window/narrator.h"
#include "app/window/notice.h"
#include "app/window/places.h"
#include "app/window/window.h"
#include "app/window/workspace.h"
#include "views/words.h"

namespace faultline {

using platform::answerPage;
using platform::askPage;
using platform::listenToPage;

Tab::Tab(Window& window) : QObject(&window), window_(window), home_(kGallery) {
  window.commands().remove("quit");  // one leaves by closing the tab
  connect(new Narrator(window), &Narrator::changed, this, [](Narrator::Topic topic, const QString& words) {
    askPage("announce", {QString(rowFor(Narrator::kTopics, topic).name), words});
  });
  connect(&window, &QWidget::windowTitleChanged, this,
          [](QString title) { askPage("setTitle", {title.replace("[*][*]", "[*]")}); });
  connectInput();
  start();
  connectStorage();
  connect(&window, &Window::refreshed, this, &Tab::showPlace);
  listenToPage("navigated", [this](const QVariantList& place) { follow(place.value(0).toString()); });
}

void Tab::connectInput() {
  listenToPage("dropped", [this](const QVariantList& file) {
    platform::receiveFile(file.value(0).toString(), file.value(1).toByteArray(),
                          [this](const QString& name) { window_.fileActions().openChosen(name); });
  });
  connect(window_.screen(), &QScreen::geometryChanged, this, &Tab::keepDialogsInView);
  // Here Qt reports the Shift that it takes to type a plus on many keyboards.
  QAction* larger = window_.commands().action("larger");
  larger->setShortcuts(larger->shortcuts() << QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_Plus));
  connect(qApp, &QApplication::focusChanged, this, [](const QWidget*, const QWidget* focused) {
    askPage("setTyping", {focused && focused->testAttribute(Qt::WA_InputMethodEnabled)});
  });
  connect(&window_.stage(), &Stage::changed, this,
          [this] { askPage("setFullScreen", {window_.workspace().isOnStage()}); });
  // The browser takes Escape for itself while the page fills the screen.
  listenToPage("leftFullScreen", [this](const QVariantList&) { window_.stage().setOn(false); });
}

void Tab::connectStorage() {
  answerPage("leaving", [this](const QVariantList&) {
    window_.fileActions().keepUnsavedWorkNow();
    return window_.fileActions().closingWouldLoseWork();
  });
  connect(&window_.fileActions(), &FileActions::settingAside, this, [this] {
    const Document& document = window_.document();
    askPage("setAside", {document.origin().name, QString::fromUtf8(pack({document.experiment()}))});
  });
  listenToPage("filesStoredByAnotherTab", [](const QVariantList&) { platform::restoreKeptFiles(); });
  listenToPage("storageFailed", [this](const QVariantList&) { warnAboutStorage(); });
  if (!askPage("canStore").toBool()) warnAboutStorage();
}

void Tab::start() {
  const QVariantList ownFile = askPage("ownFile").toList();
  if (!ownFile.isEmpty())
    home_ = platform::keepFileUntilReload(ownFile.value(0).toString(), ownFile.value(1).toByteArray());
  const bool hasArrived = follow(askPage("place").toString());
  if (!hasArrived) window_.showGallery();

  const QString beforeReload = askPage("workFromBeforeReload").toString();
  if (!beforeReload.isEmpty() && window_.fileActions().resume(beforeReload)) {
    window_.notice().hide();
  } else if (hasArrived) {
    window_.fileActions().offerRecovery();
  }
  shownPlace_ = placeOf(window_);
}

bool Tab::follow(const QString& fragment) {
  isFollowingAddress_ = true;
  const bool exists = goTo(window_, fragment.isEmpty() ? home_ : fragment);
  if (exists) takeUpWhatWasSetAside();
  isFollowingAddress_ = false;
  shownPlace_ = placeOf(window_);
  return exists;
}

void Tab::showPlace() {
  if (isFollowingAddress_ || placeOf(window_) == shownPlace_) return;
  shownPlace_ = placeOf(window_);
  askPage("showPlace", {shownPlace_});
  askPage("takeSetAside", {shownPlace_});  // it has been opened afresh, and must stay so after a reload
}

void Tab::takeUpWhatWasSetAside() {
  const QString packed = askPage("takeSetAside", {placeOf(window_)}).toString();
  if (packed.isEmpty() || window_.document().isModified()) return;
  if (const std::optional<KeptExperiment> kept = unpack(packed.toUtf8()))
    window_.fileActions().carryOnWith(kept->experiment);
}

void Tab::keepDialogsInView() {
  const QRect page = window_.screen()->geometry();
  for (QDialog* dialog : window_.findChildren<QDialog*>()) {
    dialog->resize(dialog->size().boundedTo(page.size() - (dialog->frameSize() - dialog->size())));
    // If it cannot shrink enough, the corner with its buttons matters most.
    const QRect frame = dialog->frameGeometry();
    dialog->move(std::min(frame.x(), page.width() - frame.width()),
                 std::min(frame.y(), page.height() - frame.height()));
  }
}

void Tab::warnAboutStorage() {
  Notice& notice = window_.notice();
  const QString warning = translated(
      "This browser is not letting Faultline store anything. Everything still works, but your progress and your "
      "changes will be forgotten when you reload or leave.");
  notice.post(notice.isHidden() ? warning : notice.message() + "\n" + warning);
}

}  // namespace faultline
