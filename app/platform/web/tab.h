#pragma once

#include <QObject>

namespace faultline {

class Window;

/// Ties the window to the browser's tab: its address and history, its title, dropped files, and reloading.
class Tab : public QObject {
  Q_OBJECT

 public:
  /// It opens what the address names.
  explicit Tab(Window& window);

 private:
  void connectInput();
  void connectStorage();
  void start();
  /// Returns whether there is such a place.
  bool follow(const QString& fragment);
  void showPlace();
  /// Back and Forward lead to a scenario as it was left.
  void takeUpWhatWasSetAside();
  void keepDialogsInView();
  void warnAboutStorage();

  Window& window_;
  /// Where an address with no fragment leads.
  QString home_;
  QString shownPlace_;
  bool isFollowingAddress_ = false;
};

}  // namespace faultline
