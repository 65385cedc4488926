#pragma once

#include "model/compare/run_set.h"
#include "views/scene/scene.h"

namespace faultline {

/// The verdict, in one large sentence.
struct Banner {
  enum class Button : std::uint8_t { Why, RevealTruth, RunAgain };
  static constexpr std::array kButtons{Named{Button::Why, "why", "Why?"},
                                       Named{Button::RevealTruth, "truth", "Reveal the truth"},
                                       Named{Button::RunAgain, "again", "Run it again"}};

  Text headline;
  Text detail;
  std::optional<Verdict> verdict;
  /// Whose lights to show, if any.
  const Run* lights = nullptr;
  bool outOfDate = false;
  std::optional<Button> button;
};

/// It has room for the longest usual sub-line, so that the picture under it holds still during a drag.
constexpr double bannerHeight(double width) {
  if (width < 520) return 136;
  return width < 800 ? 102 : 88;
}

/// The faults and the values that matter, with nothing of what comes of them.
Text describeSetUp(const Scenario& scenario);
Banner bannerOf(const RunSet& runSet);
Scene layOutBanner(const Banner& banner, const QRectF& room, bool interactive);

/// What the runs show, in words, for those who cannot see it.
QString describeRunSet(const RunSet& runSet);

}  // namespace faultline
