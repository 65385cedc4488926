#include "views/scene/painter.h"

#include <QFontMetricsF>
#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>
#include <span>

#include "views/scene/damage.h"
#include "views/scene/picture_cache.h"
#include "views/scene/text_layout.h"

namespace faultline {
namespace {

class ShapePainter {
 public:
  ShapePainter(QPainter& painter, const Theme& theme)
      : painter_(painter),
        theme_(theme),
        engine_(painter.paintEngine()->type()),
        onScreen_(painter.device()->devType() == QInternal::Widget),
        pixelScale_(painter.deviceTransform().m11()) {}

  double opacity = 1;

  void operator()(const Line& shape) const {
    QLineF line = shape.line;
    const double length = line.length();
    const double head = std::min(shape.head, length);
    if (head > 0) line.setLength(std::max(0.01, length - head * 0.8));
    drawLines({&line, 1}, shape.stroke);
    if (head <= 0) return;
    const QPointF back = (shape.line.p1() - shape.line.p2()) * (head / length);
    const QPointF side(-back.y() * 0.4, back.x() * 0.4);
    const std::array points{shape.line.p2(), shape.line.p2() + back + side, shape.line.p2() + back - side};
    shape.hollowHead ? use({Ink::Paper}, {shape.stroke.ink}) : use({shape.stroke.ink}, {});
    painter_.drawConvexPolygon(points.data(), 3);
  }

  void operator()(const Box& box) const {
    const double radius = std::min({box.radius, box.rect.width() / 2, box.rect.height() / 2});
    if (radius < 1 && box.stroke.ink == Ink::None) {
      if (box.fill.ink != Ink::None) fillPlainly(box.rect, box.fill);
    } else if (onScreen_ && box.stroke.style != Qt::SolidLine) {
      (*this)(Box{box.rect, box.fill, {}, radius});
      outlineBySides(box.rect, radius, box.stroke);
    } else {
      use(box.fill, box.stroke);
      painter_.drawRoundedRect(box.rect, radius, radius);
    }
    if (box.hatched) hatch(box.rect, box.fill.ink);
  }

  void operator()(const Polygon& polygon) const {
    use(polygon.fill, polygon.stroke);
    polygon.fill.ink == Ink::None ? painter_.drawPolyline(polygon.points) : painter_.drawPolygon(polygon.points);
  }

  void operator()(const Glyph& glyph) const {
    const double r = glyph.radius;
    const auto at = [&](double x, double y) { return glyph.at + QPointF(x * r, y * r); };
    const auto disc = [&](Fill fill, Stroke stroke) {
      use(fill, stroke);
      painter_.drawEllipse(glyph.at, r, r);
    };
    const auto strokes = [&](Ink ink, double width, std::initializer_list<QLineF> lines) {
      drawLines(lines, {ink, width});
    };
    const auto solid = [&](const QPolygonF& points) { (*this)(Polygon{points, {glyph.ink}}); };
    switch (glyph.symbol) {
      case Symbol::Dot: return disc({glyph.ink}, {});
      case Symbol::Ring: return disc({Ink::Paper}, {glyph.ink, 2});
      case Symbol::Square: return solid(QRectF(at(-0.85, -0.85), at(0.85, 0.85)));
      case Symbol::Diamond: return solid({at(0, -1), at(1, 0), at(0, 1), at(-1, 0)});
      case Symbol::Pin: return solid({at(-1, -1), at(1, -1), at(1, 0.2), at(0, 1), at(-1, 0.2)});
      case Symbol::Tick: return strokes(glyph.ink, 2, {{at(0, -1), at(0, 1)}});
      case Symbol::Cross: return strokes(glyph.ink, r * 0.45, {{at(-1, -1), at(1, 1)}, {at(-1, 1), at(1, -1)}});
      case Symbol::Barred:
        disc({Ink::Paper}, {glyph.ink, 1.8});
        return strokes(glyph.ink, 1.8, {{at(-0.7, 0.7), at(0.7, -0.7)}});
      case Symbol::Equals:
        disc({Ink::Paper}, {glyph.ink, 1.8});
        return strokes(glyph.ink, 1.6, {{at(-0.5, -0.25), at(0.5, -0.25)}, {at(-0.5, 0.25), at(0.5, 0.25)}});
      default: break;
    }
    disc({glyph.ink}, {Ink::Paper, 1.5});
    const double width = r * 0.22;
    if (glyph.symbol == Symbol::CrossDisc)
      strokes(Ink::Paper, width, {{at(-0.4, -0.4), at(0.4, 0.4)}, {at(-0.4, 0.4), at(0.4, -0.4)}});
    if (glyph.symbol == Symbol::DashDisc) strokes(Ink::Paper, width, {{at(-0.48, 0), at(0.48, 0)}});
    if (glyph.symbol == Symbol::CheckDisc)
      (*this)(Polygon{{at(-0.46, 0), at(-0.12, 0.34), at(0.46, -0.34)}, {}, {Ink::Paper, width}});
  }

  void operator()(const Label& label) const {
    if (label.plate.ink != Ink::None) (*this)(Box{label.rect.adjusted(-2, 0, 1, 0), label.plate});
    const QFont& font = fontOf(label.type);
    const QFontMetricsF metrics(font);
    const QPointF corner(label.rect.left(), label.rect.center().y() - metrics.height() / 2);
    const QPointF baseline = corner + QPointF(0, metrics.ascent());
    if (onScreen_) {
      painter_.setOpacity(opacity);
      drawCachedText(painter_, corner, label.words, label.type, theme_.colour(label.ink));
      return painter_.setOpacity(1);
    }
    setSmooth(true);
    painter_.setFont(font);
    painter_.setPen(colour(label.ink));
    if (engine_ == QPaintEngine::Raster) return painter_.drawStaticText(corner, staticTextOf(label.words, label.type));
    const QString words = withQuantitiesIsolated(label.words);
    if (engine_ != QPaintEngine::SVG || !hasRightToLeft(words)) return painter_.drawText(baseline, words);
    // Qt's SVG output misplaces punctuation in right-to-left text.
    QPainterPath outlines;
    outlines.setFillRule(Qt::WindingFill);
    outlines.addText(baseline, font, words);
    painter_.fillPath(outlines, colour(label.ink));
  }

