#pragma once

#include "views/timeline/run_drawing.h"

// Where the arrows of messages go.
namespace faultline {

inline bool isInView(const RunDrawing& drawing, const Arrow& arrow) {
  return drawing.scale.range.touches(arrow.sent, arrow.arrives);
}
std::size_t countArrowsInView(const RunDrawing& drawing);

/// From where the message is sent to where it arrives, or would have arrived. It may reach out of view.
QLineF pathOf(const RunDrawing& drawing, const Arrow& arrow);
/// The part of a rightward line that lies between two x.
QLineF clipped(const QLineF& line, double left, double right);

}  // namespace faultline
