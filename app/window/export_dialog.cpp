#include "app/window/export_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QPointer>
#include <QPushButton>
#include <QScrollArea>

#include "app/export/command_line.h"
#include "app/platform/clipboard.h"
#include "app/platform/file_dialogs.h"
#include "app/platform/storage.h"
#include "scenarios/builtins.h"
#include "views/panels/widgets.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr QSize kPreview(720, 460);
constexpr QSize kSmallestPreview(120, 90);
/// What the frame, the margins and the rows at the foot take.
constexpr QSize kAroundPreview(56, 170);
constexpr int kLeastWidthSideBySide = 520;

QString settingFor(const QComboBox& box) { return "export/" + box.objectName(); }

std::string chosenName(const QComboBox& box) { return box.currentData().toString().toStdString(); }

/// The row of a table whose name is chosen in the box.
const auto& chosenRow(const QComboBox& box, const auto& table) {
  return *std::ranges::find_if(table, [name = chosenName(box)](const auto& row) { return name == row.name; });
}

/// Returns whether the box has such a choice.
bool choose(QComboBox& box, const QString& name) {
  const int index = box.findData(name);
  if (index >= 0) box.setCurrentIndex(index);
  return index >= 0;
}

}  // namespace

std::vector<ExportDialog::Option> ExportDialog::optionsOf(const auto& table) {
  std::vector<Option> options;
  options.reserve(table.size());
  for (const auto& row : table) options.push_back({row.name, translated(row.label)});
  return options;
}

