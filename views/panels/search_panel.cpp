#include "views/panels/search_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QPushButton>

#include "views/panels/widgets.h"
#include "views/words.h"

namespace faultline {

SearchPanel::SearchPanel(QWidget* parent)
    : QScrollArea(parent), property_(new QComboBox), faults_(new QComboBox), report_(makeLabel({})) {
  auto* content = new QWidget;
  content->setBackgroundRole(QPalette::Base);
  auto* grid = new QGridLayout(content);
  grid->setContentsMargins(14, 8, 14, 4);
  grid->setVerticalSpacing(4);
  property_->setAccessibleName(translated("The property to break"));
  faults_->setAccessibleName(translated("The most faults to add"));
  for (int most = 1; most <= 3; ++most) faults_->addItem(translated(plural(most, "Up to {} fault", "Up to {} faults")));
  faults_->setCurrentIndex(SearchPlan().mostFaults - 1);
  auto* again = new QPushButton(translated("Search"));
  connect(again, &QPushButton::clicked, this, &SearchPanel::searchAsked);
  grid->addWidget(property_, 0, 0);
  grid->addWidget(faults_, 0, 1);
  grid->addWidget(again, 0, 2);
  for (const auto& [power, name, words] : kPowers) {
    auto* box = new QCheckBox(translated(words));
    box->setChecked(Powers().*power);
    const auto place = static_cast<int>(powers_.size());
    grid->addWidget(box, 1 + place / 3, place % 3);
    powers_.emplace_back(power, box);
  }
  report_->setObjectName("search report");
  report_->setAlignment(Qt::AlignTop);
  grid->addWidget(report_, 3, 0, 1, 3);
  grid->setRowStretch(3, 1);
  setWidget(content);
  setWidgetResizable(true);
  setFocusPolicy(Qt::NoFocus);
}

void SearchPanel::setLab(const Lab& lab) {
  property_->clear();
  property_->addItem(translated("Any safety property"));
  for (const Property& property : lab.properties) property_->addItem(translated(property.label));
  if (!lab.properties.empty() && lab.properties.front().kind == Property::Kind::Liveness) property_->setCurrentIndex(1);
  setReport(translated("Looks for the fewest faults that break a property, and loads them."));
}

SearchPlan SearchPanel::plan() const {
  SearchPlan plan{.mostFaults = faults_->currentIndex() + 1};
  if (property_->currentIndex() > 0) plan.property = property_->currentIndex() - 1;
  for (const auto& [power, box] : powers_) plan.powers.*power = box->isChecked();
  return plan;
}

QString SearchPanel::report() const { return report_->text(); }

void SearchPanel::setReport(const QString& report) { report_->setText(report); }

}  // namespace faultline
