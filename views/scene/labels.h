#pragma once

#include "views/scene/scene.h"

namespace faultline {

/// Places labels so that none overlaps another or leaves the room. The least important are left out.
class LabelPlacer {
 public:
  struct Spot {
    QPointF anchor;
    Qt::Alignment side = Qt::AlignHCenter;  // which of the label's sides is at the anchor
    /// The x of what it names. No other line may come between the two.
    std::optional<double> ownerX;
  };
  struct Request {
    QString words;
    TextStyle type{12};
    Ink ink = Ink::Muted;
    int importance = 0;
    std::vector<Spot> spots;  // best first
    Onset onset;
    double opacity = 1;
    /// For a label that sits on a shape: it is kept within this, and has this behind it.
    QRectF within;
    Fill plate;
    /// For a callout: it gets a frame, and a line to this point.
    std::optional<QPointF> pointsAt;
  };

  /// From this importance up, a label would rather cover a line than be left out.
  static constexpr int kImportant = 50;

  explicit LabelPlacer(const QRectF& room) : room_(room) {}

  void request(Request request) {
    if (!request.words.isEmpty()) requests_.push_back(std::move(request));
  }
  void avoid(const QRectF& shape) { shapes_.push_back(shape); }
  void avoid(const QLineF& line) { lines_.push_back(line); }
  /// A place that no label may cover, not even one that sits on a shape.
  void reserve(const QRectF& rect) { taken_.push_back(rect); }
  void placeAll(Scene& scene);

 private:
  std::optional<QRectF> find(const Request& request, bool mayCoverLines) const;

  QRectF room_;
  std::vector<Request> requests_;
  std::vector<QRectF> taken_;
  std::vector<QRectF> shapes_;
  std::vector<QLineF> lines_;
};

}  // namespace faultline
