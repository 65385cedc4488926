#pragma once

#include <QUndoStack>

#include "model/compare/experiment.h"
#include "views/editor.h"

namespace faultline {

/// Where the open scenario came from.
struct DocumentOrigin {
  QString name;  // a built-in's name, or a path
  bool isScenarioFile = false;
  Experiment opened;  // what Reset goes back to
  Scenario saved;
  /// The built-in that it began as, whatever it has been saved as since.
  std::optional<Scenario> shipped;
  /// What its file holds, as far as this window knows. If the file says otherwise, something else has written to it.
  std::optional<Experiment> onDisk;
};

/// The open scenario and its undo history. Every edit, from any view, arrives here.
class Document : public QObject, public Editor {
  Q_OBJECT

 public:
  explicit Document(QObject* parent = nullptr);

  bool isOpen() const { return state_.origin != nullptr; }
  const Experiment& experiment() const { return state_.experiment; }
  const Scenario& scenario() const { return state_.experiment.scenario; }
  DocumentOrigin& origin() const { return *state_.origin; }
  bool isModified() const { return isOpen() && scenario() != origin().saved; }
  /// What to call it in the window.
  QString title() const;
  bool isDragging() const { return beforeDrag_.has_value(); }
  /// Whether it still has a built-in's title and text, although it is no longer the run that they are about.
  bool isChangedBuiltin() const;
  /// For a file or a figure: without a built-in's title and text, if they were about another run.
  Experiment forKeeping() const;
  QUndoStack& undoStack() { return undo_; }

  /// Opening is a step that can be undone too, so that leaving for another scenario loses nothing.
  void open(Experiment experiment, const QString& name, bool isScenarioFile);
  void change(Experiment experiment);
  void reset() { change(origin().opened); }
  /// With the lab's natural fix, or the lack of it.
  void toggleCompare();

  void preview(int runIndex, Scenario scenario, const std::string& key) override;
  void commit() override;
  void cancel() override;

 signals:
  /// Another scenario is now open. `changed` follows.
  void replaced();
  /// An edit moved just this value. `changed` follows.
  void valueMoved(const std::string& key);
  void changed();
  void refused(const QString& why);

 private:
  struct State {
    Experiment experiment;
    std::shared_ptr<DocumentOrigin> origin;
  };
  class Change;

  void load(const State& state);

  State state_;
  std::optional<State> beforeDrag_;
  QUndoStack undo_;
};

}  // namespace faultline
