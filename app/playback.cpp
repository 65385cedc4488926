#include "app/playback.h"

namespace faultline {
namespace {

constexpr double kSecondsToPlay = 8;
constexpr std::int64_t kMostEventsToWalk = 200;

auto order(Playhead playhead) { return std::pair(playhead.at, playhead.step); }

}  // namespace

std::vector<Playhead> stopsOf(const RunSet& runSet, Stops kind) {
  const bool onlyTurns = kind == Stops::TurningPoints;
  std::vector<Playhead> stops;
  for (const Run& run : runSet.runs) {
    if (!run.trace() || (onlyTurns && run.outcome->events > kMostEventsToWalk)) continue;
    for (const Step& step : run.trace()->steps) {
      if (onlyTurns && step.signal && !step.isTurningPoint()) continue;
      stops.push_back(runSet.runs.size() == 1 ? Playhead{step.at, step.id} : Playhead{step.at});
    }
  }
  std::ranges::sort(stops, {}, order);
  stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
  return stops;
}

Playback::Playback(QObject* parent) : QObject(parent) {
  timer_.setInterval(16);
  timer_.setTimerType(Qt::PreciseTimer);
  connect(&timer_, &QTimer::timeout, this, &Playback::advance);
}

void Playback::moveTo(std::optional<Playhead> playhead) {
  timer_.stop();
  playhead_ = playhead;
  emit moved();
}

void Playback::next(Stops kind) {
  if (!runSet_) return;
  const std::vector<Playhead> stops = stopsOf(*runSet_, kind);
  const auto after = std::ranges::upper_bound(stops, order(playhead_.value_or(Playhead{stretch_.from, 0})), {}, order);
  moveTo(after == stops.end() ? std::nullopt : std::optional(*after));
}

void Playback::back(Stops kind) {
  if (!runSet_) return;
  const std::vector<Playhead> stops = stopsOf(*runSet_, kind);
  const auto here = std::ranges::lower_bound(stops, order(playhead_.value_or(Playhead{stretch_.to})), {}, order);
  if (here != stops.begin()) moveTo(*std::prev(here));
}

void Playback::togglePlaying() {
  if (isPlaying()) return moveTo(playhead_);
  if (!playhead_ || playhead_->at >= stretch_.to) playhead_ = Playhead{std::max(stretch_.from, TrueTime{})};
  sinceLastFrame_.start();
  timer_.start();
  emit moved();
}

void Playback::advance() {
  const double share = static_cast<double>(sinceLastFrame_.restart()) / 1000 * speed_ / kSecondsToPlay;
  playhead_ = Playhead{playhead_->at + fromSeconds(toSeconds(stretch_.length()) * share)};
  if (playhead_->at >= stretch_.to) return moveTo(std::nullopt);
  emit moved();
}

}  // namespace faultline
