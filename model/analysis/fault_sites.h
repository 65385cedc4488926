#pragma once

#include "model/kernel/observer.h"

namespace faultline {

/// Watches a run for the places where a fault could be added: every send, and every handler.
class FaultSites final : public Observer {
 public:
  struct Send {
    Address address;
    TrueTime at;
    TrueTime arrives;  // never, if it is lost
  };
  struct Handler {
    NodeId node;
    TrueTime at;
  };

  std::vector<Send> sends;
  std::vector<Handler> handlers;

  void handlerBegins(StepId, TrueTime now, const Event& event, StepId) override { handlers.push_back({event.to, now}); }

  int sent(const Event& message, TrueTime arrives, const Passage& passage, Labeller) override {
    sends.push_back({addressOf(message), handlers.back().at, passage.lostBy >= 0 ? kNever : arrives});
    return -1;
  }
};

}  // namespace faultline
