#pragma once

#include <QWidget>

#include "app/export/render.h"
#include "app/playback.h"
#include "app/session.h"
#include "views/panels/banner.h"

class QSplitter;

namespace faultline {

class Controls;
class DetailPane;
class ExhibitView;
class LessonPane;
class SceneView;
class StageBar;
class SweepPane;
class TimelineView;

/// The views of an open scenario, wired to its session. On the stage it is the same views, larger, with no panels.
class Workspace : public QWidget {
  Q_OBJECT

 public:
  Workspace(Session& session, Playback& playback, QWidget* parent = nullptr);

  TimelineView& timeline() const { return *timeline_; }
  DetailPane& details() const { return *details_; }
  SweepPane& sweeps() const { return *sweeps_; }
  Controls& controls() const { return *controls_; }
  LessonPane& lesson() const { return *lesson_; }
  StageBar& stageBar() const { return *stageBar_; }

  void setOnStage(bool onStage);
  bool isOnStage() const { return onStage_; }
  void toggleWhy();
  void breakIt();
  /// Back to the scenario and the view as they were opened.
  void reset();
  RenderRequest shownFigure() const;
  /// The verdict, or what stands in for it while the outcome is hidden.
  Banner banner() const;
  /// After the theme or the zoom has changed.
  void restyle();

 protected:
  void resizeEvent(QResizeEvent*) override { arrange(); }

 private:
  void assemble();
  void onOpened();
  void onRunSetChanged();
  void onStep();
  void onRange();
  void showPlayhead();
  void announce();
  void arrange();
  /// Returns how wide the side panel is.
  int placeSidePanel();

  Session& session_;
  Playback& playback_;
  SceneView* banner_;
  ExhibitView* plot_;
  TimelineView* timeline_;
  DetailPane* details_;
  SweepPane* sweeps_;
  LessonPane* lesson_;
  Controls* controls_;
  SceneView* metrics_;
  StageBar* stageBar_;
  QSplitter* rows_ = nullptr;
  QSplitter* lower_ = nullptr;
  QWidget* side_ = nullptr;
  QWidget* sideRule_ = nullptr;
  bool onStage_ = false;
  bool wantsDetails_ = false;  // even while runs are compared
  bool isJustOpened_ = false;
  bool hintsAtDragging_ = false;
  std::vector<Verdict> announced_;
};

}  // namespace faultline
