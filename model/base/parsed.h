#pragma once

#include <variant>

#include "model/base/text.h"

namespace faultline {

/// A value, or what is wrong and what would be right.
template <class T>
class Parsed {
 public:
  Parsed(T value) : held_(std::move(value)) {}
  Parsed(Text error) : held_(std::move(error)) {}

  explicit operator bool() const { return held_.index() == 0; }
  const T& operator*() const { return std::get<0>(held_); }
  const T* operator->() const { return &std::get<0>(held_); }
  const Text& error() const { return std::get<1>(held_); }

 private:
  std::variant<T, Text> held_;
};

}  // namespace faultline
