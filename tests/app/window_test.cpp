#include <QAccessible>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QProcess>
#include <QSettings>
#include <QStandardPaths>
#include <QTemporaryDir>

#include "app/files.h"
#include "app/window/detail_pane.h"
#include "app/window/export_dialog.h"
#include "app/window/notice.h"
#include "tests/support/driver.h"
#include "views/panels/event_table.h"
#include "views/panels/widgets.h"

using namespace faultline;
using namespace faultline::test;

class WindowTest : public QObject {
  Q_OBJECT

  static QStringList detailWords(const Driver& driver) {
    return Driver::wordsOn(*driver.find<ScrollingScene>().view());
  }

  QTemporaryDir folder_;

 private slots:
  void opensOnTheGalleryAndOneClickLaterCanBeDragged() {
    Driver driver;
    QVERIFY(driver.window.windowTitle().endsWith("Faultline"));
    driver.click("lease-pause");
    QVERIFY(driver.window.windowTitle().endsWith("Faultline"));
    driver.press(driver.timeline(), driver.on(Target::Kind::FaultEnd));
    driver.moveBy(-400);
    QCOMPARE(driver.verdict("no_stale_write"), "holds");
    driver.release();
    driver.click("gallery button");
    driver.click("lease-fence");
    driver.key(Qt::Key_Z, Qt::ControlModifier);
    QVERIFY(driver.scenario().faults[0].length < 17s);
  }

  void goingBackIsExact() {
    Driver driver("retry-same-id");
    QList<QStringList> forward;
    for (std::size_t i = 0; i < driver.runSet().main().trace()->steps.size(); ++i) {
      driver.click("next button");
      forward << detailWords(driver);
    }
    QVERIFY(forward[1].contains("counter: 0"));
    QVERIFY(forward.back().contains("Payload hash") && forward.back().contains("counter: 1"));
    for (forward.removeLast(); !forward.isEmpty(); forward.removeLast()) {
      driver.click("back button");
      QCOMPARE(detailWords(driver), forward.last());
    }
  }

  void playsAndScrubs() {
    Driver driver("lease-pause");
    driver.press(driver.timeline(), {driver.xOf(2s), driver.on(Target::Kind::Axis).y()});
    driver.moveBy(driver.pixelsFor(8s));
    QVERIFY(detailWords(driver).contains("PAUSED"));
    driver.release();
    const QStringList before = detailWords(driver);
    driver.click("play button");
    QTRY_VERIFY(detailWords(driver) != before);
    driver.click("play button");
    const QStringList paused = detailWords(driver);
    QTest::qWait(60);
    QCOMPARE(detailWords(driver), paused);
  }

  void theEventTableMovesThePlayhead() {
    Driver driver("lease-pause");
    auto& details = driver.window.workspace().details();
    details.setCurrentWidget(details.findChild<EventTable*>());
    auto& table = driver.find<EventTable>();
    QCOMPARE(table.model()->rowCount(), driver.runSet().main().outcome->events);
    table.setFocus();
    driver.key(Qt::Key_Down);
    QVERIFY(std::ranges::any_of(driver.timeline().scene().items, [](const Item& item) { return item.opacity < 0.5; }));
  }

  void fiveHistoriesLookTheSameUntilRevealed() {
    Driver driver("retry-five-histories");
    QCOMPARE(driver.runSet().runs.size(), 5U);
    QVERIFY(driver.timeline().range().to < driver.runSet().divergence->at &&
            driver.runSet().divergence->at > TrueTime{1s});
    QCOMPARE(Driver::wordsOn(driver.timeline()).count("unknown"), 5);
    QVERIFY(!Driver::shows(driver.timeline(), "Server") && !Driver::shows(driver.timeline(), "lost"));
    auto& banner = driver.find<SceneView>("verdict");
    driver.clickAt(banner, Driver::centreOf(banner, Target::Kind::Button));
    std::vector<double> effects;
    for (const Run& run : driver.runSet().runs) effects.push_back(metric(run.scenario, *run.outcome, "effects"));
    QCOMPARE(effects, (std::vector<double>{0, 0, 1, 1, 1}));
    QVERIFY(Driver::shows(driver.timeline(), "Server dead after the effect"));
  }

  void breakItLoadsAnAnswerThatWhyExplains() {
    Driver driver("retry-same-id");
    driver.click("delete fault.1");
    driver.click("break button");
    driver.settle();
    QVERIFY(driver.find<QLabel>("search report").text().contains("not a proof"));
    driver.click("request_id=none");
    driver.click("break button");
    driver.settle();
    QCOMPARE(driver.verdict("at_most_once"), "violated");
    driver.key(Qt::Key_W);
    QVERIFY(detailWords(driver).join(' ').contains("Fault 1 (drop) is needed"));
    driver.key(Qt::Key_Z, Qt::ControlModifier);
    QVERIFY(driver.scenario().faults.empty());
  }

