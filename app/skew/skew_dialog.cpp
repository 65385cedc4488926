#include "app/skew/skew_dialog.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>

#include "app/platform/time_server.h"
#include "app/window/window.h"
#include "app/window/workspace.h"
#include "model/scenario/keys.h"
#include "views/panels/controls.h"
#include "views/panels/widgets.h"
#include "views/words.h"

namespace faultline {

namespace {

void useMeasuredSkew(Document& document, Duration offset) {
  Scenario scenario = edited(document.scenario(), faultKey(0, "by"), offset);
  scenario.title = translated("With a MEASURED offset of {} as its skew", offset).toStdString();
  document.change({std::move(scenario)});
}

void measureSkew(Window& window) {
  auto* dialog = new SkewDialog(&window);
  const QString name = QString::fromStdString(window.document().scenario().lab->realSkewGoesTo);
  QObject::connect(dialog, &SkewDialog::offsetChosen, &window, [&window, name](Duration offset) {
    window.fileActions().open(name, [&window, offset] { useMeasuredSkew(window.document(), offset); });
  });
  dialog->open();
}

}  // namespace

void offerSkewMeasurement(Window& window) {
  Controls& controls = window.workspace().controls();
  controls.offerRealSkew();
  QObject::connect(&controls, &Controls::realSkewAsked, &window, [&window] { measureSkew(window); });
}

SkewDialog::SkewDialog(QWidget* parent) : QDialog(parent) {
  setWindowTitle(translated("Measure real skew"));
  setAttribute(Qt::WA_DeleteOnClose);
  auto* server = new QLineEdit;
  server->setPlaceholderText(translated("HOST or HOST:PORT"));
  server->setAccessibleName(translated("Time server"));
  auto* measure = new QPushButton(translated("Measure"));
  auto* use = new QPushButton(translated("Use it as the skew in last-write-wins"));
  use->setObjectName("use");
  use->setEnabled(false);
  QLabel* report = makeLabel({});
  report->setObjectName("report");
  report->setMinimumSize(zoomed(480), zoomed(110));
  report->setAlignment(Qt::AlignTop);
  auto* grid = new QGridLayout(this);
  grid->addWidget(
      makeLabel(translated("Name an NTP server that you may use. Faultline sends it {} requests, and sets no clock.",
                           kDefaultSamples)),
      0, 0, 1, 2);
  grid->addWidget(server, 1, 0);
  grid->addWidget(measure, 1, 1);
  grid->addWidget(report, 2, 0, 1, 2);
  grid->addWidget(use, 3, 0, 1, 2, Qt::AlignRight);

  connect(measure, &QPushButton::clicked, this, [=, this] {
    use->setEnabled(false);
    measure->setEnabled(false);
    report->setText(translated("Measuring, with a pause between requests…"));
    measuring_ = platform::measureSkew(server->text(), kDefaultSamples, [=, this](const Parsed<Measurement>& result) {
      report->setText(result ? translated(describeMeasurement(*result))
                             : translated("No measurement: {}.", result.error()));
      if (result) offset_ = std::chrono::round<std::chrono::microseconds>(result->best.sample.offset());
      use->setEnabled(result && std::chrono::abs(offset_) <= kLongestDuration);
      measure->setEnabled(true);
    });
  });
  connect(use, &QPushButton::clicked, this, [this] {
    emit offsetChosen(offset_);
    accept();
  });
}

}  // namespace faultline
