#include "model/run/job.h"

#include <thread>

namespace faultline {

void parallelFor(std::size_t count, const Job& job, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto drain = [&] {
    for (std::size_t index = next++; index < count && !job.cancelled; index = next++) work(index);
  };
  const std::size_t threads =
      std::min<std::size_t>(count, job.threads != 0 ? job.threads : std::thread::hardware_concurrency());
  std::vector<std::thread> helpers;
  for (std::size_t i = 1; i < threads; ++i) helpers.emplace_back(drain);
  drain();
  for (std::thread& helper : helpers) helper.join();
}

}  // namespace faultline
