#include "app/platform/time_server.h"

#include <QHostInfo>
#include <QNetworkDatagram>
#include <QNetworkInterface>
#include <QRandomGenerator>
#include <QTimer>
#include <QUdpSocket>
#include <QUrl>

namespace faultline::platform {
namespace {

constexpr quint16 kNtpPort = 123;
constexpr auto kPatience = 2s;
constexpr qsizetype kMostAddressesTried = 3;

bool isThisMachine(const QHostAddress& address) {
  return address.isLoopback() || address == QHostAddress::AnyIPv4 || address == QHostAddress::AnyIPv6 ||
         QNetworkInterface::allAddresses().contains(address);
}

/// Sends one request in each turn, and keeps the reply with the least delay.
class Measuring final : public QObject {
 public:
  Measuring(int samples, OnMeasured done) : samples_(samples), done_(std::move(done)) {
    turn_.setSingleShot(true);
    turn_.setTimerType(Qt::PreciseTimer);
    connect(&turn_, &QTimer::timeout, this, &Measuring::endTurn);
    rest_.setSingleShot(true);
    rest_.setTimerType(Qt::PreciseTimer);
    connect(&rest_, &QTimer::timeout, this, &Measuring::ask);
    connect(&socket_, &QUdpSocket::readyRead, this, &Measuring::receive);
  }

  void start(const QString& server) {
    const bool isBareIpv6 = server.count(':') > 1 && !server.startsWith('[');
    QUrl url;
    url.setAuthority(isBareIpv6 ? "[" + server + "]" : server, QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty() || url.port() == 0 || !url.userInfo().isEmpty())
      return finish(text("write the server as HOST or HOST:PORT, with a port from 1 to 65535"));
    port_ = static_cast<quint16>(url.port(kNtpPort));

    const QHostAddress literal(url.host());
    if (!literal.isNull()) return askFirstOf({literal});
    QHostInfo::lookupHost(url.host(), this, [this](const QHostInfo& host) { askFirstOf(host.addresses()); });
  }

 private:
  void askFirstOf(const QList<QHostAddress>& addresses) {
    if (addresses.isEmpty()) return finish(text("unknown host; check its spelling"));
    addresses_ = addresses.mid(0, kMostAddressesTried);
    ask();
  }

  void ask() {
    socket_.abort();
    socket_.connectToHost(addresses_.front(), port_);
    isAnswered_ = false;
    strayPacket_ = {};
    silence_ = text("no answer within {}; check the name and port, and that UDP is not blocked", kPatience);
    nonce_ = QRandomGenerator::system()->generate64() | 1;
    const auto request = sntpRequest(nonce_);
    turn_.start(kPatience);
    sentAt_ = WallTime{std::chrono::duration_cast<Duration>(std::chrono::system_clock::now().time_since_epoch())};
    stopwatchAtSend_ = std::chrono::steady_clock::now();
    if (socket_.write(reinterpret_cast<const char*>(request.data()), request.size()) >= 0) return;
    silence_ = text("cannot reach it: {}", socket_.errorString().toStdString());
    turn_.start(0);
  }

  void receive() {
    // Timed on the monotonic clock, so that a step of ours cannot spoil the sample.
    const WallTime returned = sentAt_ + (std::chrono::steady_clock::now() - stopwatchAtSend_);
    const QNetworkDatagram datagram = socket_.receiveDatagram();
    if (!datagram.isValid() || isAnswered_) return;
    const QByteArray bytes = datagram.data();
    const std::span packet(reinterpret_cast<const std::uint8_t*>(bytes.constData()),
                           static_cast<std::size_t>(bytes.size()));
    // A stray packet need not be the last word, but the server's own refusal is.
    if (const Parsed<bool> answers = answersRequest(packet, nonce_); !answers) {
      strayPacket_ = answers.error();
      return;
    }
    const Parsed<SntpReply> reply = readSntpReply(packet, nonce_, sentAt_, returned);
    if (!reply) return finish(reply.error());
    isAnswered_ = true;
    hasEverAnswered_ = true;
    if (reply->isUsable()) keep(*reply);
    if (turnsTaken_ + 1 == samples_) finishWithTheBest();
  }

  void keep(const SntpReply& reply) {
    const QHostAddress& address = addresses_.front();
    if (!measured_)
      measured_ = {.best = reply, .samples = 0, .address = address.toString(), .sameHost = isThisMachine(address)};
    ++measured_->samples;
    if (reply.sample.delay() < measured_->best.sample.delay()) measured_->best = reply;
  }

  void endTurn() {
    if (!isAnswered_ && !strayPacket_.empty()) return finish(strayPacket_);
    if (!hasEverAnswered_ && addresses_.size() > 1) {
      addresses_.removeFirst();
      return ask();
    }
    ++turnsTaken_;
    // One request may be lost, but two with no answer at all mean that nobody is there.
    if (!hasEverAnswered_ && turnsTaken_ == std::min(samples_, 2)) return finish(silence_);
    if (turnsTaken_ == samples_) return finishWithTheBest();
    socket_.abort();
    rest_.start(spacingAfter(turnsTaken_) - kPatience);
  }

  void finishWithTheBest() {
    if (measured_) return finish(*measured_);
    finish(text(
        "the timestamps give a negative delay, which is impossible: a clock moved, or the server mixes two clocks"));
  }

  void finish(const Parsed<Measurement>& result) {
    turn_.stop();
    socket_.abort();
    QTimer::singleShot(0, this, [this, result] { done_(result); });
  }

  int samples_;
  OnMeasured done_;
  QList<QHostAddress> addresses_;
  quint16 port_ = kNtpPort;
  int turnsTaken_ = 0;
  bool hasEverAnswered_ = false;
  std::optional<Measurement> measured_;
  QTimer rest_;

  // The present turn.
  QTimer turn_;
  QUdpSocket socket_;
  std::uint64_t nonce_ = 0;
  WallTime sentAt_;
  std::chrono::steady_clock::time_point stopwatchAtSend_;
  bool isAnswered_ = false;
  Text silence_;
  Text strayPacket_;
};

}  // namespace

std::unique_ptr<QObject> measureSkew(const QString& server, int samples, OnMeasured done) {
  auto measuring = std::make_unique<Measuring>(samples, std::move(done));
  measuring->start(server.trimmed());
  return measuring;
}

}  // namespace faultline::platform
