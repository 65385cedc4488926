#include "app/export/figure.h"
#include "model/labs/catalogue.h"
#include "scenarios/builtins.h"
#include "tests/support/helpers.h"
#include "tests/support/random_scenario.h"

using namespace faultline;
using namespace faultline::test;

namespace {

/// The first label that overlaps another, leaves the figure, or has lost its end.
QString flawIn(const Figure& figure) {
  const QRectF page({}, QSizeF(figure.size) / figure.magnification);
  std::vector<const Label*> labels;
  for (const Item& item : figure.scene.items) {
    const auto* label = std::get_if<Label>(&item.shape);
    if (!label) continue;
    if (!page.adjusted(-1, -1, 1, 1).contains(label->rect)) return "outside: " + label->words;
    if (label->words.endsWith("…")) return "cut off: " + label->words;
    for (const Label* other : labels) {
      if (other->rect.adjusted(0.5, 1, -0.5, -1).intersects(label->rect))
        return "overlap: " + other->words + " / " + label->words;
    }
    labels.push_back(label);
  }
  return labels.size() < 3 ? "empty" : "";
}

double luminance(const QColor& colour) {
  const auto linear = [](double channel) {
    return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
  };
  return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF());
}

}  // namespace

class LayoutTest : public QObject {
  Q_OBJECT

  static void check(const std::string& name, const Experiment& experiment, FigureView view, int& flaws) {
    Job job;
    FigureSpec spec{.view = view, .legend = true};
    const Parsed<FigureData> data = allAtOnce(gather(experiment, spec, job));
    if (!data) return;  // not every lab has every view
    for (const Preset& preset : kPresets) {
      spec.size = preset.size;
      spec.magnification = preset.magnification;
      const QString flaw = flawIn(layOutFigure(*data, spec));
      if (flaw.isEmpty()) continue;
      qInfo("%s %s %s: %s", name.c_str(), rowFor(kFigureViews, view).name, preset.name, qUtf8Printable(flaw));
      ++flaws;
    }
  }

 private slots:
  void noLabelOverlapsOrIsCutOffInABuiltIn() {
    using enum FigureView;
    int flaws = 0;
    for (const Builtin& each : builtins()) {
      for (const FigureView view : {Timeline, Why, Exhibit, Matrix}) check(each.name, {each.scenario}, view, flaws);
      check(each.name + " compared", {each.scenario, naturalOpposite(each.scenario)}, Timeline, flaws);
      if (run(each.scenario).events > 2000) continue;
      for (const FigureView view : {Chart, Window}) check(each.name, {each.scenario}, view, flaws);
    }
    for (const char* name : {"lease-pause", "lww-skew", "queue-heals"}) check(name, {loaded(name)}, Map, flaws);
    QCOMPARE(flaws, 0);
  }

  void norWhereverThingsAreDragged() {
    int flaws = 0;
    for (const SharedLab& lab : labs()) {
      for (std::uint64_t seed = 1; seed <= 60; ++seed)
        check(lab->name + std::to_string(seed), {randomScenario(seed, lab)}, FigureView::Timeline, flaws);
    }
    QCOMPARE(flaws, 0);
  }

  void theCalloutAndTheMockLabelAreNeverDropped() {
    for (const Builtin& each : builtins()) {
      Job job;
      const FigureData data = *allAtOnce(gather({each.scenario}, {}, job));
      QString words;
      for (const Item& item : layOutFigure(data, {.title = false, .verdict = false}).scene.items) {
        if (const auto* label = std::get_if<Label>(&item.shape)) words += label->words + ' ';
      }
      const std::vector<Note>& notes = data.runSet.main().trace()->notes;
      const auto violation = std::ranges::find(notes, Fate::Violating, &Note::fate);
      QVERIFY2(violation == notes.end() || words.contains(violation->callout.str().c_str()), each.name.c_str());
      QVERIFY2(
          std::ranges::count(each.scenario.faults, FaultKind::Skew, &Fault::kind) == 0 || words.contains("simulated"),
          each.name.c_str());
    }
  }

  void theLastValueOfTheStateCanBeRead() {
    for (const auto& [name, value] : {std::pair{"lease-pause", "A"}, {"retry-log-in-memory", "2"}}) {
      Job job;
      const FigureSpec page{.size = kPresets[2].size};
      const Figure figure = layOutFigure(*allAtOnce(gather({loaded(name)}, page, job)), page);
      QVERIFY2(std::ranges::any_of(figure.scene.items,
                                   [&, value = value](const Item& item) {
                                     const auto* label = std::get_if<Label>(&item.shape);
                                     return label && !item.onset.isScenery() &&
                                            (label->words == value || label->words.endsWith(QString("= ") + value));
                                   }),
               name);
    }
  }

  void aClickNearAWaveShowsThatWave() {
    Job job;
    const RunSet runSet = allAtOnce(runExperiment({loaded("herd-waves")}, {}, job));
    for (const TrueTime moment : {TrueTime{7s}, TrueTime{15s}, TrueTime{40s}}) {
      const Interval range = closeUp(runSet, moment);
      const auto trace = record(runSet.main().scenario, {.window = range}).trace;
      QVERIFY(range.length() < 1s && trace->arrows.size() > 20);
    }
  }

  void textHasContrastInEveryTheme() {
    for (const Theme& theme : themes()) {
      for (int ink = 0; ink <= static_cast<int>(Ink::Muted); ++ink) {
        for (const double tint : {0.0, 0.14}) {
          const auto [dark, light] = std::minmax(
              {luminance(theme.colour(static_cast<Ink>(ink))), luminance(theme.colour(static_cast<Ink>(ink), tint))});
          QVERIFY2((light + 0.05) / (dark + 0.05) >= 4.5, qPrintable(QString("%1 %2").arg(theme.name).arg(ink)));
        }
      }
    }
  }
};

FAULTLINE_TEST_MAIN(LayoutTest)
#include "layout_test.moc"
