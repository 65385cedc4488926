#pragma once

#include <chrono>

#include "app/cli/commands.h"

// What the commands share: input, output, progress and Ctrl-C.
namespace faultline::cli {

void print(const Text& line);
void print(const std::string& line);
void print(const QJsonObject& json);
void warn(const Text& line);
Status fail(const Diagnostics& errors);
Status fail(const std::string& source, const Text& message);
/// `words`, followed by spaces up to `width`.
std::string padded(const std::string& words, std::size_t width);

/// A scenario with its `--set`s applied. Errors are printed.
std::optional<FileContent> loadInput(const std::string& input, const Options& options);

/// The arguments for a Qt application object, which must outlive it.
struct QtArguments {
  int count = 1;
  std::array<char, 10> name{"faultline"};
  std::array<char*, 2> values{name.data(), nullptr};
};

/// Drives a command's long work. While it lives, Ctrl-C stops that work, and a terminal is shown how far it is.
class Foreground {
 public:
  explicit Foreground(const Options& options);
  ~Foreground();
  Foreground(const Foreground&) = delete;
  Foreground& operator=(const Foreground&) = delete;

  /// The work's result, or nothing if it was interrupted.
  template <class T>
  std::optional<T> resultOf(Resumable<T> work) {
    if (!drive(work)) return std::nullopt;
    return std::optional<T>(std::in_place, work.takeResult());
  }

  Job job;

 private:
  bool drive(SteppedWork& work) const;
};

}  // namespace faultline::cli
