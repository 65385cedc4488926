#pragma once

#include <QTableView>

#include "model/compare/run_set.h"
#include "views/playhead.h"

namespace faultline {

/// The timeline as a table, for screen readers and for searching by eye. Its current row is the playhead.
class EventTable : public QTableView {
  Q_OBJECT

 public:
  explicit EventTable(QWidget* parent = nullptr);

  void setRun(std::shared_ptr<const Trace> trace, std::optional<Playhead> playhead);

 signals:
  void stepChosen(faultline::Playhead playhead);

 protected:
  void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

 private:
  class Model;
  Model* model_;
  bool following_ = false;
};

}  // namespace faultline
