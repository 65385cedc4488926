#include "app/window/exporter.h"

#include "app/platform/clipboard.h"
#include "views/words.h"

namespace faultline {

namespace {

/// So that a pasted picture stays sharp on a slide.
constexpr double kClipboardScale = 2;

}  // namespace

Exporter::Exporter(QObject* parent) : QObject(parent) {
  connect(&writer_, &Worker::stopped, this, [this] {
    isWriting_ = false;
    emit reported(translated("The export was cancelled."));
    emit writingEnded(false);
  });
}

void Exporter::write(RenderRequest request, const QString& path) {
  isWriting_ = true;
  writer_.start([this, path, request = std::move(request)](Job& job, const Worker::Deliver& deliver) -> Resumable<> {
    const std::string name = path.toStdString();
    const std::optional<Diagnostic> error = co_await renderToFile(request, name, path, job);
    const Text report = error ? error->located() : text("Saved {}", name);
    deliver([this, report, hasWritten = !error] {
      isWriting_ = false;
      emit reported(translated(report));
      emit writingEnded(hasWritten);
    });
  });
}

void Exporter::copy(RenderRequest request) {
  request.spec.scale = kClipboardScale;
  copier_.start([this, request = std::move(request)](Job& job, const Worker::Deliver& deliver) -> Resumable<> {
    const Parsed<FigureData> data = co_await gather(request.experiment, request.spec, job);
    if (!data) {
      deliver([this, why = data.error()] { emit reported(translated(why)); });
      co_return;
    }
    const Figure figure = layOutFigure(*data, request.spec);
    const QByteArray svg = svgOf(figure, request.spec);
    const QImage image = co_await imageOf(figure, request.spec);
    deliver(
        [this, image, svg] { platform::copyPicture(image, svg, [this](bool isCopied) { emit copied(isCopied); }); });
  });
}

}  // namespace faultline
