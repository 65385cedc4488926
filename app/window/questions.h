#pragma once

#include <QWidget>
#include <functional>

// Small dialogs. Each function returns at once, and calls back later, unless the user cancels.
namespace faultline {

/// Offers Save, Discard and Cancel.
void askWhetherToSave(QWidget& parent, std::function<void()> save, std::function<void()> discard);

/// For a file that something else has written to. Offers to replace that, to save under another name, or to cancel.
void askWhetherToOverwrite(QWidget& parent, const QString& path, std::function<void()> overwrite,
                           std::function<void()> saveAs);

struct TextQuestion {
  QString title;
  QString explanation;
  QString suggestion;
};
/// For one line of text.
void askForText(QWidget& parent, const TextQuestion& question, std::function<void(const QString&)> answered);

using OnStepDescribed = std::function<void(const QString& caption, bool hidesOutcome)>;
void askToDescribeStep(QWidget& parent, const QString& lessonFile, OnStepDescribed described);

}  // namespace faultline
