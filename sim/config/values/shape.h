#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "sim/common/text.h"
#include "sim/config/values/numbers.h"

namespace mpesim {

/// What a key takes, for refusals, the reference page and editors.
struct Shape {
  /// What a results folder does with the value.
  enum class Role : std::uint8_t {
    setting,      ///< It keeps it.
    secret,       ///< It never holds it.
    input_file,   ///< It keeps where the file is, and no copy.
    output_file,  ///< Likewise, and only a lone point may write it.
  };

  std::string what;    ///< Such as "a whole number from 2 to 65,536".
  std::string schema;  ///< JSON Schema. It stays text, since only `mpesim schema` reads it.
  Quantity quantity = Quantity::none;  ///< Of one that a sweep can give as a range.
  Role role = Role::setting;
};

namespace schema {

inline constexpr const char* text = R"({"type": "string"})";
inline constexpr const char* text_or_number = R"({"type": ["string", "number"]})";

std::string any_of(std::string_view first, std::string_view second);
std::string one_of(const Names& words);
std::string list_of(std::string_view item);

/// A map with no other keys than these.
std::string record_of(std::initializer_list<std::pair<std::string_view, Shape>> keys);

}  // namespace schema
}  // namespace mpesim
