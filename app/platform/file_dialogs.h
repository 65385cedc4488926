#pragma once

#include <QWidget>
#include <functional>

namespace faultline::platform {

struct FileQuestion {
  QString title;
  /// A folder, or a name for a new file.
  QString suggestion;
  /// As in "Figures (*.png *.svg)".
  QString filter;
  /// For saving: added to a name that has no ending.
  QString ending;
  bool confirmsOverwrite = true;
};

using OnFileChosen = std::function<void(const QString& path)>;

// These return at once. `chosen` is called later, unless the user cancels or `parent` is gone by then.
void chooseFileToOpen(QWidget& parent, const FileQuestion& question, OnFileChosen chosen);
void chooseFileToSave(QWidget& parent, const FileQuestion& question, OnFileChosen chosen);

}  // namespace faultline::platform
