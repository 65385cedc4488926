
#include <QImageReader>
#include <QTemporaryDir>
#include <QXmlStreamReader>

#include "model/compare/experiment.h"
#include "scenarios/builtins.h"
#include "scenarios/writer.h"
#include "tests/support/helpers.h"

using namespace faultline;
using namespace faultline::test;

namespace {

/// The largest difference in darkness between two pictures' blocks, from 0 to 255. Renderers shade edges
/// differently, but a label or an arrow that is missing or has moved changes a whole block.
int difference(const QImage& expected, const QImage& actual) {
  constexpr int kBlock = 24;
  if (actual.isNull() || std::abs(expected.width() - actual.width()) > 2 ||
      std::abs(expected.height() - actual.height()) > 2)
    return 255;
  const auto coarse = [&](const QImage& image) {
    return image.copy(expected.rect().adjusted(0, 0, -2, -2))
        .scaled(expected.size() / kBlock, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
        .convertToFormat(QImage::Format_Grayscale8);
  };
  const QImage first = coarse(expected);
  const QImage second = coarse(actual);
  int worst = 0;
  for (int y = 0; y < first.height(); ++y) {
    for (int x = 0; x < first.width(); ++x)
      worst = std::max(worst, std::abs(first.constScanLine(y)[x] - second.constScanLine(y)[x]));
  }
  return worst;
}

constexpr int kSame = 24;

Finished chromium(QStringList arguments, const QString& page) {
  const QTemporaryDir profile;
  arguments << "--headless" << "--disable-gpu" << "--disable-quic" << "--no-first-run"
            << "--disable-background-networking" << "--disable-component-update"
            << "--disable-sync" << "--hide-scrollbars" << "--user-data-dir=" + profile.path();
  if (execute("id", {"-u"}).out.trimmed() == "0") arguments << "--no-sandbox";
  return execute("chromium", arguments << QUrl::fromLocalFile(QFileInfo(page).absoluteFilePath()).toString());
}

}  // namespace

class ExportTest : public QObject {
  Q_OBJECT

  static bool render(const QStringList& arguments) {
    const Finished result = execute("faultline", QStringList("render") + arguments);
    if (!result.err.isEmpty()) qWarning("%s", qUtf8Printable(result.err));
    return result.status == 0 && result.err.isEmpty();
  }
  static void compareFormats(const QStringList& stems) {
    NEEDS_LINUX("other programs that draw SVG and PDF");
    for (const QString& stem : stems) {
      const QImage png(stem + ".png");
      QImage blank = png;
      blank.fill(png.pixel(0, png.height() - 1));
      QVERIFY2(difference(png, blank) > kSame && difference(png, png.copy(png.rect().translated(12, 0))) > kSame,
               qPrintable(stem));
      execute("rsvg-convert", {stem + ".svg", "-o", stem + "-svg.png"});
      execute("pdftoppm", {"-r", "96", "-png", "-singlefile", stem + ".pdf", stem + "-pdf"});
      for (const char* other : {"-svg.png", "-pdf.png"}) {
        const int apart = difference(png, QImage(stem + other));
        QVERIFY2(apart <= kSame, qPrintable(stem + other + " " + QString::number(apart)));
      }
    }
    // Many to a page, since the browser takes long to start.
    for (qsizetype first = 0; first < stems.size(); first += 20) {
      QString page = "<body style='margin:0'>";
      for (const QString& stem : stems.mid(first, 20))
        page += "<div style='height:800px'><img src='" + stem + ".svg'></div>";
      put("page.html", page.toUtf8());
      QCOMPARE(
          chromium({"--screenshot=" + QDir().absoluteFilePath("page.png"), "--window-size=1000,16200"}, "page.html")
              .status,
          0);
      const QImage shot("page.png");
      for (qsizetype i = first; i < std::min(first + 20, stems.size()); ++i) {
        QImage png(stems[i] + ".png");
        png = png.copy(0, 0, png.width(), std::min(800, png.height()));
        const int apart = difference(png, shot.copy(png.rect().translated(0, static_cast<int>(i - first) * 800)));
        QVERIFY2(apart <= kSame, qPrintable(stems[i] + " in Chromium " + QString::number(apart)));
      }
    }
  }

