#pragma once

#include <QString>

#include "scenarios/lesson.h"
#include "scenarios/lesson_rewriter.h"

namespace faultline {

/// Takes a path (to a scenario, a lesson, or a figure that Faultline exported), a built-in's name, or a link.
std::optional<FileContent> load(const QString& given, Diagnostics& errors);
/// The file of a lesson that was opened under this name. It is empty if that has gone.
QByteArray textOfLesson(const QString& name);
/// Whether it is named like a PNG or an SVG, which can carry a scenario.
bool isFigurePath(const QString& path);
/// Whether it is an ordinary file that holds a figure that Faultline exported.
bool isExportedFigure(const QString& path);
/// Why this text could not be opened as a scenario or a lesson, if it could not. Nothing of that kind is ever written.
std::optional<Diagnostic> whyNotReopenable(const QString& path, const std::string& content);

/// All or nothing: on failure the old file is whole, and the result says why.
std::optional<Diagnostic> writeFile(const QString& path, const QByteArray& content);
/// Keeps the comments of the file that it replaces, or else of the one that it was opened from. It never replaces a
/// lesson.
std::optional<Diagnostic> saveScenario(const QString& path, const Scenario& scenario, const QString& openedFrom = {});
/// Adds a step to the end of a lesson's file, or starts the file.
std::optional<Diagnostic> appendLessonStep(const QString& path, const LessonStep& step);

/// Gives some steps of a lesson's file other scenarios, unless the file no longer holds that lesson.
std::optional<Diagnostic> saveLessonSteps(const QString& path, const Lesson& opened, const StepScenarios& changes);

QString describeAll(const Diagnostics& errors);

// Where figures carry their scenario.
inline constexpr const char* kPngKey = "Faultline-Scenario";
inline constexpr const char* kSvgNamespace = "urn:faultline:scenario";

}  // namespace faultline
