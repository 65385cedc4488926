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
  for (int most = 1; most <= 3; ++most)
    faults_->addItem(translated(plural(most, "Up to {} fault", "Up to {} faults")), most);
  faults_->setCurrentIndex(faults_->findData(SearchPlan().mostFaults));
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
  for (int index = 0; index < std::ssize(lab.properties); ++index)
    property_->addItem(translated(lab.properties[index].label), index);
  const bool hasSafety = std::ranges::count(lab.properties, Property::Kind::Safety, &Property::kind) > 0;
  if (!hasSafety && !lab.properties.empty()) property_->setCurrentIndex(property_->findData(0));
  setReport(translated("Looks for the fewest faults that break a property, and loads them."));
}

SearchPlan SearchPanel::plan() const {
  SearchPlan plan{.mostFaults = faults_->currentData().toInt()};
  if (const QVariant chosen = property_->currentData(); chosen.isValid()) plan.property = chosen.toUInt();
  for (const auto& [power, box] : powers_) plan.powers.*power = box->isChecked();
  return plan;
}

void SearchPanel::setReport(const QString& report) { report_->setText(report); }

}  // namespace faultline
