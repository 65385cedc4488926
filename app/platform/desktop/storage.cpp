#include "app/platform/storage.h"
#include "views/words.h"

#include <QDir>
#include <QLockFile>
#include <QSaveFile>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>
#include <mutex>

namespace faultline::platform {
namespace {

QDir folderOfCopies() { return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved"; }

QString lockPathOf(const QString& copy) { return copy + ".lock"; }

/// A file, with a lock file beside it that tells other windows whether its owner is still running.
class UnsavedFile final : public UnsavedCopy {
 public:
  ~UnsavedFile() override { QFile::remove(path_); }

  void write(const QByteArray& content) override {
    const std::scoped_lock guard(mutex_);
    if (claim()) writeUserFile(path_, content);
  }

  void remove() override {
    const std::scoped_lock guard(mutex_);
    QFile::remove(path_);
  }

  void adopt(const QString& abandoned) override {
    const std::scoped_lock guard(mutex_);
    claim();
    QFile::remove(path_);
    QFile::rename(abandoned, path_);
  }

 private:
  bool claim() { return lock_.isLocked() || (folderOfCopies().mkpath(".") && lock_.tryLock()); }

  QString path_ = folderOfCopies().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".toml");
  QLockFile lock_{lockPathOf(path_)};
  std::mutex mutex_;
};

}  // namespace

QVariant setting(const QString& key) { return QSettings().value(key); }
void setSetting(const QString& key, const QVariant& value) { QSettings().setValue(key, value); }
void removeSetting(const QString& key) { QSettings().remove(key); }

std::optional<QString> writeUserFile(const QString& path, const QByteArray& content) {
  // The new file takes the place of the old, which would destroy a pipe or a device.
  if (const QFileInfo old(path); old.exists() && !old.isFile())
    return translated("it is a folder, a pipe or a device, and not an ordinary file");
  QSaveFile file(path);
  if (file.open(QIODevice::WriteOnly) && file.write(content) == content.size() && file.flush() && file.commit())
    return std::nullopt;
  return file.errorString();
}

QString lastingPath(const QString& path) { return QFileInfo(path).absoluteFilePath(); }

std::unique_ptr<UnsavedCopy> makeUnsavedCopy() { return std::make_unique<UnsavedFile>(); }

QString abandonedCopy() {
  for (const QFileInfo& copy : folderOfCopies().entryInfoList({"*.toml"}, QDir::Files, QDir::Time)) {
    QLockFile owner(lockPathOf(copy.filePath()));
    owner.setStaleLockTime(0);  // only a dead owner's lock is stale, however old
    if (owner.tryLock()) return copy.filePath();
  }
  return {};
}

QByteArray readAbandonedCopy(const QString& abandoned) {
  QFile file(abandoned);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

bool hasChangedSince(const QString& path, const QString& abandoned) {
  return QFileInfo(path).lastModified() > QFileInfo(abandoned).lastModified();
}

void discardAbandonedCopy(const QString& abandoned) { QFile::remove(abandoned); }

}  // namespace faultline::platform
