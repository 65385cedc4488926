#include "scenarios/builtins.h"

#include "model/base/names.h"
#include "model/labs/catalogue.h"
#include "scenarios/reader.h"

namespace faultline {
namespace {

Scenario read(const EmbeddedFile& file) {
  Diagnostics errors;
  std::optional<Scenario> scenario = readScenario(file.content, file.name, errors);
  assert(scenario);
  return std::move(*scenario);
}

}  // namespace

const EmbeddedFile* findEmbedded(std::span<const EmbeddedFile> files, std::string_view typedName) {
  const auto found =
      std::ranges::find(files, normalName(typedName), [](const EmbeddedFile& file) { return normalName(file.name); });
  return found == files.end() ? nullptr : &*found;
}

const std::vector<Builtin>& builtins() {
  static const std::vector<Builtin> all = [] {
    std::vector<Builtin> found;
    for (const EmbeddedFile& file : embeddedScenarios()) found.push_back({file.name, read(file)});
    std::ranges::stable_sort(found, {},
                             [](const Builtin& each) { return std::ranges::find(labs(), each.scenario.lab); });
    return found;
  }();
  return all;
}

bool isBuiltinName(std::string_view typedName) { return findEmbedded(embeddedScenarios(), typedName) != nullptr; }

std::optional<Scenario> builtin(std::string_view typedName) {
  const EmbeddedFile* file = findEmbedded(embeddedScenarios(), typedName);
  return file ? std::optional(read(*file)) : std::nullopt;
}

}  // namespace faultline
