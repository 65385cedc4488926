#pragma once

#include <QVariant>
#include <memory>
#include <optional>

namespace faultline::platform {

// What is remembered from one sitting to the next. A key that was never set gives an invalid QVariant.
QVariant setting(const QString& key);
void setSetting(const QString& key, const QVariant& value);
void removeSetting(const QString& key);

/// Gives the user a file. It is all or nothing: on failure the old file is whole, and the result says why.
std::optional<QString> writeUserFile(const QString& path, const QByteArray& content);

/// What to call a file so that it is found again later: its whole path or, in a browser, just its name.
QString lastingPath(const QString& path);

/// Where one window keeps a copy of its unsaved work. The copy is removed with this object, so one is left behind only
/// by a crash, or by leaving the web page. Any thread may use it.
class UnsavedCopy {
 public:
  virtual ~UnsavedCopy() = default;
  virtual void write(const QByteArray& content) = 0;
  virtual void remove() = 0;
  /// Takes over a copy that was left behind.
  virtual void adopt(const QString& abandoned) = 0;
};

std::unique_ptr<UnsavedCopy> makeUnsavedCopy();
/// Names the newest copy whose window is no longer running. It is empty if there is none.
QString abandonedCopy();
QByteArray readAbandonedCopy(const QString& abandoned);
bool hasChangedSince(const QString& path, const QString& abandoned);
void discardAbandonedCopy(const QString& abandoned);

}  // namespace faultline::platform
