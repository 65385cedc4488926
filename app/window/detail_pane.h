#pragma once

#include <QTabWidget>

#include "app/playback.h"
#include "app/session.h"
#include "model/analysis/search.h"
#include "model/analysis/why.h"
#include "views/matrix/matrix.h"
#include "views/timeline/layout.h"

namespace faultline {

class EventTable;
class ExhibitView;
class ScrollingScene;
class SceneView;
class SearchPanel;

/// The tabs under the timeline: the lab's own exhibits, the nodes' state, the events, Why and Break it.
class DetailPane : public QTabWidget {
  Q_OBJECT

 public:
  DetailPane(Session& session, Playback& playback, QWidget* parent = nullptr);

  void setSelection(const Selection& selection);
  void showNodes();
  void showFirst();
  void toggleWhy();
  bool showsWhy() const;
  void breakIt();

 signals:
  /// Null when there is none to show.
  void explanationChanged(std::shared_ptr<const faultline::Explanation> explanation);
  void scenarioChosen(const QString& name);
  void momentPicked(faultline::TrueTime at);

 protected:
  void showEvent(QShowEvent*) override { refresh(); }
  void hideEvent(QHideEvent*) override { refreshExplanation(); }

 private:
  /// What an explanation is about.
  struct Subject {
    std::shared_ptr<const Outcome> outcome;
    StepId step = 0;
    bool operator==(const Subject&) const = default;
  };

  void syncTabs();
  void refresh();
  void refreshMoment();
  void refreshExplanation();
  void showSearch(const BreakingSearch& answer);
  void setExplanation(std::shared_ptr<const Explanation> explanation);
  const Run& selectedRun() const;

  Session& session_;
  Playback& playback_;
  Selection selection_;
  std::vector<ExhibitView*> exhibits_;
  std::vector<MatrixEntry> matrixEntries_;
  SceneView* matrix_;
  ScrollingScene* nodes_;
  EventTable* events_;
  ScrollingScene* why_;
  SearchPanel* search_;
  std::shared_ptr<const Explanation> explanation_;
  Subject explained_;
  std::optional<Scenario> searched_;  // what the search's report is about
  bool justOpened_ = false;
  Worker explainer_{this};
  Worker searcher_{this};
};

}  // namespace faultline
