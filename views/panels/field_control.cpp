#include "views/panels/field_control.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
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
constexpr double kSliderSteps = 400;

std::vector<Value> optionsOf(const Field& field) {
  if (field.type == Field::Type::Flag) return {false, true};
  std::vector<Value> options;
  if (!field.word.empty()) options.emplace_back(field.word);
  for (const Choice& choice : field.choices) options.emplace_back(choice.name);
  return options;
}

}  // namespace

FieldControl::FieldControl(Field field, int width, QWidget* parent) : QWidget(parent), field_(std::move(field)) {
  setObjectName(QString::fromStdString(field_.key));
  setToolTip(asTooltip(translated("{}\n{} ({})", field_.help, field_.key, describeAllowed(field_))));
  auto* layout = new QBoxLayout(width == kOneLine ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom, this);
  layout->setContentsMargins(0, 2, 0, 2);
  layout->setSpacing(width == kOneLine ? 6 : 2);
  auto* header = new QHBoxLayout;
  layout->addLayout(header);
  QLabel* label =
      makeLabel(field_.unit.empty() ? translated(field_.label) : translated("{} ({})", field_.label, field_.unit));
  label->setWordWrap(width != kOneLine);
  header->addWidget(label, 1);
  const bool isChoice =
      field_.type == Field::Type::Flag || (field_.type == Field::Type::Choice && field_.shape == Field::Shape::Single);
  isChoice ? addChoices(*layout, width) : addTyped(*header, *layout);
}

void FieldControl::editThrough(Editor& editor, std::function<const Scenario&()> present) {
  connect(this, &FieldControl::moved, this, [this, &editor, present = std::move(present)](const Value& value) {
    const std::string& key = field_.key;
    if (!fieldAt(present(), key) || (faultIndexOf(key) && faultListProblem(key.substr(key.rfind('.') + 1), value)))
      return;
    if (!dragStart_) dragStart_ = present();
    editor.preview(0, edited(*dragStart_, key, value), key);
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
  if (options.size() > kMostButtons) {
    list_ = new QComboBox;
    list_->setAccessibleName(translated(field_.label));
    for (const Value& option : options) list_->addItem(translated(display(field_, option)));
    connect(list_, &QComboBox::activated, this, [this, options](int index) { choose(options[index]); });
    return layout.addWidget(list_);
  }
  const auto widthOf = [this](const Value& option) {
    return zoomed(qRound(measure(translated(display(field_, option)), {13}).width()) + 12);
  };
  int total = 0;
  for (const Value& option : options) total += widthOf(option);
  const std::size_t rows = width == kOneLine ? 1 : (total + width - 1) / width;
  QHBoxLayout* row = nullptr;
  for (const Value& option : options) {
    if (buttons_.size() % ((options.size() + rows - 1) / rows) == 0) layout.addLayout(row = new QHBoxLayout);
    QToolButton* button =
        makeButton(translated(display(field_, option)), width == kOneLine ? Role::Plain : Role::Segment);
    button->setObjectName(QString::fromStdString(field_.key + "=" + spelling(option)));
    button->setAccessibleName(translated("{}: {}", field_.label, display(field_, option)));
    button->setCheckable(true);
    button->setSizePolicy(width == kOneLine ? QSizePolicy::Fixed : QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(button, &QToolButton::clicked, this, [this, option] {
      showValue(value_);  // until the edit comes back
      choose(option);
    });
    row->addWidget(button, widthOf(option));
    buttons_.emplace_back(option, button);
  }
}

void FieldControl::addTyped(QBoxLayout& header, QBoxLayout& layout) {
  typed_ = new QLineEdit;
  typed_->setAccessibleName(translated(field_.label));
  typed_->setAlignment(Qt::AlignRight);
  typed_->setFixedWidth(font().pixelSize() * (field_.shape == Field::Shape::Single && field_.isNumeric() ? 6 : 10));
  connect(typed_, &QLineEdit::editingFinished, this, &FieldControl::readTypedText);
  header.addWidget(typed_);
  layout.addWidget(problem_ = makeLabel({}, Role::Error));
  problem_->hide();
  if (!field_.isNumeric() || field_.shape == Field::Shape::List || field_.usual.most >= 1e9) return;
  slider_ = new QSlider(Qt::Horizontal);
  slider_->setAccessibleName(translated(field_.label));
  slider_->setMinimumWidth(font().pixelSize() * 12);
  slider_->installEventFilter(this);
  connect(slider_, &QSlider::valueChanged, this, [this](int position) {
    if (hand_ != Hand::Cancelled) choose(field_.at(std::max(position * step_, least_)));
  });
  layout.addWidget(slider_);
}

void FieldControl::readTypedText() {
  if (!typed_->isModified()) return;
  const Parsed<Value> value = readTyped(field_, typed_->text().toStdString());
  problem_->setVisible(!value);
  if (!value) return problem_->setText(translated(value.error()));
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
  if (!slider_ || hand_ == Hand::Dragging) return;
  const Value& first = value.is<Value::List>() ? value.as<Value::List>().front() : value;
  const Field::Range range = rangeFor(field_, first);
  step_ = std::max(roundStep((range.most - range.least) / kSliderSteps), field_.type == Field::Type::Count ? 1.0 : 0.0);
  least_ = range.least;
  const double origin = std::floor(range.least / step_ + 1e-6);
  if (range.most / step_ > 1e9) return slider_->setEnabled(false);
  const QSignalBlocker quiet(slider_);
  slider_->setEnabled(true);
  slider_->setRange(static_cast<int>(origin), qRound(range.most / step_));
  slider_->setSingleStep(slider_->maximum() - slider_->minimum() > 100 ? 5 : 1);
  slider_->setValue(qRound(first.number().value_or(range.most) / step_));
}

bool FieldControl::eventFilter(QObject*, QEvent* event) {
  switch (event->type()) {
    case QEvent::Wheel:  // it scrolls the panel
      event->ignore();
      return true;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick: hand_ = Hand::Dragging; return false;
    case QEvent::MouseButtonRelease:
    case QEvent::Hide:
      if (std::exchange(hand_, Hand::Off) == Hand::Dragging) emit finished();
      showValue(Value(value_));
      return false;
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
