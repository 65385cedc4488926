#pragma once

#include "model/scenario/lab.h"

namespace faultline {

/// A retry budget: a bucket of tokens, which starts full.
class Budget {
 public:
  enum class Rule : std::uint8_t { None, Ratio, Grpc };

  static constexpr std::array kRules{Named{Rule::None, "none", "None"}, Named{Rule::Ratio, "ratio", "Ratio"},
                                     Named{Rule::Grpc, "grpc", "gRPC"}};

  static std::vector<Field> fields() {
    return {
        choice("budget", "Retry budget",
               "Ratio earns tokens on first attempts, and spends them on retries. The gRPC rule borrows that library's "
               "arithmetic: successes earn tokens, and failures spend them.",
               kRules)
            .guard(),
        share("budget_ratio", "Budget ratio", "The share of a token that is earned each time.", 0.1).usually(0, 0.3),
        number("budget_tokens", "Bucket size", "The most tokens that a bucket holds.", 10, 0, 1e6)
            .usually(1, 50)
            .in("tokens"),
    };
  }

  explicit Budget(const Params& params)
      : rule_(params.chosen("budget", kRules)),
        earned_(inParts(params.number("budget_ratio"))),
        full_(inParts(params.number("budget_tokens"))),
        level_(full_) {}

  void firstAttempt() {
    if (rule_ == Rule::Ratio) earn();
  }
  void succeeded() {
    if (rule_ == Rule::Grpc) earn();
  }
  void failed() {
    if (rule_ == Rule::Grpc) level_ = std::max<std::int64_t>(0, level_ - kToken);
  }
  bool allowRetry() {
    if (rule_ != Rule::Ratio) return rule_ == Rule::None || 2 * level_ > full_;
    if (level_ < kToken) return false;
    level_ -= kToken;
    return true;
  }

  bool inUse() const { return rule_ != Rule::None; }
  double tokens() const { return static_cast<double>(level_) / kToken; }

 private:
  // Whole parts, so that ten tenths are exactly one token.
  static constexpr std::int64_t kToken = 1'000'000'000;
  static std::int64_t inParts(double tokens) { return std::llround(tokens * kToken); }
  void earn() { level_ = std::min(full_, level_ + earned_); }

  Rule rule_;
  std::int64_t earned_;
  std::int64_t full_;
  std::int64_t level_;
};

}  // namespace faultline
