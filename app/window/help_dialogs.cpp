#include "app/window/help_dialogs.h"

#include <QBoxLayout>
#include <QDialog>
#include <QPlainTextEdit>
#include <QResource>
#include <QTextBrowser>

#include "scenarios/lesson.h"
#include "views/panels/widgets.h"
#include "views/words.h"

namespace faultline {
namespace {

void showSheet(QWidget& window, const QString& title, QWidget* sheet) {
  constexpr int kWidth = 600;
  auto* dialog = new QDialog(&window);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(title);
  sheet->setAccessibleName(title);
  (new QVBoxLayout(dialog))->addWidget(sheet);
  dialog->resize(std::min(zoomed(kWidth), window.width() * 19 / 20), window.height() * 17 / 20);
  dialog->show();
}

void showTable(QWidget& window, const QString& title, const std::vector<std::pair<QString, QString>>& rows) {
  QString html = "<table cellpadding=3>";
  for (const auto& [first, second] : rows)
    html += "<tr><td><b>" + first.toHtmlEscaped() + "</b></td><td>" + second.toHtmlEscaped() + "</td></tr>";
  auto* browser = new QTextBrowser;
  browser->setHtml(html + "</table>");
  showSheet(window, title, browser);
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
  for (const QAction* action : window.actions()) {
    if (!action->shortcut().isEmpty())
      rows.emplace_back(action->shortcut().toString(QKeySequence::NativeText), action->text());
  }
  showTable(window, translated("Keys"), rows);
}

void showAbout(QWidget& window) {
  QString words = translated("Faultline {} teaches how distributed systems fail.", std::string(FAULTLINE_VERSION));
  for (const char* notice : {":/resources/copyright", ":/resources/notices/libraries.txt", ":/LICENSE"})
    words += "\n\n\n" + QString::fromUtf8(QResource(notice).uncompressedData());
  auto* sheet = new QPlainTextEdit(words);
  sheet->setReadOnly(true);
  showSheet(window, translated("About Faultline"), sheet);
}

void showGlossary(QWidget& window) {
  std::vector<std::pair<QString, QString>> rows;
  for (const auto& [term, meaning] : glossary())
    rows.emplace_back(translated(term.c_str()), translated(meaning.c_str()));
  showTable(window, translated("Glossary"), rows);
}

}  // namespace faultline
