#pragma once

#include <map>

#include "scenarios/lesson.h"

namespace faultline {

/// By the index of the step.
using StepScenarios = std::map<std::size_t, Scenario>;

/// The text of a lesson with other scenarios in some of its steps. Every other step, all the words and all the comments
/// stay as they are. It fails if the text is no longer that of `opened`.
Parsed<std::string> withStepScenarios(std::string content, const Lesson& opened, const StepScenarios& changes);

}  // namespace faultline
