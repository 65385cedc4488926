#include "app/window/places.h"

#include <QApplication>
#include <QDialog>
#include <QFileInfo>

#include "app/links.h"
#include "app/window/notice.h"
#include "app/window/window.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr const char* kRestoredWork = "restored";

QString placeOfDocument(const Document& document) {
  return document.origin().name.isEmpty() ? kRestoredWork : document.origin().name;
}

bool exists(const QString& place) {
  const bool isFileHere = !place.contains('/') && QFileInfo(place).isFile();
  return isFileHere || holdsAFile(place) || builtinContent(place.toStdString());
}

QString describeMissing(const QString& place) {
  constexpr qsizetype kMostShown = 60;
  const std::string name = place.left(kMostShown).toStdString();
  if (!place.contains('.')) return translated("This link names “{}”, but Faultline has nothing of that name.", name);
  return translated(
      "This link names the file “{}”, which this browser does not have. Open that file from the menu, or ask for a "
      "link that was made with Share › Copy link.",
      name);
}

/// They are about the place that is being left.
void closeMenusAndDialogs(Window& window) {
  while (QWidget* menu = QApplication::activePopupWidget()) menu->close();
  for (QDialog* dialog : window.findChildren<QDialog*>()) dialog->close();
}

}  // namespace

QString placeOf(const Window& window) { return window.isWorking() ? placeOfDocument(window.document()) : kGallery; }

bool goTo(Window& window, const QString& place) {
  closeMenusAndDialogs(window);
  window.stage().setOn(false);

  // What was open is still there behind the gallery, with its changes.
  const bool isStillOpen = window.document().isOpen() && placeOfDocument(window.document()) == place;
  if (isStillOpen) {
    window.showWorkspace();
    return true;
  }
  if (place == kGallery || place == kRestoredWork) {
    window.showGallery();
    return true;
  }
  if (exists(place)) return window.fileActions().open(place);
  window.notice().post(describeMissing(place));
  return false;
}

}  // namespace faultline
