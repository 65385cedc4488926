#include "views/panels/event_table.h"

#include <QHeaderView>

#include "views/timeline/details.h"
#include "views/words.h"

namespace faultline {

class EventTable::Model : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  void load(std::shared_ptr<const Trace> next) {
    beginResetModel();
    trace = std::move(next);
    precision = trace ? trace->precisionOfSteps() : Precision::Usual;
    endResetModel();
  }

  int rowCount(const QModelIndex&) const override { return trace ? static_cast<int>(trace->steps.size()) : 0; }
  int columnCount(const QModelIndex&) const override { return 2; }
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
    return role == Qt::DisplayRole && orientation == Qt::Horizontal ? translated(section == 0 ? "Time" : "Event")
                                                                    : QVariant();
  }
  QVariant data(const QModelIndex& index, int role) const override {
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
    const Step& step = trace->steps[index.row()];
    const std::string time = formatDuration(step.at.time_since_epoch(), precision);
    const QString words = index.column() == 0 ? QString::fromStdString(time) : describeFully(*trace, step);
    return role == Qt::ToolTipRole ? asTooltip(words) : words;
  }

  std::shared_ptr<const Trace> trace;
  Precision precision = Precision::Usual;
};

EventTable::EventTable(QWidget* parent) : QTableView(parent), model_(new Model(this)) {
  setModel(model_);
  setAccessibleName(translated("Events"));
  setSelectionBehavior(SelectRows);
  setSelectionMode(SingleSelection);
  setTabKeyNavigation(false);
  setShowGrid(false);
  setWordWrap(false);
  verticalHeader()->hide();
  horizontalHeader()->setStretchLastSection(true);
  horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
}

void EventTable::setRun(std::shared_ptr<const Trace> trace, std::optional<Playhead> playhead) {
  following_ = true;
  verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
  if (trace != model_->trace) model_->load(std::move(trace));
  if (playhead && model_->trace) {
    if (const auto past = stepsUpTo(*model_->trace, *playhead); !past.empty())
      selectRow(static_cast<int>(past.size()) - 1);
  }
  following_ = false;
}

void EventTable::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
  QTableView::currentChanged(current, previous);
  if (following_ || !current.isValid()) return;
  const Step& step = model_->trace->steps[current.row()];
  emit stepChosen({step.at, step.id});
}

}  // namespace faultline
