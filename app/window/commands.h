#pragma once

#include <QMenu>

namespace faultline {

class Window;

/// Every command of the window: its words, its keys, its place in the menu, and when it can be used.
class Commands : public QObject {
  Q_OBJECT

 public:
  explicit Commands(Window& window);

  QAction* action(const char* id) const { return findChild<QAction*>(id); }
  QMenu* menu() const { return menu_; }
  QMenu* viewMenu() const { return view_; }
  /// Removes a command that has no meaning on this platform.
  void remove(const char* id);
  /// Enables those that can be used now.
  void refresh();

 private:
  enum class Needs : std::uint8_t {
    Nothing,
    Scenario,
    ScenarioOffStage,
    Timeline,  // which a prediction hides
    Outcome,   // which a node's eyes hide too
    Dialogs,   // it opens a dialog, so not on the stage
    Stage,
  };

  QAction* add(QMenu* menu, const char* id, const char* words, const QList<QKeySequence>& keys, Needs needs,
               const std::function<void()>& action);
  void addFileCommands(QMenu* menu);
  void addShareCommands(QMenu* menu);
  void addEditCommands(QMenu* menu);
  void addRunCommands(QMenu* menu);
  void addAppearanceCommands(QMenu* menu);
  void addStageCommands(QMenu* menu);
  void addHelpCommands(QMenu* menu);
  bool isMet(Needs needs) const;

  Window& window_;
  QMenu* menu_;
  QMenu* view_ = nullptr;
  std::vector<std::pair<QAction*, Needs>> all_;
};

}  // namespace faultline
