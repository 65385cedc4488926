#include "views/panels/field_control.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPointer>
#include <QSlider>

#include "model/analysis/curves.h"
#include "model/scenario/fault_kinds.h"
#include "model/scenario/keys.h"
#include "model/scenario/parse.h"
#include "views/panels/widgets.h"
#include "views/scene/text_layout.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr std::size_t kMostButtons = 5;
constexpr int kButtonPadding = 12;
constexpr QMargins kMargins(0, 2, 0, 2);
constexpr int kSpacingInOneLine = 6;
constexpr int kSpacingBetweenLines = 2;

// These widths are in multiples of the font's size.
constexpr int kNumberWidth = 6;
constexpr int kTextWidth = 10;
constexpr int kLeastSliderWidth = 12;

constexpr double kSliderSteps = 400;
/// A slider's positions are ints, so it cannot reach further than about this.
constexpr double kFurthestSliderPosition = 1e9;
/// So that a value which is a whole number of steps is not rounded down to the step before.
constexpr double kRoundingSlack = 1e-6;
/// On a slider with more positions than this, an arrow key moves by several.
constexpr int kMostSingleSteps = 100;
constexpr int kLongKeyStep = 5;

std::vector<Value> optionsOf(const Field& field) {
  if (field.type == Field::Type::Flag) return {false, true};
  std::vector<Value> options;
  if (!field.word.empty()) options.emplace_back(field.word);
  for (const Choice& choice : field.choices) options.emplace_back(choice.name);
  return options;
}

bool isChoice(const Field& field) {
  return field.type == Field::Type::Flag || (field.type == Field::Type::Choice && field.shape == Field::Shape::Single);
}

bool hasSlider(const Field& field) {
  return field.isNumeric() && field.shape != Field::Shape::List && field.usual.most < kFurthestSliderPosition;
}

/// The key may have gone with its fault, and a fault's keys refuse some values.
bool canSet(const Scenario& scenario, const std::string& key, const Value& value) {
  if (!fieldAt(scenario, key)) return false;
  return !faultIndexOf(key) || !faultListProblem(key.substr(key.rfind('.') + 1), value);
}

}  // namespace

FieldControl::FieldControl(Field field, int width, QWidget* parent) : QWidget(parent), field_(std::move(field)) {
  setObjectName(QString::fromStdString(field_.key));
  setToolTip(asTooltip(translated("{}\n{} ({})", field_.help, field_.key, describeAllowed(field_))));
  auto* layout = new QBoxLayout(width == kOneLine ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom, this);
  layout->setContentsMargins(kMargins);
  layout->setSpacing(width == kOneLine ? kSpacingInOneLine : kSpacingBetweenLines);
  auto* header = new QHBoxLayout;
  layout->addLayout(header);
  QLabel* label =
      makeLabel(field_.unit.empty() ? translated(field_.label) : translated("{} ({})", field_.label, field_.unit));
  label->setWordWrap(width != kOneLine);
  header->addWidget(label, 1);
  if (isChoice(field_)) {
    addChoices(*layout, width);
  } else {
    addTyped(*header, *layout);
    if (hasSlider(field_)) addSlider(*layout);
  }
}

void FieldControl::editThrough(Editor& editor, std::function<const Scenario&()> present) {
  connect(this, &FieldControl::moved, this, [this, &editor, present = std::move(present)](const Value& value) {
    const std::string& key = field_.key;
    if (!canSet(present(), key, value)) return;
    if (!dragStart_) dragStart_ = present();
    editor.preview(/*runIndex=*/0, edited(*dragStart_, key, value), key);
  });
  connect(this, &FieldControl::finished, this, [this, &editor] {
    dragStart_.reset();
    editor.commit();
  });
  connect(this, &FieldControl::cancelled, this, [this, &editor] {
    dragStart_.reset();
    editor.cancel();
  });
}

void FieldControl::choose(const Value& value) {
  emit moved(value);
  if (hand_ == Hand::Off) emit finished();
}

void FieldControl::addChoices(QBoxLayout& layout, int width) {
  const std::vector<Value> options = optionsOf(field_);
  if (options.empty()) return;
  if (options.size() > kMostButtons) {
    addList(layout, options);
  } else {
    addButtons(layout, options, width);
  }
}

void FieldControl::addList(QBoxLayout& layout, const std::vector<Value>& options) {
  list_ = new QComboBox;
  list_->setAccessibleName(translated(field_.label));
  for (const Value& option : options) list_->addItem(translated(display(field_, option)));
  connect(list_, &QComboBox::activated, this, [this, options](int index) { choose(options[index]); });
  layout.addWidget(list_);
}

void FieldControl::addButtons(QBoxLayout& layout, const std::vector<Value>& options, int width) {
  const auto widthOf = [this](const Value& option) {
    return zoomed(qRound(measure(translated(display(field_, option)), TextStyle{}).width()) + kButtonPadding);
  };
  int total = 0;
  for (const Value& option : options) total += widthOf(option);
  const bool inOneLine = width == kOneLine;
  // Both of these divisions round up.
  const std::size_t rowCount = inOneLine ? 1 : (total + width - 1) / width;
  const std::size_t perRow = (options.size() + rowCount - 1) / rowCount;
  QHBoxLayout* row = nullptr;
  for (const Value& option : options) {
    if (buttons_.size() % perRow == 0) {
      row = new QHBoxLayout;
      layout.addLayout(row);
    }
    QAbstractButton* button = makeOptionButton(option, inOneLine);
    row->addWidget(button, widthOf(option));
    buttons_.emplace_back(option, button);
  }
}

