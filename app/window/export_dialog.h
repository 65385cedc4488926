#pragma once

#include <QDialog>

#include "app/document.h"
#include "app/export/render.h"
#include "app/window/exporter.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace faultline {

/// Chooses how a figure looks, with a live preview, and writes it.
class ExportDialog : public QDialog {
  Q_OBJECT

 public:
  /// `shownNow` is the figure as the window has it.
  ExportDialog(RenderRequest shownNow, DocumentOrigin origin, Exporter& exporter, QWidget* parent);

  /// The ending of `path` decides the type, as on the command line.
  void exportTo(QString path);

 private:
  struct Option {
    QString name;
    QString label;
  };

  static std::vector<Option> optionsOf(const auto& table);
  QComboBox* addChoice(QFormLayout& form, const char* label, const std::vector<Option>& options);
  QCheckBox* addOption(QFormLayout& form, const char* label, bool checked);
  Format format() const;
  FigureView view() const;
  RenderRequest request() const;
  void refresh();
  void drawPreview(const RenderRequest& request);
  void showPreview(const QImage& image, const QString& words);
  void copy(const QLineEdit& field);
  void chooseFile();

  RenderRequest base_;
  DocumentOrigin origin_;
  Exporter& exporter_;
  QComboBox *view_, *format_, *preset_, *theme_, *scale_;
  QCheckBox *verdict_, *legend_, *numbered_, *transparent_, *steps_, *sweeps_, *zoomed_;
  QLabel* preview_;
  QLabel* status_;
  QLineEdit* words_;
  QLineEdit* command_;
  QLineEdit* description_;
  Worker previewer_{this};
};

}  // namespace faultline
