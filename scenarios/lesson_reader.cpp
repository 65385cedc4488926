#include "model/base/names.h"
#include "model/scenario/keys.h"
#include "scenarios/builtins.h"
#include "scenarios/lesson.h"
#include "scenarios/reader.h"
#include "scenarios/scenario_reader.h"

namespace faultline {
namespace {

constexpr std::size_t kMostSteps = 200;

class LessonReader {
 public:
  explicit LessonReader(TomlSource& source) : source_(source), parts_(source) {}

  std::optional<Lesson> whole(const toml::node& root) {
    if (!parts_.formatIsKnown(root)) return std::nullopt;
    const auto top = source_.lookUp(root, {"format", "lesson", "step"}, text("key"));
    Lesson lesson{source_.words(top[1], "lesson")};
    const std::vector<const toml::node*> tables = source_.tables(top[2], "step");
    if (tables.empty() || tables.size() > kMostSteps) {
      source_.error(root, text("a lesson has 1 to {} steps, each after a line [[step]]", kMostSteps));
      return std::nullopt;
    }
    for (const toml::node* table : tables) {
      if (auto read = step(*table, lesson.steps.empty() ? nullptr : &lesson.steps.back().scenario))
        lesson.steps.push_back(std::move(*read));
    }
    return lesson;
  }

 private:
  std::optional<LessonStep> step(const toml::node& table, const Scenario* previous) {
    enum Key : std::uint8_t {
      Title,
      Words,
      Base,
      Set,
      ClearFaults,
      Faults,
      View,
      Controls,
      Expect,
      Predict,
      Work,
      Hidden
    };
    const auto given = source_.lookUp(table,
                                      {"title", "text", "scenario", "set", "clear_faults", "fault", "view", "controls",
                                       "expect", "prediction", "task", "hidden"},
                                      text("key"));
    std::optional<Scenario> base;
    if (previous) base = *previous;
    if (given[Base]) base = scenario(*given[Base]);
    if (!base) {
      if (!given[Base] && !source_.failed())
        source_.error(table, text("the first step needs a scenario, such as scenario = \"{}\"",
                                  embeddedScenarios().front().name));
      return std::nullopt;
    }
    base->expect.clear();
    LessonStep read{.title = source_.words(given[Title], "title"),
                    .scenario = changed(std::move(*base), table, given[Set], given[ClearFaults], given[Faults])};
    read.markdown = prose(given[Words], read.scenario);
    const Value view = valueOr(choice("view", "", "", LessonStep::kViews), given[View]);
    read.view = valueNamed(LessonStep::kViews, view.as<std::string>());
    read.hidden = valueOr(flag("hidden", "", "", false), given[Hidden]).as<bool>();
    read.controls = keys(given[Controls], read.scenario);
    read.expect = parts_.expectations(*read.scenario.lab, given[Expect]);
    if (given[Predict]) read.prediction = prediction(*given[Predict], read.scenario);
    if (given[Work]) read.task = task(*given[Work], read.scenario);
    if (read.prediction && read.task)
      source_.error(*given[Work], text("a step is a prediction or a task, not both; make two steps"));
    return read;
  }

  std::optional<Scenario> scenario(const toml::node& node) {
    if (node.is_table()) return ScenarioReader(source_).whole(node);
    const auto index = findName(source_.words(&node, "scenario"), namesOf(embeddedScenarios(), &EmbeddedFile::name),
                                text("built-in scenario"));
    if (!index) source_.error(node, index.error());
    return index ? builtin(embeddedScenarios()[*index].name) : std::nullopt;
  }

  Scenario changed(Scenario scenario, const toml::node& table, const toml::node* set, const toml::node* clear,
                   const toml::node* faults) {
    const Scenario before = scenario;
    if (valueOr(flag("clear_faults", "", "", false), clear).as<bool>()) scenario.faults.clear();
    for (const Setting& each : parts_.settings(scenario, set, "set")) assign(scenario, each.key, each.value);
    for (Fault& fault : parts_.faults(scenario, faults)) scenario.faults.push_back(std::move(fault));
    const std::vector<Conflict> found = source_.failed() ? std::vector<Conflict>{} : conflicts(scenario);
    for (const Conflict& conflict : found) source_.error(table, conflict.message);
    return found.empty() ? scenario : before;
  }

