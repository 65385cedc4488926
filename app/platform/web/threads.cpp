#include "app/platform/threads.h"

#include <QPointer>
#include <deque>

#include "app/platform/event_loop_driver.h"
#include "app/platform/web/bridge.h"

namespace faultline::platform {
namespace {

/// Qt's timers would leave half of the time idle, since a browser makes each wait at least 4 ms.
void callInOwnTask(QObject& owner, std::function<void()> function) {
  static std::deque<std::pair<QPointer<QObject>, std::function<void()>>> waiting;
  waiting.emplace_back(&owner, std::move(function));
  answerPage("turn", [](const QVariantList&) {
    const auto [nextOwner, next] = std::move(waiting.front());
    waiting.pop_front();
    if (nextOwner) next();
    return QVariant();
  });
  askPage("requestTurn");
}

}  // namespace

unsigned backgroundThreads() { return 0; }

std::unique_ptr<StepDriver> makeStepDriver() { return std::make_unique<EventLoopDriver>(callInOwnTask); }

void releaseInBackground(std::shared_ptr<const void> large) { large.reset(); }

}  // namespace faultline::platform
