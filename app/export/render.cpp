#include "app/export/render.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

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

Resumable<Parsed<std::vector<Figure>>> figuresOf(const RenderRequest& request, const RenderData& data) {
  std::vector<Figure> figures;
  FigureSpec spec = request.spec;
  const bool revealsBitByBit = request.steps || (request.format == Format::Gif && !data.axis);
  if (!revealsBitByBit) {
    for (const FigureData& frame : data.frames) {
      figures.push_back(layOutFigure(frame, spec));
      spec.size = figures.front().size;
      co_await kEndOfStep;
    }
    co_return figures;
  }
  const FigureData& only = data.frames.front();
  const std::vector<Reveal> reveals = revealsOf(request, only);
  if (reveals.empty() || reveals.size() > kMostFrames || (request.steps && !only.runSet.main().trace()->complete)) {
    co_return text("steps need a run with 1 to {} events in view; choose a time range with --from and --to",
                   kMostFrames);
  }
  for (const Reveal& reveal : reveals) {
    figures.push_back(layOutFigure(only, spec, reveal));
    co_await kEndOfStep;
  }
  co_return figures;
}

std::chrono::milliseconds gifFrameTime(const RenderRequest& request) {
  if (request.steps) return 900ms;  // long enough to read a caption
  return request.vary ? 300ms : 120ms;
}

/// The content of each file.
Resumable<Parsed<QList<QByteArray>>> encode(const RenderRequest& request, const RenderData& data) {
  const FigureSpec& spec = request.spec;
  QList<QByteArray> files;
  if (request.format == Format::Html) {
    if (auto obstacle = obstacleTo(layOutFigure(data.frames.front(), spec), spec)) co_return *obstacle;
    const QByteArray page = co_await handoutOf(request, data);
    co_return files << page;
  }
  const Parsed<std::vector<Figure>> figures = co_await figuresOf(request, data);
  if (!figures) co_return figures.error();
  if (auto obstacle = obstacleTo(figures->back(), spec)) co_return *obstacle;

  if (request.format == Format::Pdf) {
    const QByteArray pages = co_await pdfOf(*figures, spec);
    co_return files << pages;
  }
  if (request.format == Format::Gif) {
    if (const std::optional<Text> obstacle = obstacleToGif(figures->back(), spec)) co_return *obstacle;
    const QByteArray animation = co_await gifOf(*figures, spec, gifFrameTime(request));
    co_return files << animation;
  }
  if (const auto problem = whyNotReopenable({}, figures->back().scenarioText)) co_return problem->message;
  for (const Figure& figure : *figures) {
    if (request.format == Format::Png) {
      const QByteArray picture = co_await pngOf(figure, spec);
      files << picture;
    } else {
      files << svgOf(figure, spec);
    }
    if (files.back().isEmpty()) co_return text("there is not enough memory for a picture this large");
    co_await kEndOfStep;
  }
  co_return files;
}

bool hasNumberedFiles(const RenderRequest& request) {
  return request.steps && (request.format == Format::Png || request.format == Format::Svg);
}

/// Frames that an earlier export to this name left behind would pass for part of the new one.
void removeEarlierFrames(const QString& path, const QStringList& current) {
  const QFileInfo name(path);
  const QRegularExpression frame(
      QRegularExpression::anchoredPattern(QRegularExpression::escape(name.completeBaseName()) + R"(-\d{2,3}\.)" +
                                          QRegularExpression::escape(name.suffix())));
  QSet<QString> kept;
  for (const QString& each : current) kept.insert(QFileInfo(each).fileName());
  for (const QFileInfo& file : name.dir().entryInfoList(QDir::Files | QDir::Hidden)) {
    const bool isLeftOver = frame.match(file.fileName()).hasMatch() && !kept.contains(file.fileName());
    if (isLeftOver && isExportedFigure(file.filePath())) QFile::remove(file.filePath());
  }
}

