#pragma once

#include <QWidget>

#include "views/editor.h"

class QAbstractButton;
class QBoxLayout;
class QComboBox;
class QLabel;
class QLineEdit;
class QSlider;

namespace faultline {

/// The control for one field: buttons for a choice, and for a number a slider with a typed field.
class FieldControl : public QWidget {
  Q_OBJECT

 public:
  /// As a `width`: the label and all its buttons stand in one line.
  static constexpr int kOneLine = 0;

  FieldControl(Field field, int width, QWidget* parent = nullptr);

  const Field& field() const { return field_; }
  void showValue(const Value& value);
  /// Makes its changes edits of the scenario that `present` gives: a drag is previewed, and is one undo step.
  void editThrough(Editor& editor, std::function<const Scenario&()> present);

  /// Takes a value that has been typed in any control under `root`, as if Enter had been pressed.
  static void finishTyping(const QWidget& root);
  /// Puts the present value back in every control under `root` that has other text typed in it.
  static void discardTyping(const QWidget& root);

 signals:
  void moved(const faultline::Value& value);
  void finished();
  void cancelled();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  enum class Hand : std::uint8_t { Off, Dragging, Cancelled };

  void addChoices(QBoxLayout& layout, int width);
  void addList(QBoxLayout& layout, const std::vector<Value>& options);
  void addButtons(QBoxLayout& layout, const std::vector<Value>& options, int width);
  QAbstractButton* makeOptionButton(const Value& option, bool inOneLine);
  void addTyped(QBoxLayout& header, QBoxLayout& layout);
  void addSlider(QBoxLayout& layout);
  void showOnSlider(const Value& value);
  void releaseSlider();
  void readTypedText();
  bool hasTypedText() const;
  void choose(const Value& value);

  Field field_;
  Value value_;
  std::vector<std::pair<Value, QAbstractButton*>> buttons_;
  QComboBox* list_ = nullptr;
  QLineEdit* typed_ = nullptr;
  QLabel* problem_ = nullptr;
  QSlider* slider_ = nullptr;
  double step_ = 1;  // the value of one position of the slider
  double least_ = 0;
  std::optional<Scenario> dragStart_;
  Hand hand_ = Hand::Off;  // on the slider
};

}  // namespace faultline