  Prediction prediction(const toml::node& table, const Scenario& scenario) {
    const auto given = source_.lookUp(table, {"question", "show_until", "answer"}, text("key"));
    Prediction read{prose(given[0], scenario),
                    TrueTime{valueOr(duration("show_until", "", "", 0s, 0s), given[1]).as<Duration>()}};
    for (const toml::node* each : source_.tables(given[2], "step.prediction.answer")) {
      const auto parts = source_.lookUp(*each, {"text", "why", "right", "expect"}, text("key"));
      read.answers.push_back({prose(parts[0], scenario), prose(parts[1], scenario),
                              valueOr(flag("right", "", "", false), parts[2]).as<bool>(),
                              parts_.expectations(*scenario.lab, parts[3])});
      if (!parts[0] || !parts[1]) source_.error(*each, text("every answer needs its text and its why"));
      if (read.answers.back().right && !parts[3])
        source_.error(*each, text("the right answer needs an expect, so that it can be checked"));
    }
    if (!given[0] || read.answers.size() < 2 ||
        std::ranges::count(read.answers, true, &Prediction::Answer::right) != 1) {
      source_.error(table, text("a prediction needs a question, two or more answers, and right = true on just one"));
    }
    return read;
  }

  Task task(const toml::node& table, const Scenario& scenario) {
    const auto given = source_.lookUp(
        table, {"goal", "unbreakable_by", "may_change", "most_faults", "hints", "solution", "takeaway"}, text("key"));
    Task read{
        parts_.expectations(*scenario.lab, given[0]),
        static_cast<int>(valueOr(count("unbreakable_by", "", "", 0, 0, 3), given[1]).as<std::int64_t>()),
        keys(given[2], scenario),
        static_cast<std::size_t>(valueOr(count("most_faults", "", "", 0, 1, kMostFaults), given[3]).as<std::int64_t>()),
        source_.strings(given[4], "hints"),
        scenario,
        prose(given[6], scenario)};
    for (const std::string& hint : read.hints) checkNames(hint, *given[4], scenario);
    if ((!given[0] && read.unbreakableBy == 0) || !given[2] || !given[5]) {
      source_.error(table, text("a task needs may_change, a solution, and a goal or unbreakable_by"));
      return read;
    }
    const auto parts = source_.lookUp(*given[5], {"set", "clear_faults", "fault"}, text("key"));
    read.solution = changed(scenario, *given[5], parts[0], parts[1], parts[2]);
    return read;
  }

  Value valueOr(const Field& field, const toml::node* node) {
    return node ? source_.value(field, *node).value_or(field.initial) : field.initial;
  }

  std::vector<std::string> keys(const toml::node* node, const Scenario& scenario) {
    std::vector<std::string> found;
    for (const std::string& typed : source_.strings(node, "keys")) {
      const Parsed<Field> field = normalName(typed) == "fault" ? Field{.key = "fault"} : fieldAt(scenario, typed);
      if (field) {
        found.push_back(field->key);
      } else {
        source_.error(*node, field.error());
      }
    }
    return found;
  }

  void checkNames(const std::string& markdown, const toml::node& node, const Scenario& scenario) {
    substituted(markdown, [&](const std::string& name) {
      if (const auto value = lessonValue(name, scenario, nullptr); !value) source_.error(node, value.error());
      return std::string();
    });
  }

  std::string prose(const toml::node* node, const Scenario& scenario) {
    std::string markdown = source_.words(node, "text");
    if (node) checkNames(markdown, *node, scenario);
    return markdown;
  }

  TomlSource& source_;
  ScenarioReader parts_;
};

}  // namespace

std::optional<FileContent> readFileContent(std::string_view content, const std::string& source, Diagnostics& errors) {
  TomlSource toml(content, source, errors);
  if (!toml.root()) return std::nullopt;
  const bool isLesson = TomlSource::find(*toml.root(), "lesson") || TomlSource::find(*toml.root(), "step");
  std::optional<Lesson> lesson = isLesson ? LessonReader(toml).whole(*toml.root()) : std::nullopt;
  std::optional<Scenario> scenario = isLesson ? std::nullopt : ScenarioReader(toml).whole(*toml.root());
  toml.sortErrors();
  if (toml.failed()) return std::nullopt;
  return FileContent{isLesson ? lesson->steps.front().scenario : std::move(*scenario), std::move(lesson)};
}

bool isLessonText(std::string_view content) {
  return std::ranges::any_of(split(content, '\n'),
                             [](const std::string& line) { return normalName(line).starts_with("[[step]]"); });
}

std::optional<FileContent> builtinContent(std::string_view typedName) {
  for (const auto files : {embeddedScenarios(), embeddedLessons()}) {
    const EmbeddedFile* found = findEmbedded(files, typedName);
    if (!found) continue;
    Diagnostics errors;
    std::optional<FileContent> loaded = readFileContent(found->content, found->name, errors);
    assert(loaded);
    return loaded;
  }
  return std::nullopt;
}

const std::vector<std::pair<std::string, std::string>>& glossary() {
  static const auto terms = [] {
    std::vector<std::pair<std::string, std::string>> read;
    const toml::table table = toml::parse(std::string_view(embeddedGlossary().front().content));
    for (const auto& [term, meaning] : table) read.emplace_back(term.str(), meaning.value_or(""));
    return read;
  }();
  return terms;
}

}  // namespace faultline
