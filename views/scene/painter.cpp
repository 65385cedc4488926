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

// An arrow's head, in shares of its length. The shaft ends inside it, so that the tip stays sharp.
constexpr double kHeadHalfWidth = 0.4;
constexpr double kShaftShortBy = 0.8;
/// A line of no length would lose its direction.
constexpr double kShortestShaft = 0.01;

// The widths of the lines in glyphs.
constexpr double kBoldGlyphLine = 2;
constexpr double kOutlinedGlyphLine = 1.8;
constexpr double kEqualsLine = 1.6;
constexpr double kDiscRim = 1.5;
constexpr double kCrossLinePerRadius = 0.45;
constexpr double kDiscSignLinePerRadius = 0.22;

constexpr QMarginsF kLabelBackgroundMargins(2, 0, 1, 0);

constexpr double kHatchTint = 0.4;
constexpr double kHatchSpacing = 10;
constexpr double kTallHatchSpacing = 22;
constexpr double kTallBox = 60;

/// A thin line gets one more strand once it is within this of covering one more device pixel.
constexpr double kStrandRounding = 0.3;
/// Below this scale, one device pixel is near enough to the width of a thin outline.
constexpr double kOnePixelOutlineScale = 1.5;

class ShapePainter {
 public:
  ShapePainter(QPainter& painter, const Theme& theme)
      : painter_(painter),
        theme_(theme),
        engine_(painter.paintEngine()->type()),
        onScreen_(painter.device()->devType() == QInternal::Widget),
        pixelScale_(painter.deviceTransform().m11()) {}

  double opacity = kOpaque;

  void operator()(const Line& shape) const {
    QLineF line = shape.line;
    const double length = line.length();
    const double head = std::min(shape.head, length);
    if (head > 0) line.setLength(std::max(kShortestShaft, length - head * kShaftShortBy));
    drawLines({&line, 1}, shape.stroke);
    if (head > 0) drawArrowHead(shape, head / length);
  }

  void operator()(const Box& box) const {
    const double radius = std::min({box.radius, box.rect.width() / 2, box.rect.height() / 2});
    if (radius < 1 && box.stroke.ink == Ink::None) {
      if (box.fill.ink != Ink::None) fillPlainly(box.rect, box.fill);
    } else if (onScreen_ && box.stroke.style != Qt::SolidLine) {
      (*this)(Box{.rect = box.rect, .fill = box.fill, .radius = radius});
      outlineBySides(box.rect, radius, box.stroke);
    } else {
      setBrushAndPen(box.fill, box.stroke);
      painter_.drawRoundedRect(box.rect, radius, radius);
    }
    if (box.hatched) hatch(box.rect, box.fill.ink);
  }

  void operator()(const Polygon& polygon) const {
    setBrushAndPen(polygon.fill, polygon.stroke);
    if (polygon.fill.ink == Ink::None) {
      painter_.drawPolyline(polygon.points);
    } else {
      painter_.drawPolygon(polygon.points);
    }
  }

