#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/common/text.h"
#include "sim/config/yaml/yaml.h"

namespace mpesim {

/// A value, and the dotted key under which it is read.
struct Field {
  const Value& value;
  std::string key;

  [[noreturn]] void refuse(std::string_view why) const { value.place.refuse(key, why); }

  /// Refuses with "expected `what`, but found ...", and then `remedy`.
  [[noreturn]] void expected(std::string_view what, std::string_view remedy = {}) const;

  /// Each refuses a value of another shape, saying that `what` was expected.
  const std::string& text(std::string_view what) const;
  std::vector<Field> items(std::string_view what) const;
  const std::vector<Value::Entry>& entries(std::string_view what) const;

  /// The items of a list, or else this field alone.
  std::vector<Field> one_or_more() const;

  /// The one of `known` that this names.
  std::string choice(const Names& known) const;

  Field child(const Value& inner, std::string_view name) const;
};

/// Why `name` is none of `known`, and what might be meant.
std::string unknown_name(std::string_view name, const Names& known);

}  // namespace mpesim
