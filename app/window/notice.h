#pragma once

#include <QFrame>
#include <functional>

class QLabel;
class QToolButton;

namespace faultline {

/// A message in a strip of the window, perhaps with one thing to do about it. Unlike a dialog, it stops nothing.
class Notice : public QFrame {
  Q_OBJECT

 public:
  explicit Notice(QWidget* parent = nullptr);

  void post(const QString& message, const QString& offer = {}, std::function<void()> action = {},
            std::function<void()> discard = {});
  QString message() const;

 signals:
  void posted(const QString& message);

 private:
  QLabel* label_;
  QToolButton* offer_;
  QToolButton* dismiss_;
  std::function<void()> action_;
  std::function<void()> discard_;
};

}  // namespace faultline
