#pragma once

#include "model/world/context.h"

namespace faultline {

/// The one attempt whose reply a node is waiting for. Replies to any other are ignored.
struct Awaited {
  Name name;
  Ticket timeout;
  bool open = false;

  /// Whether the present message answers it. If so, the wait is over.
  bool answeredBy(Context& node) {
    if (!open || node.name() != name) {
      node.ignore();
      return false;
    }
    close(node);
    return true;
  }
  void close(Context& node) {
    node.cancel(timeout);
    open = false;
  }
};

}  // namespace faultline
