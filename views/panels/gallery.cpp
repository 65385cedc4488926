#include "views/panels/gallery.h"

#include <QAbstractButton>
#include <QKeyEvent>
#include <QPainter>

#include "views/panels/widgets.h"
#include "views/scene/geometry.h"
#include "views/scene/painter.h"
#include "views/words.h"

namespace faultline {
namespace {

// The page.
constexpr int kMargin = 24;
constexpr int kTopMargin = 4;
constexpr int kGap = 12;
constexpr int kLeastCardWidth = 225;
constexpr int kCardHeight = 148;

// The top of a group.
constexpr int kHeadingY = 10;
constexpr int kHeadingHeight = 22;
constexpr int kSummaryY = 31;
constexpr int kSummaryHeight = 20;
constexpr int kGapUnderSummary = 5;

// A card.
constexpr double kCardRadius = 8;
constexpr double kEdgeInset = 1;
constexpr Stroke kEdge{Ink::Line, 0.6};
constexpr Stroke kHighlightedEdge{Ink::First, 2};
constexpr QPointF kPictureCorner(8, 6);
constexpr double kPictureHeight = 98;
constexpr QPointF kTitleCorner(10, 106);
constexpr double kTitleHeight = 38;
constexpr double kTitleRightMargin = 9;
constexpr TextStyle kTitleText{.pixels = 13, .bold = true};
constexpr TextStyle kNoteText{.pixels = 11};
constexpr double kNoteGap = 4;
constexpr double kVerdictX = 19;
constexpr double kVerdictRadius = 8;
constexpr double kTitleXAfterVerdict = 33;

/// A thumbnail is drawn again when any of these changes.
struct ThumbnailLook {
  QSizeF size;
  double pixelRatio = 0;
  const Theme* theme = nullptr;

  bool operator==(const ThumbnailLook&) const = default;
};

QString tipFor(const Gallery::Entry& entry) {
  if (entry.isLesson) return entry.name;
  return translated("{}\n{}", entry.name.toStdString(), entry.scenario.about).trimmed();
}

}  // namespace

class Gallery::Card : public QAbstractButton {
 public:
  Card(Entry shown, Gallery& gallery) : QAbstractButton(gallery.widget()), entry(std::move(shown)), gallery_(gallery) {
    setObjectName(entry.name);
    setAccessibleName(entry.title);
    setToolTip(asTooltip(tipFor(entry)));
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    connect(this, &QAbstractButton::clicked, &gallery, [this] { emit gallery_.chosen(entry.name); });
  }

  Entry entry;
  Thumbnail thumbnail;

 protected:
  void keyPressEvent(QKeyEvent* event) override {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
      click();
    } else {
      QAbstractButton::keyPressEvent(event);
    }
  }
  void focusInEvent(QFocusEvent* event) override {
    if (event->reason() != Qt::MouseFocusReason) gallery_.ensureWidgetVisible(this);
    update();
  }
  void paintEvent(QPaintEvent*) override {
    const Theme& theme = *appearance().theme;
    const QRectF card(0, 0, width() / appearance().zoom, kCardHeight);
    const QRectF picture(kPictureCorner, QSizeF(card.width() - 2 * kPictureCorner.x(), kPictureHeight));
    orderThumbnail({.size = picture.size(), .pixelRatio = appearance().zoom * devicePixelRatio(), .theme = &theme});
    QPainter painter(this);
    painter.scale(appearance().zoom, appearance().zoom);
    paintScene(painter, layOut(card), theme);
    painter.drawImage(picture, thumbnail.picture);
  }

 private:
  void orderThumbnail(const ThumbnailLook& look) {
    if (look == ordered_) return;
    ordered_ = look;
    emit gallery_.thumbnailWanted({.name = entry.name,
                                   .scenario = entry.scenario,
                                   .size = look.size,
                                   .pixelRatio = look.pixelRatio,
                                   .theme = look.theme});
  }

