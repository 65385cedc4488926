#pragma once

#include <QWidget>

class QMenu;

namespace faultline {

class Commands;
class SceneView;
class Window;

/// The title, and buttons for the commands that are used most.
class TopBar : public QWidget {
  Q_OBJECT

 public:
  TopBar(Window& window, const Commands& commands);

  void refresh(const QString& title);

 private:
  void fillCompareMenu(QMenu& menu);
  void fillViewpointMenu(QMenu& menu);
  void fillSpeedMenu(QMenu& menu);

  Window& window_;
  const Commands& commands_;
  SceneView* title_;
  QWidget* gallery_;
  QWidget* resume_;
  std::vector<QAction*> menus_;
  std::vector<QWidget*> scenarioButtons_;
  std::vector<QWidget*> viewButtons_;   // left to the menu on a phone
  std::vector<QWidget*> spareButtons_;  // left to the menu in a narrow window
};

}  // namespace faultline
