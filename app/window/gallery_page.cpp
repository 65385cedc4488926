#include "app/window/gallery_page.h"

#include "app/window/lesson_memory.h"
#include "model/run/simulation.h"
#include "scenarios/builtins.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr Recording kForThumbnail{.mostSteps = 1000, .withState = false};

/// With only its first step, since reading every step of every lesson would be a seventh of start-up.
FileContent openingOf(const EmbeddedFile& lesson) {
  constexpr std::string_view kStep = "\n[[step]]";
  const std::string_view content = lesson.content;
  Diagnostics errors;
  return *readFileContent(content.substr(0, content.find(kStep, content.find(kStep) + 1)), lesson.name, errors);
}

std::vector<Gallery::Entry> galleryEntries() {
  std::vector<Gallery::Entry> entries;
  for (const EmbeddedFile& file : embeddedLessons()) {
    const FileContent loaded = openingOf(file);
    entries.push_back(
        {file.name,
         translated("The course"),
         translated("Predict, break it, see why, and fix it. Start at the first, or scroll down and play freely."),
         translated("{}", loaded.lesson->title),
         {},
         loaded.scenario,
         true});
  }
  for (const Builtin& each : builtins()) {
    entries.push_back({QString::fromStdString(each.name),
                       translated(each.scenario.lab->title),
                       translated(each.scenario.lab->summary),
                       translated("{}", each.scenario.title),
                       {},
                       each.scenario});
  }
  return entries;
}

}  // namespace

GalleryPage::GalleryPage() : Gallery(galleryEntries()) {
  // Later, so that all the cards of one screen make one job.
  const auto drawSoon = [this] { QTimer::singleShot(0, this, &GalleryPage::drawWanted); };
  connect(&worker_, &Worker::busyChanged, this, drawSoon);
  connect(this, &Gallery::thumbnailWanted, this, [this, drawSoon](const ThumbnailOrder& order) {
    std::erase_if(wanted_, [&](const ThumbnailOrder& older) { return older.name == order.name; });
    wanted_.push_back(order);
    drawSoon();
  });
}

void GalleryPage::showEvent(QShowEvent* event) {
  for (const EmbeddedFile& lesson : embeddedLessons()) setNote(lesson.name, LessonMemory::progressOf(lesson.name));
  Gallery::showEvent(event);
}

void GalleryPage::drawWanted() {
  if (worker_.isBusy() || wanted_.empty()) return;
  worker_.start([this, orders = std::exchange(wanted_, {})](Job& job, const Worker::Deliver& deliver) -> Resumable<> {
    for (const ThumbnailOrder& order : orders) {
      const Outcome outcome = co_await simulate(order.scenario, job.withTrace(kForThumbnail));
      if (!outcome.finished()) continue;
      deliver([this, name = order.name, thumbnail = thumbnailOf(order, outcome)] { setThumbnail(name, thumbnail); });
    }
  });
}

}  // namespace faultline
