#include "views/timeline/arrow_path.h"

#include "views/timeline/measures.h"

namespace faultline {

using namespace measures;

std::size_t countArrowsInView(const RunDrawing& drawing) {
  return static_cast<std::size_t>(
      std::ranges::count_if(drawing.trace->arrows, [&](const Arrow& arrow) { return isInView(drawing, arrow); }));
}

QLineF pathOf(const RunDrawing& drawing, const Arrow& arrow) {
  const double fromX = drawing.scale.x(arrow.sent);
  const double toX = drawing.scale.x(arrow.arrives);
  if (!drawing.hasViewpoint())
    return {fromX, drawing.lanes.of(arrow.address.from)->y, toX, drawing.lanes.of(arrow.address.to)->y};
  // A node sees a message leave or arrive, and nothing of its way.
  const double y = drawing.lanes.all().front().y;
  const double stub =
      std::clamp(drawing.room.bottom() - y - arrow::kStubBottomMargin, arrow::kShortestStub, arrow::kLongestStub);
  const bool leaves = arrow.address.from == drawing.viewpoint;
  return leaves ? QLineF(fromX, y, fromX, y + stub) : QLineF(toX, y + stub, toX, y);
}

QLineF clipped(const QLineF& line, double left, double right) {
  if (line.dx() <= 0) return line;
  const auto pointAtX = [&](double x) { return line.pointAt(std::clamp((x - line.x1()) / line.dx(), 0.0, 1.0)); };
  return {pointAtX(left), pointAtX(right)};
}

}  // namespace faultline
