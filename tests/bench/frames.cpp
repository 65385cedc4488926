// The interface thread's CPU time from an input event to the finished frame, in the real window at 1920×1080.
// An argument keeps only the rows whose name contains it.
#include <fmt/format.h>

#include <QComboBox>
#include <QSlider>
#include <QTemporaryDir>
#include <ctime>

#include "app/window/export_dialog.h"
#include "app/window/lesson_pane.h"
#include "app/window/sweep_pane.h"
#include "model/labs/catalogue.h"
#include "scenarios/builtins.h"
#include "scenarios/writer.h"
#include "tests/support/driver.h"
#include "tests/support/random_scenario.h"
#include "views/charts/exhibit_view.h"

using namespace faultline;
using namespace faultline::test;

namespace {

constexpr int kMoves = 60;

double threadMillis() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

Scenario crowded(std::uint64_t count) {
  Scenario scenario = make("queue", {"horizon=100s"});
  for (std::uint64_t i = 0; i < count; ++i)
    scenario.faults.push_back(
        randomFault(i, scenario, 100s, std::array{FaultKind::Pause, FaultKind::Partition, FaultKind::Delay}));
  return scenario;
}

class Bench : public QObject {
 public:
  explicit Bench(std::string filter)
      : filter_(std::move(filter)), budget_(driver_.window.devicePixelRatio() > 1 ? 16 : 8) {
    qApp->installEventFilter(this);
  }

  bool eventFilter(QObject*, QEvent* event) override {
    painted_ |= event->type() == QEvent::Paint;
    return false;
  }

  void all() {
    fmt::print("\nPixel ratio {}. Frames in ms of CPU; the ratio is p99 over {} ms, or over 16.7 ms where marked *.\n",
               driver_.window.devicePixelRatio(), budget_);
    fmt::print("{:40}{:>7}{:>7}{:>7}{:>7}{:>7}\n", "", "frames", "median", "p99", "max", "ratio");
    for (const Builtin& each : builtins()) row(each.name, each.name, [this] { dragEverything(); });
    for (const SharedLab& lab : labs()) {
      const std::string first =
          std::ranges::find(builtins(), lab, [](const Builtin& each) { return each.scenario.lab; })->name;
      row(first + ", compared", first, [this] {
        driver_.key(Qt::Key_C);
        dragEverything();
      });
      row(first + ", on stage", first, [this] {
        driver_.window.workspace().setOnStage(true);
        dragEverything();
        driver_.window.workspace().setOnStage(false);
      });
      row(std::string(lab->name) + ", generated", first, [this, lab] {
        for (std::uint64_t seed = 1; seed <= 2; ++seed) {
          driver_.window.fileActions().show("generated", {randomScenario(seed, lab)});
          dragEverything();
        }
      });
    }
    others();
    stalls();
    openings();
    fmt::print("{} of {} rows are within their target.\n", within_, rows_);
  }

