#pragma once

#include <QScrollArea>

#include "views/panels/thumbnail.h"

namespace faultline {

/// The first screen: a card for each lesson and scenario, grouped by topic, with a thumbnail drawn from its run.
class Gallery : public QScrollArea {
  Q_OBJECT

 public:
  struct Entry {
    QString name;
    QString group;
    QString groupSummary;
    QString title;
    QString note;
    Scenario scenario;
    bool isLesson = false;
  };

  explicit Gallery(std::vector<Entry> entries, QWidget* parent = nullptr);

  /// A card is run only when it is first seen, and by whoever listens to `thumbnailWanted`.
  void setThumbnail(const QString& name, const Thumbnail& thumbnail);
  void setNote(const QString& name, const QString& note);

 signals:
  void chosen(const QString& name);
  void thumbnailWanted(const faultline::ThumbnailOrder& order);

 protected:
  bool viewportEvent(QEvent* event) override;

 private:
  class Card;
  struct Group {
    QWidget* heading;
    QWidget* summary;
    std::vector<Card*> cards;
  };

  Card* cardNamed(const QString& name) const;
  void arrange();
  /// Places a group's heading and cards from `top` down, and returns where the next group begins.
  int arrangeGroup(const Group& group, int top) const;

  std::vector<Group> groups_;
};

}  // namespace faultline