QStringList pathsFor(const QString& path, const RenderRequest& request, qsizetype files) {
  if (!hasNumberedFiles(request)) return {path};
  const QString suffix = "." + QFileInfo(path).suffix();
  QStringList paths;
  for (qsizetype i = 1; i <= files; ++i)
    paths << path.chopped(suffix.size()) + "-" + QString::number(i).rightJustified(files > 99 ? 3 : 2, '0') + suffix;
  return paths;
}

/// Why the parts of a request do not go together, if they do not.
std::optional<Text> contradictionIn(const RenderRequest& request) {
  const bool isHandout = request.format == Format::Html;
  const bool isGif = request.format == Format::Gif;
  const bool moves = request.steps || isHandout || (isGif && !request.vary);
  if (moves && request.spec.view != FigureView::Timeline) return "only the timeline can be played or stepped through";
  if (request.vary && (request.steps || !(isGif || isHandout)))
    return "a value can be varied only in a GIF or an HTML handout, and not with steps";
  if (request.vary && request.vary->values.size() > kMostFrames)
    return text("that is more than {} frames; use a larger step", kMostFrames);
  if (isHandout && request.experiment.isComparing())
    return "a handout has its own guard switch, so it takes no comparison";
  return std::nullopt;
}

/// Gives all frames one time axis, so that only what the value changes moves.
void shareTimeAxis(std::vector<FigureData>& frames) {
  Interval range = fitted(frames.front().runSet);
  for (const FigureData& frame : frames) {
    const Interval own = fitted(frame.runSet);
    range = {std::min(range.from, own.from), std::max(range.to, own.to)};
  }
  for (FigureData& frame : frames) frame.range = range;
}

Resumable<Parsed<RenderData>> gatherFrames(const RenderRequest& request, Job& job) {
  if (const std::optional<Text> contradiction = contradictionIn(request)) co_return *contradiction;
  const Scenario& scenario = request.experiment.scenario;
  RenderData data{.axis = request.vary};
  std::vector<Experiment> bases(1, request.experiment);
  if (request.format == Format::Html) {
    if (!data.axis) data.axis = axisAround(scenario, request.spec.chart);
    bases.push_back({with(scenario, naturalOpposite(scenario))});
  }

  const std::size_t framesOfEach = data.axis ? data.axis->values.size() : 1;
  for (const Experiment& base : bases) {
    for (std::size_t i = 0; i < framesOfEach; ++i) {
      Experiment experiment = base;
      if (data.axis) experiment.scenario = edited(experiment.scenario, data.axis->key, data.axis->values[i]);
      if (const auto found = conflicts(experiment.scenario); !found.empty()) co_return found.front().message;
      const Parsed<FigureData> frame = co_await gather(experiment, request.spec, job);
      if (!frame) co_return frame.error();
      data.frames.push_back(*frame);
    }
  }
  if (data.axis && !data.frames.front().range) shareTimeAxis(data.frames);
  co_return data;
}

}  // namespace

void fitBuiltinText(RenderRequest& request) {
  const bool showsOtherRuns = request.format == Format::Html || (request.format == Format::Gif && request.vary);
  if (showsOtherRuns) dropBuiltinText(request.experiment.scenario);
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

Resumable<std::optional<Diagnostic>> renderToFile(const RenderRequest& request, const std::string& source,
                                                  const QString& path, Job& job) {
  const Parsed<RenderData> data = co_await gatherFrames(request, job);
  if (!data) co_return Diagnostic{.source = source, .message = data.error()};
  const Parsed<QList<QByteArray>> files = co_await encode(request, *data);
  if (!files) co_return Diagnostic{.source = path.toStdString(), .message = files.error()};

  const QStringList paths = pathsFor(path, request, files->size());
  for (qsizetype i = 0; i < paths.size(); ++i) {
    if (auto error = writeFile(paths[i], files->at(i))) co_return error;
  }
  if (hasNumberedFiles(request)) removeEarlierFrames(path, paths);
  co_return std::nullopt;
}

}  // namespace faultline
