#include "app/document.h"

#include <QFileInfo>

#include "model/scenario/keys.h"
#include "scenarios/builtins.h"
#include "views/words.h"

namespace faultline {

class Document::Change : public QUndoCommand {
 public:
  Change(Document& document, State before, State after)
      : document_(document), before_(std::move(before)), after_(std::move(after)) {}

  void undo() override { document_.load(before_); }
  void redo() override { document_.load(after_); }

 private:
  Document& document_;
  State before_;
  State after_;
};

Document::Document(QObject* parent) : QObject(parent) {}

void Document::load(const State& state) {
  const bool isAnother = state.origin != state_.origin;
  beforeDrag_.reset();
  state_ = state;
  if (isAnother) emit replaced();
  emit changed();
}

void Document::open(Experiment experiment, const QString& name, bool isScenarioFile) {
  commit();
  auto origin = std::make_shared<DocumentOrigin>(DocumentOrigin{name, isScenarioFile, experiment, experiment.scenario});
  origin->shipped = builtin(name.toStdString());
  State opened{std::move(experiment), std::move(origin)};
  if (!isOpen()) return load(opened);
  undo_.push(new Change(*this, state_, std::move(opened)));
}

void Document::change(Experiment experiment) {
  commit();
  if (experiment != state_.experiment) undo_.push(new Change(*this, state_, {std::move(experiment), state_.origin}));
}

bool Document::isChangedBuiltin() const {
  const std::optional<Scenario>& shipped = origin().shipped;
  return shipped && scenario().title == shipped->title && !sameCauses(scenario(), *shipped);
}

Experiment Document::forKeeping() const {
  Experiment kept = experiment();
  if (isChangedBuiltin()) dropBuiltinText(kept.scenario);
  return kept;
}

QString Document::title() const {
  if (!scenario().title.empty() && !isChangedBuiltin()) return translated("{}", scenario().title).simplified();
  if (origin().isScenarioFile) return QFileInfo(origin().name).fileName();
  return translated(scenario().lab->title);
}

void Document::toggleCompare() {
  change(experiment().isComparing() ? Experiment{scenario()} : Experiment{scenario(), naturalOpposite(scenario())});
}

void Document::preview(int runIndex, Scenario scenario, const std::string& key) {
  if (const std::vector<Conflict> found = conflicts(scenario); !found.empty())
    return emit refused(translated(found.front().message));
  Experiment next = afterEdit(beforeDrag_ ? beforeDrag_->experiment : state_.experiment, runIndex, std::move(scenario));
  if (next == state_.experiment) return;
  if (!beforeDrag_) beforeDrag_ = state_;
  state_.experiment = std::move(next);
  if (!key.empty() && (runIndex == 0 || state_.experiment.isComparing())) emit valueMoved(key);
  emit changed();
}

void Document::commit() {
  if (!beforeDrag_) return;
  if (beforeDrag_->experiment == state_.experiment) return cancel();
  undo_.push(new Change(*this, *beforeDrag_, state_));
}

void Document::cancel() {
  if (beforeDrag_) load(State(*beforeDrag_));
}

}  // namespace faultline
