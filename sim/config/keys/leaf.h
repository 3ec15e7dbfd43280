#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "sim/config/values/types.h"

namespace mpesim {

struct Key;
struct Point;

/// Whether the dotted name `inner` is `outer`, or lies under it. Everything lies under "".
constexpr bool covers(std::string_view outer, std::string_view inner) {
  if (outer.empty() || inner.size() < outer.size()) return outer.empty();
  // Every point asks this hundreds of times, so the cheap tests come first.
  return (inner.size() == outer.size() || inner[outer.size()] == '.') && inner[0] == outer[0] &&
         inner.starts_with(outer);
}

/// A dotted name in its one spelling, and what it stands for.
struct KeyName {
  std::string name;
  const Key* key = nullptr;  ///< Null if it only holds other keys.
  bool holds_keys = false;
  std::string pattern = name;  ///< With `*` for an entry of a map, as its key has it.
};

/// What stands in `name` for the `*` of `pattern`. A last `*` takes all the rest, dots included.
inline std::string entry_in(const std::string& name, std::string_view pattern) {
  const std::size_t start = pattern.find('*');
  return name.substr(start, pattern.ends_with('*') ? name.size() : name.find('.', start) - start);
}

/// A key's value, read once, which can then be put into any number of points.
struct Setting {
  Spelling spelling;
  std::function<void(Point&)> apply;  ///< Null for a key that describes no point.
};

/// One key with its value, and where the user gave it.
struct Leaf : Setting {
  KeyName key;
  Place place;
};
using SharedLeaf = std::shared_ptr<const Leaf>;

}  // namespace mpesim
