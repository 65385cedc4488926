#pragma once

#include "model/compare/run_set.h"
#include "views/scene/scene.h"

namespace faultline {

/// The worst verdict among a lab's properties of one kind, if it has any.
std::optional<Verdict> worstOf(const Lab& lab, const Outcome& outcome, Property::Kind kind);

/// A scenario, and where running it put it.
struct MatrixEntry {
  std::string name;
  std::string title;
  Verdict safety;
  Verdict liveness;
};

MatrixEntry placeInMatrix(std::string name, const Scenario& scenario, const Outcome& outcome);

/// The four cells, each offering its scenarios as buttons, with the present run in its own.
Scene layOutMatrix(const std::vector<MatrixEntry>& entries, const Run& present, const QRectF& room,
                   bool outOfDate = false);

}  // namespace faultline
