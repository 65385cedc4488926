#include "model/labs/queue/monitor.h"

#include <algorithm>

namespace faultline::queue {

Monitor::Monitor(World& world, const Config& config)
    : assumptions(world, config, [this] { return networkKeptOneAway(); }),
      world_(world),
      config_(config),
      messages_(config.messages) {
  world.watchSizeOf(messages_);
  if (world.options().wantsMetrics)
    world.onMishap = [this](const Event& event, const Mishap& mishap) { noteMishap(event, mishap); };
}

bool Monitor::isInTime(int op) const { return world_.now() <= later(of(op).published, config_.deadline); }

void Monitor::noteMishap(const Event& event, const Mishap& mishap) {
  const int op = event.name.op;
  if (op == 0 || of(op).effected != kNever) return;
  if (world_.options().explain && isInTime(op)) faultsInTheWay_.add(op, mishap.fault);

  const FaultKind kind = world_.faults()[mishap.fault].kind;
  Message& message = of(op);
  const bool isTampering = event.signal == &Deliver::signal && (kind == FaultKind::Drop || kind == FaultKind::Delay);
  if (!isTampering || message.delivered != kNever) return;
  // The network answers for each delivery only until the next is due. Waiting for an operator is the design's doing.
  const bool isResend = event.name.attempt > 1;
  Duration share = std::min(mishap.delay, config_.horizon - world_.now());
  if (config_.delivery == Delivery::AtLeastOnce) share = std::min(share, config_.redeliverAfter);
  if (config_.delivery == Delivery::AtLeastOnce || isResend) message.keptAway += share;
  message.resendWasHit |= isResend;
}

void Monitor::sent(Name name) {
  Message& message = of(name.op);
  message.wasPublishedAgain |= name.attempt == 1 && message.published != kNever;
  message.published = std::min(message.published, world_.now());
  if (!isInTime(name.op)) return;
  ++message.sendsInTime;
  message.lastStepInTime = world_.step();
}

Received Monitor::delivered() {
  const Event& event = world_.present();
  Message& message = of(event.name.op);
  ++deliveries;
  message.delivered = std::min(message.delivered, world_.now());
  return {.name = event.name, .isCopy = event.isCopy, .step = world_.step()};
}

void Monitor::applied(const Received& delivery) {
  const auto [op, attempt, path] = delivery.name;
  Message& message = of(op);
  ++effects;
  world_.pen().because(delivery.step);
  if (message.effected == kNever) {
    message.effected = world_.now();
    message.effectedIn = world_.step();
    message.effectedBy = delivery;
    return;
  }
  ++duplicates;
  const auto source = phrase(delivery.isCopy ? "a copy of delivery {}" : "delivery {}", attempt);
  const auto reason =
      phrase("Message m{} took effect at {} and again at {}, by {}", op, message.effected, world_.now(), source);
  if (atMostOnce.violate(world_, {.op = op, .attempt = attempt, .isCopy = delivery.isCopy}, reason))
    duplicate_ = {.repeat = delivery, .at = world_.now(), .before = message};
  world_.pen().because(message.effectedIn);
  world_.pen().judge(kConsumer, Fate::Violating, phrase("Message m{} takes effect again", op),
                     phrase("{} has no record of m{}, and applies it again", world_.mention(kConsumer), op));
}

std::int64_t Monitor::neverEffected() const {
  std::int64_t never = 0;
  for (int op = 1; op <= config_.messages; ++op) {
    const bool wasDue = TrueTime{config_.publishedAfter(op)} <= config_.horizon;
    never += wasDue && of(op).effected == kNever ? 1 : 0;
  }
  return never;
}

bool Monitor::networkKeptOneAway() const {
  return std::ranges::any_of(messages_, [this](const Message& message) {
    if (!message.resendWasHit) return false;
    const Duration absence = std::min(message.delivered, world_.horizon()) - message.published;
    return std::min(absence, message.keptAway) > config_.healWithin;
  });
}

DueWork Monitor::effectOf(int op) const {
  const Message& message = of(op);
  const TrueTime dueToBePublished = std::max(world_.now(), TrueTime{config_.publishedAfter(op)});
  const TrueTime published = message.published != kNever ? message.published : dueToBePublished;
  return {.id = {.op = op},
          .deadline = later(published, config_.deadline),
          .doneAt = message.effected,
          .countedFrom = published,
          .lastStep = message.lastStepInTime};
}

Finding Monitor::progress() const {
  int firstWorst = 1;
  Verdict worst = Verdict::Holds;
  for (int op = 1; op <= config_.messages && worst != Verdict::Violated; ++op) {
    const Verdict verdict = verdictOn(world_, effectOf(op));
    if (verdict <= worst) continue;
    worst = verdict;
    firstWorst = op;
  }
  const std::optional<ViolationId>& wanted = world_.options().lookFor;
  const int op = wanted ? wanted->op : firstWorst;
  Finding finding = liveness(world_, effectOf(op), phrase("the effect of m{}", op));
  finding.followsAnother = op > firstWorst;
  if (!world_.options().explain) return finding;

  if (!config_.rejectsAll) finding.faultsInTheWay = faultsInTheWay_.of(op);
  if (finding.verdict == Verdict::Holds)
    finding.reason = text("Every message took effect within {} of its publication", config_.deadline);
  if (finding.verdict == Verdict::Violated && of(op).published == kNever) {
    finding.reason = text("The system is still waiting for the effect of m{}, which is never published", op);
    finding.at = effectOf(op).countedFrom;
  }
  return finding;
}

}  // namespace faultline::queue
