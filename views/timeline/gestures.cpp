#include "views/timeline/gestures.h"

#include "model/analysis/sweep.h"
#include "views/timeline/measures.h"

namespace faultline {
namespace {

using namespace measures;
using Kind = Target::Kind;

Duration toGrain(Duration duration, Duration grain) {
  return grain * std::llround(toSeconds(duration) / toSeconds(grain));
}

}  // namespace

Drag::Drag(const Run& run, Target target, const TimeScale& scale)
    : start_(run.scenario), target_(std::move(target)), scale_(scale) {
  const Trace* trace = run.trace();
  if (!trace) return;
  if (target_.kind == Kind::ArrowHead && target_.index < std::ssize(trace->arrows)) {
    arrow_ = trace->arrows[target_.index];
    copy_ = copyToName(*trace, *arrow_);
  }
  // What comes after the dragged thing moves with it, so only what comes before can be snapped to.
  const TrueTime until = target_.kind == Kind::Lane ? kNever : target_.at;
  for (const Step& step : trace->steps) {
    if (step.signal && step.at < until && scale.shows(step.at)) snapTimes_.push_back(step.at);
  }
  if (snapTimes_.size() > drag::kMostSnapTimes) snapTimes_.clear();
}

Duration Drag::rounded(Duration duration) const {
  const double pixel = scale_.secondsPerPixel();
  const Duration round = toGrain(duration, fromSeconds(roundStep(pixel * drag::kRoundStep)));
  if (std::abs(toSeconds(round - duration)) <= drag::kSnapDistance * pixel) return round;
  return toGrain(duration, fromSeconds(roundStep(pixel * drag::kFineStep)));
}

TrueTime Drag::snapped(TrueTime time) const {
  const auto distance = [time](TrueTime other) { return std::abs(toSeconds(other - time)); };
  const auto nearest = std::ranges::min_element(snapTimes_, {}, distance);
  const bool isNear =
      nearest != snapTimes_.end() && distance(*nearest) <= drag::kSnapDistance * scale_.secondsPerPixel();
  return TrueTime{clampedDuration(isNear ? nearest->time_since_epoch() : rounded(time.time_since_epoch()))};
}

Edit Drag::withNumber(const std::string& key, double number) const {
  return {edited(start_, key, fieldAt(start_, key)->at(number)), key};
}

Edit Drag::movedFault(Duration by) const {
  Edit edit = unchanged();
  Fault& fault = edit.scenario.faults[target_.index];
  const TrueTime edge = snapped(target_.at + by);
  if (target_.kind == Kind::FaultEnd) {
    fault.length = clampedDuration(edge - fault.at);
    edit.key = faultKey(target_.index, "for");
  } else if (target_.kind == Kind::FaultStart && fault.length < kForever) {
    const TrueTime end = fault.during().to;
    fault.at = std::min(edge, end);
    fault.length = clampedDuration(end - fault.at);
    edit.key = faultKey(target_.index, "for");
  } else {
    fault.at = edge;
    edit.key = faultKey(target_.index, "at");
  }
  return edit;
}

Edit Drag::movedArrowHead(Duration by) const {
  if (!arrow_) return unchanged();
  const int fault = faultStillOn(*arrow_, arrow_->duplicatedBy >= 0 ? arrow_->duplicatedBy : arrow_->delayedBy, start_);
  // The drag changes the fault or the parameter that times this message. If there is neither, it adds a delay.
  const std::string key = fault >= 0 ? faultKey(fault, "by") : std::string(arrow_->address.signal->handle);
  if (fieldAt(start_, key)) return withNumber(key, toSeconds(rounded(valueAt(start_, key).as<Duration>() + by)));
  if (rounded(by) <= 0s) return unchanged();
  return withMessageFault(start_, FaultKind::Delay, *arrow_, copy_, clampedDuration(rounded(by)));
}

Edit Drag::movedRuler(Duration by) const {
  // Sliding the ruler to the left brings later readings under the same true time.
  if (target_.index >= 0)
    return withNumber(faultKey(target_.index, "by"), toSeconds(rounded(start_.faults[target_.index].by - by)));
  if (rounded(by) == 0s) return unchanged();
  return withFault(start_, {.kind = FaultKind::Skew,
                            .node = target_.key,
                            .by = std::clamp(rounded(-by), -kLongestDuration, kLongestDuration)});
}

Edit Drag::moved(double pixels) const {
  const Duration by = fromSeconds(pixels * scale_.secondsPerPixel());
  if (target_.isFault()) return movedFault(by);
  if (target_.kind == Kind::ArrowHead) return movedArrowHead(by);
  if (target_.kind == Kind::Ruler) return movedRuler(by);
  const Value value = valueAt(start_, target_.key);
  if (target_.kind == Kind::Counter)
    return withNumber(target_.key, *value.number() + std::trunc(pixels / counter::kPixelsPerCount));
  return withNumber(target_.key, toSeconds(rounded(value.as<Duration>() + by)));
}

Edit Drag::drawn(double fromX, double toX, NodeId endLane, FaultKind kind) const {
  const TrueTime from = snapped(scale_.time(std::min(fromX, toX)));
  const TrueTime to = snapped(scale_.time(std::max(fromX, toX)));
  if (to <= from) return unchanged();
  const NodeId startLane = target_.index;
  if (endLane != startLane) kind = FaultKind::Partition;
  return withNodeFault(start_, kind, startLane, endLane, from, to - from);
}

}  // namespace faultline
