// What the monitor saw, in words. Each sentence is said only where the facts that it states were recorded.
#include "model/labs/retry/monitor.h"

#include <algorithm>

namespace faultline::retry {

void Monitor::claimWhyItCameTwice(Conclusion& conclusion) const {
  const Mention client = world_.mention(kClient);
  const Mention server = world_.mention(kServer);
  const auto [earlier, later] = std::minmax(duplicate_.before.appliedByAttempt, duplicate_.attempt.attempt);
  const int denied = duplicate_.before.wronglyDenied;
  if (earlier == later) {
    conclusion.claim("copied", text("The network delivered one {} twice.", world_.mention(Request::signal)));
  } else if (config_.onTimeout == OnTimeout::Retry) {
    conclusion.claim("timed_out", text("{} had no {} within {}, so it tried again.", client,
                                       world_.mention(Reply::signal), config_.timeout));
  } else if (denied >= earlier && denied < later) {
    conclusion.claim("lookup_after_disk_loss",
                     text("{} had lost its disk, so it told {} that the operation was not applied, although it was.",
                          server, client));
  } else if (config_.onTimeout == OnTimeout::Lookup && denied == 0) {
    conclusion.claim(
        "lookup_not_final",
        text("{} tried again when it was told “not applied”, but its earlier attempt took effect after that answer.",
             client));
  } else if (config_.onTimeout == OnTimeout::LookupAndCancel && denied == 0 && duplicate_.diskWasLost) {
    conclusion.claim("cancellation_lost",
                     text("{} lost its disk, and so forgot that attempt {} had been cancelled.", server, earlier));
  }
}

void Monitor::claimWhyItLookedNew(Conclusion& conclusion) const {
  const Mention server = world_.mention(kServer);
  if (config_.ids == IdRule::None)
    return conclusion.claim(
        "no_id", text("With no ID, {} cannot tell a repeat from a new {}.", server, world_.mention(Request::signal)));
  if (config_.ids == IdRule::PerAttempt && duplicate_.before.appliedByAttempt != duplicate_.attempt.attempt)
    return conclusion.claim("fresh_id",
                            text("Each attempt has a fresh ID, so {} took the repeat for something new.", server));
  switch (duplicate_.intake.forgetting) {
    case Forgetting::CrashBeforeRecord:
      return conclusion.claim("crash_before_record",
                              text("{} had crashed after the effect, and before it recorded the ID.", server));
    case Forgetting::Expired:
      return conclusion.claim(
          "id_expired",
          text("{} keeps an ID for only {} by its own clock, and had forgotten this one.", server, config_.retention));
    case Forgetting::Wiped:
      return conclusion.claim("id_wiped",
                              text(config_.logOnDisk ? "{} had lost its disk, and the record of the ID with it."
                                                     : "{} kept the ID only in memory, and a crash had wiped it.",
                                   server));
    case Forgetting::None: return;
  }
}

Conclusion Monitor::explainDuplicate() const {
  Conclusion conclusion{text("Duplicate: operation {} was applied at {} and again at {}", duplicate_.attempt.op,
                             duplicate_.before.appliedAt, duplicate_.at)};
  claimWhyItCameTwice(conclusion);
  claimWhyItLookedNew(conclusion);
  return conclusion;
}

Conclusion Monitor::explainWrongResult() const {
  Conclusion conclusion{rightResult.reason()};
  if (config_.ids == IdRule::Reused && !config_.checkPayload) {
    conclusion.claim("shared_id", text("Both operations carry the same ID, and {} does not compare what they ask for, "
                                       "so it took one for a repeat of the other.",
                                       world_.mention(kServer)));
  }
  return conclusion;
}

Conclusion Monitor::explainUnknown(int op) const {
  const Mention client = world_.mention(kClient);
  const Mention reply = world_.mention(Reply::signal);
  const bool wasApplied = of(op).effects > 0;
  Conclusion conclusion{text(wasApplied ? "Unknown: {} cannot tell that operation {} was in fact applied"
                                        : "Unknown: {} cannot tell that operation {} was never applied",
                             client, op)};
  if (of(op).stop == Stop::Restart) {
    conclusion.claim("client_restarted",
                     text("{} crashed before the operation was settled, and gave it up when it restarted.", client));
  } else if (of(op).stop == Stop::NoReply) {
    conclusion.claim("no_reply", text("{0} had no {1} to its last attempt within {2}. From there, a lost {3}, a lost "
                                      "{1} and slow work all look the same.",
                                      client, reply, config_.timeout, world_.mention(Request::signal)));
  } else if (of(op).stop == Stop::NoAnswer) {
    conclusion.claim("no_answer", text("{0} had no {1} within {2}. It asked whether the operation was applied, and had "
                                       "no answer in time to that either.",
                                       client, reply, config_.timeout));
  } else if (config_.onTimeout == OnTimeout::Lookup) {
    conclusion.claim("last_no_not_final", text("{} was told “not applied” after its last attempt. That answer is not "
                                               "final, because it does not stop an attempt that is still under way.",
                                               client));
  } else if (!wasApplied) {
    conclusion.headline = text("Operation {} was never applied, and {} has no attempts left", op, client);
    conclusion.claim("last_no_final",
                     text("{} answered “not applied” and cancelled every attempt so far, so that answer is final.",
                          world_.mention(kServer)));
  } else {
    conclusion.headline = text("Operation {} was applied, although {} was told that it was not", op, client);
    if (diskLoss_ != 0)
      conclusion.claim("answer_undone", text("{}'s answer rested on what it kept on its disk, and it lost that disk.",
                                             world_.mention(kServer)));
  }
  return conclusion;
}

Conclusion Monitor::explainMissedDeadline() const {
  const Finding finding = completes();
  const int op = finding.id.op;
  const Mention client = world_.mention(kClient);
  const Mention server = world_.mention(kServer);
  const Text rejected = text(of(op).effects > 0 ? "Operation {} is rejected, although it was in fact applied"
                                                : "Operation {} is rejected, and it was never applied",
                             op);
  switch (of(op).stop) {
    case Stop::NotYet:
      return {text("{} never finishes operation {}", client, op),
              {{"client_stopped", text("{} is stopped, and never runs again.", client)}}};
    case Stop::Confirmed:
      return {text("Operation {} is confirmed too late", op),
              {{"confirmed_late", text("It is confirmed at {}, after {}, and the deadline was {}.", of(op).stoppedAt,
                                       plural(of(op).attempts, "{} attempt", "{} attempts"), config_.deadline)}}};
    case Stop::TooOld:
      return {
          rejected,
          {{"id_too_old",
            text("By {}'s clock the ID was too old to look up, so {} cannot tell whether the operation was applied.",
                 server, client)}}};
    case Stop::OtherPayload:
      return {
          rejected,
          {{"other_payload",
            text("{} knows that ID from another operation, and refuses it, so the bug shows instead of staying hidden.",
                 server)}}};
    default: return explainUnknown(op);
  }
}

Conclusion Monitor::conclude() const {
  Conclusion conclusion{text("No duplicate in this run: {} had {}", plural(attemptsSent, "{} attempt", "{} attempts"),
                             plural(effects, "{} effect", "{} effects"))};
  if (deduplications > 0) {
    conclusion.claim("recognised",
                     text("{} recognised a repeat by its ID, and did not apply it again.", world_.mention(kServer)));
  } else if (attemptsSent > config_.ops) {
    conclusion.claim(
        "retried_harmlessly",
        text("{} tried again, but each operation took effect only once. A timeout alone could not have told it that.",
             world_.mention(kClient)));
  } else {
    conclusion.claim("sent_once", "Each operation was sent once, applied once and confirmed.");
  }
  return conclusion;
}

}  // namespace faultline::retry
