#include <algorithm>
#include <ranges>

#include "model/analysis/expectations.h"
#include "model/analysis/search.h"
#include "model/check/properties.h"
#include "model/labs/catalogue.h"

#include "tests/support/driver.h"
#include "tests/support/random_scenario.h"

using namespace faultline;
using namespace faultline::test;

namespace {

/// A lab that is put together while the program runs, as one read from a file would be: it has no static signal,
/// and its functions carry state. One node greets another, which must not be greeted twice.
class Greetings final : public System {
 public:
  Greetings(const Params& params, World& world, const Signal& greeting) : world_(world), greeting_(greeting) {
    world.setLatency(params.duration("latency"));
    for (int node = 0; node < 2; ++node) {
      auto process = std::make_unique<Node>(*this);
      if (world.recorder()) world.recorder()->addStateSource(*process);
      world.add(std::move(process));
    }
  }

  // Not in the order of the tables, which must not matter.
  void reportFindings(Report& report) const override { report.finding("once", once_.finding(greetings_ > 0)); }
  void reportMetrics(Report& report) const override {
    report.metric("arrival", lastArrival_);
    report.metric("greetings", greetings_);
  }
  Conclusion conclude() const override { return {text("{} greetings", greetings_), {{"greeted", "That is all."}}}; }

 private:
  struct Node final : Process, StateSource {
    explicit Node(Greetings& owner) : lab(owner) {}
    bool wantsStart() const override { return true; }
    void handle(const Event& event) override { lab.handle(event); }
    void crash(bool) override {}
    void describe(NodeState&) const override {}
    Greetings& lab;
  };

  void handle(const Event& event) {
    if (event.signal == &greeting_) {
      lastArrival_ = world_.now().time_since_epoch();
      if (++greetings_ > 1) once_.violate(world_, {}, text("Greeted twice"));
    } else if (event.to == 0) {
      world_.send(
          {.signal = &greeting_, .name = {1, 1}, .from = 0, .to = 1, .cause = world_.step(), .origin = Origin::Message},
          [](const Payload&) { return Text("hello"); });
    }
  }

  World& world_;
  const Signal& greeting_;
  int greetings_ = 0;
  std::optional<Duration> lastArrival_;
  Safety once_;
};

LabDefinition greetingsLab(const std::string& word = "greeting") {
  const auto greeting = std::make_shared<const Signal>(word, verbatim(word), SignalRole::Main);
  return {
      .name = word + "s",
      .title = verbatim("About {" + word + "}"),
      .params = {duration("latency", "Latency", "", 100ms, 1s).featured(), flag("polite", "Polite", "", false).guard(),
                 records("guests", "Guests", "",
                         {words("name", "Name", "").needed(), count("age", "Age", "", 30, 0, 120)},
                         {Value(Value::List{"first", 30})})
                     .featured()},
      .messages = {greeting},
      .metrics = {{.key = "greetings", .label = "Greetings"},
                  {.key = "arrival", .label = "Arrival", .unit = Metric::Unit::Milliseconds}},
      .properties = {{.key = "once", .kind = Property::Kind::Safety, .label = "Once"}},
      .fix = {"Polite", {{"polite", true}}},
      .unguarded = {"Rude", {{"polite", false}}},
      .chart = {.metric = "arrival", .against = "latency"},
      .nodes = [](const Params&) { return std::vector<NodeSpec>{{"host", "Host"}, {"guest", "Guest"}}; },
      .build = [greeting](const Params& params,
                          World& world) { return std::make_unique<Greetings>(params, world, *greeting); },
  };
}

}  // namespace

class LabDefinitionTest : public QObject {
  Q_OBJECT

 private slots:
  void aLabMadeAtRunTimeCanBeRunAndSearched() {
    const Scenario scenario(*makeLab(greetingsLab()));
    const Outcome outcome = run(scenario);
    QCOMPARE(metric(scenario, outcome, "greetings"), 1);
    // Its key does not end in "_ms".
    QCOMPARE(displayMeasure(scenario.lab->metrics[1], outcome.metrics[1]).str(), "100 ms");

    Job job;
    const SearchResult broken = allAtOnce(search(scenario, {}, job));
    QCOMPARE(broken.faultsAdded, 1);
    QCOMPARE(verdict(broken.scenario, "once"), "violated");
  }

  void aLabLivesAsLongAsWhatUsesIt() {
    std::optional<Scenario> scenario(std::in_place, *makeLab(greetingsLab("a word too long to be kept in place")));
    const std::weak_ptr<const Lab> lab = scenario->lab;
    std::shared_ptr<const Trace> trace = record(*scenario).trace;
    scenario.reset();
    QVERIFY(!lab.expired());
    QCOMPARE(trace->arrows.front().address.signal->name, "a word too long to be kept in place");
    trace.reset();
    QVERIFY(lab.expired());
  }

