#pragma once

#include <functional>

#include "model/base/resumable.h"

namespace faultline {

using StartItem = std::function<Resumable<>(std::size_t index)>;

/// Does items 0 to `count` − 1, which are begun in that order, on up to `threads` threads.
/// With one, a step is a step of one item, and no thread is made. With more, each step lasts some milliseconds, and
/// its threads have ended when it does.
Resumable<> forEachInParallel(std::size_t count, unsigned threads, const StartItem& start);

}  // namespace faultline
