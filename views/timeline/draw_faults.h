#pragma once

#include "views/scene/scene.h"
#include "views/timeline/scale.h"

// The parts of a fault's picture that the charts of big runs draw too.
namespace faultline {

Ink inkOfFault(FaultKind kind);
/// The grips at the two ends of a fault's bar, and their targets.
void addFaultGrips(Scene& scene, const Fault& fault, int index, const QRectF& bar, const TimeScale& scale,
                   const Target& hovered, int runIndex);

}  // namespace faultline
