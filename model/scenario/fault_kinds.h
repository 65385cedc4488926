#pragma once

#include "model/scenario/scenario.h"

namespace faultline {

/// What a fault is attached to: a stretch of a lane, a moment on it, or an arrow.
enum class FaultShape : std::uint8_t { Interval, Instant, Message };

/// One row of the table that reader, writer, editor, painter and search all go by.
struct FaultKindSpec {
  FaultKind kind;
  const char* name;
  FaultShape shape;
  const char* label;
  const char* help;
  std::vector<std::string_view> keys;
  /// The field that says how big it is, or empty.
  std::string_view sizeKey;

  bool has(std::string_view key) const { return std::ranges::find(keys, key) != keys.end(); }
};

const std::vector<FaultKindSpec>& faultKinds();
inline const FaultKindSpec& specOf(FaultKind kind) {
  return *std::ranges::find(faultKinds(), kind, &FaultKindSpec::kind);
}

/// The fields of a kind of fault, with this lab's nodes and messages as choices.
std::vector<Field> faultFields(FaultKind kind, const Lab& lab, std::span<const NodeSpec> nodes);
Value fieldOf(const Fault& fault, std::string_view key);
void setField(Fault& fault, std::string_view key, const Value& value);
/// What is wrong with a value that is right item by item, such as a partition of a node from itself.
std::optional<Text> faultListProblem(std::string_view key, const Value& value);

/// Whether a fault on messages is aimed at one with this address, whichever copy it asks for.
bool isAimedAt(const Fault& fault, const Address& message, std::span<const NodeSpec> nodes);
/// The fault that singles out one message.
Fault faultOn(FaultKind kind, const Address& message, int copy, std::span<const NodeSpec> nodes);

}  // namespace faultline
