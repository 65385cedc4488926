#include "app/export/figure.h"

#include "scenarios/writer.h"
#include "views/charts/exhibit_layout.h"
#include "views/panels/banner.h"
#include "views/panels/summaries.h"
#include "views/scene/text_layout.h"
#include "views/timeline/details.h"
#include "views/timeline/layout.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr double kPlotHeight = 250;
constexpr double kCaptionHeight = 40;

/// Stacks a figure's parts: title and verdict above, explanation, caption and legend below, and its body between.
class Composer {
 public:
  Composer(const FigureData& data, const FigureSpec& spec, std::optional<Reveal> reveal)
      : data_(data),
        spec_(spec),
        reveal_(reveal),
        runSet_(data.runSet),
        scenario_(runSet_.main().scenario),
        outcome_(*runSet_.main().outcome),
        width_(spec.size.width() / spec.magnification) {}

  Figure compose() {
    const double top = header();
    const double below = footer(0, false);
    const double height = spec_.size.height() > 0 ? spec_.size.height() / spec_.magnification
                                                  : std::ceil(top + naturalBodyHeight() + below);
    const bool hasRoomBelow = height - top - below >= 90;
    const double bottom = hasRoomBelow ? height - below : height;
    body({0, top, width_, bottom - top});
    if (hasRoomBelow) footer(bottom, true);
    scene_.targets.clear();

    QString description = describeRunSet(runSet_);
    for (std::size_t i = 0; data_.explanation && i < data_.explanation->items.size(); ++i)
      description += translated(" {}. {}.", i + 1, data_.explanation->items[i].sentence);
    return {std::move(scene_),
            {spec_.size.width(), qRound(height * spec_.magnification)},
            spec_.magnification,
            timeScale_,
            scenario_.title.empty() ? translated(bannerOf(runSet_).headline) : translated("{}", scenario_.title),
            chartTitle_ + description,
            writeScenario(data_.carried)};
  }

 private:
  bool leadsWithPlot() const {
    return scenario_.lab->leadsWithPlot && runSet_.viewpoint == kNoNode && !reveal_ && !data_.range;
  }

  double header() {
    double y = 0;
    if (spec_.title && !scenario_.title.empty())
      y = 14 + scene_.paragraph({14, 8, width_ - 28, 44}, translated("{}", scenario_.title), {17, true});
    if (!spec_.verdict || spec_.view == FigureView::Map || spec_.view == FigureView::Chart ||
        (runSet_.runs.size() > 1 && runSet_.viewpoint == kNoNode))
      return y;
    const double height = bannerHeight(width_);
    if (!reveal_ || reveal_->isLast) scene_.append(layOutBanner(bannerOf(runSet_), {0, y, width_, height}, false));
    return y + height;
  }

  /// Returns its height.
  double footer(double top, bool draws) {
    double y = top;
    const auto add = [&](Scene part) {
      y = std::max(y, bottomOf(part));
      if (draws) scene_.append(std::move(part));
    };
    if (data_.explanation) add(layOutExplanation(*data_.explanation, {0, y, width_, 0}));
    if (reveal_) {
      const std::span<const Step> past = stepsUpTo(*runSet_.main().trace(), reveal_->upTo);
      const QString words = past.empty() || runSet_.runs.size() > 1
                                ? translated("At {}.", reveal_->upTo.at)
                                : describeWithTime(*runSet_.main().trace(), past.back());
      if (draws) scene_.paragraph({14, y, width_ - 28, kCaptionHeight}, words, {14, true}, Ink::Text, Qt::AlignVCenter);
      y += kCaptionHeight;
    }
    if (spec_.legend && (spec_.view == FigureView::Timeline || spec_.view == FigureView::Why))
      add(layOutLegend(runSet_, {0, y, width_, 0}));
    return y - top;
  }

  double naturalBodyHeight() const {
    const double timeline = naturalTimelineHeight(runSet_) + (leadsWithPlot() ? kPlotHeight : 0);
    switch (spec_.view) {
      case FigureView::Timeline:
      case FigureView::Why: return timeline;
      case FigureView::Window: return timeline + kPlotHeight;
      case FigureView::Map: return std::max(300.0, width_ * 0.55);
      default: return std::clamp(width_ * 0.36, 240.0, 340.0);
    }
  }

