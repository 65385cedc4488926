#include "app/platform/file_dialogs.h"

#include <QFileDialog>

namespace faultline::platform {
namespace {

QFileDialog& makeDialog(QWidget& parent, const FileQuestion& question, OnFileChosen chosen) {
  auto* dialog = new QFileDialog(&parent, question.title, question.suggestion, question.filter);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  // Queued, so that the dialog has gone before whatever comes next, which may be another.
  QObject::connect(dialog, &QFileDialog::fileSelected, &parent, std::move(chosen), Qt::QueuedConnection);
  return *dialog;
}

}  // namespace

void chooseFileToOpen(QWidget& parent, const FileQuestion& question, OnFileChosen chosen) {
  QFileDialog& dialog = makeDialog(parent, question, std::move(chosen));
  dialog.setFileMode(QFileDialog::ExistingFile);
  dialog.open();
}

void chooseFileToSave(QWidget& parent, const FileQuestion& question, OnFileChosen chosen) {
  QFileDialog& dialog = makeDialog(parent, question, std::move(chosen));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(question.ending);
  dialog.setOption(QFileDialog::DontConfirmOverwrite, !question.confirmsOverwrite);
  dialog.open();
}

}  // namespace faultline::platform
