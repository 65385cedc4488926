#include "app/window/commands.h"

#include "app/appearance.h"
#include "app/platform/clipboard.h"
#include "app/window/detail_pane.h"
#include "app/window/export_dialog.h"
#include "app/window/help_dialogs.h"
#include "app/window/lesson_pane.h"
#include "app/window/notice.h"
#include "app/window/window.h"
#include "app/window/workspace.h"
#include "views/panels/banner.h"
#include "views/panels/field_control.h"
#include "views/panels/widgets.h"
#include "views/timeline/timeline_view.h"
#include "views/words.h"

namespace faultline {

Commands::Commands(Window& window) : window_(window), menu_(new QMenu(&window)) {
  addFileCommands(menu_);
  menu_->addSeparator();
  addEditCommands(menu_);
  menu_->addSeparator();
  view_ = menu_->addMenu(translated("View"));
  addRunCommands(view_);
  view_->addSeparator();
  addAppearanceCommands(view_);
  addStageCommands(menu_);
  menu_->addSeparator();
  addHelpCommands(menu_);
}

QAction* Commands::add(QMenu* menu, const char* id, const char* words, const QList<QKeySequence>& keys, Needs needs,
                       const std::function<void()>& action) {
  auto* added = new QAction(translated(words), this);
  added->setObjectName(id);
  added->setShortcuts(keys);
  if (!keys.isEmpty())
    added->setToolTip(
        translated("{} ({})", text(words), keys.front().toString(QKeySequence::NativeText).toStdString()));
  connect(added, &QAction::triggered, this, [this, action] {
    // A shortcut does not move the focus, so a value that is shown might not have been taken yet.
    FieldControl::finishTyping(window_);
    action();
  });
  window_.addAction(added);
  if (menu) menu->addAction(added);
  all_.emplace_back(added, needs);
  return added;
}

void Commands::addFileCommands(QMenu* menu) {
  FileActions& fileActions = window_.fileActions();
  Workspace& workspace = window_.workspace();
  add(menu, "gallery", "Gallery", {Qt::CTRL | Qt::Key_G}, Needs::Nothing, [this] { window_.toggleGallery(); });
  add(menu, "resume", "Back to the lesson", {Qt::CTRL | Qt::Key_L}, Needs::Nothing,
      [&] { fileActions.leave([&] { workspace.lesson().goTo(workspace.lesson().index()); }); });
  add(menu, "open", "Open…", {QKeySequence::Open}, Needs::Nothing, [&] { fileActions.chooseAndOpen(); });
  QMenu* recent = makeMenu(*menu, [&fileActions](QMenu& files) {
    for (const QString& path : FileActions::recent())
      files.addAction(asCaption(path), &fileActions, [&fileActions, path] { fileActions.open(path); });
    if (files.isEmpty()) files.addAction(translated("None yet"))->setEnabled(false);
  });
  recent->setTitle(translated("Open recent"));
  menu->addMenu(recent);
  add(menu, "save", "Save", {QKeySequence::Save}, Needs::Dialogs, [&] { fileActions.save(); });
  add(menu, "save as", "Save as…", {Qt::CTRL | Qt::SHIFT | Qt::Key_S}, Needs::Dialogs, [&] { fileActions.saveAs(); });
  add(menu, "add step", "Add as a step of my lesson…", {Qt::CTRL | Qt::Key_K}, Needs::Dialogs,
      [&] { fileActions.chooseAndAddStep(); });
  menu->addSeparator();
  add(menu, "export", "Export", {Qt::CTRL | Qt::Key_E}, Needs::Dialogs, [&] {
    (new ExportDialog(workspace.shownFigure(), window_.document().origin(), window_.exporter(), &window_))->open();
  });
  add(menu, "copy", "Copy the figure", {QKeySequence::Copy}, Needs::Timeline,
      [&] { window_.exporter().copy(workspace.shownFigure()); });
  add(menu, "copy text", "Copy its description", {Qt::CTRL | Qt::SHIFT | Qt::Key_C}, Needs::Timeline, [this] {
    platform::copyText(describeRunSet(*window_.session().runSet()), [this](bool isCopied) {
      if (!isCopied) window_.notice().post(translated("The browser does not allow copying here."));
    });
  });
  addShareCommands(menu->addMenu(translated("Share")));
}

void Commands::addShareCommands(QMenu* menu) {
  Sharing& sharing = window_.sharing();
  add(menu, "copy link", "Copy link", {}, Needs::ScenarioOffStage, [&] { sharing.copyLink(); });
  add(menu, "save page", "Save as a page…", {}, Needs::ScenarioOffStage, [&] { sharing.saveAsPage(); });
}

void Commands::addEditCommands(QMenu* menu) {
  Document& document = window_.document();
  add(menu, "undo", "Undo", {QKeySequence::Undo}, Needs::Scenario, [&] { document.undoStack().undo(); });
  add(menu, "redo", "Redo", {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}, Needs::Scenario,
      [&] { document.undoStack().redo(); });
  add(menu, "reset", "Reset", {Qt::Key_R}, Needs::Scenario, [this] {
    window_.workspace().reset();
    window_.stage().restore();
  });
}

void Commands::addRunCommands(QMenu* menu) {
  Document& document = window_.document();
  Workspace& workspace = window_.workspace();
  Playback& playback = window_.playback();
  const auto stepping = [&](void (Playback::*move)(Stops)) {
    return [&, move] {
      (playback.*move)(Stops::EveryEvent);
      workspace.details().showNodes();
    };
  };
  add(menu, "back", "Back", {Qt::Key_Comma}, Needs::Timeline, stepping(&Playback::back));
  QAction* play = add(menu, "play", "Play", {Qt::Key_P}, Needs::Timeline, [&] { playback.togglePlaying(); });
  connect(&playback, &Playback::moved, this,
          [&playback, play] { play->setText(translated(playback.isPlaying() ? "Pause" : "Play")); });
  add(menu, "next", "Next", {Qt::Key_Period}, Needs::Timeline, stepping(&Playback::next));
  add(menu, "compare", "Compare", {Qt::Key_C}, Needs::Scenario, [&] { document.toggleCompare(); })->setCheckable(true);
  add(menu, "pin", "Pin this run", {Qt::SHIFT | Qt::Key_C}, Needs::Scenario,
      [&] { document.change({document.scenario(), {}, document.scenario()}); });
  add(menu, "eye", "See through the next node's eyes", {Qt::Key_E}, Needs::Timeline,
      [this] { window_.session().nextViewpoint(); });
  add(menu, "why", "Why?", {Qt::Key_W}, Needs::Outcome, [&] { workspace.toggleWhy(); });
  add(menu, "break", "Break it", {Qt::CTRL | Qt::Key_B}, Needs::Outcome, [&] { workspace.breakIt(); });
}

void Commands::addAppearanceCommands(QMenu* menu) {
  constexpr double kZoomStep = 0.25;
  const auto zoomTo = [this](double zoom) {
    window_.restyle({appearance().theme, std::clamp(zoom, kLeastZoom, kMostZoom)});
  };
  add(menu, "larger", "Larger interface", {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal}, Needs::Nothing,
      [zoomTo] { zoomTo(appearance().zoom + kZoomStep); });
  add(menu, "smaller", "Smaller interface", {Qt::CTRL | Qt::Key_Minus}, Needs::Nothing,
      [zoomTo] { zoomTo(appearance().zoom - kZoomStep); });
  add(menu, "usual size", "Usual size", {Qt::CTRL | Qt::Key_0}, Needs::Nothing, [zoomTo] { zoomTo(1); });
  // A browser keeps Ctrl+T for itself.
  add(menu, "theme", "Light or dark", {Qt::SHIFT | Qt::Key_T, Qt::CTRL | Qt::Key_T}, Needs::Nothing,
      [this] { window_.restyle({&themes()[appearance().theme == themes().data() ? 1 : 0], appearance().zoom}); });
}

void Commands::addStageCommands(QMenu* menu) {
  Stage& stage = window_.stage();
  add(menu, "present", "Present", {Qt::Key_F5}, Needs::Scenario,
      [&] { stage.setOn(!window_.workspace().isOnStage()); });
  add(nullptr, "forward", "Next step, or next turning point of the run", {Qt::Key_PageDown}, Needs::Scenario,
      [&] { stage.walk(1); });
  add(nullptr, "backward", "Previous step, or previous turning point", {Qt::Key_PageUp}, Needs::Scenario,
      [&] { stage.walk(-1); });
  add(nullptr, "first step", "On the stage: the first step", {Qt::Key_Home}, Needs::Stage, [this] {
    if (LessonPane& lesson = window_.workspace().lesson(); lesson.step()) lesson.goTo(0);
  });
  add(nullptr, "hide", "On the stage: hide or reveal the outcome", {Qt::Key_H}, Needs::Stage,
      [&] { stage.toggleOutcome(); });
  add(nullptr, "blank", "On the stage: blank the screen", {Qt::Key_B}, Needs::Stage, [&] { stage.toggleBlank(); });
}

void Commands::addHelpCommands(QMenu* menu) {
  add(menu, "keys", "Keys", {Qt::Key_F1}, Needs::Nothing, [this] { showKeys(window_); });
  add(menu, "glossary", "Glossary", {Qt::Key_F2}, Needs::Nothing, [this] { showGlossary(window_); });
  add(menu, "about", "About Faultline", {}, Needs::Nothing, [this] { showAbout(window_); });
  add(menu, "quit", "Quit", {Qt::CTRL | Qt::Key_Q}, Needs::Nothing, [this] { window_.close(); });
  add(nullptr, "menu", "Open this menu", {Qt::Key_F10}, Needs::Nothing,
      [this] { menu_->popup(window_.mapToGlobal(QPoint(window_.width() - menu_->sizeHint().width(), 0))); });
}

void Commands::remove(const char* id) {
  const QAction* removed = action(id);
  std::erase_if(all_, [removed](const auto& command) { return command.first == removed; });
  delete removed;
}

bool Commands::isMet(Needs needs) const {
  const bool onStage = window_.workspace().isOnStage();
  const bool working = window_.isWorking();
  const bool concealed = window_.session().concealedAfter().has_value();
  switch (needs) {
    case Needs::Nothing: return !onStage;
    case Needs::Scenario: return working;
    case Needs::ScenarioOffStage: return working && !onStage;
    case Needs::Timeline: return working && (onStage || !concealed);
    case Needs::Outcome: return working && window_.session().revealsOutcome();
    case Needs::Dialogs: return working && !onStage && !concealed;
    case Needs::Stage: return onStage;
  }
  return false;
}

void Commands::refresh() {
  Document& document = window_.document();
  const LessonPane& lesson = window_.workspace().lesson();
  for (const auto& [each, needs] : all_) {
    bool isPossible = isMet(needs);
    if (each == action("undo")) isPossible = isPossible && document.undoStack().canUndo() && !lesson.blocksUndo();
    if (each == action("redo")) isPossible = isPossible && document.undoStack().canRedo();
    each->setEnabled(isPossible);
  }
  action("compare")->setChecked(window_.isWorking() && document.experiment().isComparing());
  action("resume")->setVisible(lesson.hasLesson() && !lesson.step());
  action("gallery")->setText(translated(window_.isWorking() || !document.isOpen() ? "Gallery" : "Back"));
}

}  // namespace faultline
