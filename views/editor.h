#pragma once

#include "model/scenario/scenario.h"

namespace faultline {

/// The only way from a view back to the scenario. A gesture never touches the picture.
class Editor {
 public:
  virtual ~Editor() = default;
  /// Shows an edit to one of the runs at once. Previews add up to one undo step, on `commit`.
  /// `key` names the value that is being moved, if one is.
  virtual void preview(int runIndex, Scenario scenario, const std::string& key) = 0;
  virtual void commit() = 0;
  virtual void cancel() = 0;

  void apply(int runIndex, Scenario scenario, const std::string& key = {}) {
    preview(runIndex, std::move(scenario), key);
    commit();
  }
};

}  // namespace faultline