QAbstractButton* FieldControl::makeOptionButton(const Value& option, bool inOneLine) {
  QToolButton* button = makeButton(translated(display(field_, option)), inOneLine ? Role::Plain : Role::Segment);
  button->setObjectName(QString::fromStdString(field_.key + "=" + spelling(option)));
  button->setAccessibleName(translated("{}: {}", field_.label, display(field_, option)));
  button->setCheckable(true);
  button->setSizePolicy(inOneLine ? QSizePolicy::Fixed : QSizePolicy::Ignored, QSizePolicy::Fixed);
  connect(button, &QToolButton::clicked, this, [this, option] {
    showValue(value_);  // until the edit comes back
    choose(option);
  });
  return button;
}

void FieldControl::addTyped(QBoxLayout& header, QBoxLayout& layout) {
  typed_ = new QLineEdit;
  typed_->setAccessibleName(translated(field_.label));
  typed_->setAlignment(Qt::AlignRight);
  const bool isOneNumber = field_.shape == Field::Shape::Single && field_.isNumeric();
  typed_->setFixedWidth(font().pixelSize() * (isOneNumber ? kNumberWidth : kTextWidth));
  connect(typed_, &QLineEdit::editingFinished, this, &FieldControl::readTypedText);
  header.addWidget(typed_);
  problem_ = makeLabel({}, Role::Error);
  layout.addWidget(problem_);
  problem_->hide();
}

void FieldControl::addSlider(QBoxLayout& layout) {
  slider_ = new QSlider(Qt::Horizontal);
  slider_->setAccessibleName(translated(field_.label));
  slider_->setMinimumWidth(font().pixelSize() * kLeastSliderWidth);
  slider_->installEventFilter(this);
  connect(slider_, &QSlider::valueChanged, this, [this](int position) {
    if (hand_ != Hand::Cancelled) choose(field_.at(std::max(position * step_, least_)));
  });
  layout.addWidget(slider_);
}

bool FieldControl::hasTypedText() const { return typed_ && typed_->isModified(); }

void FieldControl::finishTyping(const QWidget& root) {
  // An edit may rebuild the controls.
  QList<QPointer<FieldControl>> typedIn;
  for (FieldControl* control : root.findChildren<FieldControl*>()) {
    if (control->hasTypedText()) typedIn << control;
  }
  for (const QPointer<FieldControl>& control : typedIn) {
    if (control) control->readTypedText();
  }
}

void FieldControl::discardTyping(const QWidget& root) {
  for (FieldControl* control : root.findChildren<FieldControl*>()) {
    if (!control->hasTypedText()) continue;
    control->typed_->setModified(false);
    control->problem_->hide();
    control->showValue(Value(control->value_));
  }
}

void FieldControl::readTypedText() {
  if (!typed_->isModified()) return;
  const Parsed<Value> value = readTyped(field_, typed_->text().toStdString());
  problem_->setVisible(!value);
  if (!value) {
    problem_->setText(translated(value.error()));
    return;
  }
  typed_->setModified(false);
  showValue(value_);  // what stays if the edit is refused
  choose(*value);
}

void FieldControl::showValue(const Value& value) {
  const bool changed = value != value_;
  value_ = value;
  for (const auto& [option, button] : buttons_) button->setChecked(option == value);
  const QString words = translated(display(field_, value));
  if (list_) list_->setCurrentText(words);
  if (typed_ && (changed || !typed_->isModified()) && typed_->text() != words) {
    typed_->setText(words);
    typed_->setCursorPosition(0);
    problem_->hide();
  }
  if (slider_ && hand_ != Hand::Dragging) showOnSlider(value);
}

void FieldControl::showOnSlider(const Value& value) {
  const Value& first = value.is<Value::List>() ? value.as<Value::List>().front() : value;
  const Field::Range range = rangeFor(field_, first);
  step_ = roundStep((range.most - range.least) / kSliderSteps);
  if (field_.type == Field::Type::Count) step_ = std::max(step_, 1.0);
  least_ = range.least;
  if (range.most / step_ > kFurthestSliderPosition) {
    slider_->setEnabled(false);
    return;
  }
  const QSignalBlocker quiet(slider_);
  slider_->setEnabled(true);
  const double firstPosition = std::floor(range.least / step_ + kRoundingSlack);
  slider_->setRange(static_cast<int>(firstPosition), qRound(range.most / step_));
  slider_->setSingleStep(slider_->maximum() - slider_->minimum() > kMostSingleSteps ? kLongKeyStep : 1);
  slider_->setValue(qRound(first.number().value_or(range.most) / step_));
}

void FieldControl::releaseSlider() {
  const bool wasDragging = hand_ == Hand::Dragging;
  hand_ = Hand::Off;
  if (wasDragging) emit finished();
  showValue(Value(value_));
}

bool FieldControl::eventFilter(QObject*, QEvent* event) {
  switch (event->type()) {
    case QEvent::Wheel:  // it scrolls the panel
      event->ignore();
      return true;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick: hand_ = Hand::Dragging; return false;
    case QEvent::MouseButtonRelease:
    case QEvent::Hide: releaseSlider(); return false;
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
      if (hand_ != Hand::Dragging) return false;
      if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        hand_ = Hand::Cancelled;
        emit cancelled();
      }
      event->accept();
      return true;
    default: return false;
  }
}

}  // namespace faultline
