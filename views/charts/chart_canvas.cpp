#include "views/charts/chart_canvas.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLegendMarker>
#include <QLineSeries>
#include <QPainter>
#include <QValueAxis>

#include "views/scene/geometry.h"
#include "views/scene/picture_cache.h"

namespace faultline {
namespace {

constexpr double kBleed = 5;  // so that a line along an edge is not cut in half

/// Qt Charts draws each segment apart, which shows as beads along a level line.
QList<QPointF> withoutLevelRuns(const QList<QPointF>& points) {
  QList<QPointF> corners;
  for (qsizetype i = 0; i < points.size(); ++i) {
    const bool isInside =
        i > 0 && i + 1 < points.size() && points[i - 1].y() == points[i].y() && points[i].y() == points[i + 1].y();
    if (!isInside) corners.append(points[i]);
  }
  return corners;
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
  std::shared_ptr<const ChartData> dataInPicture;
  const Theme* themeOfPicture = nullptr;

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

  /// Makes the chart as big as the plot with its bleed, and widens the data's ranges to match.
  void frame(const ChartData& data, QSizeF plot) const {
    const QRectF whole({}, plot + 2 * QSizeF(kBleed, kBleed));
    chart->setMinimumSize(1, 1);
    chart->setGeometry(whole);
    chart->setPlotArea(whole);
    chart->layout()->activate();
    const double xBleed = (data.x.most - data.x.least) * kBleed / plot.width();
    const double yBleed = (data.y.most - data.y.least) * kBleed / plot.height();
    x->setRange(data.x.least - xBleed, data.x.most + xBleed);
    y->setRange(data.y.least - yBleed, data.y.most + yBleed);
  }

  void loadLine(std::size_t index, const ChartSeries& series, const Theme& theme) {
    if (index == lines.size()) lines.push_back(attached(new QLineSeries));
    lines[index]->setPen(QPen(theme.colour(series.ink), series.width, series.style, Qt::FlatCap, Qt::BevelJoin));
    if (series.joined) lines[index]->replace(withoutLevelRuns(series.points));
  }

  void loadBand(std::size_t index, const ChartSeries& series, const Theme& theme) {
    while (bands.size() <= index) {
      auto* added = new QAreaSeries;
      added->setUpperSeries(new QLineSeries(added));
      added->setLowerSeries(new QLineSeries(added));
      bands.push_back(attached(added));
    }
    QColor tint = theme.colour(series.ink);
    tint.setAlphaF(kBandOpacity);
    QAreaSeries& band = *bands[index];
    band.upperSeries()->replace(series.most);
    band.lowerSeries()->replace(series.least);
    band.setPen(QPen(Qt::NoPen));
    band.setBrush(tint);
    band.show();
  }

  void load(const ChartData& data, QSizeF plot, const Theme& theme) {
    // Emptied first, since each change of range or pen would lay the old points out again.
    for (QLineSeries* line : lines) line->replace(QList<QPointF>());
    for (QAreaSeries* band : bands) band->hide();
    frame(data, plot);
    for (std::size_t i = 0; i < data.series.size(); ++i) {
      loadLine(i, data.series[i], theme);
      if (!data.series[i].least.isEmpty()) loadBand(i, data.series[i], theme);
    }
  }

  void renderPicture(QSizeF size, double scale) {
    const QSize pixels = (size * scale).toSize();
    constexpr QImage::Format kQuickestToDrawOn = QImage::Format_ARGB32_Premultiplied;
    if (picture.size() != pixels || picture.format() != kQuickestToDrawOn) picture = QImage(pixels, kQuickestToDrawOn);
    picture.fill(Qt::transparent);
    QPainter onPicture(&picture);
    onPicture.setRenderHint(QPainter::Antialiasing);
    // The same scale both ways, or every segment of a line is filled as a polygon, at five times the cost.
    onPicture.scale(scale, scale);
    const QRectF whole({}, size);
    scene.render(&onPicture, whole, whole);
  }
};

ChartCanvas::ChartCanvas() = default;
ChartCanvas::~ChartCanvas() = default;

void ChartCanvas::paint(QPainter& painter, const QRectF& plot, const std::shared_ptr<const ChartData>& data,
                        const Theme& theme) {
  const QRectF whole = grown(plot, kBleed);
  if (!parts_) parts_ = std::make_unique<Parts>();
  Parts& parts = *parts_;
  const double scale = painter.deviceTransform().m11();
  const QSize pixels = (whole.size() * scale).toSize();
  if (parts.dataInPicture != data || parts.themeOfPicture != &theme || parts.picture.size() != pixels) {
    parts.load(*data, plot.size(), theme);
    parts.dataInPicture = data;
    parts.themeOfPicture = &theme;
    parts.renderPicture(whole.size(), scale);
    parts.picture.convertTo(quickestFormatFor(painter));
  }
  copyToScreen(painter, whole.topLeft(), parts.picture);
}

}  // namespace faultline
