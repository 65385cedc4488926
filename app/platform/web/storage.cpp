#include "app/platform/storage.h"

#include <QDataStream>
#include <QFileInfo>

#include "app/platform/web/bridge.h"
#include "app/platform/web/kept_files.h"

namespace faultline::platform {
namespace {

/// Fixed, so that a newer page reads what an older one stored.
constexpr QDataStream::Version kEncoding = QDataStream::Qt_6_4;

/// Each visit to the page has a key of its own to store its copy under.
class UnsavedInBrowser final : public UnsavedCopy {
 public:
  void write(const QByteArray& content) override { askPage("store", {key_, QString::fromUtf8(content)}); }

  void remove() override { askPage("forget", {key_}); }

  void adopt(const QString& abandoned) override {
    const QByteArray content = readAbandonedCopy(abandoned);
    discardAbandonedCopy(abandoned);
    write(content);
  }

 private:
  QString key_ = askPage("keyForUnsavedWork").toString();
};

bool isExport(const QString& path) {
  return QStringList{"png", "svg", "pdf", "gif", "html"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

}  // namespace

QVariant setting(const QString& key) {
  const QByteArray bytes = QByteArray::fromBase64(askPage("recall", {key}).toString().toLatin1());
  QDataStream stream(bytes);
  stream.setVersion(kEncoding);
  QVariant value;
  if (!bytes.isEmpty()) stream >> value;
  return value;
}

void setSetting(const QString& key, const QVariant& value) {
  QByteArray bytes;
  QDataStream stream(&bytes, QIODevice::WriteOnly);
  stream.setVersion(kEncoding);
  stream << value;
  askPage("store", {key, QString::fromLatin1(bytes.toBase64())});
}

void removeSetting(const QString& key) { askPage("forget", {key}); }

std::optional<QString> writeUserFile(const QString& path, const QByteArray& content) {
  if (!isExport(path)) keepFile(path, content);
  askPage("download", {lastingPath(path), content});
  return std::nullopt;
}

QString lastingPath(const QString& path) { return QFileInfo(path).fileName(); }

std::unique_ptr<UnsavedCopy> makeUnsavedCopy() { return std::make_unique<UnsavedInBrowser>(); }

QString abandonedCopy() { return askPage("abandonedWork").toString(); }

QByteArray readAbandonedCopy(const QString& abandoned) { return askPage("recall", {abandoned}).toString().toUtf8(); }

// Saving is a download here, so it never replaces anything.
bool hasChangedSince(const QString& /*path*/, const QString& /*abandoned*/) { return false; }

void discardAbandonedCopy(const QString& abandoned) { askPage("forget", {abandoned}); }

}  // namespace faultline::platform