ExportDialog::ExportDialog(RenderRequest shownNow, DocumentOrigin origin, Exporter& exporter, QWidget* parent)
    : QDialog(parent),
      base_(std::move(shownNow)),
      origin_(std::move(origin)),
      exporter_(exporter),
      preview_(makeLabel({})),
      status_(makeLabel({}, Role::Muted)),
      words_(new QLineEdit(QString::fromStdString(base_.experiment.scenario.title))),
      command_(new QLineEdit),
      description_(new QLineEdit) {
  setWindowTitle(translated("Export a figure"));
  setAttribute(Qt::WA_DeleteOnClose);
  auto* choices = new QWidget;
  auto* form = new QFormLayout(choices);
  form->setContentsMargins(0, 0, 6, 0);
  view_ = addChoice(*form, "View", optionsOf(kFigureViews));
  format_ = addChoice(*form, "Type", optionsOf(kFormats));
  preset_ = addChoice(*form, "Size", optionsOf(kPresets));
  theme_ = addChoice(*form, "Theme", optionsOf(themes()));
  scale_ = addChoice(*form, "Pixels", {{"1", "1×"}, {"2", "2×"}, {"3", "3×"}, {"4", "4×"}});
  words_->setObjectName("title");
  words_->setCursorPosition(0);
  form->addRow(translated("Title"), words_);
  connect(words_, &QLineEdit::textEdited, this, &ExportDialog::refresh);
  verdict_ = addOption(*form, "Verdict", true);
  legend_ = addOption(*form, "Legend", false);
  numbered_ = addOption(*form, "Numbered messages", false);
  transparent_ = addOption(*form, "Transparent background", false);
  zoomed_ = addOption(*form, "Only the time in view", base_.spec.from.has_value());
  zoomed_->setEnabled(base_.spec.from.has_value());
  steps_ = addOption(*form, "An event at a time", false);
  sweeps_ = addOption(*form, "GIF sweeps the chart's value", false);
  choose(*view_, rowFor(kFigureViews, base_.spec.view).name);
  for (const QComboBox* box : choices->findChildren<QComboBox*>())
    connect(box, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
  for (const QCheckBox* box : choices->findChildren<QCheckBox*>())
    connect(box, &QCheckBox::toggled, this, &ExportDialog::refresh);

  preview_->setObjectName("preview");
  preview_->setAlignment(Qt::AlignCenter);
  // On a phone the preview goes over the choices.
  const bool isNarrow = parent->width() < zoomed(kLeastWidthSideBySide);
  const QSize room = (parent->size() - kAroundPreview * appearance().zoom).expandedTo(kSmallestPreview);
  const QSize roomForPreview =
      isNarrow ? QSize(room.width(), room.height() / 3) : room - QSize(choices->sizeHint().width(), 0);
  preview_->setFixedSize(kPreview.boundedTo(roomForPreview).expandedTo(kSmallestPreview));
  status_->setObjectName("status");
  connect(&exporter, &Exporter::reported, status_, &QLabel::setText);
  auto* results = new QFormLayout;
  for (const auto& [words, field] : {std::pair{"Alt text", description_}, {"Command", command_}}) {
    field->setReadOnly(true);
    field->setObjectName(words);
    results->addRow(translated(words), field);
  }
  auto* buttons = new QHBoxLayout;
  if (isNarrow) {
    results->addRow(status_);
  } else {
    buttons->addWidget(status_, 1);
  }
  const auto button = [&](const char* words, const std::function<void()>& action) {
    auto* added = new QPushButton(translated(words));
    connect(added, &QPushButton::clicked, this, action);
    buttons->addWidget(added);
    return added;
  };
  if (!isNarrow) button("Copy command", [this] { copy(*command_); });
  button("Copy alt text", [this] { copy(*description_); });
  button("Close", [this] { close(); });
  QPushButton* save = button("Save…", [this] { chooseFile(); });
  save->setDefault(true);
  setRole(*save, Role::Main);

  auto* scroll = new QScrollArea;
  scroll->setWidget(choices);
  scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroll->setFixedSize(choices->width() + zoomed(14), isNarrow ? room.height() / 2 : preview_->height());
  auto* upper = new QBoxLayout(isNarrow ? QBoxLayout::BottomToTop : QBoxLayout::LeftToRight);
  upper->addWidget(scroll);
  upper->addWidget(preview_);
  auto* column = new QVBoxLayout(this);
  column->addLayout(upper);
  column->addLayout(results);
  column->addLayout(buttons);
  refresh();
}

QComboBox* ExportDialog::addChoice(QFormLayout& form, const char* label, const std::vector<Option>& options) {
  auto* box = new QComboBox;
  box->setObjectName(label);
  for (const Option& option : options) box->addItem(option.label, option.name);
  choose(*box, platform::setting(settingFor(*box)).toString());
  form.addRow(translated(label), box);
  return box;
}

QCheckBox* ExportDialog::addOption(QFormLayout& form, const char* label, bool checked) {
  auto* box = new QCheckBox(translated(label));
  box->setChecked(checked);
  form.addRow(box);
  return box;
}

Format ExportDialog::format() const { return chosenRow(*format_, kFormats).value; }
FigureView ExportDialog::view() const { return chosenRow(*view_, kFigureViews).value; }

RenderRequest ExportDialog::request() const {
  RenderRequest chosen = base_;
  FigureSpec& spec = chosen.spec;
  const Preset& preset = chosenRow(*preset_, kPresets);
  chosen.format = format();
  spec.view = view();
  spec.theme = &chosenRow(*theme_, themes());
  spec.size = preset.size;
  spec.magnification = preset.magnification;
  spec.scale = scale_->isEnabled() ? scale_->currentData().toInt() : 1;
  chosen.experiment.scenario.title = words_->text().toStdString();
  spec.verdict = verdict_->isChecked();
  spec.legend = legend_->isChecked();
  spec.numbered = numbered_->isChecked();
  spec.transparent = transparent_->isChecked();
  if (!zoomed_->isChecked()) spec.from = spec.to = std::nullopt;
  if (spec.view != FigureView::Timeline) spec.viewpoint = kNoNode;
  if (sweeps_->isEnabled() && sweeps_->isChecked()) chosen.vary = axisAround(chosen.experiment.scenario, spec.chart);
  chosen.steps = steps_->isEnabled() && steps_->isChecked() && !chosen.vary;
  if (isBuiltinName(origin_.name.toStdString()) && !words_->isModified()) fitBuiltinText(chosen);
  spec.title = !chosen.experiment.scenario.title.empty();
  return chosen;
}

void ExportDialog::refresh() {
  scale_->setEnabled(format() == Format::Png || format() == Format::Gif);
  sweeps_->setEnabled(format() == Format::Gif);
  steps_->setEnabled(format() != Format::Html && view() == FigureView::Timeline);
  const RenderRequest chosen = request();
  drawPreview(chosen);

  if (chosen.experiment.pinned) {
    command_->clear();
    return status_->setText(translated("A pinned run has no command line."));
  }
  const RenderCommand command = commandFor(chosen, origin_, chosenRow(*preset_, kPresets).name);
  command_->setText(command.line);
  command_->setCursorPosition(0);
  status_->clear();
  if (command.needsSavedScenario)
    status_->setText(translated("For the command, first save the scenario as {}.", kNameForUnsaved));
}

void ExportDialog::drawPreview(const RenderRequest& request) {
  preview_->setEnabled(false);
  const QSizeF room = preview_->size();
  previewer_.start(
      [this, request, room, ratio = devicePixelRatio()](Job& job, const Worker::Deliver& deliver) -> Resumable<> {
        const Parsed<FigureData> data = co_await gather(request.experiment, request.spec, job);
        if (!data) {
          deliver([this, why = data.error()] { showPreview({}, translated("No figure: {}", why)); });
          co_return;
        }
        FigureSpec spec = request.spec;
        const Figure figure = layOutFigure(*data, spec);
        const double scaleToFit = std::min(room.width() / figure.size.width(), room.height() / figure.size.height());
        spec.scale = ratio * std::min(1.0, scaleToFit);
        QImage image = co_await imageOf(figure, spec);
        image.setDevicePixelRatio(ratio);
        deliver([this, image, words = figure.description] { showPreview(image, words); });
      });
}

void ExportDialog::showPreview(const QImage& image, const QString& words) {
  description_->setText(words);
  description_->setCursorPosition(0);
  preview_->setEnabled(true);
  if (image.isNull()) return preview_->setText(words);
  preview_->setPixmap(QPixmap::fromImage(image));
}

void ExportDialog::copy(const QLineEdit& field) {
  platform::copyText(field.text(), [status = QPointer(status_)](bool isCopied) {
    if (status) status->setText(translated(isCopied ? "Copied." : "The browser does not allow copying here."));
  });
}

void ExportDialog::chooseFile() {
  if (exporter_.isWriting()) return status_->setText(translated("Still writing the last figure…"));
  const QString ending = endingOf(format());
  const platform::FileQuestion question{.title = translated("Save the figure"),
                                        .suggestion = "figure." + ending,
                                        .filter = "*." + ending,
                                        .ending = ending};
  platform::chooseFileToSave(*this, question, [this](const QString& path) { exportTo(path); });
}

void ExportDialog::exportTo(QString path) {
  if (!choose(*format_, QFileInfo(path).suffix().toLower())) path += QString(".") + endingOf(format());
  for (const QComboBox* box : {format_, preset_, theme_, scale_})
    platform::setSetting(settingFor(*box), box->currentData());
  status_->setText(translated("Writing…"));
  exporter_.write(request(), path);
}

}  // namespace faultline
