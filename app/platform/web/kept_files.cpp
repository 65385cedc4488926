#include "app/platform/web/kept_files.h"

#include <QCoreApplication>
#include <QDir>
#include <QFile>
#include <QRegularExpression>
#include <QTimer>

#include "app/files.h"
#include "app/platform/storage.h"

namespace faultline::platform {
namespace {

constexpr const char* kNewestFirst = "kept_files";
/// A browser gives a site about five million characters, and progress in lessons needs room too.
constexpr qint64 kMostStoredBytes = 1'500'000;

QString settingFor(const QString& name) { return "files/" + name; }

void store(const QString& name, const QByteArray& content) {
  QStringList names = setting(kNewestFirst).toStringList();
  names.removeAll(name);
  names.prepend(name);
  QStringList stored;
  qint64 room = kMostStoredBytes;
  for (const QString& each : names) {
    const qint64 size = QFileInfo(each).size();
    if (size <= room) {
      room -= size;
      stored << each;
    } else {
      removeSetting(settingFor(each));
    }
  }
  if (stored.contains(name)) setSetting(settingFor(name), content);
  setSetting(kNewestFirst, stored);
}

}  // namespace

QString plainFileName(const QString& typed) {
  static const QRegularExpression unsafe(R"([/\\:\x00-\x1f]|^\.+)");
  constexpr qsizetype kMostLetters = 120;
  const QString name = typed.trimmed().right(kMostLetters).replace(unsafe, "-");
  return name.isEmpty() ? "untitled" : name;
}

void restoreKeptFiles() {
  QDir::root().mkdir("files");
  QDir::setCurrent("/files");
  for (const QString& name : setting(kNewestFirst).toStringList()) {
    if (const QVariant content = setting(settingFor(name)); content.isValid())
      keepFileUntilReload(name, content.toByteArray());
  }
}

QString keepFileUntilReload(const QString& name, const QByteArray& content) {
  QFile file(plainFileName(name));
  if (file.open(QIODevice::WriteOnly)) file.write(content);
  return file.fileName();
}

void keepFile(const QString& name, const QByteArray& content) { store(keepFileUntilReload(name, content), content); }

void receiveFile(const QString& name, const QByteArray& content, const std::function<void(const QString&)>& use) {
  QFile old(plainFileName(name));
  const std::optional<QByteArray> before = old.open(QIODevice::ReadOnly) ? std::optional(old.readAll()) : std::nullopt;
  const QString kept = keepFileUntilReload(name, content);
  use(kept);
  // In a task of its own, since a large file takes a while to read.
  constexpr std::chrono::milliseconds kAfterItIsShown{20};
  QTimer::singleShot(kAfterItIsShown, qApp, [kept, content, before] {
    if (Diagnostics errors; load(kept, errors)) {
      store(kept, content);
    } else if (before) {
      keepFileUntilReload(kept, *before);
    }
  });
}

}  // namespace faultline::platform
