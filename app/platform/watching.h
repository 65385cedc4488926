#pragma once

#include <QObject>
#include <functional>
#include <memory>

namespace faultline::platform {

/// Calls `changed` shortly after something has written to the file, for as long as the result is kept.
std::unique_ptr<QObject> watchFile(const QString& path, std::function<void()> changed);

}  // namespace faultline::platform
