#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/config/yaml/source.h"

namespace mpesim {

inline constexpr std::size_t max_config_mib = 16;

/// A YAML value as it was typed, with aliases and merges expanded.
struct Value {
  enum class Kind : std::uint8_t { null, scalar, list, map };
  struct Entry;

  Kind kind = Kind::null;
  Place place;
  std::string text;
  std::vector<Value> items;
  std::vector<Entry> entries;

  bool is_null() const { return kind == Kind::null; }
  bool is_scalar() const { return kind == Kind::scalar; }
  bool is_list() const { return kind == Kind::list; }
  bool is_map() const { return kind == Kind::map; }
};

struct Value::Entry {
  Value key;
  Value value;
};

struct YamlLimits {
  std::size_t depth = 32;
  std::uint64_t values = 1'000'000;
  std::uint64_t text_mib = max_config_mib;
};

/// The source's one document; null if it has none. Throws BadInput.
Value read_yaml(const SharedSource& source, const YamlLimits& limits = {});

}  // namespace mpesim
