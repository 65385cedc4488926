#pragma once

#include <QString>

#include "scenarios/lesson.h"

namespace faultline {

/// A path (a scenario, a lesson, or a figure that Faultline exported), or the name of a built-in one.
std::optional<FileContent> load(const QString& pathOrName, Diagnostics& errors);
bool isFigurePath(const QString& path);

/// All or nothing: on failure the old file is whole, and the result says why.
std::optional<Diagnostic> writeFile(const QString& path, const QByteArray& content);
/// Keeps the comments of the file that it replaces, or else of the one that it was opened from. It never replaces a
/// lesson.
std::optional<Diagnostic> saveScenario(const QString& path, const Scenario& scenario, const QString& openedFrom = {});
/// Adds a step to the end of a lesson's file, or starts the file.
std::optional<Diagnostic> appendLessonStep(const QString& path, const LessonStep& step);

QString describeAll(const Diagnostics& errors);

// Where figures carry their scenario.
inline constexpr const char* kPngKey = "Faultline-Scenario";
inline constexpr const char* kSvgNamespace = "urn:faultline:scenario";

}  // namespace faultline