  void theWindowShowsItAndEditsRecordsThatHaveNoNodeOrTime() {
    Driver driver;
    driver.window.fileActions().show("made", {Scenario(*makeLab(greetingsLab()))});
    driver.settle();
    QCOMPARE(driver.window.windowTitle(), "About {greeting} — Faultline");
    QVERIFY(Driver::shows(driver.timeline(), "hello"));
    driver.click("add guests");
    QCOMPARE(driver.scenario().params().recordCount("guests"), 2U);
    driver.click("delete guests.1");
    QCOMPARE(driver.scenario().params().record("guests", 0).word("name"), "name-2");
  }

  void aWrongDefinitionIsRefusedWithItsCause() {
    using Spoil = std::function<void(LabDefinition&)>;
    const std::vector<std::pair<Spoil, const char*>> mistakes{
        {[](auto& lab) { lab.build = {}; }, "how to build them"},
        {[](auto& lab) { lab.messages.clear(); }, "no kind of message"},
        {[](auto& lab) { lab.params.push_back(lab.params.front()); }, "more than one parameter is named \"latency\""},
        {[](auto& lab) { lab.params[1].key = "seed"; }, "cannot be named \"seed\""},
        {[](auto& lab) { lab.params[1].key = "a.b"; }, "small letters"},
        {[](auto& lab) { lab.params[0].initial = -1s; }, "default of the parameter \"latency\""},
        {[](auto& lab) { lab.params[0].initial = "soon"; }, "default of the parameter \"latency\""},
        {[](auto& lab) { lab.params[2].members.pop_back(); }, "default of the parameter \"guests\""},
        {[](auto& lab) { lab.params[2].timeMember = "age"; }, "no time named \"age\""},
        {[](auto& lab) { lab.metrics[0].key = "once"; }, "more than one metric or property"},
        {[](auto& lab) { lab.metrics[1].unit = Metric::Unit::Word; }, "not one of its numeric metrics"},
        {[](auto& lab) { lab.chart.against = "polite"; }, "not a numeric parameter"},
        {[](auto& lab) { lab.progressMetric = "speed"; }, "\"speed\", is not one of its metrics"},
        {[](auto& lab) { lab.thresholds = {"polite"}; }, "holds a duration"},
        {[](auto& lab) { lab.fix.settings = {{"manners", true}}; }, "\"manners\", which is not a parameter"},
        {[](auto& lab) { lab.fix.settings = {{"polite", 3}}; }, "true or false"},
        {[](auto& lab) { lab.nodes = [](const Params&) { return std::vector<NodeSpec>{{"a"}, {"A"}}; }; },
         "more than one node"},
        {[](auto& lab) {
           lab.handles = [](const Params&) { return std::vector<Handle>{{Handle::Kind::Pins, 0, "guests"}}; };
         },
         "placed by a node and a time"},
    };
    for (const auto& [spoil, cause] : mistakes) {
      LabDefinition definition = greetingsLab();
      spoil(definition);
      const Parsed<SharedLab> lab = makeLab(definition);
      QVERIFY2(!lab, cause);
      QVERIFY2(QString::fromStdString(lab.error().str()).contains(cause), lab.error().str().c_str());
    }
  }

  void noResultDependsOnTheOrderOfATable() {
    for (const SharedLab& lab : labs()) {
      LabDefinition reversed = *lab;
      std::ranges::reverse(reversed.metrics);
      std::ranges::reverse(reversed.properties);
      for (Field& field : reversed.params) std::ranges::reverse(field.choices);
      const SharedLab other = *makeLab(reversed);

      for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        Scenario scenario = randomScenario(seed, lab);
        const Outcome usual = run(scenario);
        scenario.lab = other;
        const Outcome outcome = run(scenario);
        QVERIFY(std::ranges::equal(usual.metrics, outcome.metrics | std::views::reverse));
        QVERIFY(std::ranges::equal(usual.findings, outcome.findings | std::views::reverse, {}, &Finding::verdict,
                                   &Finding::verdict));
        // Where one event breaks two properties, the one that is listed first is explained.
        const auto explainedStep = [](const Outcome& each) {
          return each.diagnosis.property ? each.findings[*each.diagnosis.property].step : 0;
        };
        QCOMPARE(explainedStep(outcome), explainedStep(usual));
        if (std::ranges::count(usual.findings, Verdict::Violated, &Finding::verdict) < 2)
          QCOMPARE(outcome.diagnosis.headline.str(), usual.diagnosis.headline.str());
      }
    }
  }
};

FAULTLINE_TEST_MAIN(LabDefinitionTest)
#include "lab_definition_test.moc"