  void typedFieldsReadWhatPeopleType() {
    Driver driver("lease-pause");
    auto* field = driver.find("lease").findChild<QLineEdit*>();
    const auto type = [field](const char* words) {
      field->selectAll();
      QTest::keyClicks(field, words);
      QTest::keyClick(field, Qt::Key_Return);
    };
    type("1,500 ms");
    QVERIFY(!driver.window.document().isModified());
    QVERIFY(std::ranges::any_of(driver.find("lease").findChildren<QLabel*>(), [](QLabel* label) {
      return label->isVisible() && label->text().contains("ambiguous");
    }));
    type("0,5 min");
    QVERIFY(valueAt(driver.scenario(), "lease") == Value(30s));
    QVERIFY(driver.find("verdict").accessibleName().contains("No stale write"));
  }

  void aBadFileLeavesTheScenarioAlone() {
    Driver driver("lease-pause");
    const QString path = folder_.filePath("bad.toml");
    put(path, "lab = 'lese'\n");
    QVERIFY(!driver.window.fileActions().open(path));
    QCOMPARE(driver.find<Notice>().message(), execute("faultline", {"run", path}).err.trimmed());
    QCOMPARE(driver.metric("stale_writes"), 1);
  }

  void savesReloadsAndAsks() {
    const QString path = folder_.filePath("урок 1.toml");
    put(path, "# mine\nlab = 'lease'\n[expect]\nstale_writes = 0\n");
    Driver driver(path);
    driver.click("fence=writes");
    driver.key(Qt::Key_S, Qt::ControlModifier);
    QVERIFY(loaded(path) == driver.scenario() && contentOf(path).contains("# mine") &&
            !driver.window.document().isModified());
    QVERIFY(QSettings().value("recent").toStringList().contains(path));
    put(path, "lab = 'lease'\nparams.ops_b = 3\n");
    QTRY_COMPARE(driver.metric("applied_writes"), 4);

    driver.click("fence=strict");
    QVERIFY(!driver.window.fileActions().saveTo(folder_.filePath("no such folder/x.toml")) &&
            driver.window.document().isModified());
    driver.window.close();
    driver.answer(QMessageBox::Cancel);
    QVERIFY(driver.window.isVisible());
    driver.window.close();
    driver.answer(QMessageBox::Save);
    QVERIFY(!driver.window.isVisible());
    QVERIFY(valueAt(loaded(path), "fence") == Value("strict"));
  }

