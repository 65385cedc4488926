#pragma once

#include <QTabWidget>

#include "app/session.h"
#include "views/charts/sweep_view.h"

class QMenu;
class QToolButton;

namespace faultline {

/// The live chart and the map. The chart follows whichever value was dragged last.
class SweepPane : public QTabWidget {
  Q_OBJECT

 public:
  explicit SweepPane(Session& session, QWidget* parent = nullptr);

  const ChartChoice& choice() const { return choice_; }
  void showMap(bool map) { setCurrentWidget(map ? map_ : chart_); }

 protected:
  void showEvent(QShowEvent*) override { refresh(); }
  void hideEvent(QHideEvent*) override;

 private:
  /// All that a result depends on. The scenario's own value on each axis is not among it.
  struct Request {
    Scenario scenario;
    ChartChoice choice;
    Field::Range across, up;
    bool isMap = false;

    bool operator==(const Request&) const = default;
  };

  static Resumable<SweepView::Result> compute(const Request& request, Fineness fineness, Job& job);

  bool showsMap() const { return currentWidget() == map_; }
  Request request() const;
  void refresh();
  /// Returns whether the chart was small enough.
  bool computeAtOnce(const Request& request, std::int64_t eventsInARun);
  void computeInBackground(const Request& request, bool runsAreSmall);
  QToolButton* addChooser(QLayout& layout, const char* words, std::string ChartChoice::* part);
  SweepView& view() const { return showsMap() ? *map_ : *chart_; }

  Session& session_;
  SweepView* chart_;
  SweepView* map_;
  ChartChoice choice_;
  std::optional<Request> asked_;
  QToolButton* secondAxis_;
  Worker worker_{this};
};

}  // namespace faultline
