#pragma once

#include <QImage>

#include "model/scenario/scenario.h"
#include "views/theme.h"

namespace faultline {

/// What a card asks to have drawn.
struct ThumbnailOrder {
  QString name;
  Scenario scenario;
  QSizeF size;
  double pixelRatio;  // of the picture's pixels to logical ones
  const Theme* theme;
};

struct Thumbnail {
  QImage picture;
  Verdict verdict = Verdict::Holds;
};

/// The run with its words taken out: its timeline, or its plot where the lab leads with that. Any thread may draw it.
Thumbnail thumbnailOf(const ThumbnailOrder& order, const Outcome& outcome);

}  // namespace faultline
