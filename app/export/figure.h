#pragma once

#include <QSize>

#include "model/analysis/why.h"
#include "model/compare/run_experiment.h"
#include "views/charts/chart_layout.h"
#include "views/matrix/matrix.h"
#include "views/playhead.h"
#include "views/timeline/scale.h"

namespace faultline {

enum class FigureView : std::uint8_t { Timeline, Chart, Map, Matrix, Window, Why, Exhibit };
inline constexpr std::array kFigureViews{Named{FigureView::Timeline, "timeline", "Timeline"},
                                         Named{FigureView::Chart, "chart", "Chart"},
                                         Named{FigureView::Map, "map", "Map"},
                                         Named{FigureView::Matrix, "matrix", "Matrix"},
                                         Named{FigureView::Window, "window", "Whole window"},
                                         Named{FigureView::Why, "why", "Why"},
                                         Named{FigureView::Exhibit, "exhibit", "The lab's exhibit"}};

/// A size at which the smallest text is still legible where the figure ends up.
struct Preset {
  const char* name;
  const char* label;
  QSize size;  // a height of 0 is as much as the content needs
  double magnification;
};
inline constexpr std::array kPresets{
    Preset{"default", "Fitted to its content", {1000, 0}, 1}, Preset{"slide", "Slide, 16:9", {1280, 720}, 1.25},
    Preset{"page", "Page width", {700, 0}, 1}, Preset{"column", "One column", {420, 0}, 1}};

inline constexpr int kMostPixels = 16'384;

struct FigureSpec {
  FigureView view = FigureView::Timeline;
  const Theme* theme = themes().data();
  QSize size = kPresets[0].size;
  double magnification = 1;
  double scale = 1;  // of pixels, for PNG and GIF
  bool title = true;
  bool verdict = true;
  bool legend = false;
  bool numbered = false;
  bool transparent = false;
  NodeId viewpoint = kNoNode;
  std::optional<TrueTime> from, to;
  std::optional<TrueTime> playhead;
  ChartChoice chart;
};

/// All that a figure shows, which comes from running. It can be gathered on any thread.
struct FigureData {
  Scenario carried;  // what the file holds, so that it can be opened again
  RunSet runSet;
  std::optional<Interval> range;
  ChartChoice choice;
  Field::Range chartRange;
  std::vector<Curve> curves;
  VerdictMap map;
  std::optional<Explanation> explanation;
  std::vector<MatrixEntry> matrix;
};

Resumable<Parsed<FigureData>> gather(const Experiment& experiment, const FigureSpec& spec, Job& job);
/// The built-in scenarios of a lab, each where running it puts it.
std::vector<MatrixEntry> matrixOf(const Lab& lab);

/// One page or frame.
struct Figure {
  Scene scene;
  QSize size;
  double magnification;
  TimeScale timeScale;
  QString title;
  QString description;
  std::string scenarioText;
};

/// One frame of a run that is shown bit by bit. Every frame has the same layout.
struct Reveal {
  Playhead upTo;
  bool isLast;
};

Figure layOutFigure(const FigureData& data, const FigureSpec& spec, std::optional<Reveal> reveal = {});

}  // namespace faultline
