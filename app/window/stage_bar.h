#pragma once

#include <QWidget>

#include "app/session.h"
#include "views/scene/scene.h"

class QHBoxLayout;
class QLabel;
class QToolButton;

namespace faultline {

class FieldControl;
class LessonPane;
class SceneView;

/// What stands under the timeline on the stage: the step's words, the lab's exhibit, and the few controls that matter.
class StageBar : public QWidget {
  Q_OBJECT

 public:
  StageBar(Session& session, const LessonPane& lesson, QWidget* parent = nullptr);

  void setMagnification(double factor);
  void refresh();

 signals:
  void walkAsked(int direction);
  void leaveAsked();

 protected:
  void showEvent(QShowEvent*) override { refresh(); }
  void resizeEvent(QResizeEvent*) override { refresh(); }

 private:
  QLayout* makeFoot();
  bool hasExhibit() const;
  double captionHeight() const;
  Scene layOutCaption(const QRectF& room) const;
  std::vector<std::string> keysToControl() const;
  void buildControls();

  Session& session_;
  const LessonPane& lesson_;
  SceneView* caption_;
  QHBoxLayout* row_;
  QToolButton* compare_;
  QLabel* hint_;
  std::vector<FieldControl*> controls_;
  std::pair<std::vector<std::string>, int> builtFor_;  // keys and width
};

}  // namespace faultline
