// Where messages are too many to draw, each gap between two lanes is shaded by how many of them cross it.
#include <numeric>

#include "views/timeline/arrow_path.h"
#include "views/timeline/measures.h"
#include "views/words.h"

namespace faultline {
namespace {

using namespace measures;

/// Adds the messages of each bin to the columns that it overlaps, in proportion to the overlap.
void addToColumns(std::vector<double>& columns, const Histogram& sent, const TimeScale& scale) {
  // All of these places and widths are counted in columns.
  const double binWidth = toSeconds(sent.binWidth()) / scale.secondsPerPixel() / traffic::kColumnWidth;
  const double start = (scale.x(sent.startOf(0)) - scale.left) / traffic::kColumnWidth;
  const auto end = static_cast<double>(columns.size());
  for (std::size_t bin = 0; bin < sent.bins().size(); ++bin) {
    const double from = start + static_cast<double>(bin) * binWidth;
    const double to = from + binWidth;
    if (to <= 0 || from >= end) continue;
    const auto first = static_cast<std::size_t>(std::max(0.0, from));
    for (std::size_t column = first; static_cast<double>(column) < std::min(to, end); ++column) {
      const auto left = static_cast<double>(column);
      const double overlap = std::min(to, left + 1) - std::max(from, left);
      columns[column] += sent.bins()[bin] * overlap / binWidth;
    }
  }
}

/// Gaps are numbered by the lane above them. Seen from one node, all traffic is in the one gap under its lane.
bool crossesGap(const RunDrawing& drawing, const Traffic& traffic, std::size_t gap) {
  if (drawing.hasViewpoint()) return true;
  const auto isAbove = [&](NodeId node) { return drawing.lanes.of(node) <= &drawing.lanes.all()[gap]; };
  return isAbove(traffic.from) != isAbove(traffic.to);
}

std::vector<double> messagesPerColumn(const RunDrawing& drawing, std::size_t gap, std::size_t columnCount) {
  std::vector<double> columns(columnCount);
  for (const Traffic& traffic : drawing.trace->traffic) {
    if (crossesGap(drawing, traffic, gap)) addToColumns(columns, traffic.sent, drawing.scale);
  }
  return columns;
}

QRectF stripOf(const RunDrawing& drawing, std::size_t gap) {
  const std::vector<Lanes::Lane>& lanes = drawing.lanes.all();
  double top = 0;
  double bottom = 0;
  if (lanes.size() > 1) {
    top = std::round(std::min(lanes[gap].bottom, lanes[gap + 1].top - traffic::kLeastHeight));
    bottom = std::round(lanes[gap + 1].top);
  } else {
    top = std::round(lanes.front().bottom);
    bottom = std::round(std::min(top + traffic::kHeightUnderSingleLane, drawing.room.bottom()));
  }
  return {drawing.scale.left, top, drawing.scale.width(), bottom - top};
}

/// Neighbouring columns of the same shade are one box, which is far cheaper to paint.
void shadeColumns(RunDrawing& drawing, const QRectF& strip, const std::vector<double>& columns, double peak) {
  const auto shadeOf = [&](std::size_t column) {
    return std::ceil(traffic::kShades * columns[column] / peak - traffic::kShadeTolerance);
  };
  std::size_t from = 0;
  while (from < columns.size()) {
    const double shade = shadeOf(from);
    std::size_t to = from + 1;
    while (to < columns.size() && shadeOf(to) == shade) ++to;
    if (columns[from] > 0) {
      const double x = std::round(strip.left()) + static_cast<double>(from) * traffic::kColumnWidth;
      const QRectF rect(x, strip.top(), static_cast<double>(to - from) * traffic::kColumnWidth, strip.height());
      const double tint = (traffic::kLightestTint + traffic::kTintPerShade * shade) * (1 - drawing.eventOpacity);
      drawing.scene.add(Box{.rect = rect, .fill = {Ink::First, tint}}, kOpaque, {drawing.scale.time(x)});
    }
    from = to;
  }
}

double roundedToTwoDigits(double count) {
  constexpr double kBase = 10;
  const double grain = std::pow(kBase, std::max(0.0, std::floor(std::log10(count)) - 1));
  return std::round(count / grain) * grain;
}

void labelTotal(RunDrawing& drawing, const QRectF& strip, std::size_t gap, double total) {
  const bool invitesZoom = drawing.options.interactive && gap == 0;
  const char* pattern = invitesZoom ? "about {} messages: double-click to see them one by one" : "about {} messages";
  drawing.labels.request({.words = translated(pattern, roundedToTwoDigits(total)),
                          .ink = Ink::Text,
                          .priority = priority::kTrafficTotal,
                          .spots = {LabelSpot::centredOn(strip.center())},
                          .onset = {drawing.scale.range.to},
                          .within = strip});
}

void drawGap(RunDrawing& drawing, std::size_t gap, std::size_t columnCount) {
  const std::vector<double> columns = messagesPerColumn(drawing, gap, columnCount);
  const double peak = std::ranges::max(columns);
  if (peak <= 0) return;
  const QRectF strip = stripOf(drawing, gap);
  shadeColumns(drawing, strip, columns, peak);
  if (drawing.showsOnlyDensity() && strip.height() >= traffic::kLeastHeightForTotal)
    labelTotal(drawing, strip, gap, std::accumulate(columns.begin(), columns.end(), 0.0));
}

}  // namespace

double eventOpacityFor(const RunDrawing& drawing) {
  if (!drawing.trace) return kOpaque;
  const Trace& trace = *drawing.trace;
  const bool coversView = trace.complete || (!trace.steps.empty() && trace.steps.back().at > drawing.scale.range.to);
  if (!coversView) return 0;
  const auto count = static_cast<double>(countArrowsInView(drawing));
  return std::clamp((traffic::kManyArrows - count) / (traffic::kManyArrows - traffic::kFewArrows), 0.0, kOpaque);
}

void drawTraffic(RunDrawing& drawing) {
  if (!drawing.showsDensity()) return;
  const TimeScale& scale = drawing.scale;
  const double right = drawing.options.hidesFuture ? scale.clampedX(drawing.options.playhead->at) : scale.right;
  const auto columnCount = static_cast<std::size_t>((right - scale.left) / traffic::kColumnWidth);
  if (columnCount == 0) return;
  const std::size_t laneCount = drawing.lanes.all().size();
  const std::size_t gapCount = laneCount > 1 ? laneCount - 1 : 1;
  for (std::size_t gap = 0; gap < gapCount; ++gap) drawGap(drawing, gap, columnCount);
}

}  // namespace faultline
