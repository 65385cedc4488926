#include "app/window/notice.h"

#include <QAccessible>
#include <QBoxLayout>

#include "views/panels/widgets.h"
#include "views/words.h"

namespace faultline {

Notice::Notice(QWidget* parent)
    : QFrame(parent), label_(makeLabel({})), offer_(makeButton({})), dismiss_(makeButton({})) {
  setRole(*this, Role::Notice);
  label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  offer_->setObjectName("offer");
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(14, 4, 10, 4);
  row->addWidget(label_, 1);
  row->addWidget(offer_);
  row->addWidget(dismiss_);
  hide();
  connect(dismiss_, &QToolButton::clicked, this, [this] {
    hide();
    if (discard_) discard_();
  });
  connect(offer_, &QToolButton::clicked, this, [this] {
    hide();
    const std::function<void()> action = action_;  // it may post another notice
    action();
  });
}

void Notice::post(const QString& message, const QString& offer, std::function<void()> action,
                  std::function<void()> discard) {
  constexpr qsizetype kMostLines = 8;
  QStringList lines = message.split('\n');
  if (const qsizetype more = lines.size() - kMostLines; more > 1)
    lines = lines.first(kMostLines) << translated("…and {} more.", more);
  label_->setText(lines.join('\n'));
  offer_->setText(offer);
  offer_->setVisible(!offer.isEmpty());
  dismiss_->setText(translated(discard ? "Discard it" : "Dismiss"));
  action_ = std::move(action);
  discard_ = std::move(discard);
  show();
  emit posted(label_->text());
  QAccessibleEvent alert(label_, QAccessible::Alert);
  QAccessible::updateAccessibility(&alert);
}

QString Notice::message() const { return label_->text(); }

}  // namespace faultline
