#include "sim/config/values/shape.h"

#include <fmt/format.h>

namespace mpesim::schema {

std::string any_of(std::string_view first, std::string_view second) {
  return fmt::format(R"({{"anyOf": [{}, {}]}})", first, second);
}

std::string one_of(const Names& words) {
  return fmt::format(R"({{"enum": ["{}"]}})", fmt::join(words, R"(", ")"));
}

std::string list_of(std::string_view item) {
  return fmt::format(R"({{"type": "array", "items": {}}})", item);
}

std::string record_of(std::initializer_list<std::pair<std::string_view, Shape>> keys) {
  Names properties;
  for (const auto& [name, shape] : keys)
    properties.push_back(fmt::format(R"("{}": {})", name, shape.schema));
  return fmt::format(R"({{"type": "object", "properties": {{{}}}, "additionalProperties": false}})",
                     fmt::join(properties, ", "));
}

}  // namespace mpesim::schema
