#include "app/cli/console.h"
#include "scenarios/builtins.h"

namespace faultline::cli {

Status list(const Options&) {
  const auto line = [](const std::string& name, const char* kind, const std::string& title) {
    print(padded(name, 26) + padded(kind, 8) + title);
  };
  for (const Builtin& each : builtins()) line(each.name, "scenario", each.scenario.title);
  for (const EmbeddedFile& file : embeddedLessons())
    line(file.name, "lesson", builtinContent(file.name)->lesson->title);
  return kDone;
}

}  // namespace faultline::cli
