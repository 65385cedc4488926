#pragma once

#include <QMouseEvent>
#include <QPointer>
#include <QScrollBar>
#include <QTimer>
#include <QWindow>

namespace faultline {

/// Lets a finger do what a mouse needs its wheel, its right button and hovering for. Qt turns a touch into a press of
/// the left button. This holds that press back until it is clear what the finger means by it:
/// - moving up or down scrolls, if there is anything to scroll;
/// - holding still opens the menu or the tooltip of what is under the finger;
/// - anything else is a click or a drag after all.
class TouchTranslator : public QObject {
  Q_OBJECT

 public:
  /// It acts on the whole application for as long as it lives.
  explicit TouchTranslator(QObject* parent);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  enum class Gesture : std::uint8_t { None, Undecided, Scrolling, Spent };

  // These return whether the widgets must not see the event.
  bool begin(QWindow& window, const QMouseEvent& press);
  bool move(QPointF at);
  bool end();

  void deliverPress();
  void hold();
  QWidget* touchedWidget() const;

  Gesture gesture_ = Gesture::None;
  QPointer<QWindow> window_;
  std::unique_ptr<QMouseEvent> press_;
  QPointF pressedAt_;  // on the screen
  QPointer<QScrollBar> scrolled_;
  int scrolledFrom_ = 0;
  QTimer holding_;
};

}  // namespace faultline
