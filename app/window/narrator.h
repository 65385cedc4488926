#pragma once

#include <QMap>
#include <QObject>

#include "model/base/named.h"

namespace faultline {

class Window;

/// Puts what the window shows into words for a screen reader, whenever that changes.
class Narrator : public QObject {
  Q_OBJECT

 public:
  enum class Topic : std::uint8_t { Verdict, Detail, Caption, Lesson, Task, Notice };
  /// The web page has an element of each name.
  static constexpr std::array kTopics{Named{Topic::Verdict, "verdict"}, Named{Topic::Detail, "detail"},
                                      Named{Topic::Caption, "caption"}, Named{Topic::Lesson, "lesson"},
                                      Named{Topic::Task, "task"},       Named{Topic::Notice, "notice"}};

  explicit Narrator(Window& window);

 signals:
  /// The words are empty when there is no longer anything to say on that topic.
  void changed(faultline::Narrator::Topic topic, const QString& words);

 private:
  void say(Topic topic, const QString& words);
  void describeVerdict();
  void describeMoment();
  void describeLesson();

  Window& window_;
  QMap<Topic, QString> said_;
};

}  // namespace faultline
