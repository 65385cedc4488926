// What each node holds at the playhead: its clocks, its memory and its disk.
#include "views/charts/exhibit_layout.h"
#include "views/panels/flow.h"
#include "views/panels/summaries.h"
#include "views/scene/text_layout.h"
#include "views/timeline/details.h"
#include "views/words.h"

namespace faultline {
namespace {

constexpr std::size_t kMostNodesShown = 8;
constexpr QMarginsF kMargins(14, 6, 12, 0);
constexpr TextStyle kHeadingText{.pixels = 12, .bold = true};
constexpr double kMostEventHeight = 32;
constexpr double kBelowEvent = 4;
constexpr double kNamePadding = 10;
/// From the top of a node's last line to the top of the next node's first.
constexpr double kToNextNode = 22;

constexpr TextStyle kItemText{.pixels = 11};
constexpr double kWordsPadding = 4;
constexpr double kChipPadding = 11;
constexpr QMarginsF kChipEdgeMargins(0, 0.5, 0, 0.5);
constexpr QMarginsF kChipTextMargins(5, 0, 4, 0);
constexpr double kChipRadius = 4;
constexpr double kDiskTint = 0.1;
constexpr int kTablePixels = 12;
constexpr double kMostTableHeight = 200;

void addWords(Scene& scene, Flow& flow, const QString& words, Ink ink) {
  const QRectF rect = flow.take(measure(words, kItemText).width() + kWordsPadding);
  scene.paragraph(rect, words, kItemText, ink, Qt::AlignVCenter);
}

/// A framed value: solid if it is on disk, and dashed if a crash would lose it.
void addChip(Scene& scene, Flow& flow, const QString& words, Storage storage) {
  const bool onDisk = storage == Storage::Disk;
  const QRectF rect = flow.take(measure(words, kItemText).width() + kChipPadding);
  scene.add(Box{.rect = rect - kChipEdgeMargins,
                .fill = {Ink::Neutral, onDisk ? kDiskTint : 0},
                .stroke = {.ink = Ink::Muted, .style = onDisk ? Qt::SolidLine : Qt::DashLine},
                .radius = kChipRadius});
  scene.paragraph(rect - kChipTextMargins, words, kItemText, Ink::Text, Qt::AlignVCenter);
}

/// Whether the trace holds the events around that moment.
bool isRecorded(const Trace& trace, TrueTime moment, bool hasPlayhead) {
  if (!trace.complete) return hasPlayhead && moment < trace.steps.back().at;
  return trace.window == Interval{} || trace.window.touches(moment, moment);
}

QString describeMoment(const Trace& trace, TrueTime moment, std::span<const Step> past, bool hasPlayhead) {
  if (!hasPlayhead) return translated("At {}, after the last event shown. Step with Back and Next.", moment);
  const bool isBetweenEvents = past.empty() || past.back().at < moment;
  return isBetweenEvents ? translated("At {}.", moment) : describeWithTime(trace, past.back());
}

std::vector<NodeId> shownNodes(const Trace& trace) {
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < std::ssize(trace.nodes) && nodes.size() < kMostNodesShown; ++node) {
    const bool hasOwnLane = trace.nodes[node].drawnWith == kNoNode;
    const bool isShown = trace.viewpoint == kNoNode ? hasOwnLane : trace.viewpoint == node;
    if (isShown) nodes.push_back(node);
  }
  return nodes;
}

double nameColumnWidth(const Trace& trace, const std::vector<NodeId>& nodes) {
  double width = 0;
  for (const NodeId node : nodes)
    width = std::max(width, measure(translated(trace.nodes[node].label), kHeadingText).width() + kNamePadding);
  return width;
}

/// A node cannot know that its own clock is wrong, so from its viewpoint nothing says so.
QString describeClocks(const Trace& trace, NodeId node, TrueTime moment) {
  const Clock& clock = trace.clocks[node];
  const bool isWrong = clock.wall(moment).time_since_epoch() != moment.time_since_epoch();
  const char* pattern =
      isWrong && trace.viewpoint == kNoNode ? "wall {} (simulated), monotonic {}" : "wall {}, monotonic {}";
  return translated(pattern, clock.wall(moment), clock.mono(moment));
}

void addTable(Scene& scene, Flow& flow, const Table& table, Storage storage) {
  if (table.rows.empty()) {
    addChip(scene, flow, translated("{}: empty", table.title), storage);
    return;
  }
  addChip(scene, flow, translated("{}:", table.title), storage);
  const QRectF room(flow.left, flow.y + Flow::kLineHeight, flow.right - flow.left, kMostTableHeight);
  flow.y += layOutTable(scene, table, room, kTablePixels);
}

void addStateAfter(Scene& scene, Flow& flow, const Step& step) {
  const bool isDown = step.condition == Condition::Down;
  if (step.condition != Condition::Running) addWords(scene, flow, translated(isDown ? "DOWN" : "PAUSED"), Ink::Bad);
  for (const NodeState::Entry& entry : step.after.entries) {
    if (entry.onDisk || !isDown)
      addChip(scene, flow, translated("{}: {}", entry.name, entry.value), diskOrMemory(entry.onDisk));
  }
  if (!step.after.table.header.empty()) addTable(scene, flow, step.after.table, diskOrMemory(step.after.tableOnDisk));
}

void addKey(Scene& scene, Flow flow, const Trace& trace, const std::vector<NodeId>& nodes) {
  addChip(scene, flow, translated("on disk"), Storage::Disk);
  addChip(scene, flow, translated("in memory"), Storage::Memory);
  const bool clocksStartTogether = nodes.size() > 1 && trace.nodes[nodes[0]].uptime == trace.nodes[nodes[1]].uptime;
  if (!clocksStartTogether) return;
  const QString caveat = translated("Real monotonic clocks do not start together.");
  const QRectF rect = flow.take(measure(caveat, kItemText).width() + 2 * kWordsPadding);
  scene.paragraph(rect.adjusted(kWordsPadding, 0, 0, 0), caveat, kItemText, Ink::Muted, Qt::AlignVCenter);
}

}  // namespace

