#pragma once

#include <QLabel>
#include <QMenu>
#include <QScrollArea>
#include <QToolButton>

#include "views/panels/style.h"
#include "views/scene/scene_view.h"

// Small makers of widgets in the program's style.
namespace faultline {

/// Always plain text.
QLabel* makeLabel(const QString& words, Role role = Role::Plain);
QToolButton* makeButton(const QString& words, Role role = Role::Plain);
/// A menu whose items `fill` makes anew each time that it is shown.
QMenu* makeMenu(QWidget& parent, std::function<void(QMenu&)> fill);
/// A click shows the menu under the button. `QToolButton::setMenu` would do that in an event loop of its own, which
/// a browser cannot have.
void popUpOnClick(QToolButton& button, QMenu& menu);
QWidget* makeRule(Qt::Orientation orientation);
/// Removes a layout's widgets. They are deleted later, since one of them may be what caused this.
void clearLayout(QLayout& layout);
/// Pixels, at the interface's zoom.
int zoomed(int pixels);

/// A scene that may be taller than its room.
class ScrollingScene : public QScrollArea {
  Q_OBJECT
 public:
  explicit ScrollingScene(SceneView::Composer composer, QWidget* parent = nullptr);

  void refresh();
  SceneView* view() const { return view_; }

 protected:
  void showEvent(QShowEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  SceneView* view_ = new SceneView;
};

}  // namespace faultline
