#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/config/keys/key_table.h"

namespace mpesim {

/// The whole value at a dotted name: one leaf, or all that are given under a section.
struct Assignment {
  std::string name;  ///< Empty for the config's own values.
  Place place;
  std::vector<SharedLeaf> leaves;

  /// Reads more leaves into this. `check_unique` tells whether any key has come twice.
  void read(const KeyTable& keys, const KeyName& key, const Value& value);
  void check_unique() const;

  /// Replaces what this has at `inner`'s name, which lies under its own.
  void put(const Assignment& inner);

  /// Whether it is one key's whole value, such as a list, with no room for keys under it.
  bool is_one_value() const;
  bool mentions(std::string_view section) const;

  Json cell() const;
  Json written() const;
};

Assignment read_assignment(const KeyTable& keys, const KeyName& key, const Value& value);

/// As `read_assignment`, for a key of `sweep`, `cases` or `baseline`.
Assignment read_override(const KeyTable& keys, const KeyName& key, const Value& value);

}  // namespace mpesim
