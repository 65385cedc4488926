#include "app/window/sharing.h"

#include <QFile>
#include <QFileInfo>

#include "app/files.h"
#include "app/links.h"
#include "app/platform/clipboard.h"
#include "app/platform/file_dialogs.h"
#include "app/platform/own_page.h"
#include "app/platform/storage.h"
#include "app/window/lesson_pane.h"
#include "app/window/notice.h"
#include "app/window/questions.h"
#include "app/window/workspace.h"
#include "scenarios/writer.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr const char* kPageAddress = "page_address";

QByteArray readPage(const QString& path) {
  constexpr qint64 kMostPageBytes = 64 << 20;
  if (path.isEmpty()) return platform::ownPage();
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.read(kMostPageBytes) : QByteArray();
}

}  // namespace

Sharing::Sharing(Document& document, Workspace& workspace, Notice& notice)
    : QObject(&workspace), document_(document), workspace_(workspace), notice_(notice) {}

bool Sharing::isInLesson() const { return workspace_.lesson().step() != nullptr; }

QByteArray Sharing::content() const {
  if (isInLesson()) return textOfLesson(workspace_.lesson().name());
  const Experiment kept = document_.forKeeping();
  Scenario scenario = asOneScenario(kept).value_or(kept.scenario);
  if (document_.isModified()) scenario.expect.clear();
  return QByteArray::fromStdString(writeScenario(scenario));
}

QString Sharing::fileName() const {
  const QFileInfo origin(document_.origin().name);
  const bool isSharedWhole = isInLesson() || document_.origin().isScenarioFile;
  if (isSharedWhole && origin.isFile()) return origin.fileName();
  return isInLesson() ? "lesson.toml" : "scenario.toml";
}

Parsed<QString> Sharing::fragment() const {
  const QString& name = document_.origin().name;
  const std::optional<FileContent> builtIn =
      QFileInfo(name).isFile() ? std::nullopt : builtinContent(name.toStdString());
  const bool isAsOpened = document_.experiment() == document_.origin().opened;
  if (builtIn && (builtIn->lesson ? isInLesson() : isAsOpened)) return name;

  const QByteArray file = content();
  if (const std::optional<Diagnostic> problem = whyNotReopenable({}, file.toStdString())) return problem->message;
  return fragmentHolding(file);
}

void Sharing::copyLink() {
  const Parsed<QString> made = fragment();
  if (!made) return notice_.post(translated("There is no link: {}.", made.error()));
  if (const QString own = platform::ownAddress(); !own.isEmpty()) return copyLinkTo(own, *made);
  const TextQuestion question{
      .title = translated("Copy a link"),
      .explanation = translated("A link opens Faultline's web page. What is the address of that page?"),
      .suggestion = platform::setting(kPageAddress).toString()};
  askForText(workspace_, question, [this, fragment = *made](const QString& address) {
    platform::setSetting(kPageAddress, address);
    copyLinkTo(address, fragment);
  });
}

void Sharing::copyLinkTo(const QString& address, const QString& fragment) {
  const Parsed<QString> link = linkTo(address, fragment);
  if (!link) return notice_.post(translated("There is no link: {}.", link.error()));
  QString report = translated(isInLesson() ? "Copied a link to this lesson." : "Copied a link to this scenario.");
  if (link->startsWith("file:"))
    report += " " + translated(
                        "It works only on this computer, since the page is a file here. For other people, use "
                        "Save as a page.");
  platform::copyText(*link, [this, report](bool isCopied) {
    notice_.post(isCopied ? report : translated("The browser does not allow copying here. Use Save as a page."));
  });
}

void Sharing::saveAsPage() {
  if (!platform::ownAddress().isEmpty()) return chooseWhereToSave({});
  const platform::FileQuestion question{.title = translated("Find faultline.html, the web page to make a copy of"),
                                        .filter = translated("Web pages (*.html)")};
  platform::chooseFileToOpen(workspace_, question, [this](const QString& path) { chooseWhereToSave(path); });
}

void Sharing::chooseWhereToSave(const QString& original) {
  const platform::FileQuestion question{.title = translated("Save as a page"),
                                        .suggestion = QFileInfo(fileName()).baseName() + ".html",
                                        .filter = translated("Web pages (*.html)"),
                                        .ending = "html"};
  platform::chooseFileToSave(workspace_, question,
                             [this, original](const QString& path) { writePage(original, path); });
}

void Sharing::writePage(const QString& original, const QString& path) {
  const QByteArray file = content();
  if (const auto problem = whyNotReopenable(path, file.toStdString()))
    return notice_.post(translated(problem->located()));

  writer_.start([this, original, path, file, name = fileName()](Job&, const Worker::Deliver& deliver) -> Resumable<> {
    QByteArray page = readPage(original);
    co_await kEndOfStep;
    const Parsed<QByteArray> copy = pageOpeningOn(std::move(page), name, file);
    co_await kEndOfStep;
    const std::optional<Diagnostic> problem =
        copy ? writeFile(path, *copy) : Diagnostic{.source = original.toStdString(), .message = copy.error()};
    const Text report =
        problem ? problem->located()
                : text("Saved {}. It holds all of Faultline, and opens on what you have here.", path.toStdString());
    deliver([this, report] { notice_.post(translated(report)); });
  });
}

}  // namespace faultline