  Scene layOut(const QRectF& card) const {
    const bool isHighlighted = underMouse() || (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange));
    Scene scene;
    scene.add(faultline::Box{.rect = grown(card, -kEdgeInset),
                             .fill = {Ink::Paper},
                             .stroke = isHighlighted ? kHighlightedEdge : kEdge,
                             .radius = kCardRadius});
    QRectF title(kTitleCorner, QSizeF(card.width() - (kTitleCorner.x() + kTitleRightMargin), kTitleHeight));
    const double y = title.center().y();
    if (!entry.note.isEmpty()) {
      const QRectF note = scene.write({title.right(), y}, entry.note, kNoteText, Ink::Good, Qt::AlignRight);
      title.setRight(note.left() - kNoteGap);
    } else if (!entry.isLesson && !entry.scenario.lab->properties.empty()) {
      title.setLeft(kTitleXAfterVerdict);
      if (!thumbnail.picture.isNull())
        scene.add(Glyph{{kVerdictX, y}, symbolOf(thumbnail.verdict), inkOf(thumbnail.verdict), kVerdictRadius});
    }
    scene.paragraph(title, entry.title, kTitleText, Ink::Text, Qt::AlignVCenter);
    return scene;
  }

  Gallery& gallery_;
  ThumbnailLook ordered_;
};

Gallery::Gallery(std::vector<Entry> entries, QWidget* parent) : QScrollArea(parent) {
  setWidget(new QWidget);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  setFocusPolicy(Qt::NoFocus);
  for (Entry& entry : entries) {
    if (groups_.empty() || groups_.back().cards.back()->entry.group != entry.group) {
      groups_.push_back({makeLabel(entry.group, Role::Title), makeLabel(entry.groupSummary, Role::Muted)});
      groups_.back().heading->setParent(widget());
      groups_.back().summary->setParent(widget());
    }
    groups_.back().cards.push_back(new Card(std::move(entry), *this));
  }
}

Gallery::Card* Gallery::cardNamed(const QString& name) const {
  return static_cast<Card*>(widget()->findChild<QAbstractButton*>(name));
}

void Gallery::setThumbnail(const QString& name, const Thumbnail& thumbnail) {
  cardNamed(name)->thumbnail = thumbnail;
  cardNamed(name)->update();
}

void Gallery::setNote(const QString& name, const QString& note) {
  cardNamed(name)->entry.note = note;
  cardNamed(name)->update();
}

bool Gallery::viewportEvent(QEvent* event) {
  if (event->type() == QEvent::Resize || event->type() == QEvent::StyleChange) arrange();
  return QScrollArea::viewportEvent(event);
}

int Gallery::arrangeGroup(const Group& group, int top) const {
  const int left = zoomed(kMargin);
  const int width = viewport()->width() - 2 * left;
  group.heading->setGeometry(left, top + zoomed(kHeadingY), width, zoomed(kHeadingHeight));
  const int summaryHeight = std::max(zoomed(kSummaryHeight), group.summary->heightForWidth(width));
  group.summary->setGeometry(left, top + zoomed(kSummaryY), width, summaryHeight);
  const int firstCardY = top + zoomed(kSummaryY + kGapUnderSummary) + summaryHeight;

  const int gap = zoomed(kGap);
  const int columns = std::max(1, (width + gap) / (zoomed(kLeastCardWidth) + gap));
  const QSize card((width + gap) / columns - gap, zoomed(kCardHeight));
  for (int i = 0; i < std::ssize(group.cards); ++i) {
    const int column = i % columns;
    const int row = i / columns;
    const QPoint corner(left + column * (card.width() + gap), firstCardY + row * (card.height() + gap));
    group.cards[i]->setGeometry({corner, card});
  }
  return group.cards.back()->geometry().bottom() + gap;
}

void Gallery::arrange() {
  if (!widget()) return;
  int y = zoomed(kTopMargin);
  for (const Group& group : groups_) y = arrangeGroup(group, y);
  widget()->resize(viewport()->width(), y + zoomed(kMargin));
}

}  // namespace faultline
