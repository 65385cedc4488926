#include "app/window/export_dialog.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>

#include "app/export/command_line.h"
#include "scenarios/builtins.h"
#include "views/panels/widgets.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr QSize kPreview(720, 460);

QString settingFor(const QComboBox& box) { return "export/" + box.objectName(); }

}  // namespace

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
  view_ = addChoice(*form, "View",
                    {translated("Timeline"), translated("Chart"), translated("Map"), translated("Matrix"),
                     translated("Whole window"), translated("Why"), translated("The lab's exhibit")});
  format_ = addChoice(*form, "Type", {"PNG", "SVG", "PDF", translated("Animated GIF"), translated("HTML handout")});
  QStringList presets;
  for (const Preset& preset : kPresets) presets << translated(preset.label);
  preset_ = addChoice(*form, "Size", presets);
  theme_ = addChoice(*form, "Theme", {translated("Light"), translated("Dark"), translated("Print")});
  scale_ = addChoice(*form, "Pixels", {"1×", "2×", "3×", "4×"});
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
  view_->setCurrentIndex(static_cast<int>(base_.spec.view));
  for (const QComboBox* box : choices->findChildren<QComboBox*>())
    connect(box, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
  for (const QCheckBox* box : choices->findChildren<QCheckBox*>())
    connect(box, &QCheckBox::toggled, this, &ExportDialog::refresh);

  preview_->setObjectName("preview");
  preview_->setAlignment(Qt::AlignCenter);
  preview_->setFixedSize(
      kPreview.boundedTo(parent->size() - QSize(choices->sizeHint().width() + zoomed(50), zoomed(140)))
          .expandedTo({120, 90}));
  status_->setObjectName("status");
  connect(&exporter, &Exporter::reported, status_, &QLabel::setText);
  auto* results = new QFormLayout;
  for (const auto& [words, field] : {std::pair{"Alt text", description_}, {"Command", command_}}) {
    field->setReadOnly(true);
    field->setObjectName(words);
    results->addRow(translated(words), field);
  }
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(status_, 1);
  const auto button = [&](const char* words, const std::function<void()>& action) {
    auto* added = new QPushButton(translated(words));
    connect(added, &QPushButton::clicked, this, action);
    buttons->addWidget(added);
    return added;
  };
  button("Copy command", [this] { QApplication::clipboard()->setText(command_->text()); });
  button("Copy alt text", [this] { QApplication::clipboard()->setText(description_->text()); });
  button("Close", [this] { close(); });
  QPushButton* save = button("Save…", [this] { chooseFile(); });
  save->setDefault(true);
  setRole(*save, Role::Main);
  auto* grid = new QGridLayout(this);
  auto* scroll = new QScrollArea;
  scroll->setWidget(choices);
  scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroll->setFixedSize(choices->width() + zoomed(14), preview_->height());
  grid->addWidget(scroll, 0, 0);
  grid->addWidget(preview_, 0, 1);
  grid->addLayout(results, 1, 0, 1, 2);
  grid->addLayout(buttons, 2, 0, 1, 2);
  refresh();
}

QComboBox* ExportDialog::addChoice(QFormLayout& form, const char* label, const QStringList& options) {
  auto* box = new QComboBox;
  box->setObjectName(label);
  box->addItems(options);
  box->setCurrentIndex(std::clamp(QSettings().value(settingFor(*box)).toInt(), 0, box->count() - 1));
  form.addRow(translated(label), box);
  return box;
}

QCheckBox* ExportDialog::addOption(QFormLayout& form, const char* label, bool checked) {
  auto* box = new QCheckBox(translated(label));
  box->setChecked(checked);
  form.addRow(box);
  return box;
}

RenderRequest ExportDialog::request() const {
  RenderRequest chosen = base_;
  FigureSpec& spec = chosen.spec;
  const Preset& preset = kPresets[preset_->currentIndex()];
  chosen.format = static_cast<Format>(format_->currentIndex());
  spec.view = static_cast<FigureView>(view_->currentIndex());
  spec.theme = &themes()[theme_->currentIndex()];
  spec.size = preset.size;
  spec.magnification = preset.magnification;
  spec.scale = scale_->isEnabled() ? scale_->currentIndex() + 1 : 1;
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
  const auto format = static_cast<Format>(format_->currentIndex());
  scale_->setEnabled(format == Format::Png || format == Format::Gif);
  sweeps_->setEnabled(format == Format::Gif);
  steps_->setEnabled(format != Format::Html && view_->currentIndex() == 0);
  const RenderRequest chosen = request();
  const QString command = commandFor(chosen, origin_, kPresets[preset_->currentIndex()].name, "scenario.toml");
  command_->setText(chosen.experiment.pinned ? QString() : command);
  command_->setCursorPosition(0);
  status_->setText(chosen.experiment.pinned ? translated("A pinned run has no command line.")
                   : command.contains(" scenario.toml")
                       ? translated("For the command, first save the scenario as scenario.toml.")
                       : QString());
  preview_->setEnabled(false);
  previewer_.start([this, chosen, room = preview_->size(), ratio = devicePixelRatio()](Job& job,
                                                                                       const Worker::Deliver& deliver) {
    const Parsed<FigureData> data = gather(chosen.experiment, chosen.spec, job);
    if (!data) return deliver([this, why = data.error()] { showPreview({}, translated("No figure: {}", why)); });
    FigureSpec spec = chosen.spec;
    spec.onInterfaceThread = Worker::awaiting(job, deliver);
    const Figure figure = layOutFigure(*data, spec);
    spec.scale =
        ratio * std::min({1.0, 1.0 * room.width() / figure.size.width(), 1.0 * room.height() / figure.size.height()});
    QImage image = imageOf(figure, spec);
    image.setDevicePixelRatio(ratio);
    deliver([this, image, words = figure.description] { showPreview(image, words); });
  });
}

void ExportDialog::showPreview(const QImage& image, const QString& words) {
  description_->setText(words);
  description_->setCursorPosition(0);
  preview_->setEnabled(true);
  image.isNull() ? preview_->setText(words) : preview_->setPixmap(QPixmap::fromImage(image));
}

void ExportDialog::chooseFile() {
  if (exporter_.isWriting()) return status_->setText(translated("Still writing the last figure…"));
  const QString suffix = kFormatNames[format_->currentIndex()];
  QFileDialog chooser(this, translated("Save the figure"), "figure." + suffix, "*." + suffix);
  chooser.setAcceptMode(QFileDialog::AcceptSave);
  chooser.setDefaultSuffix(suffix);
  if (chooser.exec() == QDialog::Accepted) exportTo(chooser.selectedFiles().front());
}

void ExportDialog::exportTo(QString path) {
  const auto* named = std::ranges::find(kFormatNames, QFileInfo(path).suffix().toLower(),
                                        [](const char* name) { return QString(name); });
  if (named == kFormatNames.end()) path += QString(".") + kFormatNames[format_->currentIndex()];
  if (named != kFormatNames.end()) format_->setCurrentIndex(static_cast<int>(named - kFormatNames.begin()));
  for (const QComboBox* box : {format_, preset_, theme_, scale_})
    QSettings().setValue(settingFor(*box), box->currentIndex());
  status_->setText(translated("Writing…"));
  exporter_.write(request(), path);
}

}  // namespace faultline
