#include "app/export/render.h"

#include <QDir>
#include <QGuiApplication>
#include <QLocale>
#include <QLoggingCategory>
#include <QRegularExpression>

#include "app/appearance.h"
#include "app/cli/console.h"
#include "app/platform/display.h"
#include "model/base/names.h"
#include "model/scenario/parse.h"
#include "scenarios/builtins.h"
#include "scenarios/reader.h"
#include "scenarios/writer.h"

namespace faultline::cli {
namespace {

constexpr int kFewestPixels = 100;

/// Reads flags, and gathers all that is wrong with them.
struct FlagReader {
  Diagnostics errors;

  void wrong(const char* flag, Text message) { errors.push_back({.source = flag, .message = std::move(message)}); }

  std::size_t oneOf(const char* flag, const std::string& typed, const std::vector<std::string>& names,
                    const char* what) {
    const auto index = findName(typed, names, text(what));
    if (!index) wrong(flag, index.error());
    return index ? *index : 0;
  }
  /// The row of a table that has the typed name, or its first if none has.
  const auto& rowOf(const char* flag, const std::string& typed, const auto& table, const char* what) {
    return table[oneOf(flag, typed, namesOf(table, [](const auto& row) { return row.name; }), what)];
  }

  std::optional<TrueTime> moment(const char* flag, const std::string& typed) {
    if (typed.empty()) return std::nullopt;
    const Parsed<Value> value = readTyped(duration("", "", "", 0s, 0s), typed);
    if (!value) wrong(flag, value.error());
    return value ? std::optional(TrueTime{value->as<Duration>()}) : std::nullopt;
  }
  std::string axisKey(const char* flag, const std::string& typed, const Scenario& scenario) {
    const std::vector<std::string> keys = numericKeys(scenario);
    return typed.empty() ? typed : keys[oneOf(flag, typed, keys, "key")];
  }
};

void readSize(const std::string& typed, FigureSpec& spec, FlagReader& flags) {
  const auto match =
      QRegularExpression(R"(^\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*$)").match(QString::fromStdString(typed));
  const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
  if (std::min(size.width(), size.height()) < kFewestPixels || std::max(size.width(), size.height()) > kMostPixels) {
    return flags.wrong("--size", text("write WIDTHxHEIGHT, such as 1280x720, with each side from {} to {} pixels",
                                      kFewestPixels, kMostPixels));
  }
  spec.size = size;
  // Text keeps its size over the usual sizes, and is scaled with the figure beyond them.
  const double fits = std::min(size.width() / 420.0, size.height() / 360.0);
  spec.magnification = std::min(fits, std::max(1.0, std::min(size.width() / 1280.0, size.height() / 720.0)));
}

FigureSpec specOf(const Options& options, FlagReader& flags) {
  const Preset& preset = flags.rowOf("--preset", options.preset, kPresets, "preset");
  FigureSpec spec{.view = flags.rowOf("--view", options.view, kFigureViews, "view").value,
                  .theme = &flags.rowOf("--theme", options.theme, themes(), "theme"),
                  .size = preset.size,
                  .magnification = preset.magnification,
                  .scale = options.scale,
                  .title = !options.noTitle,
                  .verdict = !options.noVerdict,
                  .legend = options.legend,
                  .numbered = options.numbered,
                  .transparent = options.transparent,
                  .from = flags.moment("--from", options.from),
                  .to = flags.moment("--to", options.to),
                  .playhead = flags.moment("--at", options.at)};
  if (!options.size.empty()) readSize(options.size, spec, flags);
  if (!(spec.scale >= 0.1 && spec.scale * std::max(spec.size.width(), spec.size.height()) <= kMostPixels)) {
    flags.wrong("--scale", text("use at least 0.1, and no more than makes a side {} pixels", kMostPixels));
  }
  return spec;
}

/// The flags whose meaning depends on the scenario.
void specialise(RenderRequest& request, const Options& options, FlagReader& flags) {
  const Scenario& scenario = request.experiment.scenario;
  if (!options.versus.empty() || request.format == Format::Html) request.experiment.versus.clear();
  if (withOverrides(scenario, options.versus, "--vs", flags.errors)) {
    for (const std::string& typed : options.versus) {
      if (const auto setting = readSetting(scenario, typed)) request.experiment.versus.push_back(*setting);
    }
  }
  const std::string viewpoint = options.viewpoint.empty() && request.spec.view == FigureView::Timeline
                                    ? scenario.view.viewpoint
                                    : options.viewpoint;
  if (!viewpoint.empty() && normalName(viewpoint) != "none")
    request.spec.viewpoint =
        static_cast<NodeId>(flags.oneOf("--eye", viewpoint, namesOf(scenario.nodes(), &NodeSpec::name), "node"));
  const std::vector<std::string> metrics = scenario.lab->numericMetrics();
  request.spec.chart = {options.chart.empty() ? "" : metrics[flags.oneOf("--chart", options.chart, metrics, "metric")],
                        flags.axisKey("--against", options.against, scenario),
                        flags.axisKey("--and", options.alsoAgainst, scenario)};
  if (options.vary.size() > 1) flags.wrong("--vary", text("a figure varies one value"));
  if (options.vary.empty()) return;
  const Parsed<Axis> axis = parseAxis(scenario, options.vary.front());
  if (!axis) return flags.wrong("--vary", axis.error());
  request.vary = *axis;
}

void chooseWords(RenderRequest& request, const std::string& input, const Options& options) {
  Scenario& scenario = request.experiment.scenario;
  if (!options.set.empty()) scenario.expect.clear();
  if (isBuiltinName(input) && !QFileInfo(QString::fromStdString(input)).isFile()) {
    if (!options.set.empty() && !sameCauses(scenario, *builtin(input))) dropBuiltinText(scenario);
    fitBuiltinText(request);
  }
  if (options.title) scenario.title = *options.title;
}

struct Output {
  Format format;
  bool isFolder;
  QStringList paths;  // one for each input
};

Output outputOf(const Options& options, FlagReader& flags) {
  const QString out = QString::fromStdString(options.output);
  const std::vector<std::string> formats = namesOf(kFormats, &Named<Format>::name);
  const std::string suffix = QFileInfo(out).suffix().toStdString();
  Output output{.isFolder = QFileInfo(out).isDir() || out.endsWith('/') || (suffix.empty() && !options.format.empty())};
  if (output.isFolder ? options.format.empty() : suffix.empty()) {
    flags.wrong("-o", text("name a file that ends in its type, or a folder and a --format: {}", alternatives(formats)));
    return output;
  }
  const Named<Format>& format = output.isFolder ? flags.rowOf("--format", options.format, kFormats, "type")
                                                : flags.rowOf("-o", suffix, kFormats, "type");
  output.format = format.value;
  if (!options.format.empty() && flags.errors.empty() && normalName(options.format) != format.name)
    flags.wrong("--format", text("it contradicts the ending of {}", options.output));
  QHash<QString, std::string> writers;
  for (const std::string& input : options.inputs) {
    const QString path =
        output.isFolder
            ? QDir(out).filePath(QFileInfo(QString::fromStdString(input)).completeBaseName() + "." + format.name)
            : out;
    // Some file systems do not tell letter case apart.
    if (const auto other = writers.constFind(path.toLower()); other != writers.constEnd()) {
      flags.wrong("-o", text("{} and {} would both write {}; {}", *other, input, path.toStdString(),
                             text(output.isFolder ? "rename one" : "give a folder and a --format")));
    }
    writers.insert(path.toLower(), input);
    output.paths << path;
  }
  return output;
}

Status renderOne(const std::string& input, const RenderRequest& request, const QString& path, const Options& options) {
  Foreground work(options);
  const auto ended = work.resultOf(renderToFile(request, input, path, work.job));
  if (!ended) return kInterrupted;
  const std::optional<Diagnostic>& error = *ended;
  return error ? fail({*error}) : kDone;
}

/// The built-in fonts have more than these, which are the letters and signs of English and its neighbours.
bool mayNeedSystemFonts(const std::vector<RenderRequest>& requests) {
  static const QString kOurSigns = "εµ–—‘’“”…←→−≤";
  const auto isUnusual = [](QChar letter) { return letter.unicode() > 0xFF && !kOurSigns.contains(letter); };
  const bool mayBeTranslated = QLocale().language() != QLocale::English && QLocale().language() != QLocale::C;
  return mayBeTranslated || std::ranges::any_of(requests, [&](const RenderRequest& request) {
           const Scenario shown = asOneScenario(request.experiment).value_or(request.experiment.scenario);
           return std::ranges::any_of(QString::fromStdString(writeScenario(shown)), isUnusual);
         });
}

}  // namespace

Status render(const Options& options) {
  FlagReader flags;
  const Output output = outputOf(options, flags);
  const FigureSpec spec = specOf(options, flags);
  if (!flags.errors.empty()) return fail(flags.errors);
  std::vector<RenderRequest> requests;
  for (const std::string& input : options.inputs) {
    std::optional<FileContent> loaded = loadInput(input, options);
    if (!loaded) continue;
    if (loaded->lesson) warn(text("{}: this is a lesson, so only its first step is drawn", input));
    requests.push_back({experimentOf(std::move(loaded->scenario)), spec, output.format, options.steps});
    specialise(requests.back(), options, flags);
    chooseWords(requests.back(), input, options);
  }
  if (!flags.errors.empty() || requests.size() < options.inputs.size()) return fail(flags.errors);
  if (output.isFolder && !QDir().mkpath(QString::fromStdString(options.output)))
    return fail(options.output, text("cannot make this folder"));

  platform::prepareForFigures(mayNeedSystemFonts(requests));
  QLoggingCategory::setFilterRules(
      "default.warning=false\nqt.qpa.*.warning=false");  // about a desktop that is not needed
  QtArguments arguments;
  const QGuiApplication application(arguments.count, arguments.values.data());
  QLoggingCategory::setFilterRules({});
  installTranslations();
  Status worst = kDone;
  for (std::size_t i = 0; i < requests.size() && worst != kInterrupted; ++i) {
    worst =
        std::max(worst, renderOne(options.inputs[i], requests[i], output.paths[static_cast<qsizetype>(i)], options));
  }
  return worst;
}

}  // namespace faultline::cli
