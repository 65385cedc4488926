#pragma once

#include <thread>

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

/// While it lives, Ctrl-C cancels its job, and a terminal is shown how far the job is.
class Foreground {
 public:
  explicit Foreground(const Options& options);
  ~Foreground();
  Foreground(const Foreground&) = delete;
  Foreground& operator=(const Foreground&) = delete;

  /// Clears the progress line, which must be done before results are printed. Returns whether it was interrupted.
  bool finish();

  Job job;

 private:
  std::atomic<bool> finished_ = false;
  std::thread reporter_;
};

}  // namespace faultline::cli
