#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <string>

namespace mpesim {

using Json = nlohmann::ordered_json;

/// File names and plugins' messages need not be UTF-8, and must not stop a report.
inline std::string dump(const Json& json, int indent = -1) {
  // Most cells are counts, and the serializer takes far longer to start than to write one.
  if (json.is_number_unsigned()) return std::to_string(json.get<std::uint64_t>());
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// Text as itself, null as nothing, and anything else as JSON.
inline std::string text_of(const Json& json) {
  if (json.is_null()) return {};
  if (json.is_number_unsigned()) return std::to_string(json.get<std::uint64_t>());  // Far quicker.
  return json.is_string() ? json.get<std::string>() : dump(json);
}

}  // namespace mpesim
