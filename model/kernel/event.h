#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>
#include <type_traits>

#include "model/base/text.h"

namespace faultline {

using NodeId = std::int32_t;
inline constexpr NodeId kNoNode = -1;

/// Events are numbered from 1 as they happen. 0 is "none".
using StepId = std::uint32_t;

/// The attempt at each layer so far, outermost first.
class Path {
 public:
  static constexpr int kDeepest = 6;
  static constexpr int kMostAttempts = 12;

  int depth() const { return (static_cast<int>(std::bit_width(digits_)) + 3) / 4; }
  int operator[](int layer) const { return static_cast<int>(digits_ >> (4 * (depth() - 1 - layer)) & 15); }
  Path then(int attempt) const { return Path(digits_ << 4 | static_cast<std::uint32_t>(attempt)); }
  bool leadsTo(Path other) const {
    return depth() <= other.depth() && other.digits_ >> (4 * (other.depth() - depth())) == digits_;
  }
  constexpr std::uint32_t bits() const { return digits_; }

  Path() = default;
  auto operator<=>(const Path&) const = default;

 private:
  explicit Path(std::uint32_t digits) : digits_(digits) {}
  std::uint32_t digits_ = 0;  // a hexadecimal digit a layer
};

/// What a message is about. Unlike a sequence number, it stays the same when a fault moves.
struct Name {
  std::int32_t op = 0;
  std::int32_t attempt = 0;
  Path path;

  auto operator<=>(const Name&) const = default;
};

/// What a message or a timer is for.
enum class SignalRole : std::uint8_t {
  Main,      // a message that the lab is about
  Plumbing,  // a routine message, such as an acknowledgement
  Failure,   // a message that refuses or reports an error
  Work,      // a timer that stands for time spent working
  Timeout,   // a timer that limits a wait for a reply
  Wait,      // a timer that puts something off
  Hidden,    // a timer or an input that is not worth showing
};

/// One kind of message or timer. Each such struct has one as `signal`, whose address is its identity.
struct Signal {
  /// For a lab written in C++, whose words can be translated.
  template <std::size_t kLength>
  Signal(const char (&literal)[kLength], SignalRole purpose, std::string parameter = {})
      : Signal(literal, literal, purpose, std::move(parameter)) {}
  Signal(std::string key, Text words, SignalRole purpose, std::string parameter = {})
      : name(std::move(key)), label(std::move(words)), role(purpose), handle(std::move(parameter)) {}

  std::string name;
  Text label;
  SignalRole role;
  /// The parameter that dragging its end changes, if any.
  std::string handle;
};

/// The kinds of message that a lab's nodes send.
using MessageKinds = std::vector<std::shared_ptr<const Signal>>;

/// The fields of a message or a timer, held in place so that sending allocates nothing.
class Payload {
 public:
  template <class T>
  static Payload of(const T& fields) {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= sizeof(Payload));
    Payload payload;
    if constexpr (!std::is_empty_v<T>) std::memcpy(payload.bytes_.data(), &fields, sizeof(T));
    return payload;
  }

  template <class T>
  T as() const {
    T fields{};
    if constexpr (!std::is_empty_v<T>) std::memcpy(static_cast<void*>(&fields), bytes_.data(), sizeof(T));
    return fields;
  }

 private:
  alignas(8) std::array<std::byte, 32> bytes_{};
};

/// Puts a payload into words. It is called only for a message or a timer that will be shown.
using Labeller = Text (*)(const Payload&);

enum class Origin : std::uint8_t { Message, Timer, Input };

struct Event {
  const Signal* signal = nullptr;
  Payload payload;
  Name name;
  NodeId from = kNoNode;
  NodeId to = kNoNode;
  StepId cause = 0;
  std::int32_t mark = -1;  // what the observer calls it, if it keeps track of it
  std::uint16_t life = 0;  // a timer dies with the life of the node that set it
  Origin origin = Origin::Input;
  bool cancelled : 1 = false;
  bool isCopy : 1 = false;  // made by the network, which no node can tell
};

/// Every node that handles it gets this at time 0, and again after each crash.
struct Start {
  static inline const Signal signal{"start", SignalRole::Hidden};
  bool restarted;
};

}  // namespace faultline
