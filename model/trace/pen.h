#pragma once

#include "model/trace/recorder.h"

namespace faultline {

/// The label of a band that shows one value, such as "counter = 3". Where there is no room for it all, "3" will do.
template <class Label, class Shown>
struct ValueLabel {
  Label whole;
  Shown value;
  operator Text() const { return whole; }
};
template <class Label, class Shown>
ValueLabel(Label, Shown) -> ValueLabel<Label, Shown>;

auto valueLabel(const char* pattern, const auto& value) { return ValueLabel{phrase(pattern, value), value}; }

/// How nodes and monitors leave marks. It only writes, and does nothing when the run is not recorded.
/// Words may be a Text or a Phrase.
class Pen {
 public:
  explicit Pen(Recorder* recorder = nullptr) : recorder_(recorder) {}

  /// Whether the present event is being kept.
  bool writing() const { return recorder_ && recorder_->step(); }

  bool drawsBands() const { return recorder_ && recorder_->keepsBands(); }

  /// What a node did with the present event.
  void note(NodeId node, Fate fate, const auto& label) const {
    if (!writing()) return;
    if (fate != Fate::Noted) recorder_->setFate(fate);
    recorder_->note({.node = node, .fate = fate, .label = label});
  }
  /// The same, labelled with how many such events there have been.
  void tally(NodeId node, Fate fate, std::int64_t count) const {
    if (!writing()) return;
    recorder_->setFate(fate);
    recorder_->note({.node = node, .fate = fate, .label = text("{}", count), .isTally = true});
  }
  void fate(Fate fate) const {
    if (recorder_) recorder_->setFate(fate);
  }
  /// A node's sentence for the present event, which makes it a turning point of the run.
  void narrate(const auto& sentence) const {
    if (writing()) recorder_->step()->narration = capitalised(sentence);
  }
  /// A monitor's finding about the present event, with a callout on it.
  void judge(NodeId node, Fate fate, const auto& callout, const auto& sentence) const {
    if (!recorder_ || !recorder_->keepsNote(fate)) return;
    if (fate == Fate::Violating) recorder_->setFate(fate);
    recorder_->note({.node = node, .fate = fate, .callout = capitalised(callout), .knownToNode = false});
    if (writing()) recorder_->step()->judgement = capitalised(sentence);
  }
  /// The present event also depends on an earlier one, through state.
  void because(StepId earlier) const {
    if (writing() && earlier != 0) recorder_->step()->causes.push_back(earlier);
  }

  /// Shows state from now until it is replaced, or until `until`.
  void band(Place place, Tone tone, Storage storage, const auto& label, TrueTime until = kNever) const {
    if (recorder_) bandDuring(place, tone, storage, label, {recorder_->now(), until});
  }
  void bandDuring(Place place, Tone tone, Storage storage, const auto& label, Interval during) const {
    if (recorder_ && recorder_->keepsBands())
      recorder_->band({.place = place,
                       .during = during,
                       .tone = tone,
                       .storage = storage,
                       .label = label,
                       .brief = briefOf(label)});
  }
  /// Moves the end of the band that is showing now.
  void endBand(Place place, TrueTime until) const {
    if (recorder_) recorder_->endBand(place, until);
  }
  void moment(TrueTime at, const auto& label) const {
    if (recorder_ && recorder_->keepsMoment(at)) recorder_->moment(at, label);
  }
  void caption(NodeId node, const auto& words) const {
    if (recorder_) recorder_->caption(node, words);
  }
  void declareGauge(NodeId node, const auto& label, double full) const {
    if (recorder_) recorder_->declareGauge(node, label, full);
  }
  void level(NodeId node, double level) const {
    if (recorder_) recorder_->level(node, level);
  }

  /// Work that no single timer stands for. −1 if it is not kept.
  int openSpan(NodeId node, Name name) const { return recorder_ ? recorder_->openSpan(node, name) : -1; }
  void closeSpan(int span) const {
    if (span >= 0) recorder_->closeSpan(span);
  }
  void abandonSpan(int span) const {
    if (span >= 0) recorder_->abandonSpan(span);
  }
  void abandonLastArrow() const {
    if (recorder_) recorder_->abandonLastArrow();
  }

 private:
  static Text briefOf(const auto& label) {
    if constexpr (requires { label.value; }) {
      return text("{}", label.value);
    } else {
      return {};
    }
  }

  Recorder* recorder_;
};

}  // namespace faultline