  void operator()(const Glyph& glyph) const {
    // Each symbol is drawn on a grid that runs from -1 to 1 across the glyph.
    const auto at = [&](double x, double y) { return glyph.at + QPointF(x * glyph.radius, y * glyph.radius); };
    const auto strokes = [&](Stroke stroke, std::initializer_list<QLineF> lines) { drawLines(lines, stroke); };
    const auto solid = [&](const QPolygonF& points) { (*this)(Polygon{.points = points, .fill = {glyph.ink}}); };
    const Stroke outline{glyph.ink, kOutlinedGlyphLine};
    const Stroke rim{Ink::Paper, kDiscRim};
    const Stroke sign{Ink::Paper, glyph.radius * kDiscSignLinePerRadius};
    switch (glyph.symbol) {
      case Symbol::Dot: drawDisc(glyph, {glyph.ink}, Stroke{}); break;
      case Symbol::Ring: drawDisc(glyph, {Ink::Paper}, {glyph.ink, kBoldGlyphLine}); break;
      case Symbol::Square: solid(QRectF(at(-0.85, -0.85), at(0.85, 0.85))); break;
      case Symbol::Diamond: solid({at(0, -1), at(1, 0), at(0, 1), at(-1, 0)}); break;
      case Symbol::Pin: solid({at(-1, -1), at(1, -1), at(1, 0.2), at(0, 1), at(-1, 0.2)}); break;
      case Symbol::Tick: strokes({glyph.ink, kBoldGlyphLine}, {{at(0, -1), at(0, 1)}}); break;
      case Symbol::Cross:
        strokes({glyph.ink, glyph.radius * kCrossLinePerRadius}, {{at(-1, -1), at(1, 1)}, {at(-1, 1), at(1, -1)}});
        break;
      case Symbol::Barred:
        drawDisc(glyph, {Ink::Paper}, outline);
        strokes(outline, {{at(-0.7, 0.7), at(0.7, -0.7)}});
        break;
      case Symbol::Equals:
        drawDisc(glyph, {Ink::Paper}, outline);
        strokes({glyph.ink, kEqualsLine}, {{at(-0.5, -0.25), at(0.5, -0.25)}, {at(-0.5, 0.25), at(0.5, 0.25)}});
        break;
      case Symbol::CrossDisc:
        drawDisc(glyph, {glyph.ink}, rim);
        strokes(sign, {{at(-0.4, -0.4), at(0.4, 0.4)}, {at(-0.4, 0.4), at(0.4, -0.4)}});
        break;
      case Symbol::DashDisc:
        drawDisc(glyph, {glyph.ink}, rim);
        strokes(sign, {{at(-0.48, 0), at(0.48, 0)}});
        break;
      case Symbol::CheckDisc:
        drawDisc(glyph, {glyph.ink}, rim);
        (*this)(Polygon{.points = {at(-0.46, 0), at(-0.12, 0.34), at(0.46, -0.34)}, .stroke = sign});
        break;
    }
  }

  void operator()(const Label& label) const {
    if (label.background.ink != Ink::None)
      (*this)(Box{.rect = label.rect + kLabelBackgroundMargins, .fill = label.background});
    const QFontMetricsF metrics(fontOf(label.style));
    const QPointF corner(label.rect.left(), label.rect.center().y() - metrics.height() / 2);
    if (onScreen_) {
      writeOnScreen(label, corner);
    } else {
      writeInFigure(label, corner, corner + QPointF(0, metrics.ascent()));
    }
  }

  void operator()(const Inset& inset) const {
    setSmooth(true);
    painter_.save();
    painter_.setOpacity(opacity);
    inset.paint(painter_, inset.rect, theme_);
    painter_.restore();
  }

 private:
  /// `share` is how much of the line's length the head takes.
  void drawArrowHead(const Line& arrow, double share) const {
    const QPointF tip = arrow.line.p2();
    const QPointF back = (arrow.line.p1() - tip) * share;
    const QPointF side(-back.y() * kHeadHalfWidth, back.x() * kHeadHalfWidth);
    const std::array corners{tip, tip + back + side, tip + back - side};
    if (arrow.hollowHead) {
      setBrushAndPen(Fill{Ink::Paper}, Stroke{arrow.stroke.ink});
    } else {
      setBrushAndPen(Fill{arrow.stroke.ink}, Stroke{});
    }
    painter_.drawConvexPolygon(corners.data(), static_cast<int>(corners.size()));
  }

  void drawDisc(const Glyph& glyph, Fill fill, Stroke stroke) const {
    setBrushAndPen(fill, stroke);
    painter_.drawEllipse(glyph.at, glyph.radius, glyph.radius);
  }

  void writeOnScreen(const Label& label, QPointF corner) const {
    painter_.setOpacity(opacity);
    drawCachedText(painter_, corner, label.words, label.style, theme_.colour(label.ink));
    painter_.setOpacity(kOpaque);
  }

