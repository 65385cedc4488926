#include "views/timeline/details.h"

#include "model/scenario/fault_words.h"
#include "model/scenario/keys.h"
#include "views/words.h"

namespace faultline {
namespace {

Text fateOf(const Arrow& arrow) {
  switch (arrow.fate) {
    case Fate::Lost: return text("It is lost.");
    case Fate::Undeliverable: return text("It arrives at {}, and is lost in a crash.", arrow.arrives);
    case Fate::InFlight: return text("It is due at {}, and not handled by the end of the run.", arrow.arrives);
    case Fate::Ignored: return text("It arrives at {}, and is ignored: nobody waits for it.", arrow.arrives);
    default:
      return arrow.handled > arrow.arrives ? text("It arrives at {}, and waits until {}.", arrow.arrives, arrow.handled)
                                           : text("It arrives at {}.", arrow.arrives);
  }
}

QString describeArrow(const Trace& trace, const Arrow& arrow, NodeId viewpoint) {
  const Name name = arrow.address.name;
  const Text attempt = name.path.depth() > 0 ? describePath(name.path) : text("{}", name.attempt);
  QStringList lines{translated("“{}” from {} to {}: operation {}, attempt {}.", arrow.label,
                               trace.nodes[arrow.address.from].label, trace.nodes[arrow.address.to].label, name.op,
                               attempt)};
  if (viewpoint == kNoNode) lines << translated("Sent at {}. {}", arrow.sent, fateOf(arrow));
  if (arrow.abandoned) lines << translated("Its caller has given up.");
  if (const Step* step = trace.step(arrow.handledIn); step && step->isTurningPoint())
    lines << translated("{}.", step->sentence());
  return lines.join('\n');
}

QString describeStep(const Step& step) {
  return !step.isTurningPoint() ? translated("{}.", step.what) : translated("{}. {}.", step.what, step.sentence());
}

}  // namespace

QString describeWithTime(const Trace& trace, const Step& step) {
  const std::string time = formatDuration(step.at.time_since_epoch(), trace.precisionOfSteps());
  return translated("At {}: ", time) + describeStep(step);
}

QString describeFully(const Trace& trace, const Step& step) {
  QString words = describeStep(step);
  if (trace.viewpoint != kNoNode) return words;
  for (const Arrow& arrow : std::ranges::equal_range(trace.arrows, step.id, {}, &Arrow::sentIn)) {
    if (arrow.duplicatedBy >= 0) continue;
    words += ' ' + translated(arrow.fate == Fate::Lost ? "Sends “{}” to {}, which is lost." : "Sends “{}” to {}.",
                              arrow.label, trace.nodes[arrow.address.to].label);
  }
  return words;
}

QString describeTarget(const Run& run, const Target& target, NodeId viewpoint) {
  using Kind = Target::Kind;
  const Trace* trace = run.trace();
  if (target.isFault()) {
    const Fault& fault = run.scenario.faults[target.index];
    return translated("{}.\n{}", describeFaultFully(fault, run.scenario.nodes()), text(specOf(fault.kind).help));
  }
  if (target.kind == Kind::SpanEnd) {
    const Field field = *fieldAt(run.scenario, target.key);
    return translated("{}: {}. Drag to change it.", field.label, display(field, valueAt(run.scenario, target.key)));
  }
  if (target.kind == Kind::Lane && viewpoint == kNoNode) {
    return translated(
        "Drag along the lane to pause this node; with Shift, to crash it; to another lane, to cut the two apart. "
        "Right-click for more.");
  }
  if (!trace) return target.tip;
  if (target.kind == Kind::Arrow) return describeArrow(*trace, trace->arrows[target.index], viewpoint);
  if (target.kind == Kind::ArrowHead)
    return describeArrow(*trace, trace->arrows[target.index], viewpoint) + '\n' +
           translated("Drag the head to change when it arrives.");
  if (target.kind != Kind::Note) return target.tip;
  const Note& note = trace->notes[target.index];
  const Step* step = trace->step(note.step);
  return step ? describeWithTime(*trace, *step) : translated("At {}: {}", note.at, note.callout);
}

}  // namespace faultline
