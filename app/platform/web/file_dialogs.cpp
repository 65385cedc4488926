#include "app/platform/file_dialogs.h"

#include <QPointer>

#include "app/platform/web/bridge.h"
#include "app/platform/web/kept_files.h"
#include "app/window/questions.h"
#include "views/words.h"

namespace faultline::platform {

void chooseFileToOpen(QWidget& parent, const FileQuestion& /*question*/, OnFileChosen chosen) {
  listenToPage("picked", [owner = QPointer(&parent), chosen = std::move(chosen)](const QVariantList& file) {
    if (owner) receiveFile(file.value(0).toString(), file.value(1).toByteArray(), chosen);
  });
  // With no filter, since a tablet greys out every file whose ending it does not know.
  askPage("pickFile");
}

void chooseFileToSave(QWidget& parent, const FileQuestion& question, OnFileChosen chosen) {
  QString explanation = translated("Your browser will download it under this name.");
  if (!question.confirmsOverwrite)
    explanation += " " + translated("If you have opened or saved a lesson of that name here, it is added to.");
  const TextQuestion aboutName{.title = question.title, .explanation = explanation, .suggestion = question.suggestion};
  askForText(parent, aboutName, [ending = question.ending, chosen = std::move(chosen)](const QString& typed) {
    const QString name = plainFileName(typed);
    chosen(name.contains('.') ? name : name + "." + ending);
  });
}

}  // namespace faultline::platform
