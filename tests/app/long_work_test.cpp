// Big runs, menus and dialogs leave the window free. This also runs with no threads.
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QTemporaryDir>
#include <QToolButton>

#include "app/export/render.h"
#include "app/window/detail_pane.h"
#include "app/window/export_dialog.h"
#include "tests/support/driver.h"
#include "views/charts/exhibit_view.h"

using namespace faultline;
using namespace faultline::test;

namespace {

/// A storm that no machine finishes while a test watches.
Scenario endlessStorm(const Scenario& storm) { return with(storm, {{"horizon", 40h}}); }

TrueTime reached(Driver& driver) {
  const RunSet& runSet = driver.runSet();
  return !runSet.outOfDate && runSet.main().isUnderWay() ? runSet.main().trace()->reached : TrueTime{};
}

}  // namespace

class LongWorkTest : public QObject {
  Q_OBJECT

 private slots:
  void aBigRunGrowsAtFullStrengthAndHasNoVerdict() {
    Driver driver("storm-drop-expired");
    driver.window.document().apply(0, endlessStorm(driver.scenario()));
    QTRY_VERIFY(reached(driver) > TrueTime{});
    const TrueTime first = reached(driver);
    const Interval axis = driver.timeline().range();
    QTRY_VERIFY(reached(driver) > first);
    QVERIFY(driver.timeline().range() == axis && axis.to >= TrueTime{40h});

    const auto& banner = driver.find<SceneView>("verdict");
    QVERIFY(Driver::shows(banner, "Running…") && !Driver::shows(banner, "Liveness"));
    const double frontier = driver.timeline().timeScale().x(reached(driver));
    int marks = 0;
    for (const Item& item : driver.timeline().scene().items) {
      const auto* box = std::get_if<Box>(&item.shape);
      if (!box || item.onset.isScenery()) continue;
      QVERIFY(item.opacity == 1 && box->rect.left() <= frontier + 3);
      ++marks;
    }
    QVERIFY(marks > 0);
    const Plot& plot = std::get<Plot>(driver.runSet().main().outcome->exhibits.front().figure);
    QVERIFY(plot.series.front().points.back().first <= toSeconds(reached(driver)));
  }

  void cancelSaysSoAndTheRunCanBeBegunAgain() {
    Driver driver("storm-drop-expired");
    driver.window.document().apply(0, endlessStorm(driver.scenario()));
    QTRY_VERIFY(driver.window.findChild<QWidget*>("cancel")->isVisible());
    driver.click("cancel");
    driver.settle();
    auto& banner = driver.find<SceneView>("verdict");
    QVERIFY(Driver::shows(banner, "stopped before its end"));

    driver.clickAt(banner, Driver::centreOf(banner, Target::Kind::Button));
    QTRY_VERIFY(!driver.runSet().stopped && reached(driver) > TrueTime{});
  }

  void aListenerThatEditsIsNotCalledFromWithinItself() {
    Driver driver("lease-pause");
    int depth = 0;
    int deepest = 0;
    const QObject listener;
    connect(&driver.window.session(), &Session::runSetChanged, &listener, [&] {
      deepest = std::max(deepest, ++depth);
      driver.window.document().apply(0, with(driver.scenario(), {{"lease", 40s}}));
      --depth;
    });
    driver.click("fence=writes");
    driver.settle();
    QCOMPARE(deepest, 1);
    QVERIFY(driver.runSet().main().scenario == driver.scenario());
    QCOMPARE(driver.metric("rejected_writes"), 0);
  }

  // The Driver aborts on a nested event loop.
  void everyMenuButtonReturnsAtOnce() {
    Driver driver("lease-pause");
    driver.window.workspace().findChild<QTabWidget*>("sweeps")->setCurrentIndex(1);
    for (const char* words : {"Speed", "Eyes", "With…", "Menu", "Metric…", "Against…", "And…", "+ Add a fault"}) {
      const QList<QToolButton*> buttons = driver.window.findChildren<QToolButton*>();
      const auto button =
          std::ranges::find_if(buttons, [&](QToolButton* each) { return each->isVisible() && each->text() == words; });
      QVERIFY2(button != buttons.end(), words);
      QTest::mouseClick(*button, Qt::LeftButton);
      auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
      QVERIFY2(menu && !menu->isEmpty(), words);
      menu->close();
    }
  }

  void dialogsCallBackInTurn() {
    const QTemporaryDir folder;
    Driver driver("lease-pause");
    driver.click("fence=writes");
    driver.key(Qt::Key_K, Qt::ControlModifier);
    driver.chooseFile(folder.filePath("talk"));
    QTest::keyClick(driver.find<QDialog>().findChild<QLineEdit*>(), Qt::Key_Return);
    QVERIFY(contentOf(folder.filePath("talk.faultline.toml")).contains("[[step]]"));

    driver.window.close();
    driver.answer(QMessageBox::Save);
    driver.find<QFileDialog>().reject();
    QApplication::processEvents();
    QVERIFY(driver.window.isVisible() && driver.window.document().isModified());

    driver.window.close();
    driver.answer(QMessageBox::Save);
    driver.chooseFile(folder.filePath("mine"));
    QVERIFY(!driver.window.isVisible());
    QVERIFY(valueAt(loaded(folder.filePath("mine.faultline.toml")), "fence") == Value("writes"));
  }

  void anExportGoesAFrameAtATimeAndWritesOnlyAtItsEnd() {
    const QTemporaryDir folder;
    const std::string source = "test";
    for (const Format format : {Format::Gif, Format::Pdf, Format::Svg}) {
      const RenderRequest request{.experiment = {loaded("retry-reply-lost")}, .format = format, .steps = true};
      const QString path = folder.filePath(QString("figure.") + endingOf(format));
      const qsizetype filesBefore = QDir(folder.path()).entryList().size();
      Job job;
      auto work = renderToFile(request, source, path, job);
      int steps = 0;
      for (; !work.advance(); ++steps) QCOMPARE(QDir(folder.path()).entryList().size(), filesBefore);
      QVERIFY(!work.takeResult() && QDir(folder.path()).entryList().size() > filesBefore);
      QVERIFY(steps > 2 * run(request.experiment.scenario).events);
    }
  }
};

FAULTLINE_TEST_MAIN(LongWorkTest)
#include "long_work_test.moc"
