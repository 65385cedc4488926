// Against a real chronyd and against scripted servers, all started here on the loopback address.
#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>
#include <QLineEdit>
#include <QNetworkDatagram>
#include <QProcess>
#include <QTemporaryDir>
#include <QUdpSocket>
#include <QtEndian>

#include "app/skew/measurement.h"
#include "app/skew/skew_dialog.h"
#include "tests/support/driver.h"

using namespace faultline;
using namespace faultline::test;

namespace {

QString addressOf(const QUdpSocket& socket) { return "127.0.0.1:" + QString::number(socket.localPort()); }

/// chronyd with a false clock. With -x it never touches the real one.
class Chrony {
 public:
  explicit Chrony(const QString& offset) {
    QUdpSocket spare;
    spare.bind(QHostAddress::LocalHost);
    address = addressOf(spare);
    spare.close();
    put(folder_.filePath("conf"), QString("port %1\nbindaddress 127.0.0.1\nlocal stratum 8\nallow 127.0.0.1\ncmdport "
                                          "0\nbindcmdaddress /\npidfile %2\n")
                                      .arg(address.section(':', 1), folder_.filePath("pid"))
                                      .toUtf8());
    QProcessEnvironment environment;
    environment.insert("LD_PRELOAD", execute("faketime", {"now", "printenv", "LD_PRELOAD"}).out.trimmed());
    environment.insert("FAKETIME", offset);
    process_.setProcessEnvironment(environment);
    process_.start(SOURCE_DIR "/build/tools/usr/sbin/chronyd",
                   {"-4", "-x", "-d", "-U", "-t", "120", "-u", execute("id", {"-un"}).out.trimmed(), "-f",
                    folder_.filePath("conf")});
    isUp = QTest::qWaitFor(
        [this] { return !execute("faultline", {"skew", address, "--samples", "1"}).err.contains("no answer"); },
        15'000);
  }
  ~Chrony() {
    process_.terminate();
    process_.waitForFinished();
  }

  QString address;
  bool isUp = false;

 private:
  QTemporaryDir folder_;
  QProcess process_;
};

/// A sound reply from a server whose clock is `ahead` of ours, which is at `now`.
QByteArray replyTo(const QByteArray& request, std::chrono::seconds now, std::chrono::seconds ahead) {
  QByteArray reply(48, 0);
  reply[0] = 0x24;
  reply[1] = 2;
  reply[3] = -20;  // it ticks every microsecond
  reply.replace(24, 8, request.mid(40, 8));
  for (const int offset : {32, 40})
    qToBigEndian(static_cast<quint32>((now + ahead).count() + 2'208'988'800), reply.data() + offset);
  return reply;
}

}  // namespace

class SkewTest : public QObject {
  Q_OBJECT
 private slots:
  void measuresARealServer() {
    NEEDS_LINUX("chronyd");
    const Chrony server("+5");
    QVERIFY2(server.isUp, "chronyd did not start; ./dev test unpacks it");
    QElapsedTimer spacing;
    spacing.start();
    const QJsonObject result =
        QJsonDocument::fromJson(execute("faultline", {"skew", server.address, "--samples", "2", "--json"}).out.toUtf8())
            .object();
    QVERIFY(spacing.elapsed() >= 1900);
    QVERIFY(std::abs(result["offset_ms"].toDouble() - 5000) <= result["uncertainty_ms"].toDouble() + 0.01);
    QVERIFY(result["samples"] == 2 && result["same_host"] == true && result["label"] == "MEASURED");

    Driver driver("clock-sample");
    driver.click("real skew");
    auto* field = driver.find<SkewDialog>().findChild<QLineEdit*>();
    QVERIFY(field->text().isEmpty());
    QTest::keyClicks(field, server.address);
    QTest::keyClick(field, Qt::Key_Return);
    QTRY_VERIFY_WITH_TIMEOUT(driver.find<QLabel>("report").text().contains("nothing about skew between hosts"), 20'000);
    driver.click("use");
    QVERIFY(std::chrono::abs(driver.scenario().faults.at(0).by - 5s) < 500ms);
    QCOMPARE(driver.verdict("no_lost_write"), "violated");
  }

  void aNegativeDelayGivesNoNumber() {
    NEEDS_LINUX("chronyd");
    // This close to the truth, chronyd takes its receive time from the kernel and its transmit time from the false
    // clock.
    const Chrony server("+0.5");
    QVERIFY(server.isUp);
    const Finished result = execute("faultline", {"skew", server.address, "--samples", "1"});
    QVERIFY2(result.status == 2 && result.out.isEmpty() && result.err.contains("negative delay"),
             qPrintable(result.out + result.err));
  }

  void aBadReplyGivesItsCause() {
    using Spoil = std::function<void(QByteArray&)>;
    for (const auto& [spoil, cause] : std::initializer_list<std::pair<Spoil, const char*>>{
             {[](QByteArray& reply) { reply.clear(); }, "no answer"},
             {[](QByteArray& reply) { reply.chop(1); }, "too short"},
             {[](QByteArray& reply) { reply[30] = static_cast<char>(~reply[30]); }, "does not match"},
             {[](QByteArray& reply) { reply.replace(1, 1, QByteArray(1, 0)).replace(12, 4, "RATE"); },
              "kiss-of-death (RATE)"},
             {[](QByteArray& reply) { reply[0] = static_cast<char>(0xe4); }, "unsynchronised"},
             {[](QByteArray& reply) { reply[1] = 16; }, "unsynchronised"},
             {[](QByteArray& reply) { reply.replace(1, 1, QByteArray(1, 0)).replace(12, 4, "DENY"); },
              "refuses to serve"},
             {[](QByteArray& reply) { reply.replace(1, 1, QByteArray(1, 0)).replace(12, 4, "STEP"); },
              "stepped its clock"},
             {[](QByteArray& reply) { reply[9] = 17; }, "root dispersion"},
             {[](QByteArray& reply) { reply.replace(40, 8, QByteArray(8, 0)); }, "empty timestamp"}}) {
      QUdpSocket server;
      QVERIFY(server.bind(QHostAddress::LocalHost));
      QProcess client;
      client.start(BUILD_DIR "/faultline", {"skew", addressOf(server), "--samples", "1"});
      QVERIFY(server.waitForReadyRead());
      const QNetworkDatagram request = server.receiveDatagram();
      QByteArray reply = replyTo(request.data(), std::chrono::seconds(QDateTime::currentSecsSinceEpoch()), 0s);
      spoil(reply);
      if (!reply.isEmpty()) server.writeDatagram(request.makeReply(reply));
      QVERIFY(client.waitForFinished());
      QVERIFY2(client.exitCode() == 2 && client.readAllStandardOutput().isEmpty() &&
                   client.readAllStandardError().contains(cause),
               cause);
    }
  }

  void aGoodSampleOutlivesOneWithANegativeDelay() {
    QUdpSocket server;
    QVERIFY(server.bind(QHostAddress::LocalHost));
    QProcess client;
    client.start(BUILD_DIR "/faultline", {"skew", addressOf(server), "--samples", "2", "--json"});
    for (const bool isSpoilt : {false, true}) {
      QVERIFY(server.waitForReadyRead());
      const QNetworkDatagram request = server.receiveDatagram();
      const std::chrono::seconds now(QDateTime::currentSecsSinceEpoch());
      QByteArray reply = replyTo(request.data(), now, 0s);
      if (isSpoilt) reply.replace(40, 8, replyTo(request.data(), now, 60s).mid(40, 8));
      server.writeDatagram(request.makeReply(reply));
    }
    QVERIFY(client.waitForFinished());
    const QJsonObject result = QJsonDocument::fromJson(client.readAllStandardOutput()).object();
    QVERIFY(client.exitCode() == 0 && result["samples"] == 1 && std::abs(result["offset_ms"].toDouble()) < 5000);
  }

  void aCoarseServerClockWidensTheInterval() {
    const auto now = 1'800'000'000s;
    const auto request = sntpRequest(7);
    QByteArray reply = replyTo(QByteArray(reinterpret_cast<const char*>(request.data()), request.size()), now, 0s);
    reply[3] = -6;
    // The same clock as ours, whose last tick was 7 ms ago.
    const auto read = readSntpReply({reinterpret_cast<const std::uint8_t*>(reply.data()), kSntpBytes}, 7,
                                    WallTime{now + 7ms}, WallTime{now + 7200us});
    QVERIFY(read && read->uncertainty() == 15'625us + 100us);
    QVERIFY(std::chrono::abs(read->sample.offset()) <= read->uncertainty());
  }

  void onlyTheFirstEightRequestsComeInABurst() { QVERIFY(spacingAfter(7) == 2s && spacingAfter(8) == 16s); }

  void timestampsWrapIn2036() {
    const auto now = 2'085'978'490s;  // six seconds before
    const auto request = sntpRequest(7);
    const QByteArray reply =
        replyTo(QByteArray(reinterpret_cast<const char*>(request.data()), request.size()), now, 20s);
    const auto read = readSntpReply({reinterpret_cast<const std::uint8_t*>(reply.data()), kSntpBytes}, 7, WallTime{now},
                                    WallTime{now + 2s});
    QVERIFY(read && read->sample.offset() == 19s && read->sample.uncertainty() == 1s);
  }
};

FAULTLINE_TEST_MAIN(SkewTest)
#include "skew_test.moc"