  void operator()(const Inset& inset) const {
    setSmooth(true);
    painter_.save();
    painter_.setOpacity(opacity);
    inset.paint(painter_, inset.rect, theme_);
    painter_.restore();
  }

 private:
  /// There can be thousands of these, and wide ones, so they are faded by tint and drawn on whole pixels.
  void fillPlainly(const QRectF& rect, Fill fill) const {
    const bool snaps = engine_ == QPaintEngine::Raster && std::min(rect.width(), rect.height()) * pixelScale_ >= 1;
    setSmooth(!snaps);
    painter_.fillRect(rect, theme_.colour(fill.ink, fill.strength * opacity));
  }

  /// On screen it fades by tint, since Qt hands a translucent shape to other threads, at twenty times the cost.
  QColor colour(Ink ink, double strength = 1) const {
    return onScreen_ ? theme_.colour(ink, strength * opacity) : translucent(ink, strength);
  }

  QColor translucent(Ink ink, double strength) const {
    QColor mixed = theme_.colour(ink, strength);
    if (opacity < 1) mixed.setAlphaF(static_cast<float>(opacity));
    return mixed;
  }

  /// Lines of one device pixel take a much faster path, so on screen a thin line is one or more of those.
  void drawLines(std::span<const QLineF> lines, Stroke stroke, double strength = 1) const {
    setSmooth(true);
    if (!onScreen_ || stroke.width != 1 || pixelScale_ <= 1) {
      painter_.setPen(QPen(colour(stroke.ink, strength), stroke.width, stroke.style, Qt::FlatCap, Qt::BevelJoin));
      return painter_.drawLines(lines.data(), static_cast<int>(lines.size()));
    }
    const int strands = static_cast<int>(pixelScale_ + 0.3);
    QPen pen(translucent(stroke.ink, strength), 0, stroke.style, Qt::FlatCap);
    if (stroke.style != Qt::SolidLine) {
      QList<qreal> pattern = QPen(stroke.style).dashPattern();
      for (qreal& length : pattern) length *= strands;
      pen.setDashPattern(pattern);
    }
    painter_.setPen(pen);
    for (const QLineF& line : lines) {
      const QPointF across = std::abs(line.dx()) > std::abs(line.dy()) ? QPointF(0, 1) : QPointF(1, 0);
      for (int i = 0; i < strands; ++i)
        painter_.drawLine(line.translated(across * (i - (strands - 1) / 2.0) / pixelScale_));
    }
  }

  /// A dashed outline costs thirty times as much as its sides do.
  void outlineBySides(const QRectF& rect, double radius, Stroke stroke) const {
    const QRectF in = rect.adjusted(radius / 2, radius / 2, -radius / 2, -radius / 2);
    drawLines(std::array{QLineF(in.left(), rect.top(), in.right(), rect.top()),
                         QLineF(in.left(), rect.bottom(), in.right(), rect.bottom()),
                         QLineF(rect.left(), in.top(), rect.left(), in.bottom()),
                         QLineF(rect.right(), in.top(), rect.right(), in.bottom())},
              stroke);
  }

  /// Only when it must, since each change makes Qt work its clip out again.
  void setSmooth(bool smooth) const {
    if (painter_.testRenderHint(QPainter::Antialiasing) != smooth)
      painter_.setRenderHint(QPainter::Antialiasing, smooth);
  }

  void use(Fill fill, Stroke stroke) const {
    setSmooth(true);
    painter_.setBrush(fill.ink == Ink::None ? QBrush() : QBrush(colour(fill.ink, fill.strength)));
    if (stroke.ink == Ink::None) return painter_.setPen(Qt::NoPen);
    // Round caps cost ten times as much.
    QPen pen(colour(stroke.ink), stroke.width, stroke.style, Qt::FlatCap, Qt::BevelJoin);
    pen.setCosmetic(onScreen_ && stroke.width == 1 && pixelScale_ > 1 && pixelScale_ < 1.5);
    painter_.setPen(pen);
  }

  void hatch(const QRectF& rect, Ink ink) const {
    const double spacing = rect.height() > 60 ? 22 : 10;
    std::vector<QLineF> lines;
    for (int i = 1; i * spacing < rect.width() + rect.height(); ++i) {
      const double reach = i * spacing;
      const double overRight = std::max(0.0, reach - rect.width());
      const double overBottom = std::max(0.0, reach - rect.height());
      lines.push_back({rect.left() + reach - overRight, rect.top() + overRight, rect.left() + overBottom,
                       rect.top() + reach - overBottom});
    }
    drawLines(lines, {ink}, 0.4);
  }

  QPainter& painter_;
  const Theme& theme_;
  QPaintEngine::Type engine_;
  bool onScreen_;
  double pixelScale_;
};

}  // namespace

void paintScene(QPainter& painter, const Scene& scene, const Theme& theme, const QRectF& within) {
  painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
  ShapePainter shapes(painter, theme);
  for (const Item& item : scene.items) {
    if (!within.isNull() && !within.intersects(reachOf(item.shape))) continue;
    shapes.opacity = item.opacity;
    std::visit(shapes, item.shape);
  }
}

}  // namespace faultline
