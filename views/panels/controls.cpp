#include "views/panels/controls.h"

#include <QApplication>
#include <QBoxLayout>
#include <QMenu>

#include "model/analysis/sweep.h"
#include "model/scenario/edits.h"
#include "model/scenario/fault_words.h"
#include "views/panels/field_control.h"
#include "views/panels/widgets.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr int kMostCards = 12;
constexpr int kMostLanesOffered = 8;
constexpr int kWidth = 246;
/// A fault from the menu is about this many times shorter than the time in view.
constexpr double kFaultLengthsInView = 12;

QString titleOfRecord(const Scenario& scenario, const Field& list, std::size_t index) {
  if (list.nodeMember.empty()) return translated("Number {}", index + 1);
  return translated("Number {}, by {}", index + 1, scenario.params().record(list.key, index).word(list.nodeMember));
}

}  // namespace

Controls::Controls(Editor& editor, QWidget* parent) : QScrollArea(parent), editor_(editor) {
  auto* content = new QWidget;
  column_ = new QVBoxLayout(content);
  column_->setContentsMargins(14, 6, 12, 6);
  column_->setSpacing(1);
  content->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  setWidget(content);
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFocusPolicy(Qt::NoFocus);
}

void Controls::feature(const Scenario& scenario, std::vector<std::string> onlyKeys) {
  onlyKeys_ = std::move(onlyKeys);
  featured_ = {scenario.view.chartAgainst};
  for (std::size_t i = 0; i < scenario.values.size(); ++i) {
    if (scenario.values[i] != scenario.lab->params[i].initial) featured_.insert(scenario.lab->params[i].key);
  }
  unfolded_.clear();
  built_.clear();
  selectedFault_ = -1;
}

std::vector<int> Controls::listedFaults() const {
  std::vector<int> listed;
  const auto count = static_cast<int>(scenario_.faults.size());
  for (int i = 0; i < count; ++i) {
    if (i < kMostCards - 1 || i == count - 1 || i == selectedFault_) listed.push_back(i);
  }
  return listed;
}

std::string Controls::structure() const {
  const std::vector<NodeSpec> nodes = scenario_.nodes();
  std::string signature = scenario_.lab->name + (faultsHidden_ ? "hidden" : std::to_string(scenario_.faults.size()));
  if (!scenario_.faults.empty()) signature += "/" + std::to_string(nodes.size());
  for (const int i : listedFaults()) signature += std::to_string(i) + nameFault(scenario_.faults[i], nodes).str();
  for (const Field& field : scenario_.lab->params) {
    if (field.type != Field::Type::Record) continue;
    for (std::size_t i = 0; i < scenario_.params().recordCount(field.key); ++i)
      signature += titleOfRecord(scenario_, field, i).toStdString();
  }
  return signature;
}

void Controls::setScenario(const Scenario& scenario, bool dragging) {
  scenario_ = scenario;
  dragging_ = dragging;
  if (!dragging && structure() != built_) {
    dormant_.clear();  // its numbers may now be those of other faults
    return rebuild();
  }
  for (FieldControl* control : controls_) {
    if (!dragging || fieldAt(scenario_, control->field().key))
      control->showValue(valueAt(scenario_, control->field().key));
  }
}

void Controls::setSelectedFault(int fault) {
  selectedFault_ = fault;
  if (scenario_.lab && !dragging_ && structure() != built_) rebuild();
}

bool Controls::allows(const std::string& key) const {
  return onlyKeys_.empty() || std::ranges::any_of(onlyKeys_, [&](const std::string& each) {
           return key == each || key.starts_with(each + ".") || each.starts_with(key + ".");
         });
}

void Controls::toggle(const std::string& id) {
  if (unfolded_.erase(id) == 0) unfolded_.insert(id);
  rebuild();
}

void Controls::addControl(const std::string& key, const Text& label) {
  if (!allows(key)) return;
  Field field = *fieldAt(scenario_, key);
  if (!label.empty()) field.label = label;
  auto* control = new FieldControl(std::move(field), zoomed(kWidth));
  control->showValue(valueAt(scenario_, key));
  control->editThrough(editor_, [this]() -> const Scenario& { return scenario_; });
  column_->addWidget(control);
  controls_.push_back(control);
}

void Controls::addLink(const QString& words, const std::string& id, const std::function<void()>& action) {
  QToolButton* link = makeButton(words, Role::Link);
  link->setObjectName(QString::fromStdString(id));
  connect(link, &QToolButton::clicked, this, action);
  column_->addWidget(link);
}

