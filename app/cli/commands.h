#pragma once

#include <QJsonObject>
#include <optional>
#include <string>
#include <vector>

#include "model/run/job.h"
#include "scenarios/lesson.h"

namespace faultline::cli {

enum Status : std::uint8_t { kDone = 0, kDifferent = 1, kBadInput = 2, kInterrupted = 130 };

/// Every flag of every command, as typed.
struct Options {
  std::vector<std::string> inputs;
  std::vector<std::string> set, vary, versus;
  std::string output;
  std::int64_t mostEvents = kDefaultMostEvents;
  unsigned threads = 0;
  bool json = false, trace = false;
  // search
  int faults = 2;
  std::string property, allow;
  std::int64_t mostRuns = 0;
  // render
  std::string format, view = "timeline", theme = "light", preset = "default", size, viewpoint, from, to, at, chart,
                      against, alsoAgainst;
  std::optional<std::string> title;
  double scale = 1;
  bool steps = false, noTitle = false, noVerdict = false, legend = false, numbered = false, transparent = false;
  // link
  std::string base;
  // skew
  int samples = 0;
};

Status list(const Options& options);
Status describe(const Options& options);
Status run(const Options& options);
Status check(const Options& options);
Status sweep(const Options& options);
Status search(const Options& options);
Status render(const Options& options);
Status link(const Options& options);
Status skew(const Options& options);
Status window(const Options& options);

/// Parses the command line, and runs what it names. The arguments are UTF-8, without the program's own name.
int dispatch(std::vector<std::string> arguments);

}  // namespace faultline::cli
