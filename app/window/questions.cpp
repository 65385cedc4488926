#include "app/window/questions.h"

#include <QAbstractButton>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

#include "views/panels/widgets.h"
#include "views/words.h"

namespace faultline {

namespace {

/// Enter must never throw work away. In a browser, the focus holds only if it is given after the box has opened.
void openWithSaveFirst(QMessageBox& box) {
  box.setDefaultButton(QMessageBox::Save);
  box.open();
  box.defaultButton()->setFocus();
}

/// Shows the form in a dialog, with OK and Cancel under it.
QDialog& openForm(QWidget& parent, const QString& title, QFormLayout& form) {
  auto* dialog = new QDialog(&parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(title);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  form.addRow(buttons);
  dialog->setLayout(&form);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  dialog->open();
  return *dialog;
}

}  // namespace

void askWhetherToSave(QWidget& parent, std::function<void()> save, std::function<void()> discard) {
  auto* box = new QMessageBox(QMessageBox::Question, translated("Unsaved changes"),
                              translated("Save the changes to this scenario?"),
                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &parent);
  box->setAttribute(Qt::WA_DeleteOnClose);
  const auto act = [save = std::move(save), discard = std::move(discard)](int answer) {
    if (answer == QMessageBox::Save) save();
    if (answer == QMessageBox::Discard) discard();
  };
  // Queued, so that the box has gone before whatever comes next, which may be another dialog.
  QObject::connect(box, &QDialog::finished, &parent, act, Qt::QueuedConnection);
  openWithSaveFirst(*box);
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
  const auto act = [overwrite = std::move(overwrite), saveAs = std::move(saveAs)](int answer) {
    if (answer == QMessageBox::Yes) overwrite();
    if (answer == QMessageBox::Save) saveAs();
  };
  QObject::connect(box, &QDialog::finished, &parent, act, Qt::QueuedConnection);
  openWithSaveFirst(*box);
}

void askForText(QWidget& parent, const TextQuestion& question, std::function<void(const QString&)> answered) {
  auto* answer = new QLineEdit(question.suggestion);
  answer->setAccessibleName(question.explanation);
  answer->selectAll();
  constexpr int kAnswerWidth = 360;
  answer->setMinimumWidth(std::min(zoomed(kAnswerWidth), parent.window()->width() * 3 / 4));
  auto* form = new QFormLayout;
  form->addRow(makeLabel(question.explanation));
  form->addRow(answer);
  QDialog& dialog = openForm(parent, question.title, *form);
  QObject::connect(&dialog, &QDialog::accepted, &parent, [&parent, answer, answered = std::move(answered)] {
    // Queued, so that the dialog has gone before whatever comes next, which may be another.
    QMetaObject::invokeMethod(&parent, [answered, typed = answer->text()] { answered(typed); }, Qt::QueuedConnection);
  });
}

void askToDescribeStep(QWidget& parent, const QString& lessonFile, OnStepDescribed described) {
  auto* caption = new QLineEdit;
  auto* hidden = new QCheckBox(translated("On the stage, hide the outcome until I reveal it"));
  auto* form = new QFormLayout;
  form->addRow(makeLabel(translated("The step goes at the end of {}.", lessonFile.toStdString())));
  form->addRow(translated("Caption"), caption);
  form->addRow(hidden);
  QDialog& dialog = openForm(parent, translated("Add a step"), *form);
  QObject::connect(&dialog, &QDialog::accepted, &parent, [caption, hidden, described = std::move(described)] {
    described(caption->text(), hidden->isChecked());
  });
}

}  // namespace faultline
