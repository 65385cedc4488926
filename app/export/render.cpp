#include "app/export/render.h"

#include <QFileInfo>

#include "app/files.h"
#include "app/playback.h"
#include "views/timeline/layout.h"

namespace faultline {
namespace {

constexpr std::size_t kMostFrames = 300;
constexpr int kPlayedFrames = 60;
constexpr int kSliderPoints = 20;

std::vector<Reveal> revealsOf(const RenderRequest& request, const FigureData& data) {
  const Interval range = data.range.value_or(fitted(data.runSet));
  std::vector<Reveal> reveals;
  if (request.steps) {
    for (const Playhead stop : stopsOf(data.runSet)) {
      if (range.touches(stop.at, stop.at)) reveals.push_back({stop, false});
    }
  } else {
    const TrueTime from = std::max(range.from, TrueTime{});
    for (int frame = 0; frame < kPlayedFrames; ++frame)
      reveals.push_back({{from + (range.to - from) / kPlayedFrames * (frame + 1)}, false});
  }
  if (!reveals.empty()) reveals.back().isLast = true;
  return reveals;
}

Parsed<std::vector<Figure>> figuresOf(const RenderRequest& request, const RenderData& data) {
  std::vector<Figure> figures;
  FigureSpec spec = request.spec;
  if (!request.steps && (request.format != Format::Gif || data.axis)) {
    for (const FigureData& frame : data.frames) {
      figures.push_back(layOutFigure(frame, spec));
      spec.size = figures.front().size;
    }
    return figures;
  }
  const FigureData& only = data.frames.front();
  const std::vector<Reveal> reveals = revealsOf(request, only);
  if (reveals.empty() || reveals.size() > kMostFrames || (request.steps && !only.runSet.main().trace()->complete)) {
    return text("steps need a run with 1 to {} events in view; choose a time range with --from and --to", kMostFrames);
  }
  for (const Reveal& reveal : reveals) figures.push_back(layOutFigure(only, spec, reveal));
  return figures;
}

Parsed<std::vector<QByteArray>> encode(const RenderRequest& request, const RenderData& data, const Job& job) {
  const FigureSpec& spec = request.spec;
  if (request.format == Format::Html) {
    if (auto obstacle = obstacleTo(layOutFigure(data.frames.front(), spec), spec)) return *obstacle;
    return std::vector{handoutOf(request, data)};
  }
  const Parsed<std::vector<Figure>> figures = figuresOf(request, data);
  if (!figures) return figures.error();
  if (auto obstacle = obstacleTo(figures->back(), spec)) return *obstacle;
  if (request.format == Format::Pdf) return std::vector{pdfOf(*figures, spec)};
  if (request.format == Format::Gif)
    return std::vector{gifOf(*figures, spec, request.steps ? 900ms : data.axis ? 300ms : 120ms, job)};
  std::vector<QByteArray> files;
  for (const Figure& figure : *figures) {
    if (job.cancelled) break;
    files.push_back(request.format == Format::Png ? pngOf(figure, spec) : svgOf(figure, spec));
    if (files.back().isEmpty()) return text("there is not enough memory for a picture this large");
  }
  return files;
}

QStringList pathsFor(const QString& path, const RenderRequest& request, std::size_t files) {
  if (!request.steps || request.format > Format::Svg) return {path};
  const QString suffix = "." + QFileInfo(path).suffix();
  QStringList paths;
  for (std::size_t i = 1; i <= files; ++i)
    paths << path.chopped(suffix.size()) + "-" + QString::number(i).rightJustified(files > 99 ? 3 : 2, '0') + suffix;
  return paths;
}

}  // namespace

void fitBuiltinText(RenderRequest& request) {
  if (request.format == Format::Html) request.experiment.scenario.about.clear();
  if (request.format == Format::Gif && request.vary) dropBuiltinText(request.experiment.scenario);
}

Axis axisAround(const Scenario& scenario, const ChartChoice& choice) {
  const Field field = *fieldAt(scenario, completed(choice, scenario).against);
  const Value present = valueAt(scenario, field.key);
  Axis axis = evenAxis(field, rangeFor(field, present), kSliderPoints);
  const auto place = std::ranges::lower_bound(axis.values, present.number().value_or(1e300), {},
                                              [](const Value& each) { return *each.number(); });
  if (place == axis.values.end() || *place != present) axis.values.insert(place, present);
  return axis;
}

Parsed<RenderData> prepare(const RenderRequest& request, Job& job) {
  const Scenario& scenario = request.experiment.scenario;
  const bool isHandout = request.format == Format::Html;
  const bool moves = request.steps || isHandout || (request.format == Format::Gif && !request.vary);
  if (moves && request.spec.view != FigureView::Timeline)
    return text("only the timeline can be played or stepped through");
  if (request.vary && (request.steps || request.format < Format::Gif))
    return text("a value can be varied only in a GIF or an HTML handout, and not with steps");
  if (request.vary && request.vary->values.size() > kMostFrames)
    return text("that is more than {} frames; use a larger step", kMostFrames);
  if (isHandout && request.experiment.isComparing())
    return text("a handout has its own guard switch, so it takes no comparison");

  RenderData data{.axis = isHandout && !request.vary ? axisAround(scenario, request.spec.chart) : request.vary};
  std::vector<Experiment> experiments{request.experiment};
  if (isHandout) experiments.push_back({with(scenario, naturalOpposite(scenario))});
  for (const Experiment& base : experiments) {
    for (std::size_t i = 0; i < (data.axis ? data.axis->values.size() : 1); ++i) {
      Experiment experiment = base;
      if (data.axis) experiment.scenario = edited(experiment.scenario, data.axis->key, data.axis->values[i]);
      if (const auto found = conflicts(experiment.scenario); !found.empty()) return found.front().message;
      const Parsed<FigureData> frame = gather(experiment, request.spec, job);
      if (!frame) return frame.error();
      data.frames.push_back(*frame);
    }
  }
  if (!data.axis || data.frames.front().range) return data;
  // One axis for all frames, so that only what the value changes moves.
  Interval range = fitted(data.frames.front().runSet);
  for (const FigureData& frame : data.frames)
    range = {std::min(range.from, fitted(frame.runSet).from), std::max(range.to, fitted(frame.runSet).to)};
  for (FigureData& frame : data.frames) frame.range = range;
  return data;
}

std::optional<Diagnostic> writeFigures(const RenderRequest& request, const RenderData& data, const QString& path,
                                       const Job& job) {
  const Parsed<std::vector<QByteArray>> files = encode(request, data, job);
  if (job.cancelled) return std::nullopt;
  if (!files) return Diagnostic{.source = path.toStdString(), .message = files.error()};
  const QStringList paths = pathsFor(path, request, files->size());
  for (qsizetype i = 0; i < paths.size(); ++i) {
    if (auto error = writeFile(paths[i], (*files)[i])) return error;
  }
  return std::nullopt;
}

}  // namespace faultline
