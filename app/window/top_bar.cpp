#include "app/window/top_bar.h"

#include <QBoxLayout>
#include <QToolButton>

#include "app/window/activity.h"
#include "app/window/commands.h"
#include "app/window/lesson_pane.h"
#include "app/window/window.h"
#include "app/window/workspace.h"
#include "model/scenario/keys.h"
#include "views/panels/widgets.h"
#include "views/words.h"

namespace faultline {

TopBar::TopBar(Window& window, const Commands& commands) : window_(window), commands_(commands), title_(new SceneView) {
  auto* row = new QHBoxLayout;
  row->setContentsMargins(10, 6, 10, 6);
  row->setSpacing(4);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addLayout(row);
  column->addWidget(makeRule(Qt::Horizontal));
  title_->setBackground(Ink::Panel);

  const auto add = [&](const char* id) {
    QToolButton* button = makeButton({});
    button->setDefaultAction(commands.action(id));
    button->setObjectName(QString(id) + " button");
    row->addWidget(button);
    return button;
  };
  const auto addMenu = [&](const char* words, void (TopBar::*fill)(QMenu&)) {
    QToolButton* button = makeButton(translated(words));
    QMenu* menu = makeMenu(*button, [this, fill](QMenu& empty) { (this->*fill)(empty); });
    menu->setTitle(translated(words));
    popUpOnClick(*button, *menu);
    menus_.push_back(commands.viewMenu()->addMenu(menu));
    row->addWidget(button);
    return button;
  };
  commands.viewMenu()->addSeparator();
  gallery_ = add("gallery");
  resume_ = add("resume");
  row->addWidget(title_, 1);
  row->addWidget(new Activity(window.workers()));
  spareButtons_ = {add("undo"), add("redo"), add("reset")};
  row->addSpacing(10);
  scenarioButtons_ = {add("back"), add("play"), add("next")};
  spareButtons_.push_back(addMenu("Speed", &TopBar::fillSpeedMenu));
  row->addSpacing(10);
  viewButtons_ = {addMenu("Eyes", &TopBar::fillViewpointMenu), add("compare")};
  spareButtons_.insert(spareButtons_.end(),
                       {addMenu("With…", &TopBar::fillCompareMenu), add("break"), add("export"), add("present")});
  QToolButton* more = makeButton(translated("Menu"));
  more->setObjectName("menu button");
  popUpOnClick(*more, *commands.menu());
  row->addWidget(more);
}

void TopBar::refresh(const QString& title) {
  const bool working = window_.isWorking();
  const LessonPane& lesson = window_.workspace().lesson();
  setVisible(!window_.workspace().isOnStage());
  gallery_->setVisible(window_.document().isOpen());
  resume_->setVisible(lesson.hasLesson() && !lesson.step() &&
                      (!working || lesson.name() == window_.document().origin().name));
  for (QAction* menu : menus_) menu->setEnabled(working);
  for (QWidget* button : scenarioButtons_) button->setVisible(working);
  for (QWidget* button : viewButtons_) button->setVisible(working && window_.width() >= zoomed(640));
  for (QWidget* button : spareButtons_) button->setVisible(working && window_.width() >= zoomed(1180));
  title_->setAccessibleName(title);
  title_->setComposer([title](const QRectF& room) {
    Scene scene;
    scene.paragraph(room.adjusted(6, 0, 0, 0), title, {14, true}, Ink::Text, Qt::AlignVCenter);
    return scene;
  });
}

void TopBar::fillCompareMenu(QMenu& menu) {
  const Scenario& scenario = window_.document().scenario();
  menu.addAction(commands_.action("pin"));
  menu.addSeparator();
  for (const Field& field : scenario.lab->params) {
    const std::vector<Value> others = valuesToCompareWith(scenario, field);
    if (others.empty()) continue;
    QMenu* values = menu.addMenu(asCaption(translated(field.label)));
    for (const Value& other : others) {
      values->addAction(translated(display(field, other)), this, [this, key = field.key, other] {
        window_.document().change({window_.document().scenario(), {{key, other}}});
      });
    }
  }
}

void TopBar::fillViewpointMenu(QMenu& menu) {
  const std::vector<NodeSpec> nodes = window_.document().scenario().nodes();
  for (NodeId node = kNoNode; node < std::ssize(nodes); ++node) {
    if (node != kNoNode && nodes[node].drawnWith != kNoNode) continue;
    QAction* action = menu.addAction(
        node == kNoNode ? translated("The whole truth") : translated("Only what {} can know", nodes[node].label), this,
        [this, node] { window_.session().setViewpoint(node); });
    action->setCheckable(true);
    action->setChecked(window_.session().runSet()->viewpoint == node);
    action->setEnabled(!window_.session().concealedAfter());
  }
}

void TopBar::fillSpeedMenu(QMenu& menu) {
  for (const double speed : {0.25, 0.5, 1.0, 2.0, 4.0}) {
    QAction* action =
        menu.addAction(translated("{}×", speed), this, [this, speed] { window_.playback().setSpeed(speed); });
    action->setCheckable(true);
    action->setChecked(window_.playback().speed() == speed);
  }
}

}  // namespace faultline
