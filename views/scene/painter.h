#pragma once

#include "views/scene/scene.h"

namespace faultline {

/// The one painter, for the screen and for every kind of file. It never clips, since SVG would not.
/// If `within` is given, shapes that lie wholly outside it are passed over.
void paintScene(QPainter& painter, const Scene& scene, const Theme& theme, const QRectF& within = {});
/// The same for a part of a scene.
void paintItems(QPainter& painter, std::span<const Item> items, const Theme& theme, const QRectF& within = {});

}  // namespace faultline
