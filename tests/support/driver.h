#pragma once

#include <QMessageBox>
#include <QPointer>

#include "app/window/window.h"
#include "app/window/workspace.h"
#include "tests/support/helpers.h"
#include "views/timeline/timeline_view.h"

namespace faultline::test {

/// The application is styled before its window is made, as in the program.
struct Styled {
  Styled();
};

/// The real window, and a hand on its mouse and keys.
class Driver : Styled {
 public:
  explicit Driver(const QString& scenario = {}, QSize size = {1280, 720});

  TimelineView& timeline() const { return window.workspace().timeline(); }
  const RunSet& runSet() { return *window.session().runSet(); }
  const Scenario& scenario() { return window.document().scenario(); }
  double metric(std::string_view key) { return test::metric(scenario(), *runSet().main().outcome, key); }
  std::string verdict(std::string_view key) { return test::verdict(scenario(), *runSet().main().outcome, key); }

  /// The visible widget of this name. It aborts if there is none.
  template <class T = QWidget>
  T& find(const QString& name = {}) const {
    for (T* each : window.findChildren<T*>(name)) {
      if (each->isVisible()) return *each;
    }
    qFatal("no visible widget named %s", qUtf8Printable(name));
  }
  void click(const QString& name);
  void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
  /// Chooses from the menu that is open.
  void choose(const QString& words);
  /// Presses a button of the question that is open.
  void answer(QMessageBox::StandardButton button);
  /// Types a path into the file dialog that is open, and presses Enter.
  void chooseFile(const QString& path);

  // Places, in a view's own pixels.
  static QPoint centreOf(const SceneView& view, Target::Kind kind,
                         const std::function<bool(const Target&)>& matches = {});
  QPoint on(Target::Kind kind, int index = -1, int runIndex = 0) const;
  QPoint onArrow(const char* message, int number = 0, Target::Kind kind = Target::Kind::Arrow);
  int xOf(Duration time) const;
  int pixelsFor(Duration length) const { return xOf(length) - xOf({}); }

  void press(QWidget& widget, QPoint at, Qt::KeyboardModifiers modifiers = {});
  void moveTo(QPoint at);
  void moveBy(int pixels) { moveTo(at_ + QPoint(pixels, 0)); }
  void release();
  void clickAt(QWidget& widget, QPoint at);

  /// Waits until no background work is left.
  void settle();
  static QStringList wordsOn(const SceneView& view);
  static bool shows(const SceneView& view, const QString& words) { return wordsOn(view).join(' ').contains(words); }

  Window window;

 private:
  /// Aborts if an event loop is ever run from inside a handler, where it would otherwise wait for a person.
  QTimer nestedLoopAlarm_;
  QPointer<QWidget> held_;
  QPoint at_;
  Qt::KeyboardModifiers modifiers_;
};

}  // namespace faultline::test