  void writeInFigure(const Label& label, QPointF corner, QPointF baseline) const {
    const QFont& font = fontOf(label.style);
    setSmooth(true);
    painter_.setFont(font);
    painter_.setPen(colour(label.ink));
    if (engine_ == QPaintEngine::Raster) {
      painter_.drawStaticText(corner, staticTextOf(label.words, label.style));
      return;
    }
    const QString words = withQuantitiesIsolated(label.words);
    if (engine_ != QPaintEngine::SVG || !hasRightToLeft(words)) {
      painter_.drawText(baseline, words);
      return;
    }
    // Qt's SVG output misplaces punctuation in right-to-left text.
    QPainterPath outlines;
    outlines.setFillRule(Qt::WindingFill);
    outlines.addText(baseline, font, words);
    painter_.fillPath(outlines, colour(label.ink));
  }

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
    if (opacity < kOpaque) mixed.setAlphaF(static_cast<float>(opacity));
    return mixed;
  }

  void drawLines(std::span<const QLineF> lines, Stroke stroke, double strength = 1) const {
    setSmooth(true);
    if (isThinOnScaledScreen(stroke)) {
      drawAsStrands(lines, stroke, strength);
      return;
    }
    painter_.setPen(QPen(colour(stroke.ink, strength), stroke.width, stroke.style, Qt::FlatCap, Qt::BevelJoin));
    painter_.drawLines(lines.data(), static_cast<int>(lines.size()));
  }

  bool isThinOnScaledScreen(Stroke stroke) const { return onScreen_ && stroke.width == 1 && pixelScale_ > 1; }

  /// Lines of one device pixel take a much faster path, so a thin line is one or more of those, side by side.
  void drawAsStrands(std::span<const QLineF> lines, Stroke stroke, double strength) const {
    const int strands = static_cast<int>(pixelScale_ + kStrandRounding);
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

  void setBrushAndPen(Fill fill, Stroke stroke) const {
    setSmooth(true);
    painter_.setBrush(fill.ink == Ink::None ? QBrush() : QBrush(colour(fill.ink, fill.strength)));
    if (stroke.ink == Ink::None) {
      painter_.setPen(Qt::NoPen);
      return;
    }
    // Round caps cost ten times as much.
    QPen pen(colour(stroke.ink), stroke.width, stroke.style, Qt::FlatCap, Qt::BevelJoin);
    pen.setCosmetic(isThinOnScaledScreen(stroke) && pixelScale_ < kOnePixelOutlineScale);
    painter_.setPen(pen);
  }

  void hatch(const QRectF& rect, Ink ink) const {
    const double spacing = rect.height() > kTallBox ? kTallHatchSpacing : kHatchSpacing;
    std::vector<QLineF> lines;
    for (int i = 1; i * spacing < rect.width() + rect.height(); ++i) {
      const double reach = i * spacing;
      const double overRight = std::max(0.0, reach - rect.width());
      const double overBottom = std::max(0.0, reach - rect.height());
      const QPointF upperRight(rect.left() + reach - overRight, rect.top() + overRight);
      const QPointF lowerLeft(rect.left() + overBottom, rect.top() + reach - overBottom);
      lines.emplace_back(upperRight, lowerLeft);
    }
    drawLines(lines, {ink}, kHatchTint);
  }

  QPainter& painter_;
  const Theme& theme_;
  QPaintEngine::Type engine_;
  bool onScreen_;
  double pixelScale_;
};

}  // namespace

void paintScene(QPainter& painter, const Scene& scene, const Theme& theme, const QRectF& within) {
  paintItems(painter, scene.items, theme, within);
}

void paintItems(QPainter& painter, std::span<const Item> items, const Theme& theme, const QRectF& within) {
  painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
  ShapePainter shapes(painter, theme);
  for (const Item& item : items) {
    if (!within.isNull() && !within.intersects(reachOf(item.shape))) continue;
    shapes.opacity = item.opacity;
    std::visit(shapes, item.shape);
  }
}

}  // namespace faultline
