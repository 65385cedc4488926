#include "app/cli/console.h"

#include <QJsonDocument>
#include <csignal>
#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "app/files.h"
#include "scenarios/reader.h"
#include "views/words.h"

namespace faultline::cli {
namespace {

std::atomic<Job*> interruptible = nullptr;

void writeLine(std::FILE* stream, const std::string& line) {
  std::fwrite(line.data(), 1, line.size(), stream);
  std::fputc('\n', stream);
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

Foreground::Foreground(const Options& options) {
  job.threads = options.threads;
  job.mostEvents = options.mostEvents;
  interruptible = &job;
  std::signal(SIGINT, [](int) {
    if (Job* running = interruptible.load())
      running->cancelled = true;  // NOLINT(bugprone-signal-handler): lock-free atomics only
  });
  if (!isatty(fileno(stderr))) return;
  reporter_ = std::thread([this] {
    int ticks = 0;
    for (; !finished_; ++ticks) {
      if (ticks >= 100 && ticks % 20 == 0) {
        const Text progress = job.total > 1 ? text("{}% done. Ctrl-C stops.", 100 * job.done / job.total)
                                            : text("Running. Ctrl-C stops.");
        std::fprintf(stderr, "\r%s\033[K", qUtf8Printable(translated(progress)));
      }
      std::this_thread::sleep_for(5ms);
    }
    if (ticks > 100) std::fputs("\r\033[K", stderr);
  });
}

Foreground::~Foreground() { finish(); }

bool Foreground::finish() {
  if (finished_.exchange(true)) return job.cancelled;
  if (reporter_.joinable()) reporter_.join();
  std::signal(SIGINT, SIG_DFL);
  interruptible = nullptr;
  if (job.cancelled) warn(text("Stopped."));
  return job.cancelled;
}

}  // namespace faultline::cli
