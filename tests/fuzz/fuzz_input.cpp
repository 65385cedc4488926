// Gives the same bytes to everything that parses input, and runs whatever they turn out to be.
// `reader_test` replays the files in inputs/, where finds are kept.
#include "model/analysis/sweep.h"
#include "model/labs/catalogue.h"
#include "model/run/simulation.h"
#include "model/scenario/parse.h"
#include "scenarios/comments.h"
#include "scenarios/lesson.h"
#include "scenarios/reader.h"
#include "scenarios/sntp_packet.h"
#include "scenarios/writer.h"

using namespace faultline;

namespace {

void runBriefly(const Scenario& scenario) {
  run(scenario, {.recording = Recording{}, .mostEvents = 2000}).diagnosis.headline.str();
}

void asFlags(std::string_view typed, const SharedLab& lab) {
  Scenario scenario(lab);
  scenario.faults = {{.node = scenario.nodes().front().name, .length = 1s},
                     {.kind = FaultKind::Delay, .message = lab->messages.front()->name}};
  Diagnostics errors;
  if (const auto changed = withOverrides(scenario, {std::string(typed)}, "", errors)) runBriefly(*changed);
  for (const Diagnostic& error : errors) error.located().str();
  if (const Parsed<Axis> axis = parseAxis(scenario, typed)) with(scenario, {{axis->key, axis->values.back()}});
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(bytes), size);
  readSntpReply({bytes, size}, 1, WallTime{1'700'000'000s}, WallTime{1'700'000'001s});
  if (const Parsed<Duration> duration = parseDuration(input);
      duration && std::chrono::abs(*duration) <= kLongestDuration) {
    assert(*parseDuration(spelling(Value(*duration))) == *duration);
  }
  for (const SharedLab& lab : size < 80 ? labs() : std::vector<SharedLab>{}) asFlags(input, lab);

  Diagnostics errors;
  const std::optional<FileContent> loaded = readFileContent(input, "", errors);
  assert(loaded.has_value() == errors.empty());
  for (const Diagnostic& error : errors) error.located().str();
  if (!loaded) return 0;
  runBriefly(loaded->scenario);
  if (loaded->lesson) return 0;
  // Saved over its own file, as itself and as a scenario that has lost its words.
  for (const Scenario& scenario : {loaded->scenario, Scenario(loaded->scenario.lab)}) {
    [[maybe_unused]] const auto saved =
        readScenario(withCommentsOf(input, writeScenario(scenario)) + keepsakeOf(input, scenario), "", errors);
    assert(saved == scenario);
  }
  return 0;
}
