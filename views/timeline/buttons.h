#pragma once

#include <array>
#include <cstdint>

#include "model/base/named.h"

namespace faultline {

/// The buttons that are drawn on the timeline. A button's target has its name as its key.
enum class TimelineButton : std::uint8_t { ZoomOut, ZoomIn, Fit, Drop };
inline constexpr std::array kTimelineButtons{
    Named{TimelineButton::ZoomOut, "out", "−"}, Named{TimelineButton::ZoomIn, "in", "+"},
    Named{TimelineButton::Fit, "fit", "Fit"}, Named{TimelineButton::Drop, "drop", "Drop"}};

}  // namespace faultline
