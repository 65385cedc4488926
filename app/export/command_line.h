#pragma once

#include "app/document.h"
#include "app/export/render.h"

namespace faultline {

/// The `faultline render` command that draws the same figure. It starts from the scenario's origin if `--set` can
/// say how it differs from that, and else from `unsavedName`.
QString commandFor(const RenderRequest& request, const DocumentOrigin& origin, const QString& preset,
                   const QString& unsavedName);

}  // namespace faultline
