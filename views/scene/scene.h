#pragma once

#include <QLineF>
#include <QPolygonF>
#include <QRectF>
#include <QString>
#include <functional>

#include "views/theme.h"

class QPainter;

// What a layout gives and the painter takes: shapes in logical pixels, with colours by role.
namespace faultline {

inline constexpr double kOpaque = 1;

struct Fill {
  Ink ink = Ink::None;
  double strength = 1;  // under 1, a tint
  bool operator==(const Fill&) const = default;
};
struct Stroke {
  Ink ink = Ink::None;
  double width = 1;
  Qt::PenStyle style = Qt::SolidLine;
  bool operator==(const Stroke&) const = default;
};

struct Line {
  QLineF line;
  Stroke stroke;
  double head = 0;  // the length of an arrowhead at its end
  bool hollowHead = false;
  bool operator==(const Line&) const = default;
};
struct Box {
  QRectF rect;
  Fill fill;
  Stroke stroke;
  double radius = 0;
  bool hatched = false;
  bool operator==(const Box&) const = default;
};
struct Polygon {
  QPolygonF points;
  Fill fill;
  Stroke stroke;
  bool operator==(const Polygon&) const = default;
};

/// Each fate has its own shape, so that colour is never the only signal.
enum class Symbol : std::uint8_t {
  Dot,
  Ring,
  Square,
  Diamond,
  Tick,
  Cross,
  Barred,
  Equals,
  CrossDisc,
  CheckDisc,
  DashDisc,
  Pin
};

struct Glyph {
  QPointF at;
  Symbol symbol;
  Ink ink;
  double radius;
  bool operator==(const Glyph&) const = default;
};
struct Label {
  QRectF rect;
  QString words;
  TextStyle style;
  Ink ink;
  Fill background;
  bool operator==(const Label&) const = default;
};
/// A part that paints itself, such as a Qt chart.
struct Inset {
  QRectF rect;
  std::function<void(QPainter&, const QRectF&, const Theme&)> paint;
  /// What it is a picture of, which `paint` keeps alive.
  const void* subject = nullptr;
  bool operator==(const Inset& other) const { return rect == other.rect && subject && subject == other.subject; }
};

using Shape = std::variant<Line, Box, Polygon, Glyph, Label, Inset>;

/// The moment of the run, and the event, at which a shape appears. The playhead fades or hides what comes later.
/// Scenery, such as a lane or the axis, has no such moment and is always there.
struct Onset {
  TrueTime at = TrueTime::min();
  StepId step = 0;

  bool isScenery() const { return at == TrueTime::min(); }
};

struct Item {
  Shape shape;
  double opacity = kOpaque;
  Onset onset;
};

/// Something to point at, click or drag.
struct Target {
  enum class Kind : std::uint8_t {
    None,
    Info,
    Button,
    Lane,
    Axis,
    Arrow,
    Note,
    Plot,
    // Dragging these edits the scenario.
    FaultBody,
    FaultStart,
    FaultEnd,
    Ruler,
    Counter,
    Pin,
    SpanEnd,
    ArrowHead,
    Marker  // of a sweep or a map
  };

  Kind kind = Kind::None;
  int index = -1;   // of the fault, arrow, note, lane or item
  std::string key;  // of the button or the parameter; for a ruler, its node's name
  int runIndex = 0;
  TrueTime at{};  // the moment that it stands for
  QRectF rect;
  QLineF line;  // if not null, the target is near this line, within `rect`
  QString tip;

  /// Whether dragging it edits the scenario.
  bool edits() const;
  bool isFault() const { return kind == Kind::FaultBody || kind == Kind::FaultStart || kind == Kind::FaultEnd; }
  /// Whether the two stand for the same thing, though they may come from different scenes.
  bool is(const Target& other) const {
    return kind == other.kind && index == other.index && key == other.key && runIndex == other.runIndex;
  }
};

struct Scene {
  std::vector<Item> items;
  std::vector<Target> targets;  // later ones lie on top

  void add(Shape shape, double opacity = kOpaque, Onset onset = {});
  void append(Scene other);
  Target targetAt(QPointF point) const;

  /// One line, centred on `anchor.y()`. Returns where it went.
  QRectF write(QPointF anchor, const QString& words, TextStyle style = {}, Ink ink = Ink::Text,
               Qt::Alignment side = Qt::AlignLeft);
  /// Wraps, and if it must, shrinks to fit; only then is the end left out. Returns the height used.
  double paragraph(const QRectF& room, const QString& words, TextStyle style = {}, Ink ink = Ink::Text,
                   Qt::Alignment align = Qt::AlignTop);
};

constexpr Symbol symbolOf(Verdict verdict) {
  if (verdict == Verdict::Holds) return Symbol::CheckDisc;
  if (verdict == Verdict::Violated) return Symbol::CrossDisc;
  return Symbol::DashDisc;
}

}  // namespace faultline