  QTemporaryDir folder_;

 private slots:
  void initTestCase() { QDir::setCurrent(folder_.path()); }

  void everyBuiltInLooksTheSameInEveryFormat() {
    QStringList names;
    for (const Builtin& each : builtins()) names << each.name.c_str();
    for (const char* format : {"png", "svg", "pdf"})
      QVERIFY(render(names + QStringList{"-o", ".", "--format", format}));
    compareFormats(names);
  }

  void soDoesEveryView() {
    QStringList stems;
    for (const char* line :
         {"lease-pause --view chart", "lease-pause --view map", "queue-both --view matrix", "fanout-27 --view window",
          "retry-reply-lost --view why", "clock-sample --view exhibit",
          "lease-pause --vs fence=writes --legend --numbered --theme dark", "lease-pause --eye B --from 10s --to 20s",
          "herd-waves --view chart --set seeds=3 --theme print"}) {
      stems << "view" + QString::number(stems.size());
      for (const char* format : {".png", ".svg", ".pdf"})
        QVERIFY2(render(QString(line).split(' ') << "-o" << stems.last() + format), line);
      QVERIFY2(
          !contentOf(stems.last() + ".svg").contains("<image") && contentOf(stems.last() + ".svg").contains("<text"),
          line);
    }
    compareFormats(stems);
    QVERIFY(!isOnLinux() || execute("pdftotext", {"view0.pdf", "-"}).out.contains("Stale writes"));
  }

  void figuresAreStableAndReopen() {
    for (const QString format : {"png", "svg"}) {
      for (const char* name : {"first.", "second."})
        QVERIFY(render({"lww-skew", "--set", "latency=7ms", "--view", "window", "-o", name + format}));
      QCOMPARE(contentOf("first." + format), contentOf("second." + format));
      Scenario drawn = with(loaded("lww-skew"), {{"latency", 7ms}});
      dropBuiltinText(drawn);
      QVERIFY(loaded("first." + format) == drawn);
    }
  }

  void sizeScaleAndTransparency() {
    QVERIFY(render({"lease-pause", "--size", "800x450", "--scale", "2", "--transparent", "-o", "big.png"}));
    const QImage image("big.png");
    QCOMPARE(image.size(), QSize(1600, 900));
    QCOMPARE(image.pixelColor(0, 0).alpha(), 0);
  }

  void usersTextStaysText() {
    for (const QString title : {"<b>&\"x\"</b> ]]> {}", "ساعت −380 ms عقب رفت"}) {
      Scenario scenario = loaded("lww-skew");
      scenario.title = title.toStdString();
      put("odd.toml", QByteArray::fromStdString(writeScenario(scenario)));
      for (const char* format : {"png", "svg", "pdf"}) QVERIFY(render({"odd.toml", "-o", QString("odd.") + format}));
      QXmlStreamReader svg(contentOf("odd.svg"));
      QStringList texts;
      while (!svg.atEnd())
        texts << (svg.readNext() == QXmlStreamReader::Characters ? svg.text().toString() : QString());
      QVERIFY(!svg.hasError() && texts.contains(title) && loaded("odd.svg") == scenario);
      compareFormats({"odd"});
    }
  }

  void aFigureIsTheSameWithNoFontInstalled() {
    put("fonts.conf", "<fontconfig></fontconfig>");
    const QStringList noFonts{"FONTCONFIG_FILE=" + QDir().absoluteFilePath("fonts.conf")};
    const QStringList figure{"lease-pause", "--title", "Latin é, Ελληνικά, кириллица, العربية, پچژگ ۱۲۳ ≤ → ✓", "-o"};
    QVERIFY(render(figure + QStringList("usual.png")));
    const Finished bare = execute("faultline", QStringList("render") + figure + QStringList("bare.png"), noFonts);
    QVERIFY2(bare.status == 0, qPrintable(bare.err));
    QCOMPARE(QImage("bare.png"), QImage("usual.png"));
  }

