#include "views/timeline/draw_axis.h"

#include "views/scene/geometry.h"
#include "views/scene/text_layout.h"
#include "views/timeline/buttons.h"
#include "views/timeline/measures.h"
#include "views/words.h"

namespace faultline {
namespace {

using namespace measures;

struct ZoomButton {
  TimelineButton which;
  double width;
  const char* tip;
};

constexpr std::array kZoomButtons{
    ZoomButton{TimelineButton::ZoomOut, zoom_button::kSignWidth, "Zoom out (−, or the wheel)"},
    ZoomButton{TimelineButton::ZoomIn, zoom_button::kSignWidth, "Zoom in (+, or the wheel)"},
    ZoomButton{TimelineButton::Fit, zoom_button::kWordWidth, "Show the whole run (0)"}};

/// A tick has no label if that would run into the one before, or past `labelsEnd`.
void drawTicks(Scene& scene, const TimeScale& scale, double lineY, double labelsEnd) {
  const Field::Range seconds{std::max(0.0, toSeconds(scale.range.from)), toSeconds(scale.range.to)};
  double freeFrom = scale.left - axis::kFirstLabelOverhang;
  for (const Tick& tick : ticksAlong(seconds, Units::Seconds, scale.width())) {
    const double x = pixelCentre(scale.x(TrueTime{fromSeconds(tick.value)}));
    scene.add(Line{{x, lineY, x, lineY + axis::kTickLength}, {Ink::Muted}});
    const double halfWidth = measure(tick.label, axis::kTickText).width() / 2;
    const bool fits = x - halfWidth >= freeFrom && x + halfWidth <= labelsEnd;
    if (!fits) continue;
    const QRectF written =
        scene.write({x, lineY + axis::kTextBelowLine}, tick.label, axis::kTickText, Ink::Muted, Qt::AlignHCenter);
    freeFrom = written.right() + axis::kGapBetweenLabels;
  }
}

void addAxisTarget(Scene& scene, const TimeScale& scale, double top) {
  const QRectF rect(scale.left, top - axis::kTargetAbove, scale.width() + axis::kTargetPastEnd,
                    axis::kHeight + axis::kTargetAbove);
  scene.targets.push_back(
      {.kind = Target::Kind::Axis, .rect = rect, .tip = translated("Drag here to move through the run.")});
}

void drawZoomButtons(Scene& scene, const Target& hovered, QPointF corner) {
  for (const ZoomButton& button : kZoomButtons) {
    const auto& named = rowFor(kTimelineButtons, button.which);
    const QRectF rect(corner, QSizeF(button.width, zoom_button::kHeight));
    const Target target{.kind = Target::Kind::Button, .key = named.name, .rect = rect, .tip = translated(button.tip)};
    const double tint = target.is(hovered) ? zoom_button::kHoveredTint : zoom_button::kTint;
    scene.add(Box{.rect = rect, .fill = {Ink::First, tint}, .radius = zoom_button::kRadius});
    scene.write(rect.center(), translated(named.label), zoom_button::kText, Ink::First, Qt::AlignHCenter);
    scene.targets.push_back(target);
    corner.setX(rect.right() + zoom_button::kGap);
  }
}

/// With no playhead, the knob waits at the end of the axis.
void drawPlayhead(Scene& scene, const TimelineOptions& options, const TimeScale& scale, double top, double knobY) {
  const double x = options.playhead ? scale.clampedX(options.playhead->at) : scale.right;
  if (options.playhead && scale.shows(options.playhead->at))
    scene.add(Line{{x, top, x, knobY}, {Ink::Text, playhead::kLineWidth}});
  const bool hovered = options.hovered.kind == Target::Kind::Axis;
  scene.add(Glyph{{x, knobY}, Symbol::Ring, Ink::Text, hovered ? playhead::kHoveredKnobRadius : playhead::kKnobRadius});
}

}  // namespace

void drawAxis(Scene& scene, const TimelineOptions& options, const TimeScale& scale, NodeId viewpoint,
              const QRectF& room) {
  const double top = room.bottom() - axis::kHeight;
  const double lineY = pixelCentre(top) + axis::kAboveLine;
  scene.add(Line{{scale.left, lineY, scale.right, lineY}, {Ink::Line}});
  double labelsEnd = room.right();
  if (viewpoint != kNoNode) {
    const QRectF title = scene.write({scale.right, lineY + axis::kTextBelowLine}, translated("time, by its own clock"),
                                     axis::kTitleText, Ink::Muted, Qt::AlignRight);
    labelsEnd = title.left() - axis::kGapBeforeTitle;
  }
  drawTicks(scene, scale, lineY, labelsEnd);
  if (!options.interactive) return;
  addAxisTarget(scene, scale, top);
  drawZoomButtons(scene, options.hovered,
                  {room.left() + zoom_button::kLeftMargin, lineY + zoom_button::kBelowAxisLine});
  drawPlayhead(scene, options, scale, room.top(), top + axis::kAboveLine);
}

}  // namespace faultline
