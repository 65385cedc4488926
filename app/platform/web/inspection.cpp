#include "app/platform/web/inspection.h"

#include <QApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QMenu>
#include <QTabBar>

#include "app/outcome_json.h"
#include "app/platform/web/bridge.h"
#include "app/window/window.h"
#include "model/analysis/blame.h"
#include "views/scene/scene_view.h"

namespace faultline {
namespace {

/// It is not if it has been scrolled away.
bool isInView(const QWidget& owner, QPoint onScreen) {
  for (const QWidget* widget = &owner; widget->rect().contains(widget->mapFromGlobal(onScreen));
       widget = widget->parentWidget()) {
    if (widget->isWindow()) return true;
  }
  return false;
}

QJsonObject part(const QWidget& owner, const QRectF& within, const QString& kind, const QString& name,
                 const QString& words) {
  const QRectF rect = within.translated(owner.mapToGlobal(QPointF()));
  return {{"kind", kind},
          {"name", name},
          {"words", words},
          {"x", rect.x()},
          {"y", rect.y()},
          {"width", rect.width()},
          {"height", rect.height()},
          {"isInView", isInView(owner, rect.center().toPoint())}};
}

QString wordsOf(const QWidget& widget) {
  if (widget.isWindow()) return widget.windowTitle();
  for (const char* property : {"text", "currentText", "accessibleName"}) {
    if (QString words = widget.property(property).toString(); !words.isEmpty()) return words;
  }
  return {};
}

/// A control's field is known by the control's name.
QString nameOf(const QWidget& widget) {
  const bool isNamedByParent = widget.objectName().isEmpty() && widget.inherits("QLineEdit");
  return (isNamedByParent ? *widget.parentWidget() : widget).objectName();
}

void addMenuItems(const QMenu& menu, QJsonArray& parts) {
  for (QAction* action : menu.actions()) {
    if (!action->isVisible() || action->isSeparator()) continue;
    const char* kind = action->isEnabled() ? "menu item" : "disabled menu item";
    parts << part(menu, menu.actionGeometry(action), kind, action->objectName(), action->text());
  }
}

QString kindOf(const Target& target) {
  switch (target.kind) {
    case Target::Kind::Button: return "drawn button";
    case Target::Kind::Lane: return "lane";
    case Target::Kind::FaultEnd: return "fault's end";
    default: return target.edits() ? "handle" : QString();
  }
}

void addTargets(const SceneView& view, QJsonArray& parts) {
  for (const Target& target : view.scene().targets) {
    const QRectF rect = QTransform::fromScale(view.scale(), view.scale()).mapRect(target.rect);
    if (const QString kind = kindOf(target); !kind.isEmpty())
      parts << part(view, rect, kind, QString::fromStdString(target.key), {});
  }
}

QJsonArray visibleParts() {
  QJsonArray parts;
  for (const QWidget* widget : QApplication::allWidgets()) {
    if (!widget->isVisible()) continue;
    parts << part(*widget, widget->rect(), widget->metaObject()->className(), nameOf(*widget), wordsOf(*widget));
    if (const auto* menu = qobject_cast<const QMenu*>(widget)) addMenuItems(*menu, parts);
    if (const auto* view = qobject_cast<const SceneView*>(widget)) addTargets(*view, parts);
    const auto* tabs = qobject_cast<const QTabBar*>(widget);
    for (int i = 0; tabs && i < tabs->count(); ++i) {
      if (tabs->isTabVisible(i)) parts << part(*tabs, tabs->tabRect(i), "tab", {}, tabs->tabText(i));
    }
  }
  return parts;
}

QJsonObject resultsOf(const Session& session) {
  if (!session.revealsOutcome() || !session.runSet()->isFinal()) return {};
  const Run& run = session.runSet()->main();
  const Job job;
  Outcome outcome = *run.outcome;
  outcome.trace = nullptr;
  if (!outcome.diagnosis.property) return jsonOf(run.scenario, outcome, {});
  // The window looks for the faults to blame only when it shows one run.
  if (session.runSet()->runs.size() > 1) allAtOnce(addBlame(run.scenario, outcome, job));
  return jsonOf(run.scenario, outcome, allAtOnce(explainRun(run.scenario, outcome, job)));
}

}  // namespace

void allowInspection(Window& window) {
  using platform::answerPage;
  answerPage("parts", [](const QVariantList&) { return QString(QJsonDocument(visibleParts()).toJson()); });
  answerPage("results",
             [&window](const QVariantList&) { return QString(QJsonDocument(resultsOf(window.session())).toJson()); });
  answerPage("isBusy", [&window](const QVariantList&) {
    return std::ranges::any_of(window.findChildren<Worker*>(), &Worker::isBusy);
  });
  answerPage("widgetCount", [](const QVariantList&) { return static_cast<int>(QApplication::allWidgets().size()); });
}

}  // namespace faultline
