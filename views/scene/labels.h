#pragma once

#include "views/scene/label_priority.h"
#include "views/scene/scene.h"

namespace faultline {

/// A place where a label could go.
struct LabelSpot {
  QPointF anchor;
  Qt::Alignment side = Qt::AlignHCenter;  // which of the label's sides is at the anchor
  /// The x of what it names. No other line may come between the two.
  std::optional<double> ownerX;

  static LabelSpot centredOn(QPointF point) { return {.anchor = point}; }
  static LabelSpot above(QPointF point, double distance) { return centredOn(point - QPointF(0, distance)); }
  static LabelSpot below(QPointF point, double distance) { return centredOn(point + QPointF(0, distance)); }
  static LabelSpot leftOf(QPointF point, double gap = 0) {
    return {.anchor = point - QPointF(gap, 0), .side = Qt::AlignRight};
  }
  static LabelSpot rightOf(QPointF point, double gap = 0) {
    return {.anchor = point + QPointF(gap, 0), .side = Qt::AlignLeft};
  }
  /// The middle of a bar, and then the middles of its left and right halves.
  static std::vector<LabelSpot> along(const QRectF& bar) {
    const QPointF quarter(bar.width() / 4, 0);
    return {centredOn(bar.center()), centredOn(bar.center() - quarter), centredOn(bar.center() + quarter)};
  }
};

/// A label that is still to be given a place.
struct LabelRequest {
  QString words;
  TextStyle style{.pixels = 12};
  Ink ink = Ink::Muted;
  int priority = 0;              // see label_priority.h
  std::vector<LabelSpot> spots;  // best first
  Onset onset;
  double opacity = kOpaque;
  /// For a label that sits on a shape: it is kept within this, and has this behind it.
  QRectF within;
  Fill background;
  /// For a callout: it gets a frame, and a line to this point.
  std::optional<QPointF> pointsAt;

  void addSpots(std::initializer_list<LabelSpot> more) { spots.insert(spots.end(), more); }
};

/// Places labels so that none overlaps another or leaves the room. Those of the lowest priority are left out.
class LabelPlacer {
 public:
  explicit LabelPlacer(const QRectF& room) : room_(room) {}

  void request(LabelRequest request) {
    if (!request.words.isEmpty()) requests_.push_back(std::move(request));
  }
  void avoid(const QRectF& shape) { shapes_.push_back(shape); }
  void avoid(const QLineF& line) { lines_.push_back(line); }
  /// A place that no label may cover, not even one that sits on a shape.
  void reserve(const QRectF& rect) { taken_.push_back(rect); }
  void placeAll(Scene& scene);

 private:
  enum class Lines : std::uint8_t { Avoided, Covered };

  /// The first of the request's spots that is free.
  std::optional<QRectF> findPlace(const LabelRequest& request, Lines lines) const;
  bool liesInRoom(const QRectF& rect, const QRectF& bounds) const;
  bool isCrossedByLine(const QRectF& rect) const;
  bool isCutOffFromOwner(const LabelSpot& spot) const;
  void addCallout(Scene& scene, const LabelRequest& request, const QRectF& frame);

  QRectF room_;
  std::vector<LabelRequest> requests_;
  std::vector<QRectF> taken_;
  std::vector<QRectF> shapes_;
  std::vector<QLineF> lines_;
};

}  // namespace faultline
