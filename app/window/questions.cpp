#include "app/window/questions.h"

#include <QAbstractButton>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>

#include "views/words.h"

namespace faultline {

void askWhetherToSave(QWidget& parent, std::function<void()> save, std::function<void()> discard) {
  auto* box = new QMessageBox(QMessageBox::Question, translated("Unsaved changes"),
                              translated("Save the changes to this scenario?"),
                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &parent);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setDefaultButton(QMessageBox::Save);
  const auto act = [save = std::move(save), discard = std::move(discard)](int answer) {
    if (answer == QMessageBox::Save) save();
    if (answer == QMessageBox::Discard) discard();
  };
  // Queued, so that the box has gone before whatever comes next, which may be another dialog.
  QObject::connect(box, &QDialog::finished, &parent, act, Qt::QueuedConnection);
  box->open();
}

void askWhetherToOverwrite(QWidget& parent, const QString& path, std::function<void()> overwrite,
                           std::function<void()> saveAs) {
  auto* box = new QMessageBox(
      QMessageBox::Warning, translated("The file has changed"),
      translated("Something else has written to {} since it was opened here. Saving to it would replace those changes.",
                 path.toStdString()),
      QMessageBox::Yes | QMessageBox::Save | QMessageBox::Cancel, &parent);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setTextFormat(Qt::PlainText);
  box->button(QMessageBox::Yes)->setText(translated("Replace them"));
  box->button(QMessageBox::Save)->setText(translated("Save under another name…"));
  box->setDefaultButton(QMessageBox::Save);
  const auto act = [overwrite = std::move(overwrite), saveAs = std::move(saveAs)](int answer) {
    if (answer == QMessageBox::Yes) overwrite();
    if (answer == QMessageBox::Save) saveAs();
  };
  QObject::connect(box, &QDialog::finished, &parent, act, Qt::QueuedConnection);
  box->open();
}

void askToDescribeStep(QWidget& parent, OnStepDescribed described) {
  auto* dialog = new QDialog(&parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(translated("Add a step"));
  auto* caption = new QLineEdit;
  auto* hidden = new QCheckBox(translated("On the stage, hide the outcome until I reveal it"));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  auto* form = new QFormLayout(dialog);
  form->addRow(translated("Caption"), caption);
  form->addRow(hidden);
  form->addRow(buttons);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, &parent, [caption, hidden, described = std::move(described)] {
    described(caption->text(), hidden->isChecked());
  });
  dialog->open();
}

}  // namespace faultline
