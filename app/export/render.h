#pragma once

#include "app/export/formats.h"
#include "scenarios/diagnostic.h"

namespace faultline {

/// All that one `render` of one scenario is asked for.
struct RenderRequest {
  Experiment experiment;
  FigureSpec spec;
  Format format = Format::Png;
  bool steps = false;
  /// For a GIF, the value that it sweeps; for a handout, its slider.
  std::optional<Axis> vary;
};

/// A built-in's text asks for drags, which a handout cannot take, and its title need not be true all along a sweep.
void fitBuiltinText(RenderRequest& request);

/// The runs behind a request. For a handout: each value of the slider without the guard, and then with it.
struct RenderData {
  std::vector<FigureData> frames;
  std::optional<Axis> axis;
};

/// Runs, draws and writes `figure.png`, or for steps as PNG or SVG, `figure-01.png` and so on. No file is written
/// before the last step. What is wrong with the request is blamed on `source`.
Resumable<std::optional<Diagnostic>> renderToFile(const RenderRequest& request, const std::string& source,
                                                  const QString& path, Job& job);
/// Round values along the chart's axis, with the scenario's own among them.
Axis axisAround(const Scenario& scenario, const ChartChoice& choice);

Resumable<QByteArray> handoutOf(const RenderRequest& request, const RenderData& data);

}  // namespace faultline
