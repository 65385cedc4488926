#include <CLI/CLI.hpp>
#include <sstream>

#include "app/cli/console.h"
#include "app/platform/terminal.h"
#include "app/skew/measurement.h"

namespace faultline::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  faultline                                   open the window
  faultline list                              the built-in scenarios and lessons
  faultline run lease-pause --set fence=writes
  faultline check my-scenario.toml
  faultline sweep lease-pause --vary fault.1.for=10s:25s:1s
  faultline search lease-fence --faults 2 --set fence_storage=memory -o broken.toml
  faultline render lease-pause --vs fence=writes -o figure.svg

SCENARIO is a file (a scenario, a lesson, or an exported PNG or SVG), a built-in's name or a link.
Exit status: 0 done, 1 `check` found a difference, 2 bad input or a failure to read, write or reach something.)";

class Parser {
 public:
  Parser() {
    app.footer(kExamples);
    app.set_version_flag("--version", "Faultline " FAULTLINE_VERSION);
    app.require_subcommand(0, 1);
    app.add_option("SCENARIO", options.inputs, "What to open in the window")->expected(1)->allow_extra_args(false);
    addSet(app);

    command("list", "List the built-in scenarios and lessons", list, "list");
    input(command("describe", "Show a lab's parameters, nodes, messages, metrics and properties", describe,
                  "describe lease"),
          "LAB", 1);
    CLI::App& running =
        onScenario("run", "Print the verdicts, the metrics, and why", run, "run lease-pause --set fault.1.for=16s", 1);
    running.add_flag("--json", options.json, "As JSON");
    running.add_flag("--trace", options.trace, "Add every event");
    onScenario("check", "Hold scenarios against their [expect], and verify lessons", check,
               "check lease-pause notes/*.toml", -1);
    CLI::App& sweeping = onScenario("sweep", "Print a CSV row for each point", sweep,
                                    "sweep lease-pause --vary fault.1.for=10s:25s:1s --vary fence=none,writes", 1);
    repeatable(sweeping, "--vary", options.vary, "KEY=FROM:TO:STEP or KEY=a,b,c; twice for a grid")->required();
    addSearch();
    addRender();
    addLink();
    CLI::App& measuring = command("skew", "Measure this machine's offset from the NTP server at HOST[:PORT]", skew,
                                  "skew 127.0.0.1:12300 --samples 2");
    input(measuring, "HOST", 1);
    measuring.add_option("--samples", options.samples, "Requests, at least two seconds apart (4)")
        ->check(CLI::Range(1, kMostSamples));
    measuring.add_flag("--json", options.json, "As JSON");
  }

  CLI::App app{"Faultline teaches how distributed systems fail.", "faultline"};
  Options options;
  Status (*chosen)(const Options&) = window;

 private:
  static CLI::Option* repeatable(CLI::App& to, const char* name, std::vector<std::string>& values, const char* help) {
    // One at a time, since CLI11 would take "[1,2]" for a list of values.
    return to
        .add_option_function<std::string>(
            name, [&values](const std::string& value) { values.push_back(value); }, help)
        ->trigger_on_parse();
  }

  void addSet(CLI::App& to) {
    repeatable(to, "--set", options.set, "KEY=VALUE: a parameter, seed, seeds, or a fault's field as fault.1.for=16s");
  }

  CLI::App& command(const char* name, const char* help, Status (*action)(const Options&), const std::string& example) {
    return *app.add_subcommand(name, help)
                ->footer("Example:\n  faultline " + example)
                ->parse_complete_callback([this, action] { chosen = action; });
  }
  void input(CLI::App& to, const char* name, int count) {
    CLI::Option* option = to.add_option(name, options.inputs)->required();
    if (count == 1) option->expected(1)->allow_extra_args(false);
  }
  CLI::App& onScenario(const char* name, const char* help, Status (*action)(const Options&), const std::string& example,
                       int count) {
    CLI::App& added = command(name, help, action, example);
    input(added, "SCENARIO", count);
    addSet(added);
    added.add_option("--max-events", options.mostEvents, "The most events in a run (200000000)")
        ->check(CLI::Range(std::int64_t{1}, kMostEventsEver));
    added.add_option("--threads", options.threads, "How many threads to use (one a core); no result depends on it")
        ->check(CLI::Range(1, 256));
    return added;
  }

  void addLink() {
    CLI::App& to = command("link", "Print a link that opens a scenario or a lesson in the web page", link,
                           "link my-lesson.toml --base https://example.org/faultline.html");
    input(to, "SCENARIO", 1);
    addSet(to);
    to.add_option("--base", options.base, "The address of the web page")->required();
  }