  void unsavedWorkIsOfferedBackAfterAKill() {
    const QString copies = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved/";
    QProcess other;
    other.start(BUILD_DIR "/tests/unsaved_work", {qEnvironmentVariable("XDG_DATA_HOME")});
    QTRY_COMPARE_WITH_TIMEOUT(QDir(copies).entryList({"*.toml"}).size(), 1, 60'000);
    QVERIFY(platform::abandonedCopy().isEmpty());  // while its owner lives
    other.kill();
    QVERIFY(other.waitForFinished());

    Driver next;
    next.click("offer");
    QVERIFY(sameCauses(next.scenario(), with(loaded("lease-pause"), {{"fence", "strict"}})));
    QVERIFY(next.window.document().isModified() && platform::abandonedCopy().isEmpty());
    next.window.fileActions().open("lww-skew");
    next.answer(QMessageBox::Cancel);
    QCOMPARE(next.scenario().lab->name, "lease");
  }

  void savingKeepsWhatBreakItTookAway() {
    const QString path = folder_.filePath("checked.toml");
    put(path, "lab = 'retry'\ntitle = 'Week 3'\nabout = 'Ask the class first.'\n[expect]\neffects = 1\n");
    Driver driver(path);
    driver.click("break button");
    driver.settle();
    driver.key(Qt::Key_S, Qt::ControlModifier);
    QVERIFY(loaded(path) == driver.scenario() && loaded(path).faults.size() == 1);
    for (const char* words : {"Week 3", "Ask the class first.", "effects = 1"})
      QVERIFY2(contentOf(path).contains(words), words);
  }

  void aChangedBuiltInIsSavedWithoutItsTitle() {
    Driver driver("lease-pause");
    driver.window.document().apply(0, with(driver.scenario(), {{"fault.1.for", 5s}}));
    const QString path = folder_.filePath("short.toml");
    QVERIFY(driver.window.fileActions().saveTo(path));
    QTest::qWait(300);  // long enough for a reload, which there must not be
    QVERIFY(loaded(path).title.empty() && driver.window.windowTitle() == "short.toml — Faultline");
    driver.key(Qt::Key_Z, Qt::ControlModifier);
    QVERIFY(driver.scenario().faults[0].length == 23s);
  }

  void theWindowComesBackAtItsSize() {
    QVERIFY(Driver("lease-pause", {1000, 600}).window.close());
    QCOMPARE(Window().size(), QSize(1000, 600));
  }

  void anExportFollowsItsEndingAndOutlivesTheDialog() {
    Driver driver("herd-waves");
    driver.click("export button");
    driver.find<ExportDialog>().exportTo(folder_.filePath("herd.gif"));
    driver.find<ExportDialog>().close();
    driver.settle();
    QVERIFY(contentOf(folder_.filePath("herd.gif")).startsWith("GIF89a"));
    QVERIFY(driver.find<Notice>().message().startsWith("Saved"));
  }

  void aDroppedFigureComesAlive() {
    Driver driver;
    QMimeData content;
    content.setUrls({QUrl::fromLocalFile(SOURCE_DIR "/tests/format1/figure.png")});
    QDragEnterEvent enter({9, 9}, Qt::CopyAction, &content, Qt::LeftButton, {});
    QDropEvent drop({9, 9}, Qt::CopyAction, &content, Qt::LeftButton, {});
    QApplication::sendEvent(&driver.window, &enter);
    QApplication::sendEvent(&driver.window, &drop);
    QTRY_VERIFY(driver.window.isWorking());
    QCOMPARE(driver.metric("stale_writes"), 1);
  }

  void theExportDialogsCommandDrawsTheSameFigure() {
    Driver driver("fanout-27");
    driver.window.document().apply(0, with(driver.scenario(), {{"attempts.2", 2}}));
    driver.key(Qt::Key_C, Qt::ControlModifier);
    driver.settle();
    QVERIFY(QApplication::clipboard()->image().width() > 1000);
    driver.click("export button");
    auto& dialog = driver.find<ExportDialog>();
    driver.find<QComboBox>("Type").setCurrentText("PNG");
    driver.find<QComboBox>("View").setCurrentText("Whole window");  // which has a chart
    driver.find<QComboBox>("Theme").setCurrentText("Print");
    dialog.exportTo(folder_.filePath("dialog.png"));
    driver.settle();
    QVERIFY(!driver.find<QLabel>("preview").pixmap().isNull());
    QStringList words = QProcess::splitCommand(driver.find<QLineEdit>("Command").text().replace('\'', '"')).mid(1);
    words.last() = folder_.filePath("command.svg");
    QCOMPARE(execute("faultline", words).status, 0);
    dialog.exportTo(folder_.filePath("dialog.svg"));
    driver.settle();
    QCOMPARE(contentOf(folder_.filePath("dialog.svg")), contentOf(words.last()));
    words.last() = folder_.filePath("command.png");
    QCOMPARE(execute("faultline", words).status, 0);
    QVERIFY(!QImage(words.last()).isNull() && QImage(folder_.filePath("dialog.png")) == QImage(words.last()));
  }

  void everyControlHasAnAccessibleName() {
    Driver driver("lww-skew");
    driver.click("more");
    driver.click("edit writes.1");
    for (QWidget* widget : driver.window.findChildren<QWidget*>()) {
      if (!widget->isVisible() || !(widget->focusPolicy() & Qt::TabFocus) || widget->inherits("QTabWidget")) continue;
      QVERIFY2(!QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty(),
               widget->metaObject()->className());
    }
  }

  void fitsItsWindowAtEveryZoom() {
    Driver driver("lease-pause");
    for (const Qt::Key key :
         {Qt::Key_Minus, Qt::Key_0, Qt::Key_Plus, Qt::Key_Plus, Qt::Key_Plus, Qt::Key_Plus, Qt::Key_T, Qt::Key_T}) {
      driver.key(key, Qt::ControlModifier);
      driver.settle();
      QCOMPARE(driver.window.size(), QSize(1280, 720));
      QVERIFY(Driver::shows(driver.timeline(), "Store"));
    }
    QCOMPARE(appearance().zoom, 2);
    driver.key(Qt::Key_0, Qt::ControlModifier);
  }
};

FAULTLINE_TEST_MAIN(WindowTest)
#include "window_test.moc"
