#include "app/window/exporter.h"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>

#include "views/words.h"

namespace faultline {

void Exporter::write(RenderRequest request, const QString& path) {
  writer_.start([this, path, request = std::move(request)](Job& job, const Worker::Deliver& deliver) mutable {
    request.spec.onInterfaceThread = Worker::awaiting(job, deliver);
    const Parsed<RenderData> data = prepare(request, job);
    const std::optional<Diagnostic> error = data ? writeFigures(request, *data, path, job)
                                                 : Diagnostic{.source = path.toStdString(), .message = data.error()};
    deliver([this, path, error] {
      emit reported(error ? translated(error->located()) : translated("Saved {}", path.toStdString()));
    });
  });
}

void Exporter::copy(RenderRequest request) {
  copier_.start([this, request = std::move(request)](Job& job, const Worker::Deliver& deliver) {
    FigureSpec spec = request.spec;
    spec.scale = 2;
    spec.onInterfaceThread = Worker::awaiting(job, deliver);
    const Parsed<FigureData> data = gather(request.experiment, spec, job);
    if (!data) return deliver([this, why = data.error()] { emit reported(translated(why)); });
    const Figure figure = layOutFigure(*data, spec);
    deliver([image = imageOf(figure, spec), drawing = svgOf(figure, spec)] {
      auto* content = new QMimeData;
      content->setImageData(image);
      content->setData("image/svg+xml", drawing);
      QApplication::clipboard()->setMimeData(content);
    });
  });
}

}  // namespace faultline
