#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/config/keys/key.h"

namespace mpesim {

/// Every key that a config may have.
class KeyTable {
 public:
  /// They complete a point in this order.
  explicit KeyTable(std::vector<Section> sections);
  KeyTable(const KeyTable&) = delete;
  KeyTable& operator=(const KeyTable&) = delete;

  const std::vector<Section>& sections() const { return sections_; }
  /// The leaves of every key's default.
  const std::vector<SharedLeaf>& defaults() const { return defaults_; }
  /// Null if the key has no default.
  const Leaf* default_of(const Key& key) const;

  /// Looks up a name that is already in its one spelling.
  std::optional<KeyName> find(const std::string& name) const;
  /// Looks up a typed name, which may be dotted, under `parent`. Refuses an unknown one.
  KeyName resolve(const Value& typed, KeyName parent = {.holds_keys = true}) const;

 private:
  void add(const Key& key);
  /// Takes the next part from `rest`.
  KeyName child(const KeyName& parent, const Value& typed, std::string_view& rest) const;
  [[noreturn]] void refuse_unknown(const Value& typed, const KeyName& parent,
                                   std::string_view part) const;

  std::vector<Section> sections_;
  std::map<std::string, KeyName> names_;  // Every key, and every name that holds keys.
  std::vector<SharedLeaf> defaults_;
};

/// For an axis of a figure.
std::string label_of(const KeyName& name);

}  // namespace mpesim
