#pragma once

#include <cstdint>
#include <vector>

#include "model/base/time.h"

namespace faultline {

/// Counts, or peaks, over time in bounded memory: when a run outgrows the bins, each pair becomes one.
class Histogram {
 public:
  enum class Keeps : std::uint8_t { Sum, Peak };

  explicit Histogram(Duration binWidth = 1us, Keeps keeps = Keeps::Sum, TrueTime start = {},
                     std::int64_t mostBins = 2048)
      : start_(start), width_(binWidth), mostBins_(mostBins), keeps_(keeps) {}

  /// Times must not go back, or lie before the start.
  void add(TrueTime time, double amount = 1) {
    if (time >= end_) extendTo(time);
    bins_.back() = combine(bins_.back(), amount);
  }

  /// Adds empty bins until one holds `time`.
  void extendTo(TrueTime time) {
    while ((time - start_) / width_ >= mostBins_) halve();
    bins_.resize(std::max(bins_.size(), static_cast<std::size_t>((time - start_) / width_ + 1)));
    end_ = start_ + width_ * std::ssize(bins_);
  }

  const std::vector<double>& bins() const { return bins_; }
  Duration binWidth() const { return width_; }
  TrueTime startOf(std::ptrdiff_t bin) const { return start_ + width_ * bin; }

 private:
  double combine(double a, double b) const { return keeps_ == Keeps::Sum ? a + b : std::max(a, b); }

  void halve() {
    bins_.resize(bins_.size() + bins_.size() % 2);
    for (std::size_t i = 0; i < bins_.size() / 2; ++i) bins_[i] = combine(bins_[2 * i], bins_[2 * i + 1]);
    bins_.resize(bins_.size() / 2);
    width_ *= 2;
  }

  TrueTime start_;
  TrueTime end_{};
  Duration width_;
  std::int64_t mostBins_;
  Keeps keeps_;
  std::vector<double> bins_;
};

}  // namespace faultline
