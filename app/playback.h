#pragma once

#include <QElapsedTimer>
#include <QTimer>

#include "model/compare/run_set.h"
#include "views/playhead.h"

namespace faultline {

enum class Stops : std::uint8_t { EveryEvent, TurningPoints };

/// The moments that Back and Next stop at: the events of one run, or the instants of several.
/// Turning points are the events that have a sentence of their own, and faults.
std::vector<Playhead> stopsOf(const RunSet& runSet, Stops kind = Stops::EveryEvent);

/// The playhead. With none, the whole run is shown.
class Playback : public QObject {
  Q_OBJECT

 public:
  explicit Playback(QObject* parent = nullptr);

  void setRunSet(std::shared_ptr<const RunSet> runSet) { runSet_ = std::move(runSet); }
  /// At speed 1, this much of the run takes eight seconds to play.
  void setStretch(Interval stretch) { stretch_ = stretch; }
  void setSpeed(double speed) { speed_ = speed; }

  std::optional<Playhead> playhead() const { return playhead_; }
  double speed() const { return speed_; }
  bool isPlaying() const { return timer_.isActive(); }

  void moveTo(std::optional<Playhead> playhead);
  void next(Stops kind);
  void back(Stops kind);
  void togglePlaying();

 signals:
  void moved();

 private:
  void advance();

  std::shared_ptr<const RunSet> runSet_;
  std::optional<Playhead> playhead_;
  Interval stretch_;
  double speed_ = 1;
  QTimer timer_;
  QElapsedTimer sinceLastFrame_;
};

}  // namespace faultline
