#pragma once

#include <QElapsedTimer>
#include <QTimer>

#include "model/compare/run_set.h"
#include "views/playhead.h"

namespace faultline {

/// The moments that Back and Next stop at: every event of one run, or every instant of several.
/// With `onlyTurns`, just the events that have a sentence of their own, and faults.
std::vector<Playhead> stopsOf(const RunSet& runSet, bool onlyTurns = false);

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
  void next(bool onlyTurns);
  void back(bool onlyTurns);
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
