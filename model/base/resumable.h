#pragma once

#include <cassert>
#include <coroutine>
#include <optional>
#include <utility>

namespace faultline {

/// Long work that goes forward in short steps, so that whoever drives it can draw, report or give up between them.
class SteppedWork {
 public:
  virtual ~SteppedWork() = default;
  /// Does one step, which takes a bounded time. Returns whether the work is now done.
  virtual bool advance() = 0;
};

/// `co_await kEndOfStep;` hands control back to whoever drives the work.
inline constexpr std::suspend_always kEndOfStep;

namespace detail {

template <class T>
struct ResultHolder {
  std::optional<T> result;
  void return_value(T value) { result.emplace(std::move(value)); }
  T take() { return std::move(*result); }
};

template <>
struct ResultHolder<void> {
  void return_void() {}
  void take() {}
};

}  // namespace detail

/// SteppedWork written as an ordinary function: a coroutine that gives a T. It starts at its first `advance`, and
/// destroying it cancels it. Inside one, `co_await other(…)` makes the other's steps part of this one's.
///
/// What it takes by reference must outlive it. A statement with `co_await` must hold no braces, lambda or `?:`, since
/// GCC 12 destroys such temporaries twice; give them a name first. `conventions_test` checks this.
template <class T = void>
class [[nodiscard]] Resumable final : public SteppedWork {
 public:
  struct promise_type : detail::ResultHolder<T> {
    /// What the coroutine is waiting for, if anything.
    SteppedWork* awaited = nullptr;

    Resumable get_return_object() { return Resumable(Coroutine::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void unhandled_exception() { throw; }
  };

  Resumable(Resumable&& other) noexcept : coroutine_(std::exchange(other.coroutine_, {})) {}
  Resumable& operator=(Resumable&&) = delete;
  ~Resumable() override {
    if (coroutine_) coroutine_.destroy();
  }

  bool advance() override {
    SteppedWork*& awaited = coroutine_.promise().awaited;
    if (awaited && !awaited->advance()) return false;
    awaited = nullptr;
    coroutine_.resume();
    return coroutine_.done();
  }

  /// Once it is done, and only once.
  T takeResult() {
    assert(coroutine_.done());
    return coroutine_.promise().take();
  }

  // These three let another Resumable `co_await` this one.
  bool await_ready() const { return false; }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> waiting) {
    waiting.promise().awaited = this;
  }
  T await_resume() { return takeResult(); }

 private:
  using Coroutine = std::coroutine_handle<promise_type>;
  explicit Resumable(Coroutine coroutine) : coroutine_(coroutine) {}

  Coroutine coroutine_;
};

/// Does all of the work now. On the interface's thread, this is only for work that is known to fit in a frame.
template <class T>
T allAtOnce(Resumable<T> work) {
  while (!work.advance()) {
  }
  return work.takeResult();
}

}  // namespace faultline
