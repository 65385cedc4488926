#include "app/window/help_dialogs.h"

#include <QBoxLayout>
#include <QDialog>
#include <QTextBrowser>

#include "scenarios/lesson.h"
#include "views/panels/widgets.h"
#include "views/words.h"

namespace faultline {
namespace {

void showTable(QWidget& window, const QString& title, const std::vector<std::pair<QString, QString>>& rows) {
  auto* dialog = new QDialog(&window);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(title);
  QString html = "<table cellpadding=3>";
  for (const auto& [first, second] : rows)
    html += "<tr><td><b>" + first.toHtmlEscaped() + "</b></td><td>" + second.toHtmlEscaped() + "</td></tr>";
  auto* browser = new QTextBrowser;
  browser->setAccessibleName(title);
  browser->setHtml(html + "</table>");
  (new QVBoxLayout(dialog))->addWidget(browser);
  dialog->resize(std::min(zoomed(600), window.width()), window.height() * 9 / 10);
  dialog->show();
}

}  // namespace

void showKeys(QWidget& window) {
  std::vector<std::pair<QString, QString>> rows;
  for (const auto& [keys, words] : {std::pair{"Tab", "Go to the next control, chart or tab"},
                                    {"↑ ↓", "On the timeline: pick a handle, a lane, a message or an event"},
                                    {"← →", "Move what is picked, or a chart's marker; with Shift, further"},
                                    {"Enter", "The menu of what is picked: add any fault here"},
                                    {"D", "Drop the picked message, or restore it"},
                                    {"Delete", "Delete the picked fault"},
                                    {"+ − 0", "Zoom the timeline in, out, or to the whole run"},
                                    {"Esc", "Cancel a drag; show the whole run; leave the stage"}}) {
    rows.emplace_back(translated(keys), translated(words));
  }
  for (const QAction* action : window.actions())
    rows.emplace_back(action->shortcut().toString(QKeySequence::NativeText), action->text());
  showTable(window, translated("Keys"), rows);
}

void showGlossary(QWidget& window) {
  std::vector<std::pair<QString, QString>> rows;
  for (const auto& [term, meaning] : glossary())
    rows.emplace_back(translated(term.c_str()), translated(meaning.c_str()));
  showTable(window, translated("Glossary"), rows);
}

}  // namespace faultline