  void addSearch() {
    CLI::App& to = onScenario("search", "Look for the fewest added faults that break a property", search,
                              "search retry-same-id --set result_log=memory -o broken.toml", 1);
    to.add_option("--faults", options.faults, "The most faults to add (2)")->check(CLI::Range(0, 8));
    to.add_option("--property", options.property, "The property to break (any safety property)");
    to.add_option("--allow", options.allow,
                  "Some of pauses,crashes,messages,partitions,clocks,disk_loss (all but disk_loss)");
    to.add_option("--max-runs", options.mostRuns, "The budget (3000000)")
        ->check(CLI::Range(std::int64_t{1}, std::int64_t{1} << 40));
    to.add_option("-o,--output", options.output, "Write what is found as a scenario");
    to.add_flag("--json", options.json, "As JSON");
  }

  void addRender() {
    CLI::App& to =
        onScenario("render", "Draw a figure", render, "render lease-pause fanout-27 -o figures --format svg", -1);
    to.add_option("-o,--output", options.output, "A file, whose ending gives its type; or a folder")->required();
    repeatable(to, "--vs", options.versus, "KEY=VALUE: compare with a run that has this value");
    repeatable(to, "--vary", options.vary, "KEY=FROM:TO:STEP: what a GIF sweeps, or a handout's slider");
    for (const auto& [name, value, help] :
         {std::tuple{"--format", &options.format, "For a folder: png, svg, pdf, gif or html"},
          {"--view", &options.view, "timeline, chart, map, matrix, window, why or exhibit"},
          {"--theme", &options.theme, "light, dark or print"},
          {"--preset", &options.preset, "slide, page or column"},
          {"--size", &options.size, "WIDTHxHEIGHT in pixels (as tall as its content)"},
          {"--eye", &options.viewpoint, "Show only what this node can know; none for the whole truth"},
          {"--from", &options.from, "The start of the time shown"},
          {"--to", &options.to, "The end of the time shown"},
          {"--at", &options.at, "Draw the playhead here"},
          {"--chart", &options.chart, "The metric of a chart"},
          {"--against", &options.against, "The key along a chart or a map"},
          {"--and", &options.alsoAgainst, "The key up the side of a map"}}) {
      to.add_option(name, *value, help);
    }
    to.add_option("--title", options.title, "In place of the scenario's own");
    to.add_option("--scale", options.scale, "Pixels for each pixel, in a PNG or a GIF (1)");
    for (const auto& [name, value, help] :
         {std::tuple{"--steps", &options.steps, "An event at a time: numbered files, or the pages of a PDF"},
          {"--no-title", &options.noTitle, "Leave out the title"},
          {"--no-verdict", &options.noVerdict, "Leave out the verdict"},
          {"--legend", &options.legend, "Add a legend"},
          {"--numbered", &options.numbered, "Number the messages"},
          {"--transparent", &options.transparent, "No background"}}) {
      to.add_flag(name, *value, help);
    }
  }
};

std::optional<std::string> nameThatIsNotUtf8(const Options& options) {
  std::vector<std::string> names = options.inputs;
  names.push_back(options.output);
  for (const std::string& name : names) {
    if (!QByteArrayView(name).isValidUtf8()) return name;
  }
  return std::nullopt;
}

Status runCommand(const Parser& parser) {
  try {
    return parser.chosen(parser.options);
  } catch (const std::exception& problem) {
    return fail("faultline", describeFailure(problem));
  }
}

}  // namespace

int dispatch(std::vector<std::string> arguments) {
  Parser parser;
  try {
    std::ranges::reverse(arguments);  // CLI11 takes them from the back
    parser.app.parse(std::move(arguments));
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) return fail("faultline", text("{}; see faultline --help", error.what()));
    std::ostringstream helpOrVersion;
    parser.app.exit(error, helpOrVersion);
    platform::writeText(stdout, helpOrVersion.str());
    return kDone;
  }
  if (parser.chosen != window && parser.app.count("SCENARIO") > 0)
    return fail("faultline", text("the command comes first, as in: faultline run lease-pause"));
  if (const std::optional<std::string> name = nameThatIsNotUtf8(parser.options))
    return fail(QString::fromStdString(*name).toStdString(),
                text("this file's name is not UTF-8, so it cannot be used; rename it"));
  const Status status = runCommand(parser);
  if (std::fflush(stdout) != 0 || std::ferror(stdout))
    return fail("faultline", text("cannot write the results to standard output"));
  return status;
}

}  // namespace faultline::cli
