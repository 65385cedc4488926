#pragma once

// Where toml++ is compiled into the program, its assertions would abort on a malformed file that it goes on to report.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

#include "model/scenario/field.h"
#include "scenarios/diagnostic.h"

namespace faultline {

/// A parsed TOML text, and the located errors found in it so far.
class TomlSource {
 public:
  struct Entry {
    std::size_t index;  // among the names allowed
    const toml::node* node;
  };

  TomlSource(std::string_view content, std::string name, Diagnostics& errors);

  /// Null if the text is too big or is not TOML.
  const toml::table* root() const { return root_ ? &*root_ : nullptr; }
  bool failed() const { return errors_.size() > errorsBefore_; }
  void error(const toml::source_region& where, Text message);
  void error(const toml::node& node, Text message) { error(node.source(), std::move(message)); }
  void sortErrors();

  /// The entries of a table, in the file's order. Unknown and repeated keys are errors.
  std::vector<Entry> entries(const toml::node& table, const std::vector<std::string>& names, const Text& what);
  /// The same, as a node or null for each name.
  std::vector<const toml::node*> lookUp(const toml::node& table, const std::vector<std::string>& names,
                                        const Text& what);
  /// The tables of `[[name]]`.
  std::vector<const toml::node*> tables(const toml::node* array, std::string_view name);
  /// The entry with this key, however it is capitalised.
  static const toml::node* find(const toml::node& table, std::string_view key);

  std::optional<Value> value(const Field& field, const toml::node& node);
  std::string words(const toml::node* node, const char* key);
  std::vector<std::string> strings(const toml::node* node, const char* key);
  /// One value for each field: its default if it is left out and may be.
  std::optional<Value::List> record(const std::vector<Field>& fields, const toml::node& table, const Text& what);

 private:
  bool withinLimits(std::string_view content);
  std::optional<Value> item(const Field& field, const toml::node& node);

  std::string name_;
  Diagnostics& errors_;
  std::size_t errorsBefore_;
  std::optional<toml::table> root_;
};

}  // namespace faultline
