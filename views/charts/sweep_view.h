#pragma once

#include "views/charts/chart_layout.h"
#include "views/editor.h"
#include "views/scene/scene_view.h"

namespace faultline {

/// The outcome against one value, or the verdict against two. Its marker drags those values.
class SweepView : public SceneView {
  Q_OBJECT

 public:
  struct Result {
    ChartChoice choice;
    SharedLab lab;
    std::shared_ptr<const ChartData> chart;  // one of these two
    std::shared_ptr<const VerdictMap> map;
  };

  explicit SweepView(Editor& editor, QWidget* parent = nullptr);

  void setScenario(const Scenario& scenario);
  void setResult(Result result);
  /// An out-of-date result is faded.
  void setOutOfDate(bool outOfDate);
  const Result& result() const { return result_; }
  const PlotArea& area() const;

 protected:
  Scene compose(const QRectF& room) const override;
  QString tipFor(const Target& target, QPointF at) const override;
  void clicked(const Target& target, QPointF at) override;
  void dragBegan(const Target& target, const Pointer& pointer) override;
  void dragged(const Pointer& pointer) override;
  void dragEnded(bool cancelled) override;
  void hideEvent(QHideEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  bool fitsScenario() const;
  void moveTo(const Scenario& from, QPointF data);

  Editor& editor_;
  Scenario scenario_;
  Result result_;
  Chart chart_ = Chart::forScreen(nullptr);
  bool outOfDate_ = false;
  mutable PlotArea area_;
  std::optional<Scenario> dragStart_;
  PlotArea areaAtPress_;
};

}  // namespace faultline
