#include "app/cli/console.h"

#include <QJsonDocument>
#include <csignal>
#include <cstdio>

#include "app/files.h"
#include "app/platform/terminal.h"
#include "app/platform/threads.h"
#include "scenarios/reader.h"
#include "views/words.h"

namespace faultline::cli {
namespace {

volatile std::sig_atomic_t interrupted = 0;

constexpr auto kQuietAtFirst = 500ms;
constexpr auto kProgressEvery = 100ms;

/// With spaces, since not every Windows terminal knows the code for clearing a line.
void overwriteProgress(const QString& words) {
  constexpr int kWidth = 40;
  platform::writeText(stderr, "\r" + words.leftJustified(kWidth).toStdString() + "\r");
}

void showProgress(const Job& job) {
  const Text progress =
      job.total > 1 ? text("{}% done. Ctrl-C stops.", 100 * job.done / job.total) : text("Running. Ctrl-C stops.");
  overwriteProgress(translated(progress));
}

void writeLine(std::FILE* stream, const std::string& line) {
  platform::writeText(stream, line);
  platform::writeText(stream, "\n");
}

}  // namespace

void print(const std::string& line) { writeLine(stdout, line); }
void print(const Text& line) { print(translated(line).toStdString()); }
void print(const QJsonObject& json) { print(QJsonDocument(json).toJson().trimmed().toStdString()); }

void warn(const Text& line) {
  std::fflush(stdout);
  writeLine(stderr, translated(line).toStdString());
}

Status fail(const Diagnostics& errors) {
  for (const Diagnostic& error : errors) warn(error.located());
  return kBadInput;
}

Status fail(const std::string& source, const Text& message) { return fail({{.source = source, .message = message}}); }

std::string padded(const std::string& words, std::size_t width) {
  const auto letters = static_cast<std::size_t>(QString::fromStdString(words).size());
  return words + std::string(letters < width ? width - letters : 0, ' ') + "  ";
}

std::optional<FileContent> loadInput(const std::string& input, const Options& options) {
  Diagnostics errors;
  std::optional<FileContent> loaded = load(QString::fromStdString(input), errors);
  if (loaded) {
    if (auto changed = withOverrides(loaded->scenario, options.set, "--set", errors))
      loaded->scenario = std::move(*changed);
  }
  if (errors.empty()) return loaded;
  fail(errors);
  return std::nullopt;
}

Foreground::Foreground(const Options& options)
    : job{.threads = options.threads > 0 ? options.threads : std::max(1U, platform::backgroundThreads()),
          .mostEvents = options.mostEvents} {
  std::signal(SIGINT, [](int) { interrupted = 1; });
}

Foreground::~Foreground() { std::signal(SIGINT, SIG_DFL); }

bool Foreground::drive(SteppedWork& work) const {
  using Stopwatch = std::chrono::steady_clock;
  const bool isWatched = platform::errorsGoToTerminal();
  Stopwatch::time_point nextProgress = Stopwatch::now() + kQuietAtFirst;
  bool hasShownProgress = false;
  bool isDone = false;
  while (!isDone && interrupted == 0) {
    isDone = work.advance();
    if (!isWatched || Stopwatch::now() < nextProgress) continue;
    showProgress(job);
    hasShownProgress = true;
    nextProgress = Stopwatch::now() + kProgressEvery;
  }
  if (hasShownProgress) overwriteProgress({});
  if (!isDone) warn(text("Stopped."));
  return isDone;
}

}  // namespace faultline::cli
