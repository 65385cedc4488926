#include "app/window/stage_bar.h"

#include <QBoxLayout>
#include <QLineEdit>

#include "app/window/lesson_pane.h"
#include "views/charts/exhibit_layout.h"
#include "views/matrix/matrix.h"
#include "views/panels/field_control.h"
#include "views/panels/widgets.h"
#include "views/scene/text_layout.h"
#include "views/words.h"

namespace faultline {

namespace {

// How tall the caption is, by what it holds.
constexpr double kTitleHeight = 34;
constexpr double kTextHeight = 76;
constexpr double kAnswerHeight = 110;
constexpr double kQuestionOrExhibitHeight = 140;

}  // namespace

StageBar::StageBar(Session& session, const LessonPane& lesson, QWidget* parent)
    : QWidget(parent),
      session_(session),
      lesson_(lesson),
      caption_(new SceneView),
      row_(new QHBoxLayout),
      compare_(makeButton(translated("Compare"))),
      hint_(makeLabel({}, Role::Muted)) {
  caption_->setObjectName("stage caption");
  caption_->setComposer([this](const QRectF& room) { return layOutCaption(room); });
  compare_->setCheckable(true);
  connect(compare_, &QToolButton::clicked, &session.document(), &Document::toggleCompare);
  hint_->setContentsMargins(16, 0, 16, 2);
  hint_->setFont(fontOf({11}));
  hint_->setWordWrap(false);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  auto* controls = new QHBoxLayout;
  controls->setContentsMargins(16, 2, 16, 0);
  controls->addLayout(row_);
  controls->addStretch();
  controls->addWidget(compare_);
  row_->setSpacing(24);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(caption_);
  layout->addLayout(controls);
  layout->addLayout(makeFoot());
  connect(&session.document(), &Document::replaced, this, [this] { builtFor_ = {}; });
  connect(&session, &Session::runSetChanged, this, &StageBar::refresh);
}

/// The keys that matter, and buttons for those that a touch screen cannot do without.
QLayout* StageBar::makeFoot() {
  auto* foot = new QHBoxLayout;
  foot->setContentsMargins(0, 0, 16, 0);
  foot->setSpacing(12);
  hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  foot->addWidget(hint_, 1);
  const auto add = [&](const char* name, const char* words, const std::function<void()>& action) {
    QToolButton* button = makeButton(translated(words), Role::Link);
    button->setObjectName(name);
    connect(button, &QToolButton::clicked, this, action);
    foot->addWidget(button);
  };
  add("stage back", "Back", [this] { emit walkAsked(-1); });
  add("stage next", "Next", [this] { emit walkAsked(1); });
  add("leave stage", "Leave", [this] { emit leaveAsked(); });
  return foot;
}

bool StageBar::hasExhibit() const {
  const RunSet& runSet = *session_.runSet();
  const auto isStill = [](const Exhibit& each) { return !std::holds_alternative<Plot>(each.figure); };
  return session_.revealsOutcome() && runSet.runs.size() == 1 && runSet.main().outcome && !runSet.main().isUnderWay() &&
         std::ranges::any_of(runSet.main().outcome->exhibits, isStill);
}

double StageBar::captionHeight() const {
  const LessonStep* step = lesson_.step();
  if (hasExhibit() || (step && step->prediction && session_.concealedAfter())) return kQuestionOrExhibitHeight;
  if (!step) return 0;
  if (step->prediction) return kAnswerHeight;
  return step->markdown.empty() ? kTitleHeight : kTextHeight;
}

Scene StageBar::layOutCaption(const QRectF& room) const {
  Scene scene;
  if (!session_.runSet()) return scene;
  const Run& main = session_.runSet()->main();
  QRectF words = room.adjusted(16, 4, -16, -2);
  if (hasExhibit()) {
    const QRectF side(QPointF(room.width() * (lesson_.step() ? 0.62 : 0.25), room.top()),
                      QSizeF(room.width() * (lesson_.step() ? 0.38 : 0.5), room.height()));
    words.setRight(side.left());
    const auto& exhibits = main.outcome->exhibits;
    const auto still =
        std::ranges::find_if(exhibits, [](const Exhibit& each) { return !std::holds_alternative<Plot>(each.figure); });
    if (main.scenario.lab->showsMatrix) {
      scene.append(layOutMatrix({}, main, side));
    } else {
      layOutExhibit(scene, *still, side);
    }
  }
  if (!lesson_.step()) return scene;
  words.setTop(words.top() + 2 +
               scene.paragraph({words.topLeft(), QSizeF(words.width(), 24)},
                               translated(lesson_.isChanged() && !lesson_.step()->task ? "{} (changed since)" : "{}",
                                          lesson_.step()->title),
                               {18, true}));
  const bool isOutdated = lesson_.step()->prediction && lesson_.isChanged() && !session_.concealedAfter();
  scene.paragraph(
      words,
      isOutdated ? translated("The question was about the run as prepared. R restores that.") : lesson_.plainText(),
      {16});
  return scene;
}

// What the step names; or else the guard, the other guards that are on, and the value that the chart would vary.
std::vector<std::string> StageBar::keysToControl() const {
  const Scenario& opened = session_.document().origin().opened.scenario;
  std::vector<std::string> keys = lesson_.step() ? lesson_.step()->controls : std::vector<std::string>{};
  if (keys.empty()) {
    for (const Field& field : opened.lab->params) {
      if (field.role == Field::Role::Guard &&
          (field.key == opened.lab->fix.settings.front().key || valueAt(opened, field.key) != field.initial))
        keys.push_back(field.key);
    }
    keys.push_back(completed({}, opened).against);
  }
  std::erase_if(keys, [&](const std::string& key) {
    const Parsed<Field> field = fieldAt(session_.document().scenario(), key);
    return !field || field->type == Field::Type::Record;
  });
  return keys;
}

void StageBar::buildControls() {
  clearLayout(*row_);
  controls_.clear();
  int room = width() - compare_->sizeHint().width() - 32;
  for (const std::string& key : builtFor_.first) {
    if (std::ranges::any_of(controls_, [&](const FieldControl* each) { return each->field().key == key; })) continue;
    auto control =
        std::make_unique<FieldControl>(*fieldAt(session_.document().scenario(), key), FieldControl::kOneLine, this);
    control->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    room -= control->sizeHint().width() + row_->spacing();
    if (room < 0 && !controls_.empty()) return;
    control->editThrough(session_.document(), [this]() -> const Scenario& { return session_.document().scenario(); });
    // A field that kept the focus would take the stage's keys for typing.
    if (auto* typed = control->findChild<QLineEdit*>())
      connect(typed, &QLineEdit::returnPressed, typed, &QLineEdit::clearFocus);
    controls_.push_back(control.release());
    row_->addWidget(controls_.back());
  }
}

void StageBar::setMagnification(double factor) {
  caption_->setMagnification(factor);
  const double scale = appearance().zoom * std::max(1.0, window()->width() / appearance().zoom / 1280);
  setFont(fontOf({qRound(14 * scale)}));
  hint_->setFont(fontOf({qRound(11 * scale)}));
  builtFor_ = {};
  refresh();
}

void StageBar::refresh() {
  if (!isVisible() || !session_.runSet()) return;
  const Document& document = session_.document();
  if (!document.isDragging()) {
    const std::pair wanted(keysToControl(), width());
    if (wanted != builtFor_) {
      builtFor_ = wanted;
      buildControls();
    }
    compare_->setChecked(document.experiment().isComparing());
    hint_->setText((lesson_.step() ? translated("Step {} of {} · ", lesson_.index() + 1, lesson_.count()) : QString()) +
                   translated("Page Down next · H {} · R restore · C compare · E eyes · B blank · Esc leave",
                              text(session_.concealedAfter() ? "reveal" : "hide")));
  }
  for (FieldControl* control : controls_) {
    if (fieldAt(document.scenario(), control->field().key))
      control->showValue(valueAt(document.scenario(), control->field().key));
  }
  caption_->setFixedHeight(qRound(captionHeight() * caption_->scale()));
  caption_->invalidate();
}

}  // namespace faultline
