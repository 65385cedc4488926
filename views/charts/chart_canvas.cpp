#include "views/charts/chart_canvas.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLegendMarker>
#include <QLineSeries>
#include <QPainter>
#include <QValueAxis>

#include "views/scene/picture_cache.h"

namespace faultline {
namespace {

constexpr double kBleed = 5;  // so that a line along an edge is not cut in half

/// Qt Charts draws each segment apart, which shows as beads along a level line.
QList<QPointF> withoutLevelRuns(const QList<QPointF>& points) {
  QList<QPointF> kept;
  for (qsizetype i = 0; i < points.size(); ++i) {
    const bool isInside =
        i > 0 && i + 1 < points.size() && points[i - 1].y() == points[i].y() && points[i].y() == points[i + 1].y();
    if (!isInside) kept.append(points[i]);
  }
  return kept;
}

}  // namespace

struct ChartCanvas::Parts {
  QGraphicsScene scene;
  QChart* chart = new QChart;
  QValueAxis* x = new QValueAxis;
  QValueAxis* y = new QValueAxis;
  std::vector<QLineSeries*> lines;
  std::vector<QAreaSeries*> bands;

  QImage picture;
  std::shared_ptr<const ChartData> pictured;
  const Theme* picturedIn = nullptr;

  Parts() {
    scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    scene.addItem(chart);
    chart->setBackgroundVisible(false);
    chart->legend()->hide();
    chart->setMargins({});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->addAxis(x, Qt::AlignBottom);
    chart->addAxis(y, Qt::AlignLeft);
    x->hide();
    y->hide();
  }

  template <class Series>
  Series* attached(Series* series) const {
    chart->addSeries(series);
    series->attachAxis(x);
    series->attachAxis(y);
    for (QLegendMarker* marker : chart->legend()->markers(series)) marker->setVisible(false);
    return series;
  }

  void load(const ChartData& data, QSizeF plot, const Theme& theme) {
    // Emptied first, since each change of range or pen would lay the old points out again.
    for (QLineSeries* line : lines) line->replace(QList<QPointF>());
    for (QAreaSeries* band : bands) band->hide();
    const QRectF whole({}, plot + 2 * QSizeF(kBleed, kBleed));
    chart->setMinimumSize(1, 1);
    chart->setGeometry(whole);
    chart->setPlotArea(whole);
    chart->layout()->activate();
    const double xBleed = (data.x.most - data.x.least) * kBleed / plot.width();
    const double yBleed = (data.y.most - data.y.least) * kBleed / plot.height();
    x->setRange(data.x.least - xBleed, data.x.most + xBleed);
    y->setRange(data.y.least - yBleed, data.y.most + yBleed);

    for (std::size_t i = 0; i < data.series.size(); ++i) {
      const ChartSeries& series = data.series[i];
      if (i == lines.size()) lines.push_back(attached(new QLineSeries));
      lines[i]->setPen(QPen(theme.colour(series.ink), series.width, series.style, Qt::FlatCap, Qt::BevelJoin));
      if (series.joined) lines[i]->replace(withoutLevelRuns(series.points));
      if (series.least.isEmpty()) continue;
      while (bands.size() <= i) {
        auto* band = new QAreaSeries;
        band->setUpperSeries(new QLineSeries(band));
        band->setLowerSeries(new QLineSeries(band));
        bands.push_back(attached(band));
      }
      QColor tint = theme.colour(series.ink);
      tint.setAlphaF(kBandOpacity);
      bands[i]->upperSeries()->replace(series.most);
      bands[i]->lowerSeries()->replace(series.least);
      bands[i]->setPen(QPen(Qt::NoPen));
      bands[i]->setBrush(tint);
      bands[i]->show();
    }
  }
};

ChartCanvas::ChartCanvas() = default;
ChartCanvas::~ChartCanvas() = default;

void ChartCanvas::paint(QPainter& painter, const QRectF& plot, const std::shared_ptr<const ChartData>& data,
                        const Theme& theme) {
  const QRectF whole = plot.adjusted(-kBleed, -kBleed, kBleed, kBleed);
  const QRectF source({}, whole.size());

  if (!parts_) parts_ = std::make_unique<Parts>();
  Parts& parts = *parts_;
  const double scale = painter.deviceTransform().m11();
  const QSize pixels = (whole.size() * scale).toSize();
  if (parts.pictured != data || parts.picturedIn != &theme || parts.picture.size() != pixels) {
    parts.load(*data, plot.size(), theme);
    parts.pictured = data;
    parts.picturedIn = &theme;
    if (parts.picture.size() != pixels) parts.picture = QImage(pixels, QImage::Format_ARGB32_Premultiplied);
    parts.picture.fill(Qt::transparent);
    QPainter onPicture(&parts.picture);
    onPicture.setRenderHint(QPainter::Antialiasing);
    // The same scale both ways, or every segment of a line is filled as a polygon, at five times the cost.
    onPicture.scale(scale, scale);
    parts.scene.render(&onPicture, source, source);
  }
  copyToScreen(painter, whole.topLeft(), parts.picture);
}

}  // namespace faultline
