#pragma once

#include <QScrollArea>

#include "model/analysis/search.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;

namespace faultline {

/// What the adversary may do, and what the last search came to.
class SearchPanel : public QScrollArea {
  Q_OBJECT

 public:
  explicit SearchPanel(QWidget* parent = nullptr);

  void setLab(const Lab& lab);
  SearchPlan plan() const;

  void setReport(const QString& report);

 signals:
  void searchAsked();

 private:
  QComboBox* property_;
  QComboBox* faults_;
  std::vector<std::pair<bool Powers::*, QCheckBox*>> powers_;
  QLabel* report_;
};

}  // namespace faultline
