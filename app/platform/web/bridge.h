#pragma once

#include <QVariantList>
#include <functional>

namespace faultline::platform {

// The only way between this program and the script of its page, `resources/page/browser.js`. Values that cross are
// text, numbers, booleans, bytes and lists of those.

/// Calls a function of that script, and returns its result.
QVariant askPage(const char* function, const QVariantList& arguments = {});

/// The handler runs at once when the page reports this event, and the page gets its result. It replaces any other.
void answerPage(const char* event, std::function<QVariant(const QVariantList&)> handler);
/// The handler runs soon afterwards, from Qt's event loop, as that of a click would.
void listenToPage(const char* event, std::function<void(const QVariantList&)> handler);

}  // namespace faultline::platform