Scene layOutNodes(const Run& run, std::optional<Playhead> playhead, const QRectF& room) {
  Scene scene;
  if (!run.trace() || run.trace()->steps.empty()) return scene;
  const Trace& trace = *run.trace();
  const QRectF inside = room - kMargins;
  const Playhead now = playhead.value_or(Playhead{trace.steps.back().at});
  if (!isRecorded(trace, now.at, playhead.has_value())) {
    const QString advice =
        translated("This run is too big to keep whole. Double-click a moment on the timeline, then step through it.");
    scene.paragraph(inside, advice, TextStyle{}, Ink::Muted);
    return scene;
  }
  const std::span<const Step> past = stepsUpTo(trace, now);
  const QRectF eventRoom(inside.topLeft(), QSizeF(inside.width(), kMostEventHeight));
  const double eventHeight =
      scene.paragraph(eventRoom, describeMoment(trace, now.at, past, playhead.has_value()), kHeadingText);

  const std::vector<NodeId> nodes = shownNodes(trace);
  const double stateLeft = inside.left() + nameColumnWidth(trace, nodes);
  double y = inside.top() + kBelowEvent + eventHeight;
  for (const NodeId node : nodes) {
    const NodeSpec& spec = trace.nodes[node];
    scene.write({inside.left(), y + Flow::kItemHeight / 2}, translated(spec.label), kHeadingText, inkOf(spec.tone));
    Flow flow{.left = stateLeft, .right = inside.right(), .y = y};
    addWords(scene, flow, describeClocks(trace, node, now.at), Ink::Muted);
    const auto last = std::find_if(past.rbegin(), past.rend(), [node](const Step& step) { return step.node == node; });
    if (last != past.rend()) addStateAfter(scene, flow, *last);
    y = flow.y + kToNextNode;
  }
  scene.write({inside.left(), y + Flow::kItemHeight / 2}, translated("Key"), kItemText, Ink::Muted);
  addKey(scene, {.left = stateLeft, .right = inside.right(), .y = y}, trace, nodes);
  return scene;
}

}  // namespace faultline