 private:
  void others() {
    for (const char* name : {"lease-pause", "fanout-64"})
      row(std::string("scrub ") + name, name, [this] { drag(driver_.timeline(), driver_.on(Target::Kind::Axis)); });
    row("drag with Why open", "lease-pause", [this] {
      driver_.key(Qt::Key_W);
      drag(driver_.timeline(), driver_.on(Target::Kind::FaultEnd));
    });
    row("drag on the map", "lease-pause", [this] {
      driver_.window.workspace().sweeps().showMap(true);
      driver_.settle();
      drag(driver_.find("map"), driver_.find("map").rect().center());
      driver_.window.workspace().sweeps().showMap(false);
    });
    row("zoom a storm", "storm-metastable", [this] { zoom(); });
    row("zoom six layers", "fanout-64", [this] {
      driver_.window.document().apply(0, with(driver_.scenario(), {{"layers", 6}}));
      zoom();
    });
    for (const std::uint64_t count : {1000, 10'000}) {
      row(fmt::format("drag among {} faults", count), "lease-pause", [&] {
        driver_.window.fileActions().show("generated", {crowded(count)});
        driver_.settle();
        drag(driver_.timeline(), driver_.on(Target::Kind::FaultEnd));
      });
    }
    for (const auto& [name, key, value] : {std::tuple{"storm-metastable", "horizon", Value(6000s)},
                                           {"herd-full-jitter", "clients", 1000},
                                           {"day-no-fence", "writes", 2'400'000},
                                           {"fanout-ten-percent", "calls", 2700},
                                           {"lease-pause", "ops_b", 20}}) {
      row(fmt::format("{}, 10× {}", name, key), name, [&, key = key, value = value] {
        driver_.window.fileActions().show("generated", {with(driver_.scenario(), {{key, value}})});
        dragEverything();
      });
    }
  }

  void stalls() {
    row("stall during a herd's chart *", "herd-full-jitter", [this] {
      awaitRun();
      idle();
    });
    for (const auto& [type, name, view] : {std::tuple{"png", "storm-metastable", "Whole window"},
                                           {"svg", "lease-pause", "Map"},
                                           {"pdf", "herd-waves", "Chart"},
                                           {"gif", "lease-pause", "Timeline"},
                                           {"html", "storm-metastable", "Timeline"}})
      row(fmt::format("stall during a {} export *", type), name,
          [&, type = type, view = view] { exportAs(type, view); });
    row("stall during a search *", "lease-fence", [this] {
      driver_.click("delete fault.1");
      driver_.key(Qt::Key_B, Qt::ControlModifier);
      idle();
    });
    row("stall during a storm's map *", "storm-metastable", [this] {
      driver_.window.workspace().sweeps().showMap(true);
      idle();
      driver_.window.workspace().sweeps().showMap(false);
    });
    row("stall during Why on a day *", "day-no-fence", [this] {
      driver_.key(Qt::Key_W);
      idle();
    });
    row("stall during thumbnails *", "lease-pause", [this] {
      driver_.click("gallery button");
      idle();
    });
  }

  void openings() {
    row("open the gallery (no target)", "lease-pause", [this] {
      for (int times = 0; times < 9; ++times) frame([&] { driver_.window.toggleGallery(); });
    });
    row("open a scenario (no target)", "lease-pause", [this] {
      for (const Builtin& each : builtins()) frame([&] { driver_.window.fileActions().open(each.name.c_str()); });
    });
    row("open a lesson (no target)", "lease-pause", [this] {
      for (const EmbeddedFile& lesson : embeddedLessons())
        frame([&] { driver_.window.fileActions().open(lesson.name); });
    });
    row("next step (no target)", "lease-pause", [this] {
      for (const EmbeddedFile& lesson : embeddedLessons()) {
        driver_.window.fileActions().open(lesson.name);
        LessonPane& pane = driver_.window.workspace().lesson();
        while (pane.hasNext()) frame([&] { pane.goTo(pane.index() + 1); });
      }
    });
    for (const std::uint64_t count : {1000, 10'000}) {
      row(fmt::format("open {} faults (no target)", count), "lease-pause", [&] {
        put(folder_.filePath("faults.toml"), QByteArray::fromStdString(writeScenario(crowded(count))));
        frame([&] { driver_.window.fileActions().open(folder_.filePath("faults.toml")); });
      });
    }
  }

  void row(const std::string& name, const std::string& scenario, const std::function<void()>& work) {
    if (name.find(filter_) == std::string::npos) return;
    frames_.clear();
    driver_.window.fileActions().open(scenario.c_str());
    work();
    if (frames_.empty()) throw std::runtime_error(name + " drew nothing");
    std::ranges::sort(frames_);
    const double p99 = frames_[(frames_.size() * 99 + 99) / 100 - 1];
    const bool isStall = name.ends_with('*');
    const double ratio = isStall ? frames_.back() / 16.7 : p99 / budget_;
    const bool hasTarget = !name.ends_with("(no target)");
    rows_ += hasTarget ? 1 : 0;
    within_ += hasTarget && ratio <= 1 ? 1 : 0;
    fmt::print("{:40}{:7}{:7.1f}{:7.1f}{:7.1f}{:7.2f}{}\n", name, frames_.size(), frames_[frames_.size() / 2], p99,
               frames_.back(), ratio, hasTarget && ratio > 1 ? "  MISSED" : "");
    std::fflush(stdout);
  }

  bool isBusy() const { return std::ranges::any_of(driver_.window.findChildren<Worker*>(), &Worker::isBusy); }

  void frame(const std::function<void()>& input) {
    painted_ = false;
    const double start = threadMillis();
    input();
    QApplication::processEvents();
    for (int round = 0; round < 2; ++round)
      QApplication::sendPostedEvents();  // what that delivered, laid out and painted
    // A move that changes nothing draws no frame, and must not thin out the ones that do.
    if (painted_) frames_.push_back(threadMillis() - start);
    // As long as a hand takes, so that background results land in the middle of the drag.
    if (isBusy()) std::this_thread::sleep_for(4ms);
  }

  /// Every turn of the event loop counts, whether or not it draws.
  void idle() {
    do frame([this] { painted_ = true; });
    while (isBusy());
  }

  void exportAs(const QString& type, const QString& view) {
    driver_.settle();
    driver_.click("export button");
    driver_.find<QComboBox>("View").setCurrentText(view);
    driver_.find<QComboBox>("Pixels").setCurrentText("2×");
    driver_.find<ExportDialog>().exportTo(folder_.filePath("figure." + type));
    idle();
    driver_.find<ExportDialog>().close();
    driver_.window.activateWindow();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    if (!QFile::remove(folder_.filePath("figure." + type))) throw std::runtime_error("no figure was written");
  }

  void awaitRun() {
    QApplication::processEvents();
    if (!QTest::qWaitFor([this] { return driver_.runSet().isFinal(); }, 60'000)) qFatal("the run did not end");
    // Nobody takes hold of what has not been drawn yet.
    for (int round = 0; round < 3; ++round) QApplication::processEvents();
  }

  void drag(QWidget& widget, QPoint from, int reach = 150) {
    driver_.press(widget, from);
    for (int move = 1; move <= kMoves; ++move)
      frame([&] { driver_.moveTo(from + QPoint(qRound(reach * std::sin(move * 6.283 / kMoves)), 0)); });
    driver_.release();
    driver_.window.document().change(
        {driver_.window.document().origin().opened.scenario, driver_.window.document().experiment().versus});
    awaitRun();
  }

  /// One of each kind of handle that the scenario has, its chart's marker, and its first slider.
  void dragEverything() {
    awaitRun();
    using enum Target::Kind;
    for (const Target::Kind kind : {FaultEnd, FaultBody, Ruler, Counter, Pin, SpanEnd, ArrowHead}) {
      if (std::ranges::count(driver_.timeline().scene().targets, kind, &Target::kind) > 0)
        drag(driver_.timeline(), driver_.on(kind), kind == Counter ? 60 : 150);
    }
    auto* plot = driver_.window.findChild<ExhibitView*>("plot");
    if (plot->isVisible() && !driver_.scenario().faults.empty() &&
        std::ranges::count(plot->scene().targets, FaultEnd, &Target::kind) > 0)
      drag(*plot, Driver::centreOf(*plot, FaultEnd));
    if (auto* chart = driver_.window.findChild<QWidget*>("chart"); chart->isVisible())
      drag(*chart, chart->rect().center());
    const QList<QSlider*> sliders = driver_.window.findChildren<QSlider*>();
    if (const auto slider = std::ranges::find_if(sliders, &QWidget::isVisible); slider != sliders.end())
      drag(**slider, (*slider)->rect().center(), 60);
    if (frames_.empty()) drag(driver_.timeline(), driver_.on(Axis));
  }

  void zoom() {
    awaitRun();
    const QPointF at = driver_.timeline().rect().center();
    for (int turn = 0; turn < 4 * kMoves; ++turn) {
      QWheelEvent wheel(at, at, {}, {0, turn < 2 * kMoves ? 15 : -15}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
      frame([&] { QApplication::sendEvent(&driver_.timeline(), &wheel); });
    }
  }

  Driver driver_{"lease-pause", {1920, 1080}};
  QTemporaryDir folder_;
  std::string filter_;
  double budget_;
  bool painted_ = false;
  std::vector<double> frames_;
  int rows_ = 0, within_ = 0;
};

}  // namespace

int main(int argc, char** argv) try {
  isolate();
  const QApplication application(argc, argv);
  qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
    if (type == QtFatalMsg) std::fputs(qUtf8Printable(message), stderr);
  });
  Bench(argc > 1 ? argv[1] : "").all();
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