void Controls::addCard(const Card& card) {
  auto* header = new QHBoxLayout;
  header->addWidget(makeLabel(card.title, Role::Strong), 1);
  const bool open = unfolded_.contains(card.id);
  QToolButton* more = makeButton(translated(open ? "Less" : "Edit"), Role::Link);
  more->setObjectName(QString::fromStdString("edit " + card.id));
  more->setAccessibleName(translated("Edit: {}", card.title.toStdString()));
  connect(more, &QToolButton::clicked, this, [this, id = card.id] { toggle(id); });
  header->addWidget(more);
  QToolButton* remove = makeButton(translated("Delete"), Role::Link);
  remove->setObjectName(QString::fromStdString("delete " + card.id));
  remove->setAccessibleName(translated("Delete: {}", card.title.toStdString()));
  connect(remove, &QToolButton::clicked, this,
          [this, without = card.without] { editor_.apply(0, without(scenario_)); });
  header->addWidget(remove);
  column_->addSpacing(3);
  column_->addLayout(header);
  const auto fault = faultIndexOf(card.id);
  const std::vector<Field> fields = fault
                                        ? faultFields(scenario_.faults[*fault].kind, *scenario_.lab, scenario_.nodes())
                                        : fieldAt(scenario_, card.id.substr(0, card.id.find('.')))->members;
  for (const Field& field : fields) {
    const std::string key = card.id + "." + field.key;
    if (open || field.key == card.mainKey || featured_.contains(key) || std::ranges::count(onlyKeys_, key) > 0)
      addControl(key, field.label);
  }
}

void Controls::addParameter(const Field& field) {
  if (field.type != Field::Type::Record) return addControl(field.key);
  if (!allows(field.key)) return;
  column_->addWidget(makeLabel(translated(field.label).toUpper(), Role::Heading));
  const std::size_t count = scenario_.params().recordCount(field.key);
  for (std::size_t i = 0; i < std::min<std::size_t>(count, kMostCards); ++i) {
    addCard({.id = itemKey(field.key, i),
             .title = titleOfRecord(scenario_, field, i),
             .mainKey = field.timeMember.empty() ? field.members.front().key : field.timeMember,
             .without = [key = field.key, i](const Scenario& now) { return withoutRecord(now, key, i); }});
  }
  addLink(translated("+ Add another"), "add " + field.key,
          [this, key = field.key] { editor_.apply(0, withAnotherRecord(scenario_, key)); });
}

void Controls::addFaultMenu() {
  QToolButton* add = makeButton(translated("+ Add a fault"), Role::Link);
  add->setObjectName("add fault");
  popUpOnClick(*add, *makeMenu(*add, [this](QMenu& menu) {
    for (const FaultKindSpec& spec : faultKinds()) offerFaults(*menu.addMenu(translated(spec.label)), spec);
  }));
  column_->addWidget(add);
}

void Controls::offerFaults(QMenu& menu, const FaultKindSpec& spec) {
  const FaultKind kind = spec.kind;
  const Duration size = fromSeconds(roundStep(toSeconds(range_.length()) / kFaultLengthsInView));
  const auto offer = [&](const QString& words, std::function<Edit()> edit) {
    menu.addAction(asCaption(words), this, [this, edit = std::move(edit)] {
      Edit made = edit();
      editor_.apply(0, std::move(made.scenario), made.key);
    });
  };
  if (spec.shape == FaultShape::Message) {
    for (const auto& message : scenario_.lab->messages) {
      offer(translated("{}, first attempt", message->name),
            [=, this] { return withFirstAttemptFault(scenario_, kind, message->name, size); });
    }
    return;
  }

  const TrueTime firstRoundTime{(range_.from.time_since_epoch() / size + 1) * size};
  const TrueTime at = spec.shape == FaultShape::Instant ? TrueTime{} : firstRoundTime;
  const auto offerOn = [&](const QString& words, NodeId node, NodeId peer) {
    offer(words, [=, this] { return withNodeFault(scenario_, kind, node, peer, at, size); });
  };
  const std::vector<NodeSpec> nodes = scenario_.nodes();
  std::vector<NodeId> offered;
  for (NodeId node = 0; node < std::ssize(nodes) && offered.size() < kMostLanesOffered; ++node) {
    if (nodes[node].drawnWith == kNoNode) offered.push_back(node);
  }
  for (const NodeId node : offered) {
    if (spec.has("node")) offerOn(translated(nodes[node].label), node, node);
    for (const NodeId peer : offered) {
      if (spec.has("between") && node < peer)
        offerOn(translated("{} and {}", nodes[node].label, nodes[peer].label), node, peer);
    }
  }
}

