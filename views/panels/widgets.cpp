#include "views/panels/widgets.h"

#include <QLayout>

#include "views/panels/summaries.h"
#include "views/words.h"

namespace faultline {

QLabel* makeLabel(const QString& words, Role role) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(words);
  label->setWordWrap(true);
  setRole(*label, role);
  return label;
}

QToolButton* makeButton(const QString& words, Role role) {
  auto* button = new QToolButton;
  button->setText(asCaption(words));
  setRole(*button, role);
  button->setFocusPolicy(Qt::TabFocus);
  button->setCursor(Qt::PointingHandCursor);
  return button;
}

QMenu* makeMenu(QWidget& parent, std::function<void(QMenu&)> fill) {
  auto* menu = new QMenu(&parent);
  QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill = std::move(fill)] {
    qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));  // which `clear` would leave
    menu->clear();
    fill(*menu);
  });
  return menu;
}

void popUpOnClick(QToolButton& button, QMenu& menu) {
  QObject::connect(&button, &QToolButton::clicked, &menu,
                   [&button, &menu] { menu.popup(button.mapToGlobal(QPoint(0, button.height()))); });
}

QWidget* makeRule(Qt::Orientation orientation) {
  auto* rule = new QFrame;
  setRole(*rule, Role::Rule);
  if (orientation == Qt::Horizontal) {
    rule->setFixedHeight(1);
  } else {
    rule->setFixedWidth(1);
  }
  return rule;
}

void clearLayout(QLayout& layout) {
  while (QLayoutItem* item = layout.takeAt(0)) {
    if (item->layout()) clearLayout(*item->layout());
    if (QWidget* widget = item->widget()) {
      widget->hide();
      widget->deleteLater();
    }
    delete item;
  }
}

int zoomed(int pixels) { return qRound(pixels * appearance().zoom); }

ScrollingScene::ScrollingScene(SceneView::Composer composer, QWidget* parent) : QScrollArea(parent) {
  view_->setComposer(std::move(composer));
  setWidget(view_);
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void ScrollingScene::refresh() {
  view_->invalidate();
  if (isVisible()) view_->setMinimumHeight(qRound(bottomOf(view_->scene()) * view_->scale()));
}

void ScrollingScene::showEvent(QShowEvent* event) {
  QScrollArea::showEvent(event);
  refresh();
}

void ScrollingScene::resizeEvent(QResizeEvent* event) {
  QScrollArea::resizeEvent(event);
  refresh();
}

}  // namespace faultline
