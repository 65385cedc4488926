#include "model/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <vector>

namespace faultline {
namespace {

using Stopwatch = std::chrono::steady_clock;
/// Long enough that starting the threads costs next to nothing, and short enough that cancelling seems instant.
constexpr std::chrono::milliseconds kStepLength{20};

/// Hands out items to the threads, each of which has at most one in hand.
class ItemQueue {
 public:
  using InHand = std::optional<Resumable<>>;

  ItemQueue(std::size_t count, const StartItem& start) : count_(count), start_(start) {}

  bool isEmpty() const { return next_ >= count_; }

  /// Advances the item in hand, or else the next one. Returns false if there is none.
  bool advance(InHand& item) {
    if (!item) {
      const std::size_t index = next_++;
      if (index >= count_) return false;
      item.emplace(start_(index));
    }
    if (item->advance()) item.reset();
    return true;
  }

  void advanceUntil(Stopwatch::time_point deadline, InHand& item) {
    while (advance(item) && Stopwatch::now() < deadline) {
    }
  }

 private:
  std::size_t count_;
  const StartItem& start_;
  std::atomic<std::size_t> next_ = 0;
};

void advanceTogether(ItemQueue& queue, std::vector<ItemQueue::InHand>& hands) {
  const Stopwatch::time_point deadline = Stopwatch::now() + kStepLength;
  std::vector<std::future<void>> helpers;
  for (std::size_t i = 1; i < hands.size(); ++i) {
    helpers.push_back(std::async(std::launch::async, [&, i] { queue.advanceUntil(deadline, hands[i]); }));
  }
  queue.advanceUntil(deadline, hands.front());
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace

Resumable<> forEachInParallel(std::size_t count, unsigned threads, const StartItem& start) {
  ItemQueue queue(count, start);
  if (threads <= 1 || count <= 1) {
    ItemQueue::InHand item;
    while (queue.advance(item)) co_await kEndOfStep;
    co_return;
  }

  std::vector<ItemQueue::InHand> hands(std::min<std::size_t>(count, threads));
  const auto holdsAnItem = [](const ItemQueue::InHand& hand) { return hand.has_value(); };
  while (!queue.isEmpty() || std::ranges::any_of(hands, holdsAnItem)) {
    advanceTogether(queue, hands);
    co_await kEndOfStep;
  }
}

}  // namespace faultline
