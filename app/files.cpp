#include "app/files.h"

#include <QFileInfo>
#include <QImageReader>

#include <QXmlStreamReader>

#include "app/links.h"
#include "app/platform/storage.h"
#include "model/base/names.h"
#include "scenarios/builtins.h"
#include "scenarios/comments.h"
#include "scenarios/reader.h"
#include "scenarios/writer.h"
#include "views/words.h"

namespace faultline {
namespace {

Diagnostic about(const QString& path, Text message) {
  return {.source = path.toStdString(), .message = std::move(message)};
}

/// One byte more than a scenario may have, so that a huge file is refused without being read.
QByteArray head(QFile& file) { return file.read(kMostScenarioBytes + 1); }

QByteArray scenarioInFigure(QFile& file) {
  if (file.fileName().endsWith(".png", Qt::CaseInsensitive))
    return QByteArray::fromBase64(QImageReader(&file, "png").text(kPngKey).toLatin1());
  // It comes before the drawing, so there is no need to read all of that.
  for (QXmlStreamReader xml(&file); !xml.atEnd() && xml.name() != QLatin1String("g");) {
    if (xml.readNext() == QXmlStreamReader::StartElement && xml.namespaceUri() == QLatin1String(kSvgNamespace))
      return xml.readElementText().toUtf8();
  }
  return {};
}

Text whyNotFound(const QString& name) {
  if (name.contains('/') || name.contains('.')) return text("there is no such file");
  std::vector<std::string> names = namesOf(embeddedScenarios(), &EmbeddedFile::name);
  for (const EmbeddedFile& lesson : embeddedLessons()) names.emplace_back(lesson.name);
  const std::optional<std::string> nearest = nearestName(name.toStdString(), names);
  if (!nearest) return "there is no such file or built-in name; `faultline list` shows them";
  return text("there is no such file or built-in name; did you mean \"{}\"?", *nearest);
}

std::optional<Diagnostic> writeChecked(const QString& path, const std::string& content) {
  if (std::optional<Diagnostic> problem = whyNotReopenable(path, content)) return problem;
  return writeFile(path, QByteArray::fromStdString(content));
}

bool isOtherFigurePath(const QString& path) {
  return QStringList{"pdf", "gif", "html"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

std::optional<FileContent> loadFromLink(const QString& fragment, Diagnostics& errors) {
  const QString source = translated("This link");
  const Parsed<QByteArray> content = fileIn(fragment);
  if (content) return readFileContent(content->toStdString(), source.toStdString(), errors);
  errors.push_back(about(source, content.error()));
  return std::nullopt;
}

std::string present(const QString& path) {
  QFile file(path);
  return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? head(file).toStdString() : std::string();
}

}  // namespace

QByteArray textOfLesson(const QString& name) {
  if (QFileInfo(name).isFile()) return QByteArray::fromStdString(present(name));
  if (const EmbeddedFile* builtIn = findEmbedded(embeddedLessons(), name.toStdString())) return builtIn->content;
  const Parsed<QByteArray> linked = holdsAFile(name) ? fileIn(name) : Parsed<QByteArray>(QByteArray());
  return linked ? *linked : QByteArray();
}

bool isFigurePath(const QString& path) {
  return path.endsWith(".png", Qt::CaseInsensitive) || path.endsWith(".svg", Qt::CaseInsensitive);
}

bool isExportedFigure(const QString& path) {
  QFile file(path);
  return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && !scenarioInFigure(file).isEmpty();
}

std::optional<Diagnostic> whyNotReopenable(const QString& path, const std::string& content) {
  Diagnostics errors;
  if (readFileContent(content, path.toStdString(), errors)) return std::nullopt;
  return about(path, text("not saved, since it could not be opened again: {}", errors.front().message));
}

std::optional<FileContent> load(const QString& given, Diagnostics& errors) {
  const QString pathOrName = withoutAddress(given);
  const QFileInfo info(pathOrName);
  if (holdsAFile(pathOrName) && !info.isFile()) return loadFromLink(pathOrName, errors);
  if (!info.exists() || info.isDir()) {
    std::optional<FileContent> loaded = builtinContent(pathOrName.toStdString());
    if (!loaded)
      errors.push_back(
          about(pathOrName, info.isDir() ? text("this is a folder; name a file in it") : whyNotFound(pathOrName)));
    return loaded;
  }
  if (isOtherFigurePath(pathOrName)) {
    Text why("of the figures that Faultline exports, only a PNG or an SVG carries its scenario");
    if (pathOrName.endsWith(".html", Qt::CaseInsensitive)) why = text("{}; to use a web page, double-click it", why);
    errors.push_back(about(pathOrName, why));
    return std::nullopt;
  }
  QFile file(pathOrName);
  if (!file.open(QIODevice::ReadOnly)) {
    errors.push_back(about(pathOrName, text("cannot read it: {}", file.errorString().toStdString())));
    return std::nullopt;
  }
  const QByteArray content = isFigurePath(pathOrName) ? scenarioInFigure(file) : head(file);
  if (content.isEmpty() && isFigurePath(pathOrName)) {
    errors.push_back(
        about(pathOrName, text("this picture carries no scenario; only a PNG or SVG as Faultline exported it does")));
    return std::nullopt;
  }
  return readFileContent({content.constData(), static_cast<std::size_t>(content.size())}, pathOrName.toStdString(),
                         errors);
}

std::optional<Diagnostic> writeFile(const QString& path, const QByteArray& content) {
  const std::optional<QString> failure = platform::writeUserFile(path, content);
  if (!failure) return std::nullopt;
  return about(path, text("cannot write it: {}", failure->toStdString()));
}

std::optional<Diagnostic> saveScenario(const QString& path, const Scenario& scenario, const QString& openedFrom) {
  if (isFigurePath(path) || isOtherFigurePath(path))
    return about(
        path,
        text("not saved, since a scenario with a figure's name could not be opened again; end the name in .toml"));
  const std::string previous = present(path);
  if (isLessonText(previous))
    return about(path,
                 text("this is a lesson, and saving a scenario over it would lose its text; choose another name"));
  return writeChecked(path, withCommentsOf(previous.empty() ? present(openedFrom) : previous, writeScenario(scenario)) +
                                keepsakeOf(previous, scenario));
}

std::optional<Diagnostic> appendLessonStep(const QString& path, const LessonStep& step) {
  const std::string previous = present(path);
  if (!previous.empty() && !isLessonText(previous))
    return about(path, text("this file is not a lesson; choose another name"));
  return writeChecked(
      path,
      previous +
          writeLessonStep(previous.empty() ? QFileInfo(path).completeBaseName().remove(".faultline").toStdString() : "",
                          step));
}

std::optional<Diagnostic> saveLessonSteps(const QString& path, const Lesson& opened, const StepScenarios& changes) {
  const Parsed<std::string> rewritten = withStepScenarios(present(path), opened, changes);
  if (!rewritten) return about(path, text("not saved, since {}", rewritten.error()));
  return writeChecked(path, *rewritten);
}

QString describeAll(const Diagnostics& errors) {
  QStringList lines;
  for (const Diagnostic& error : errors) lines << translated(error.located());
  return lines.join('\n');
}

}  // namespace faultline