  void aLetterThatNoFontHasIsAnError() {
    // Unicode has had the Adlam script since 2016, but neither our fonts nor those of a bare system have.
    put("fonts.conf", "<fontconfig></fontconfig>");
    const Finished result = execute("faultline", {"render", "lease-pause", "--title", "\U0001E900", "-o", "boxes.png"},
                                    {"FONTCONFIG_FILE=" + QDir().absoluteFilePath("fonts.conf")});
    QVERIFY2(result.status == 2 && result.err.contains("font") && !QFile::exists("boxes.png"), qPrintable(result.err));
  }

  void stepsRevealWithoutShifting() {
    QVERIFY(render({"retry-reply-lost", "--steps", "-o", "step.svg"}) &&
            render({"retry-reply-lost", "--steps", "-o", "steps.pdf"}));
    const QStringList files = QDir().entryList({"step-*.svg"});
    QCOMPARE(files.size(), run(loaded("retry-reply-lost")).events);
    QVERIFY(
        !isOnLinux() ||
        execute("pdfinfo", {"steps.pdf"}).out.contains(QRegularExpression(QString("Pages: +%1\n").arg(files.size()))));
    const QString last = contentOf(files.last());
    QVERIFY(last.contains(">Applied again") && !contentOf(files[3]).contains(">Applied again"));
    for (const QString& file : files) {
      for (const auto& label :
           QRegularExpression("<text[^>]*>(?!At )[^<]{1,24}</text>").globalMatch(QString(contentOf(file))))
        QVERIFY2(last.contains(label.captured()), qPrintable(label.captured()));
    }
  }

  void aGifPlaysOrSweeps() {
    QVERIFY(render({"lease-pause", "-o", "play.gif"}) &&
            render({"lease-pause", "--vary", "fault.1.for=10s:22s:3s", "-o", "sweep.gif"}));
    QVERIFY(contentOf("play.gif").startsWith("GIF89a"));
    NEEDS_LINUX("Qt's reader of GIFs");
    QCOMPARE(QImageReader("sweep.gif").imageCount(), 5);
    QImageReader reader("play.gif");
    const QImage first = reader.read();
    QImage last;
    while (reader.canRead()) last = reader.read();
    QVERIFY(difference(first, last) > kSame);
  }

  void theHandoutWorksInABrowser() {
    NEEDS_LINUX("Chromium on the path");
    Scenario scenario = loaded("lease-pause");
    scenario.title = "</script><b>x</b>";
    put("handout.toml", QByteArray::fromStdString(writeScenario(scenario)));
    QVERIFY(render({"handout.toml", "-o", "handout.html"}));
    QVERIFY(!QString(contentOf("handout.html")).contains(QRegularExpression("(src|href)=")));
    put("driven.html", contentOf("handout.html") + R"(<script>
      document.body.style.width = "336px";
      const seen = [element("title").textContent, element("headline").textContent];
      document.querySelectorAll("input[type=radio]")[1].click();
      seen.push(element("headline").textContent);
      element("slider").value = 0;
      element("slider").dispatchEvent(new Event("input"));
      seen.push(element("headline").textContent);
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
      seen.push(element("caption").textContent, document.body.scrollWidth <= 360 ? "fits" : "spills", element("picture").firstChild.tagName);
      document.documentElement.textContent = seen.join("|");
    </script>)");
    const QStringList seen = chromium({"--dump-dom"}, "driven.html").out.split('|');
    const QStringList expected{
        "&lt;/script&gt;&lt;b&gt;x", "Stale write", "Fenced", "Every write landed", "A starts", "fits", "svg"};
    QCOMPARE(seen.size(), expected.size());
    for (qsizetype i = 0; i < seen.size(); ++i) QVERIFY2(seen[i].contains(expected[i]), qPrintable(seen[i]));
  }
};

FAULTLINE_TEST_MAIN(ExportTest)
#include "export_test.moc"
