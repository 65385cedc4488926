// Links, copies of the page, and the parts of the web page that need no browser.
#include <QClipboard>
#include <QDialog>
#include <QLineEdit>
#include <QRandomGenerator>
#include <QTemporaryDir>

#include "app/files.h"
#include "app/links.h"
#include "app/window/lesson_pane.h"
#include "app/window/narrator.h"
#include "app/window/notice.h"
#include "app/window/places.h"
#include "model/labs/catalogue.h"
#include "scenarios/builtins.h"
#include "scenarios/writer.h"
#include "tests/support/driver.h"
#include "tests/support/random_scenario.h"
#include "views/words.h"

using namespace faultline;
using namespace faultline::test;

namespace {

const QString kBase = "https://example.org/course/faultline.html";

QString whyNotLoaded(const QString& link) {
  Diagnostics errors;
  return load(link, errors) ? QString() : describeAll(errors);
}

QString linkHolding(const QByteArray& content) { return *linkTo(kBase, *fragmentHolding(content)); }

void trigger(Driver& driver, const char* command) {
  driver.window.commands().action(command)->trigger();
  QApplication::processEvents();
}

QString copyLink(Driver& driver) {
  trigger(driver, "copy link");
  auto* address = driver.find<QDialog>().findChild<QLineEdit*>();
  QTest::keyClicks(address, kBase);
  QTest::keyClick(address, Qt::Key_Return);
  driver.window.activateWindow();
  driver.settle();
  return QApplication::clipboard()->text();
}

}  // namespace

class SharingTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { QDir::setCurrent(folder_.path()); }

  void aLinkHoldsAnyScenario() {
    for (std::uint64_t seed = 1; seed <= 300; ++seed) {
      const Scenario scenario = randomScenario(seed, labs()[seed % labs().size()]);
      QVERIFY(loaded(linkHolding(QByteArray::fromStdString(writeScenario(scenario)))) == scenario);
    }
  }

  void aDamagedLinkNeverOpensAsSomethingElse() {
    const QString whole = *fragmentHolding(QByteArray::fromStdString(writeScenario(loaded("lease-pause"))));
    for (qsizetype place = whole.indexOf('.') + 1; place < whole.size(); ++place) {
      QVERIFY2(whyNotLoaded(kBase + "#" + whole.first(place)).contains("damaged"), qPrintable(whole.first(place)));
      QString changed = whole;
      changed[place] = whole[place] == 'A' ? 'B' : 'A';
      // A few bits of the encoding carry nothing.
      const Parsed<QByteArray> content = fileIn(changed);
      QVERIFY(!content || *content == *fileIn(whole));
    }
  }

  void whatAChatProgramAddsIsHarmless() {
    const QString link = linkHolding("lab = 'retry'");
    for (const QString& mangled : {link + ".", link + ")", QString(link).replace("link=", "link%3D")})
      QCOMPARE(loaded(mangled).lab->name, "retry");
  }

  void theLimitsAreNamed() {
    QByteArray noise(kMostLinkLetters, 0);
    QRandomGenerator random(1);
    for (char& byte : noise) byte = static_cast<char>(random.generate());
    QVERIFY(translated(fragmentHolding(noise).error()).contains("100,000"));
    QVERIFY(whyNotLoaded(kBase + "#link=1." + QString(kMostLinkLetters, 'A')).contains("larger than"));
    QVERIFY(whyNotLoaded(linkHolding(QByteArray(2 << 20, '\n'))).contains("larger than"));
    QVERIFY(whyNotLoaded(kBase + "#link=2.AAAA").contains("newer"));
    QVERIFY(whyNotLoaded(linkHolding("lab = 'nonesuch'")).startsWith("This link:1:"));
  }

  void theCommandPrintsALinkThatEveryCommandTakes() {
    const auto link = [](const QStringList& arguments) {
      return execute("faultline", QStringList{"link", "--base", kBase + "#old"} + arguments).out.trimmed();
    };
    QCOMPARE(link({"lease-pause"}), kBase + "#lease-pause");
    const QString fenced = link({"lease-pause", "--set", "fence=writes"});
    QVERIFY(execute("faultline", {"run", fenced}).out.startsWith("Fenced"));
    QVERIFY2(loaded(fenced).title.empty(), "the built-in's title is about another run");

    const QByteArray lesson = findEmbedded(embeddedLessons(), "lesson-lease")->content;
    put("mine.toml", lesson);
    QCOMPARE(textOfLesson(withoutAddress(link({"mine.toml"}))), lesson);
    const Finished refused = execute("faultline", {"link", "lease-pause", "--base", "faultline.html"});
    QVERIFY(refused.status == 2 && refused.err.contains("whole address"));
  }

  void theWindowCopiesALinkToWhatItShows() {
    Driver driver("lease-pause");
    QCOMPARE(copyLink(driver), kBase + "#lease-pause");
    driver.click("fence=strict");
    QVERIFY(sameCauses(loaded(copyLink(driver)), driver.scenario()));
    driver.key(Qt::Key_R);
    driver.key(Qt::Key_C);
    QVERIFY(experimentOf(loaded(copyLink(driver))).isComparing());
    driver.window.fileActions().open("lesson-lease");
    QCOMPARE(copyLink(driver), kBase + "#lesson-lease");
  }

  void aCopyOfThePageCarriesTheFileAsText() {
    const QByteArray page = R"(<p><script id="own-file" type="application/json">null</script><p>)";
    put("page.html", page);
    Driver driver("lesson-lease");
    trigger(driver, "save page");
    driver.chooseFile(folder_.filePath("page.html"));
    driver.chooseFile(folder_.filePath("copy.html"));
    driver.settle();
    QVERIFY(contentOf("copy.html").contains(textOfLesson("lesson-lease").toBase64()));

    const QByteArray again = *pageOpeningOn(contentOf("copy.html"), "</script><b>.toml", "x");
    QCOMPARE(again.count("<"), page.count("<"));
    QVERIFY(again.size() < 2 * page.size());
    QVERIFY(!pageOpeningOn("<p>Another page</p>", "a.toml", "x"));
  }

  void placesCanBeLeftAndComeBackTo() {
    Driver driver;
    QCOMPARE(placeOf(driver.window), kGallery);
    QVERIFY(goTo(driver.window, "lease-pause"));
    driver.click("fence=strict");
    QVERIFY(goTo(driver.window, kGallery) && goTo(driver.window, "lease-pause"));
    QVERIFY(valueAt(driver.scenario(), "fence") == Value("strict"));

    for (const char* missing : {"nonesuch", "theirs.toml", SOURCE_DIR "/tests/format1/scenario.toml"}) {
      QVERIFY(!goTo(driver.window, missing));
      QVERIFY(driver.window.notice().message().startsWith("This link names"));
      QCOMPARE(placeOf(driver.window), "lease-pause");
    }
  }

  void aLessonFromALinkRemembersItsStep() {
    const QString place = *fragmentHolding(textOfLesson("lesson-retry"));
    {
      Driver first;
      QVERIFY(goTo(first.window, place));
      first.click("next step");
    }
    Driver second;
    QVERIFY(goTo(second.window, place));
    QCOMPARE(second.window.workspace().lesson().index(), 1);
  }

  void theNarratorSaysWhatIsShownAndNoMore() {
    using Topic = Narrator::Topic;
    Driver driver;
    QMap<Topic, QString> heard;
    connect(new Narrator(driver.window), &Narrator::changed, this,
            [&heard](Topic topic, const QString& words) { heard[topic] = words; });
    goTo(driver.window, "lease-pause");
    QCOMPARE(heard[Topic::Verdict], translated(driver.runSet().main().outcome->diagnosis.headline));
    driver.key(Qt::Key_Period);
    QVERIFY2(heard[Topic::Caption].contains("A starts"), qPrintable(heard[Topic::Caption]));

    goTo(driver.window, "lesson-lease");
    LessonPane& lesson = driver.window.workspace().lesson();
    while (!lesson.step()->prediction) driver.click("next step");
    QCOMPARE(heard[Topic::Verdict], "What happens next?");
    QVERIFY(heard[Topic::Lesson].contains("(A)") && heard[Topic::Lesson].contains("(B)"));
    goTo(driver.window, kGallery);
    QVERIFY(heard[Topic::Verdict].isEmpty() && heard[Topic::Lesson].isEmpty());
    disconnect(driver.window.findChild<Narrator*>(), nullptr, this, nullptr);
  }

 private:
  QTemporaryDir folder_;
};

FAULTLINE_TEST_MAIN(SharingTest)
#include "sharing_test.moc"