void Controls::addFaults() {
  if (!allows("fault") || faultsHidden_) return;
  column_->addWidget(makeLabel(translated("FAULTS"), Role::Heading));
  const std::vector<NodeSpec> nodes = scenario_.nodes();
  const std::vector<int> listed = listedFaults();
  for (const int i : listed) {
    const Fault& fault = scenario_.faults[i];
    if (!allows(faultKey(i, ""))) continue;
    addCard({.id = faultKey(i, ""),
             .title = translated(nameFault(fault, nodes)),
             .mainKey = std::string(specOf(fault.kind).sizeKey),
             .without = [i](const Scenario& now) { return withoutFault(now, i); }});
    QLabel* dormant = makeLabel(translated("Dormant: its message is never sent."), Role::Muted);
    dormant->setVisible(false);
    column_->addWidget(dormant);
    dormantNotes_[i] = dormant;
  }
  if (listed.size() < scenario_.faults.size()) {
    column_->addWidget(makeLabel(
        translated("And {} more: pick one on the timeline.", scenario_.faults.size() - listed.size()), Role::Muted));
  }
  if (onlyKeys_.empty() || std::ranges::count(onlyKeys_, "fault") > 0) addFaultMenu();
}

void Controls::setDormant(std::vector<int> faults) {
  dormant_ = std::move(faults);
  for (const auto& [fault, note] : dormantNotes_) note->setVisible(std::ranges::binary_search(dormant_, fault));
}

void Controls::setAboutIsOutdated(bool isOutdated) {
  aboutIsOutdated_ = isOutdated;
  if (aboutHeading_)
    aboutHeading_->setText(translated(isOutdated ? "ABOUT IT, BEFORE YOUR CHANGES" : "ABOUT THIS SCENARIO"));
}

int Controls::contentHeight(int width) const { return column_->totalHeightForWidth(width) + 4; }

void Controls::rebuild() {
  if (!scenario_.lab) return;
  const QWidget* focused = QApplication::focusWidget();
  const QString focusedName = focused && isAncestorOf(focused) ? focused->objectName() : QString();
  built_ = structure();
  for (FieldControl* control : std::exchange(controls_, {})) control->blockSignals(true);
  dormantNotes_.clear();
  clearLayout(*column_);
  aboutHeading_ = nullptr;
  if (!scenario_.about.empty() && onlyKeys_.empty()) {
    column_->addWidget(aboutHeading_ = makeLabel({}, Role::Heading));
    setAboutIsOutdated(aboutIsOutdated_);
    column_->addWidget(makeLabel(translated("{}", scenario_.about), Role::Muted));
  }

  const std::vector<Field>& params = scenario_.lab->params;
  const auto roleOf = [this](const Field& field) {
    const bool promoted = field.role == Field::Role::More && (featured_.contains(field.key) || !onlyKeys_.empty());
    return promoted ? Field::Role::Featured : field.role;
  };
  const auto addSection = [&](const char* heading, Field::Role role) {
    const auto belongs = [&](const Field& field) { return roleOf(field) == role && allows(field.key); };
    const auto isPlain = [&](const Field& field) { return belongs(field) && field.type != Field::Type::Record; };
    if (heading && std::ranges::any_of(params, isPlain))
      column_->addWidget(makeLabel(translated(heading), Role::Heading));
    for (const Field& field : params) {
      if (belongs(field)) addParameter(field);
    }
  };
  addSection("GUARDS", Field::Role::Guard);
  addFaults();
  addSection("SYSTEM", Field::Role::Featured);
  if (onlyKeys_.empty()) {
    addLink(translated(unfolded_.contains("more") ? "‹ Fewer parameters" : "› More parameters"), "more",
            [this] { toggle("more"); });
    if (unfolded_.contains("more")) addSection(nullptr, Field::Role::More);
    for (const char* key : {"seed", "seeds"}) {
      if (unfolded_.contains("more")) addControl(key);
    }
    if (offersRealSkew_ && !scenario_.lab->realSkewGoesTo.empty())
      addLink(translated("Measure this machine's real skew…"), "real skew", [this] { emit realSkewAsked(); });
  }
  column_->addStretch();
  // Qt would show new widgets only later, and until then leave them out of the height.
  for (QWidget* added : widget()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
    if (!added->testAttribute(Qt::WA_WState_ExplicitShowHide)) added->show();
  }
  setDormant(dormant_);
  for (QWidget* same : focusedName.isEmpty() ? QList<QWidget*>() : widget()->findChildren<QWidget*>(focusedName)) {
    if (same->isVisible()) same->setFocus();
  }
}

}  // namespace faultline