  void body(const QRectF& room) {
    switch (spec_.view) {
      case FigureView::Timeline:
      case FigureView::Why: return timeline(room);
      case FigureView::Chart: return chart(room);
      case FigureView::Map: layOutMap(scene_, data_.map, scenario_, data_.choice, room, 1); return;
      case FigureView::Matrix: return scene_.append(layOutMatrix(data_.matrix, runSet_.main(), room));
      case FigureView::Exhibit: return exhibit(0, room);
      case FigureView::Window: return window(room);
    }
  }

  void timeline(QRectF room) {
    const double plotHeight =
        leadsWithPlot() ? std::max(room.height() * 0.5, room.height() - naturalTimelineHeight(runSet_)) : 0;
    const QRectF above(room.topLeft(), QSizeF(room.width(), plotHeight));
    room.setTop(above.bottom());
    TimelineOptions options{.range = data_.range.value_or(fitted(runSet_)),
                            .explanation = data_.explanation ? &*data_.explanation : nullptr,
                            .numbered = spec_.numbered};
    if (spec_.playhead) options.playhead = Playhead{*spec_.playhead};
    if (reveal_ && !reveal_->isLast) options.playhead = reveal_->upTo;
    options.hidesFuture = reveal_ && !reveal_->isLast;
    TimelineLayout layout = layOutTimeline(runSet_, options, room);
    timeScale_ = layout.scale;
    if (leadsWithPlot()) exhibit(0, above, &timeScale_);
    scene_.append(std::move(layout.scene));
    if (!spec_.playhead || !timeScale_.shows(*spec_.playhead)) return;
    const double x = timeScale_.x(*spec_.playhead);
    scene_.add(Line{{x, room.top(), x, room.bottom() - 26}, {Ink::Text, 1.5}});
  }

  void chart(const QRectF& room) {
    const Chart chart = Chart::forFigure(chartOfCurves(scenario_, data_.choice, data_.chartRange, data_.curves));
    chartTitle_ = translated("A chart of {}. ", chart.data->title.toStdString());
    layOutSweep(scene_, chart, valueAt(scenario_, data_.choice.against), room, false, 1);
  }

  void exhibit(std::size_t index, const QRectF& room, const TimeScale* alignedWith = nullptr) {
    if (!std::holds_alternative<Plot>(outcome_.exhibits[index].figure))
      return layOutExhibit(scene_, outcome_.exhibits[index], room);
    layOutPlot(scene_, Chart::forFigure(chartOfPlot(runSet_, index)), scenario_, room, nullptr, alignedWith);
  }

  void window(const QRectF& room) {
    const double split = room.bottom() - std::min(kPlotHeight - 20, room.height() * 0.4);
    timeline({room.topLeft(), QPointF(room.right(), split)});
    scene_.add(Box{{0, std::round(split), width_, 1}, {Ink::Line, 0.5}});
    QRectF lower(QPointF(0, split + 2), room.bottomRight());
    const auto take = [&](double width) {
      lower.setLeft(lower.left() + width);
      return QRectF(lower.left() - width, lower.top(), width, lower.height());
    };
    const std::size_t own = leadsWithPlot() ? 1 : 0;
    if (width_ >= 900 && scenario_.lab->showsMatrix) {
      scene_.append(layOutMatrix(data_.matrix, runSet_.main(), take(width_ * 0.42)));
    } else if (width_ >= 900 && own < outcome_.exhibits.size()) {
      exhibit(own, take(width_ * 0.34));
    }
    if (width_ >= 600)
      scene_.append(layOutMetrics(runSet_, take(runSet_.runs.size() == 2 ? 290 : 230).adjusted(14, 4, -8, -4)));
    chart(lower);
  }

  const FigureData& data_;
  const FigureSpec& spec_;
  std::optional<Reveal> reveal_;
  const RunSet& runSet_;
  const Scenario& scenario_;
  const Outcome& outcome_;
  double width_;
  Scene scene_;
  TimeScale timeScale_;
  QString chartTitle_;
};

}  // namespace

Figure layOutFigure(const FigureData& data, const FigureSpec& spec, std::optional<Reveal> reveal) {
  return Composer(data, spec, reveal).compose();
}

}  // namespace faultline
