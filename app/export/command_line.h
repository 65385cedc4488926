#pragma once

#include "app/document.h"
#include "app/export/render.h"

namespace faultline {

/// The name that a command expects a scenario to have been saved under, when `--set` cannot say what it is.
inline constexpr const char* kNameForUnsaved = "scenario.toml";

struct RenderCommand {
  QString line;
  bool needsSavedScenario;
};

/// The `faultline render` command that draws the same figure.
RenderCommand commandFor(const RenderRequest& request, const DocumentOrigin& origin, const QString& preset);

}  // namespace faultline
