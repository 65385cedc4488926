#include "app/platform/watching.h"

#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QTimer>

namespace faultline::platform {
namespace {

/// An editor may save in several writes, so it is given this long to finish.
constexpr std::chrono::milliseconds kSettling{150};

/// Many editors save by replacing the file, which ends a watch on it. So its folder is watched too, for its return.
class FileWatch final : public QObject {
 public:
  FileWatch(const QString& path, std::function<void()> changed) : path_(path) {
    settling_.setSingleShot(true);
    settling_.setInterval(kSettling);
    connect(&settling_, &QTimer::timeout, this, [this, changed = std::move(changed)] {
      resumeWatching();
      if (QFileInfo::exists(path_)) changed();
    });
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settling_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
      if (resumeWatching()) settling_.start();
    });
    watcher_.addPaths({path, QFileInfo(path).absolutePath()});
  }

 private:
  /// Returns whether the file had been lost from sight, and is back.
  bool resumeWatching() { return watcher_.files().isEmpty() && QFileInfo::exists(path_) && watcher_.addPath(path_); }

  QString path_;
  QFileSystemWatcher watcher_;
  QTimer settling_;
};

}  // namespace

std::unique_ptr<QObject> watchFile(const QString& path, std::function<void()> changed) {
  return std::make_unique<FileWatch>(path, std::move(changed));
}

}  // namespace faultline::platform
