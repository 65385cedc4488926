#include "views/panels/gallery.h"

#include <QAbstractButton>
#include <QKeyEvent>
#include <QPainter>

#include "views/panels/widgets.h"
#include "views/scene/painter.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr double kCardHeight = 148;

}  // namespace

class Gallery::Card : public QAbstractButton {
 public:
  Card(Entry shown, Gallery& gallery) : QAbstractButton(gallery.widget()), entry(std::move(shown)), gallery_(gallery) {
    setObjectName(entry.name);
    setAccessibleName(entry.title);
    setToolTip(asTooltip(
        entry.isLesson ? entry.name : translated("{}\n{}", entry.name.toStdString(), entry.scenario.about).trimmed()));
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    connect(this, &QAbstractButton::clicked, &gallery, [this] { emit gallery_.chosen(entry.name); });
  }

  Entry entry;
  Thumbnail thumbnail;

 protected:
  void keyPressEvent(QKeyEvent* event) override {
    event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter ? click() : QAbstractButton::keyPressEvent(event);
  }
  void focusInEvent(QFocusEvent* event) override {
    if (event->reason() != Qt::MouseFocusReason) gallery_.ensureWidgetVisible(this);
    update();
  }
  void paintEvent(QPaintEvent*) override {
    const Theme& theme = *appearance().theme;
    const QRectF card(0.5, 0.5, width() / appearance().zoom - 1, kCardHeight - 1);
    const QRectF picture(8, 6, card.width() - 15, 98);
    const double pixelsEach = appearance().zoom * devicePixelRatio();
    if (const std::tuple look(picture.size(), pixelsEach, &theme); std::exchange(ordered_, look) != look)
      emit gallery_.thumbnailWanted({entry.name, entry.scenario, picture.size(), pixelsEach, &theme});
    QPainter painter(this);
    painter.scale(appearance().zoom, appearance().zoom);
    paintScene(painter, layOut(card), theme);
    painter.drawImage(picture, thumbnail.picture);
  }

 private:
  Scene layOut(const QRectF& card) const {
    const bool lit = underMouse() || (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange));
    Scene scene;
    scene.add(faultline::Box{
        card.adjusted(0.5, 0.5, -0.5, -0.5), {Ink::Paper}, lit ? Stroke{Ink::First, 2} : Stroke{Ink::Line, 0.6}, 8});
    QRectF words(10, 106, card.width() - 18, 38);
    if (!entry.note.isEmpty()) {
      words.setRight(
          scene.write({words.right(), words.center().y()}, entry.note, {11}, Ink::Good, Qt::AlignRight).left() - 4);
    } else if (!entry.isLesson && !entry.scenario.lab->properties.empty()) {
      words.setLeft(33);
      if (!thumbnail.picture.isNull())
        scene.add(Glyph{{19, words.center().y()}, symbolOf(thumbnail.verdict), inkOf(thumbnail.verdict), 8});
    }
    scene.paragraph(words, entry.title, {13, true}, Ink::Text, Qt::AlignVCenter);
    return scene;
  }

  Gallery& gallery_;
  std::tuple<QSizeF, double, const Theme*> ordered_;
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

void Gallery::arrange() {
  if (!widget()) return;
  const int margin = zoomed(24);
  const int gap = zoomed(12);
  const int inner = viewport()->width() - 2 * margin;
  const int columns = std::max(1, (inner + gap) / (zoomed(225) + gap));
  const QSize card((inner + gap) / columns - gap, zoomed(static_cast<int>(kCardHeight)));
  int y = zoomed(4);
  for (const Group& group : groups_) {
    group.heading->setGeometry(margin, y + zoomed(10), inner, zoomed(22));
    group.summary->setGeometry(margin, y + zoomed(31), inner, zoomed(20));
    y += zoomed(56);
    for (int i = 0; i < std::ssize(group.cards); ++i) {
      group.cards[i]->setGeometry(
          {{margin + i % columns * (card.width() + gap), y + i / columns * (card.height() + gap)}, card});
    }
    y = group.cards.back()->geometry().bottom() + gap;
  }
  widget()->resize(viewport()->width(), y + margin);
}

}  // namespace faultline
