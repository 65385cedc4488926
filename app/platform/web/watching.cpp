#include "app/platform/watching.h"

namespace faultline::platform {

// The page has only its own copy of a file, which nothing else writes to.
std::unique_ptr<QObject> watchFile(const QString&,
                                   std::function<void()>) {  // NOLINT(performance-unnecessary-value-param)
  return nullptr;
}

}  // namespace faultline::platform
